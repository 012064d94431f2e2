"""The Doubts screen: the guesses that may be wrong, each with some lines and keys to settle it."""

from __future__ import annotations

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from acamrit_tui.semstat.corpus.doubts import ACCEPT, Doubt, Fix, fixes, settle
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Dialog
from acamrit_tui.tui.widgets.display import plain
from acamrit_tui.tui.widgets.keyboard import key

_SAMPLE_LINES = 3
_AFTER_READING = "columns", "count", "skip"  # settings that wait for the files to be read again


class DoubtsScreen(Dialog[None]):
    """A dialog that lists a project's doubts. It closes when the last is settled."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "accept", "right in every file"),
        key("down", "move(1)", "next"),
        key("up", "move(-1)", ""),
        key("q", "close", ""),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__("Check these guesses: every figure depends on them")
        self.session, self.cursor = session, 0
        self.lines, self.choices = Static(id="doubts"), Static(classes="note")
        self._settled: list[Doubt] = []  # in the settings already, though not yet in the corpus

    @property
    def doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.session.doubts if doubt not in self._settled]

    def body(self) -> ComposeResult:
        yield from (self.lines, self.choices)

    def on_mount(self) -> None:
        self.call_after_refresh(self.follow)

    def on_resize(self) -> None:
        self.call_after_refresh(self.follow)

    def follow(self) -> None:
        if not (doubts := self.doubts):
            if self.is_current:
                self.dismiss(None)
            return
        self.cursor = min(self.cursor, len(doubts) - 1)
        self.title_bar.set(right=plain(f"{self.cursor + 1} of {len(doubts)}"))
        self.lines.update(Text("\n").join(self._page(doubts)))
        offered = "   ".join(f"{fix.key} {fix.name}" for fix in fixes(doubts[self.cursor]))
        self.choices.update(Text(f"{offered}\nA small letter for this file, a capital for all."))

    def _page(self, doubts: list[Doubt]) -> list[Text]:
        """The lines of as many doubts as fit, with the cursor's among them."""
        height, page = max(self.lines.size.height, 1), list[Text]()
        for number, doubt in enumerate(doubts):
            lines = self._lines(doubt, is_current=number == self.cursor)
            if page and len(page) + len(lines) - 1 > height:
                if number > self.cursor:
                    break
                page = []
            page += lines
        return page

    def _lines(self, doubt: Doubt, *, is_current: bool) -> list[Text]:
        inks, width = self.session.inks, max(self.lines.size.width - 4, 20)
        said = plain(str(doubt), inks.strong if is_current else "").wrap(self.app.console, width)
        marks = ["› " if is_current else "  ", *["  "] * len(said)]
        lines = [Text.assemble(mark, line) for mark, line in zip(marks, said[:3])]
        for sample in doubt.cases[0].sample[:_SAMPLE_LINES]:
            lines.append(Text.assemble("  │ ", plain(sample)))
            lines[-1].truncate(width + 2, overflow="ellipsis")
        return [*lines, Text()]

    def on_key(self, event: events.Key | None = None) -> None:
        if event and (doubts := self.doubts):
            typed = event.character or ""
            for fix in fixes(doubts[min(self.cursor, len(doubts) - 1)]):
                if fix.key == typed.lower():
                    self._settle(fix, everywhere=typed.isupper())

    def _settle(self, fix: Fix, *, everywhere: bool) -> None:
        corpus, doubt = self.session.corpus, self.doubts[self.cursor]
        assert corpus is not None

        def write() -> None:
            settle(corpus, doubt, fix, everywhere=everywhere)
            if fix.table in _AFTER_READING:
                self._settled.append(doubt)

        self.session.save(write)

    def action_accept(self) -> None:
        if self.doubts:
            self._settle(ACCEPT, everywhere=True)

    def action_move(self, step: int) -> None:
        self.cursor = max(self.cursor + step, 0)
        self.follow()
