"""Dialogs: pick from a list, browse a listing, read a page.

Open one with `Session.ask` or `Session.show`. Escape closes it with no answer.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.message import Message
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from acamrit_tui.export.terminal import one_line
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.tui.widgets.bars import Bar, KeyBar
from acamrit_tui.tui.widgets.display import paragraphs, plain
from acamrit_tui.tui.widgets.keyboard import key, keys_of
from acamrit_tui.tui.widgets.table import VirtualTable
from acamrit_tui.tui.widgets.themes import inks_of

T = TypeVar("T")
_TALLEST = 20  # lines of a picker


def line_input(value: str = "", placeholder: str = "") -> Input:
    """A one-line field whose cursor does not blink, so that an idle app sends nothing."""
    field = Input(one_line(value), placeholder, compact=True)
    field.cursor_blink = False
    return field


class Dialog(ModalScreen[T | None]):
    """A box with a title, the widgets that `body` yields, and its keys."""

    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "close", "close")]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.title_bar, self.key_bar = Bar(), KeyBar()

    @property
    def is_open(self) -> bool:
        """Whether it has been drawn and not yet closed, even if another dialog covers it."""
        return self.is_mounted and self in self.app.screen_stack

    def compose(self) -> ComposeResult:
        with Vertical(classes="box"):
            yield self.title_bar
            yield from self.body()
            yield self.key_bar

    def body(self) -> ComposeResult:
        yield from ()

    def on_mount(self) -> None:
        self.title_bar.set(plain(self.heading, inks_of(self).strong))
        self.show_keys()

    def keys(self) -> Iterable[Binding]:
        return keys_of(self)

    def show_keys(self) -> None:
        self.key_bar.set_keys(self.keys())

    def say(self, message: Text) -> None:
        """Show a message in place of the keys, until the next one."""
        self.key_bar.set_keys([])
        self.key_bar.set(message)

    def on_key(self) -> None:
        self.show_keys()

    def follow(self) -> None:
        """The session has opened the project again while this was on screen."""

    def follow_correction(self) -> None:
        """The corpus has been corrected in place while this was on screen."""

    def action_close(self) -> None:
        self.dismiss(None)


class Option(NamedTuple):
    """A line of a picker or checklist: the answer that it gives, and what it shows."""

    value: str
    label: str
    detail: str = ""


class Picker(Dialog[str]):
    """A dialog that picks an option, narrowed as the user types.

    With `new`, what they type is an option too. `options` may be a function of the text typed, to
    search in its own way.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "choose", "choose"),
        key("up", "move(-1)", ""),
        key("down", "move(1)", ""),
        key("pageup", "move(-10)", ""),
        key("pagedown", "move(10)", ""),
    ]

    def __init__(
        self,
        heading: str,
        options: Sequence[Option] | Callable[[str], Sequence[Option]],
        current: str = "",
        new: str = "",
    ) -> None:
        super().__init__(heading)
        self.options, self.current, self.new = options, current, new
        self.empty_text = "No match."
        self.field = line_input(placeholder="type to find, or a new one" if new else "type to find")
        self.table = VirtualTable(heading=False)
        self.table.can_focus = False

    def body(self) -> ComposeResult:
        yield from (self.field, self.table)

    def on_mount(self) -> None:
        self._fill("")
        if not callable(self.options):  # so that it covers no more than it must
            self.query_one(".box").styles.height = min(max(len(self.options), 1) + 6, _TALLEST)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._fill(event.value.strip())

    def _fill(self, typed: str) -> None:
        found = list(self.options(typed) if callable(self.options) else _find(self.options, typed))
        if self.new and typed and typed not in (option.value for option in found):
            found.append(Option(typed, typed, self.new))
        values = [option.value for option in found]
        cursor = values.index(self.current) if self.current in values and not typed else 0
        columns = [Column("label", ""), Column("detail", "", brief=any(o.detail for o in found))]
        rows = [option._asdict() for option in found]
        self.table.show(Listing.of("", columns, rows), cursor, self.empty_text)

    def action_move(self, rows: int) -> None:
        self.table.action_move(rows)

    def on_input_submitted(self) -> None:
        self.table.action_choose()

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        self.dismiss(event.row["value"])


def _find(options: Sequence[Option], typed: str) -> list[Option]:
    """Options that have every word typed, those that start with it first."""
    typed = typed.casefold()
    found = [o for o in options if all(w in " ".join(o).casefold() for w in typed.split())]
    return sorted(found, key=lambda option: not option.label.casefold().startswith(typed))


class Checklist(Dialog[list[str]]):
    """A dialog that picks any number of options, and gives them in the order ticked."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("space", "toggle_option", "tick"),
        key("enter", "accept", "accept"),
    ]

    def __init__(self, heading: str, options: Sequence[Option], ticked: Collection[str]) -> None:
        super().__init__(heading)
        self.options, self.ticked = options, list(ticked)
        self.table = VirtualTable(heading=False)

    def body(self) -> ComposeResult:
        yield self.table

    def on_mount(self) -> None:
        tick = Column("value", "", show=lambda row: "[x]" if row["value"] in self.ticked else "[ ]")
        columns = [tick, Column("label", ""), Column("detail", "")]
        self.table.show(Listing.of("", columns, [option._asdict() for option in self.options]))

    def action_toggle_option(self) -> None:
        if row := self.table.row:
            value = row["value"]
            if value in self.ticked:
                self.ticked.remove(value)
            else:
                self.ticked.append(value)
            self.table.refresh()

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        self.dismiss(self.ticked or [event.row["value"]])


class Browser(Dialog[Row]):
    """A dialog with a listing on the whole screen. With `choose`, Enter answers with the row."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "choose", "open"),
        key("x", "export", "export"),
        key("q", "close", ""),
    ]

    @dataclass
    class Export(Message):
        """A request to save the listing on screen."""

        listing: Listing

    def __init__(self, listing: Listing, *, choose: bool = False) -> None:
        super().__init__(listing.title)
        self.listing, self.can_choose = listing, choose
        self.table = VirtualTable()
        self.detail = Static(classes="note")

    def body(self) -> ComposeResult:
        yield from (self.table, self.detail)

    def on_mount(self) -> None:
        self.table.show(self.listing)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.can_choose or action != "choose"

    def details(self, row: Row | None) -> Sequence[str]:
        """The lines under the table, when the cursor is on this row."""
        return self.table.listing.notes

    def on_virtual_table_moved(self) -> None:
        self.title_bar.set(right=plain(self.table.place))
        self.detail.update(paragraphs("\n".join(self.details(self.table.row))))

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        if self.can_choose:
            self.dismiss(event.row)

    def action_export(self) -> None:
        self.post_message(self.Export(self.table.listing))


class Page(Dialog[None]):
    """A dialog with text to read, which scrolls."""

    BINDINGS: ClassVar[list[BindingType]] = [key("q,question_mark", "close", "")]

    def __init__(self, heading: str, content: RenderableType) -> None:
        super().__init__(heading)
        self.content = Static(content)

    def body(self) -> ComposeResult:
        yield VerticalScroll(self.content)


def explanation(listing: Listing, row: Row | None) -> Page:
    """A page with every figure of a row, and the listing's notes."""
    figures = [f"{own.heading:16} {own.text(row)}" for own in listing.columns] if row else []
    return Page(listing.title, paragraphs("\n".join([*figures, "", *listing.notes])))
