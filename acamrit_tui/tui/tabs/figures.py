"""What the tables of themes, opinions, categories and people share: each figure opens passages."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.tui.session.messages import ShowPassages
from acamrit_tui.tui.session.passage_search import PassageSearch
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.widgets.bars import Bar, Paragraph
from acamrit_tui.tui.widgets.dialogs import Option, Picker, explanation
from acamrit_tui.tui.widgets.display import paragraphs, plain
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.table import PAGE, VirtualTable
from acamrit_tui.tui.widgets.themes import inks_of

OPEN_KEYS = [
    key("enter", "open", "read", "Read the passages behind this figure"),
    key("left", "figure(-1)", "figure", "Move to another figure of the row", "←→"),
    key("right", "figure(1)", ""),
]
_DETAIL_LINES = 3
_WITHOUT_A_ROW = {"guide", "add", "explain", "split"}


@dataclass(frozen=True, eq=False)
class Figures:
    """A table whose figures each stand for some passages. Both functions take a column's key."""

    listing: Listing  # as it is exported
    caption: str
    columns: Sequence[Column]  # those on screen
    keys: Sequence[str]  # of the columns that open passages
    names: Sequence[str]  # of the rows
    search: Callable[[Row, str], PassageSearch]
    details: Callable[[Row, str], str]  # lines for under the table; it runs as a job
    empty_text: str = ""


def columns_of(listing: Listing, **headings: str) -> list[Column]:
    """Some of a listing's columns by key, in the order given, with new headings."""
    columns = {column.key: column for column in listing.columns}
    return [replace(columns[key], heading=heading, brief=True) for key, heading in headings.items()]


def in_quotes(texts: Iterable[str]) -> str:
    """What people said, a line each."""
    return "\n".join(f"“{' '.join(text.split())}”" for text in texts)


class FiguresTable(VirtualTable):
    """A table of figures, with those for and against in colour."""

    def draw_cell(self, column: Column, row: Row, text: str) -> Text:
        inks = inks_of(self)
        colours = {
            "positive": inks.success,
            "negative": inks.error,
            "unread": inks.warning,
            "significant": inks.warning,
        }
        if column is self.listing.columns[0]:
            return plain(text, inks.strong if row is self.row else "")
        return plain(text, colours.get(column.key, "" if column.kind == "number" else inks.muted))


class FiguresView(Tab):
    """A view of one such table. A subclass says how to make it."""

    IS_NUMBERED = True
    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "find", "find", "Find a row by its name"),
        key("x", "app.export", "export"),
        key("i", "explain", "", "Every figure for this row, and the notes"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.figures: Figures | None = None
        self.table, self._caption = FiguresTable(), Bar()
        self._details = Paragraph(_DETAIL_LINES)
        self.wanted = ""  # the name of the row to go to when next loaded
        self._account = ""

    def compose(self) -> ComposeResult:
        yield from (self._caption, self.table, self._details)

    def tabulate(self, corpus: Corpus, scope: Scope) -> Figures:
        """It runs as a job."""
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_row = bool(self.table.listing.size)
        return super().check_action(action, parameters) and (has_row or action in _WITHOUT_A_ROW)

    def listing(self) -> Listing | None:
        return self.figures.listing if self.figures else None

    @property
    def row_name(self) -> str:
        return self.figures.names[self.table.cursor] if self.figures and self.figures.names else ""

    def load(self) -> None:
        corpus, scope, cursor = self.corpus, self.session.scope, self.table.cursor

        def work() -> tuple[Figures, Listing]:
            figures = self.tabulate(corpus, scope)
            size, page = figures.listing.size, lru_cache(2)(figures.listing.page)
            start = min(cursor, size) // PAGE * PAGE
            page(start, min(start + PAGE, size))  # so that it is not made on the UI thread
            return figures, replace(figures.listing, columns=figures.columns, page=page)

        if not self.figures:
            self.table.show(self.table.listing, empty_text="Working it out…")
        self.work(work, lambda found: self._show(*found))

    def _show(self, figures: Figures, on_screen: Listing) -> None:
        name, self.wanted = self.wanted or self.row_name, ""
        cursor = figures.names.index(name) if name in figures.names else self.table.cursor
        self.figures = figures
        self.table.show(on_screen, cursor, figures.empty_text or " ".join(on_screen.notes))
        self._caption.set(plain(figures.caption, self.session.inks.strong))
        self.action_figure(0)
        self.keys_changed()

    def failed(self, problem: str) -> None:
        self.figures = None
        self.table.show(Listing.of("", [], []), empty_text=problem[:1].upper() + problem[1:])
        self._caption.set(plain(""))
        self.keys_changed()

    def tell(self, account: str) -> None:
        """It stands in place of the details until the next key."""
        self._account = account
        self._details.set(paragraphs(account, self.session.inks.success))

    def on_key(self) -> None:
        self._account = ""

    def on_virtual_table_moved(self) -> None:
        figures, inks = self.figures, self.session.inks
        row, column = self.table.row, self.table.marked_column
        self._caption.set(right=plain(self.table.place, inks.muted))

        def show(details: str) -> None:
            if not self._account:
                self._details.set(paragraphs(details, inks.muted))

        if figures and row and not self.stale and self.has_class("current"):
            self.session.run(self.table, lambda: figures.details(row, column), show)
        elif not row:
            show("")

    def action_figure(self, step: int) -> None:
        if self.figures and (keys := self.figures.keys):
            marked = self.table.marked_column
            place = keys.index(marked) + step if marked in keys else 0
            self.table.marked_column = keys[place % len(keys)]
            self.table.reveal(self.table.marked_column)
            self.on_virtual_table_moved()

    def action_open(self) -> None:
        if self.figures and (row := self.table.row):
            self.session.post(ShowPassages(self.figures.search(row, self.table.marked_column)))

    on_virtual_table_chosen = action_open

    def action_find(self) -> None:
        def go(name: str) -> None:
            if self.figures and name in self.figures.names:
                self.table.move_to(self.figures.names.index(name))

        names = self.figures.names if self.figures else []
        self.session.ask(Picker("Find", [Option(name, name) for name in names]), go)

    def action_explain(self) -> None:
        if figures := self.figures:
            self.session.show(explanation(figures.listing, self.table.row))
