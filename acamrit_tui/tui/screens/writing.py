"""The dialog in which some paragraphs are typed, pasted or mended."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.events import Paste
from textual.widgets import TextArea

from acamrit_pipeline.errors import AcamritError
from acamrit_tui.export.terminal import one_line
from acamrit_tui.tui.widgets.dialogs import Dialog
from acamrit_tui.tui.widgets.display import plain
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.themes import inks_of

T = TypeVar("T")


def _harmless(text: str) -> str:
    return "\n".join(map(one_line, re.split(r"\r\n?|\n", text)))


class _Lines(TextArea):
    """A field of several lines, into which no control code can be pasted."""

    def on_paste(self, event: Paste) -> None:
        event.text = _harmless(event.text)


class TextEditor(Dialog[T]):
    """A dialog with a text of several lines. It answers with what `read` makes of the text.

    That may raise an `AcamritError`, which is shown for another try.
    """

    DEFAULT_CSS = "TextEditor TextArea { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [key("tab,ctrl+s", "save", "save")]

    def __init__(self, heading: str, text: str, read: Callable[[str], T]) -> None:
        super().__init__(heading)
        self._last_offered, self._read = _harmless(text), read
        self._lines = _Lines(self._last_offered, compact=True)
        self._lines.cursor_blink = False

    def body(self) -> ComposeResult:
        yield self._lines

    def on_mount(self) -> None:
        self._lines.move_cursor(self._lines.document.end)

    def on_text_area_changed(self) -> None:
        self.show_keys()

    def action_save(self) -> None:
        try:
            self.dismiss(self._read(self._lines.text))
        except AcamritError as error:
            self.say(plain(str(error), inks_of(self).error))

    def action_close(self) -> None:
        """Typing is lost only on a second Escape."""
        if self._lines.text == self._last_offered:
            self.dismiss(None)
        else:
            self._last_offered = self._lines.text
            warning = "Not saved. Tab saves it; Esc again discards it."
            self.say(plain(warning, inks_of(self).warning))
