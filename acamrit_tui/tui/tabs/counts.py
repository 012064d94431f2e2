"""What the Profile and Classification tabs share: a table of items to choose, sort and filter."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Input

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import fields
from acamrit_tui.semstat.profiles.compare import Comparison
from acamrit_tui.semstat.profiles.profile import Profile, ProfileSpec
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.notes import NoteKind, without
from acamrit_tui.tui.screens import categorise
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.widgets.bars import Bar
from acamrit_tui.tui.widgets.dialogs import Checklist, Option, Picker, explanation, line_input
from acamrit_tui.tui.widgets.display import plain
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.table import VirtualTable
from acamrit_tui.tui.widgets.themes import inks_of

Counted = Profile | Comparison
Counter = Callable[[Corpus, Scope], Counted]
_LEVELS = {"1": "the 21 major fields", "2": "one level down", "3": "two levels down", "": "all"}
_LOWER_BARS = str.maketrans("█▌", "▇▖")  # so that the bars of two rows do not merge
_LOW_FIRST = ("p", "q", "dp")
_COMBINE = "combine"


class CountsTable(VirtualTable):
    """A table of counts, with its bars and marks in colour."""

    def draw_cell(self, column: Column, row: Row, text: str) -> Text:
        inks = inks_of(self)
        if column.key == "significant":
            return plain(text, inks.warning + inks.strong if row["significant"] else inks.muted)
        if column.key == "item":
            return plain(text, inks.muted if "name" in row else "")
        cell = plain(text.translate(_LOWER_BARS))
        bars = {"over": inks.success, "under": inks.error}.get(row.get("use", ""), inks.accent)
        cell.highlight_regex("[▇▖░]+", bars)
        return cell


@dataclass(frozen=True)
class View:
    """A choice of what to count and how to show it, which Backspace can return to."""

    spec: ProfileSpec = ProfileSpec()  # noqa: RUF009
    sort: str = ""
    descending: bool | None = None
    contains: str = ""
    item: str = ""  # under the cursor


class CountsTab(Tab):
    """A tab that shows a table of counted items. A subclass says how they are counted."""

    IS_NUMBERED = True
    BINDINGS: ClassVar[list[BindingType]] = [
        key("w", "drill", "words", "The words behind this row"),
        key("backspace", "back", "", "Go back", "Bksp"),
        key("b", "by", "by…", "Count by field, word, lemma, link, n-gram, category…"),
        key("slash", "filter", "filter", "Filter the rows as you type"),
        key("s", "sort", "sort", "Sort by a column; choose it again to reverse"),
        key("g", "grammar", "grammar", "Show or hide grammatical words"),
        key("v", "columns", "columns", "Choose the columns"),
        key("l", "level", "", "Choose the level of the semantic hierarchy"),
        key("o", "open", "", "Open or close this field of the hierarchy"),
        key("plus", "polarity", "", "Count with or without polarity (+ and -)"),
        key("p", "pronouns", "", "Count resolved pronouns as their nouns, or not"),
        key("i", "explain", "", "Every figure for this row, and the notes"),
        key("a", "assign", "", "Assign this row to a category"),
        key("escape", "leave_filter", ""),
        key("down", "leave_filter(False)", ""),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = View()
        self.counted: Counted | None = None
        self.table, self._caption, self._note = CountsTable(), Bar(), Bar()
        self._filter = line_input(placeholder="filter")
        self._filter.display = False
        self._earlier: list[View] = []
        self._columns: dict[str, bool] = {}  # the user's choices of what to show

    def compose(self) -> ComposeResult:
        yield from (self._caption, self.table, self._filter, self._note)

    def counter(self, spec: ProfileSpec) -> Counter:
        """How this tab counts."""
        raise NotImplementedError

    def listing(self) -> Listing:
        return self.table.listing

    def load(self) -> None:
        self.change(replace(self.view, item=self.item))

    @property
    def item(self) -> str:
        return str((self.table.row or {}).get("item", ""))

    def change(self, view: View, *, remember: bool = False, recount: bool = True) -> None:
        """Show another view, unless working it out fails or is cancelled."""
        count, corpus, scope = self.counter(view.spec), self.corpus, self.session.scope
        known = None if recount else self.counted

        def work() -> tuple[Counted, Listing, int]:
            counted = known or count(corpus, scope)
            listing = counted.listing(view.sort, view.descending, view.contains)
            listing.page(0, 1)  # so that what all pages need is not made on the UI thread
            return counted, listing, listing.find(view.item) if view.item else 0

        def show(result: tuple[Counted, Listing, int]) -> None:
            if remember:
                self._earlier.append(replace(self.view, item=self.item))
            self.view, (self.counted, listing, cursor) = view, result
            if not self._filter.has_focus:
                self._filter.value, self._filter.display = view.contains, bool(view.contains)
            columns = [
                replace(c, brief=self._columns.get(c.key, self.is_shown(c, listing)))
                for c in listing.columns
            ]
            self.show(replace(listing, columns=columns), cursor)

        self.work(work, show)

    def is_shown(self, column: Column, listing: Listing) -> bool:
        """Whether a column is on screen, unless the user has chosen."""
        return column.brief

    def respecify(self, **changes: Any) -> None:
        spec = replace(self.view.spec, **changes)
        self.change(replace(self.view, spec=spec, item=self.item))

    def show(self, listing: Listing, cursor: int) -> None:
        empty = "No row matches the filter." if self.view.contains else "Nothing to count here."
        reasons = without(listing.notes, NoteKind.SIZES, NoteKind.KEY)
        self.table.show(listing, cursor, " ".join([empty, *reasons]))
        self._caption.set(plain(self.caption(listing), self.session.inks.strong))
        self.keys_changed()

    def caption(self, listing: Listing) -> str:
        headings = {column.key: column.heading for column in listing.columns}
        order = f", sorted by {headings[self.view.sort]}" if self.view.sort in headings else ""
        return listing.title + order

    def on_virtual_table_moved(self) -> None:
        row = self.table.row or {}
        self._caption.set(right=plain(self.table.place, self.session.inks.muted))
        self._note.set(plain(self.note(row), self.session.inks.muted))

    def note(self, row: Row) -> str:
        """A line about the row under the cursor."""
        verdict = "* Significant across people. " if row.get("significant") else ""
        caution = row.get("caution", "")
        return verdict + (f"{caution[0].upper()}{caution[1:]}. " if caution else "") + "i: more"

    def action_drill(self) -> None:
        if self.item and (spec := self.view.spec.drilled(self.item)):
            self.change(View(spec), remember=True)
        else:
            self.table.action_choose()

    def action_back(self) -> None:
        if self._earlier:
            self.change(self._earlier.pop())

    def action_by(self) -> None:
        options = [Option(name, field.heading, name) for name, field in fields.FIELDS.items()]
        spec = self.view.spec

        def count_by(names: list[str]) -> None:
            self.change(View(replace(spec, by=tuple(names))), remember=True)

        def chosen(name: str) -> None:
            if name == _COMBINE:
                self.session.ask(Checklist("Count by all of", options, spec.by), count_by)
            else:
                count_by([name])

        several = Option(_COMBINE, "Several together…")
        self.session.ask(Picker("Count by", [*options, several], spec.by[0]), chosen)

    def action_filter(self) -> None:
        self._filter.display = True
        self._filter.focus()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self.view.contains or self._filter.has_focus:
            self.change(replace(self.view, contains=event.value, item=""), recount=False)

    def on_input_submitted(self) -> None:
        self.action_leave_filter(clear=False)

    def action_leave_filter(self, clear: bool = True) -> None:
        self.table.focus()
        if clear:
            self.cancel_work()
            self._filter.value = ""
        self._filter.display = bool(self._filter.value)

    def action_sort(self) -> None:
        view, columns = self.view, self.table.listing.columns
        options = [
            Option("", "The test across people"),
            *(Option(c.key, c.heading) for c in columns),
        ]

        def sort(name: str) -> None:
            ascends = any(
                c.key == name and (c.kind != "number" or name in _LOW_FIRST) for c in columns
            )
            reverse = ascends if name == view.sort and view.descending is None else None
            self._columns[name] = True
            self.change(replace(view, sort=name, descending=reverse, item=""), recount=False)

        self.session.ask(Picker("Sort by", options, view.sort), sort)

    def action_columns(self) -> None:
        listing = self.table.listing

        def choose(keys: list[str]) -> None:
            self._columns |= {column.key: column.key in keys for column in listing.columns}
            self.table.show(listing.only(*keys), self.table.cursor)

        options = [Option(column.key, column.heading) for column in listing.columns]
        shown = [column.key for column in listing.columns if column.brief]
        self.session.ask(Checklist("Columns (< and > scroll a wide table)", options, shown), choose)

    def action_grammar(self) -> None:
        shown = not self.view.spec.grammar
        self.change(replace(self.view, spec=replace(self.view.spec, grammar=shown), item=""))
        self.session.say(f"Grammatical words are {'shown' if shown else 'hidden'}.")

    def action_level(self) -> None:
        def choose(level: str) -> None:
            self.respecify(level=int(level) if level else None, opened=frozenset())

        options = [Option(level, level or "Full", name) for level, name in _LEVELS.items()]
        self.session.ask(
            Picker("Level of the hierarchy", options, str(self.view.spec.level or "")), choose
        )

    def action_open(self) -> None:
        spec = self.view.spec
        if spec.by == ("sem",) and spec.level and self.item:
            self.change(replace(self.view, spec=spec.toggled(self.item), item=self.item))
        else:
            self.action_level()

    def action_polarity(self) -> None:
        self.respecify(polarity=not self.view.spec.polarity)

    def action_pronouns(self) -> None:
        counted = not self.view.spec.pronouns
        self.respecify(pronouns=counted)
        self.session.say(f"Pronouns {'count' if counted else 'no longer count'} as their nouns.")

    def action_explain(self) -> None:
        self.session.show(explanation(self.table.listing, self.table.row))

    def action_assign(self) -> None:
        by = self.view.spec.by
        kind = fields.FIELDS[by[0]].rule
        if self.item and kind and len(by) == 1:
            categorise.assign(self.session, kind, self.item)
        else:
            self.session.say("A semantic field, word or phrase can be assigned: choose one with b.")
