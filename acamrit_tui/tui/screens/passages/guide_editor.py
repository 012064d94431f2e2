"""The dialog in which the discussion guide is typed, pasted or mended."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.events import Paste
from textual.widgets import TextArea

from acamrit_pipeline.errors import AcamritError
from acamrit_tui.export.terminal import one_line
from acamrit_tui.semstat.corpus.questions.guide import typed_guide
from acamrit_tui.tui.widgets.dialogs import Dialog
from acamrit_tui.tui.widgets.display import plain
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.themes import inks_of


class _Lines(TextArea):
    """A field of several lines, into which no control code can be pasted."""

    def on_paste(self, event: Paste) -> None:
        event.text = "\n".join(map(one_line, event.text.splitlines()))


class GuideEditor(Dialog[list[str]]):
    """A dialog with a question on each line. It answers with their wordings."""

    DEFAULT_CSS = "GuideEditor TextArea { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [key("tab,ctrl+s", "save", "use this guide")]

    def __init__(self, wordings: Sequence[str]) -> None:
        super().__init__("The guide: a question a line, in the order asked, with no probes")
        self._last_offered = "".join(f"{one_line(wording)}\n" for wording in wordings)
        self._lines = _Lines(self._last_offered, show_line_numbers=True, compact=True)
        self._lines.cursor_blink = False

    def body(self) -> ComposeResult:
        yield self._lines

    def on_mount(self) -> None:
        self._lines.move_cursor(self._lines.document.end)

    def on_text_area_changed(self) -> None:
        self.show_keys()

    def action_save(self) -> None:
        try:
            self.dismiss(typed_guide(self._lines.text))
        except AcamritError as error:
            self.say(plain(str(error), inks_of(self).error))

    def action_close(self) -> None:
        """Typing is lost only on a second Escape."""
        if self._lines.text == self._last_offered:
            self.dismiss(None)
        else:
            self._last_offered = self._lines.text
            self.say(
                plain("Not saved. Tab saves it; Esc again discards it.", inks_of(self).warning)
            )
