"""The virtual table: it asks a listing only for the rows on screen, however many there are."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import BindingType
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from acamrit_tui.export.tables import cell_width, fit, fit_widths, gap_for
from acamrit_tui.export.terminal import one_line
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.tui.widgets.display import plain, strip_of
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.themes import inks_of

PAGE = 64
_KEPT_PAGES = 8
_WHEEL_ROWS = 3
_UP_TO_BAR = re.compile(r" *\S+")  # in reverse video, the room for a bar would look like one
_MARGIN = 1  # for the cursor's mark


class VirtualTable(Widget, can_focus=True):
    """A table of a listing's rows, under a cursor. A subclass may draw them its own way."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("up", "move(-1)", ""),
        key("down", "move(1)", ""),
        key("pageup", "page(-1)", ""),
        key("pagedown", "page(1)", ""),
        key("home", "end(False)", ""),
        key("end", "end(True)", ""),
        key("less_than_sign", "shift(-1)", ""),
        key("greater_than_sign", "shift(1)", ""),
        key("enter", "choose", ""),
    ]
    ALLOW_SELECT = False

    @dataclass
    class Chosen(Message):
        """News that Enter was pressed on a row."""

        index: int
        row: Row

    class Moved(Message):
        """News that the cursor is on another row, or that the rows have changed."""

    def __init__(self, *, heading: bool = True) -> None:
        super().__init__()
        self.listing = Listing.of("", [], [])
        self.empty_text = ""
        self.cursor = 0
        self.row_height = 1
        self.marked_column = ""  # its cell, and not the whole row, shows the cursor
        self._heading_height = int(heading)
        self._top = self._shift = 0
        self._gap = ""  # between columns, as last laid out
        self._pages: dict[int, list[Row]] = {}
        self._wanted: dict[str, int] = {}

    def show(self, listing: Listing, cursor: int = 0, empty_text: str = "Nothing to show.") -> None:
        self.listing, self.empty_text = listing, empty_text
        self._pages, self._wanted = {}, {}
        self._shift = min(self._shift, max(len(self._brief) - 2, 0))
        self.move_to(cursor)

    @property
    def row(self) -> Row | None:
        return self.row_at(self.cursor) if self.listing.size else None

    @property
    def place(self) -> str:
        return f"{self.cursor + 1:,}/{self.listing.size:,}" if self.listing.size else ""

    def row_at(self, index: int) -> Row:
        number, offset = divmod(index, PAGE)
        if number not in self._pages:
            if len(self._pages) >= _KEPT_PAGES:
                del self._pages[next(iter(self._pages))]
            start = number * PAGE
            self._pages[number] = self.listing.page(start, min(start + PAGE, self.listing.size))
            self.measure(self._pages[number])
        return self._pages[number][offset]

    def measure(self, rows: list[Row]) -> None:
        """Widen the columns for rows that are about to be shown."""
        for column in self._brief:
            cells = [column.heading, *map(column.text, rows)]
            self._wanted[column.key] = max(self._wanted.get(column.key, 0), *map(cell_width, cells))

    def move_to(self, index: int) -> None:
        self.cursor = max(0, min(index, self.listing.size - 1))
        shown = self._rows_shown
        top = min(self._top, self.cursor, max(self.listing.size - shown, 0))
        self._top = max(top, self.cursor - shown + 1) if self.size.height else top
        self._fetch_rows_shown()
        self.refresh()
        self.post_message(self.Moved())

    def reveal(self, column_key: str) -> None:
        """Scroll sideways until a column is on screen."""
        keys = [column.key for column in self._brief]
        self._shift = 0
        while column_key in keys[self._shift + 2 :] and not self._is_on_screen(column_key):
            self._shift += 1
        self.refresh()

    def _is_on_screen(self, column_key: str) -> bool:
        used = _MARGIN
        for column, width in self._layout():
            used += width + len(self._gap)
            if column.key == column_key:
                break
        return used - len(self._gap) <= self.size.width

    def _fetch_rows_shown(self) -> None:
        if self.listing.size:
            self.row_at(self._top)
            self.row_at(min(self._top + self._rows_shown, self.listing.size - 1))

    @property
    def _rows_shown(self) -> int:
        return max((self.size.height - self._heading_height) // self.row_height, 1)

    @property
    def _brief(self) -> list[Column]:
        return [column for column in self.listing.columns if column.brief]

    def _layout(self) -> list[tuple[Column, int]]:
        """The columns and their widths. The first stays put when the others scroll sideways."""
        columns = self._brief[:1] + self._brief[1 + self._shift :]
        wanted = [self._wanted.get(column.key, len(column.heading)) for column in columns]
        flexible = [column.kind != "number" for column in columns]
        room = self.size.width - _MARGIN
        self._gap = gap_for(wanted, room)
        return list(zip(columns, fit_widths(wanted, flexible, room)))

    def render_line(self, y: int) -> Strip:
        inks = inks_of(self)
        if not self.listing.size:
            lines = plain(self.empty_text, inks.muted).wrap(self.app.console, self.size.width - 2)
            return strip_of(self, plain(" ") + lines[y - 1] if 0 < y <= len(lines) else Text())
        if y < self._heading_height:
            return strip_of(self, plain(" ") + self.draw_heading(), inks.accent + inks.strong)
        number, part = divmod(y - self._heading_height, self.row_height)
        index = self._top + number
        if index >= self.listing.size:
            return strip_of(self, Text())
        here = index == self.cursor and part == 0
        line = plain("›" if here else " ") + self.draw_row(index, part)
        whole_row = here and not self.marked_column
        return strip_of(self, line, self._cursor_style if whole_row else None)

    @property
    def _cursor_style(self) -> Style:
        return Style(color=self.rich_style.color) + inks_of(self).cursor

    def draw_heading(self) -> Text:
        cells = [plain(_fitted(column, column.heading, width)) for column, width in self._layout()]
        return plain(self._gap).join(cells)

    def draw_row(self, index: int, part: int) -> Text:
        """One of a row's `row_height` lines."""
        row, cells = self.row_at(index), []
        for column, width in self._layout():
            marked = index == self.cursor and column.key == self.marked_column
            cell = self.draw_cell(column, row, _fitted(column, column.text(row), width))
            if marked and (words := _UP_TO_BAR.match(cell.plain)):
                cell.stylize(self._cursor_style, 0, words.end())
            cells.append(cell)
        return plain(self._gap).join(cells)

    def draw_cell(self, column: Column, row: Row, text: str) -> Text:
        return plain(text)

    def action_move(self, rows: int) -> None:
        self.move_to(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        self._top = max(self._top + pages * self._rows_shown, 0)
        self.move_to(self.cursor + pages * self._rows_shown)

    def action_end(self, last: bool) -> None:
        self.move_to(self.listing.size if last else 0)

    def action_shift(self, columns: int) -> None:
        self._shift = max(0, min(self._shift + columns, len(self._brief) - 2))
        self.refresh()

    def action_choose(self) -> None:
        if (row := self.row) is not None:
            self.post_message(self.Chosen(self.cursor, row))

    def on_resize(self) -> None:
        if self.marked_column:
            self.reveal(self.marked_column)
        self.move_to(self.cursor)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-_WHEEL_ROWS)

    def on_click(self, event: events.Click) -> None:
        if event.y >= self._heading_height:
            self.move_to(self._top + (event.y - self._heading_height) // self.row_height)
            if event.chain == 2:
                self.action_choose()


def _fitted(column: Column, text: str, width: int) -> str:
    return fit(one_line(text), width, column.kind == "number" or column.align_right)
