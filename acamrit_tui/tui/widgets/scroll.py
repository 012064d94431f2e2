"""A widget of text that wraps and scrolls, and can be opened at any place in it."""

from __future__ import annotations

from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.strip import Strip
from textual.widget import Widget

from acamrit_tui.tui.widgets.display import plain, strip_of
from acamrit_tui.tui.widgets.keyboard import key


class Scroll(Widget, can_focus=True):
    """A long text, of which a screenful is on show."""

    DEFAULT_CSS = "Scroll { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("up", "move(-1)", ""),
        key("down", "move(1)", ""),
        key("pageup", "page(-1)", ""),
        key("pagedown,space", "page(1)", ""),
    ]
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._text, self._offset, self._top = Text(), 0, 0
        self._lines: list[Text] = []

    def show(self, text: Text, offset: int) -> None:
        """The character at `offset` comes just above the middle."""
        self._text, self._offset, width = text, offset, max(self.size.width - 2, 10)
        self._lines = list(text.wrap(self.app.console, width))
        above = len(text[:offset].wrap(self.app.console, width))
        self._top = 0
        self.action_move(above - self.size.height // 2)

    def on_resize(self) -> None:
        self.show(self._text, self._offset)

    def render_line(self, y: int) -> Strip:
        line = self._top + y
        return strip_of(self, plain(" ") + self._lines[line] if line < len(self._lines) else Text())

    def action_move(self, lines: int) -> None:
        self._top = max(min(self._top + lines, len(self._lines) - self.size.height), 0)
        self.refresh()

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height - 2, 1))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)
