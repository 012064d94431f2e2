"""The quality check in the Postedit tab: draw a block, review it, and see the error rates."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.correcting import quality
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.screens.prompt import Prompt
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.tabs.postedit.cursor import Cursor
from acamrit_tui.tui.tabs.postedit.place import CHECK
from acamrit_tui.tui.widgets.dialogs import Browser, Option, Picker


class QualityCheck:
    """The tab's helper that leads the cursor through a block of sentences."""

    def __init__(self, tab: Tab, cursor: Cursor) -> None:
        self._tab, self._session, self._cursor = tab, tab.session, cursor

    def begin(self) -> None:
        """Draw a block, or offer to go on with the one that there is."""
        corpus = self._tab.corpus
        self._tab.work(lambda: quality.block(corpus), self._offer_check)

    def _offer_check(self, block: quality.Block | None) -> None:
        if block is None:
            self._draw_block()
            return
        progress = f"{int(block.reviewed.sum())} of {len(block.sentences)} sentences reviewed"
        steps: dict[str, tuple[str, Callable[[], None]]] = {
            "Go on reviewing": (progress, lambda: self._check(block)),
            "Show the error rates": ("in the sentences reviewed", self._show_rates),
            "Draw a new block": (f"this one has seed {block.seed}", self._draw_block),
        }
        options = [Option(name, name, detail) for name, (detail, _) in steps.items()]
        self._session.ask(Picker(CHECK, options), lambda name: steps[name][1]())

    def _draw_block(self) -> None:
        corpus = self._tab.corpus

        def draw(seed: str) -> None:
            def work() -> quality.Block | None:
                quality.draw(Editor(corpus), int(seed))
                return quality.block(corpus)

            self._session.run(None, work, self._check)

        hint = (
            f"The seed picks a block of {quality.SENTENCES} sentences. In each, correct whatever "
            "is wrong, and then press Enter. The report quotes the error rates."
        )
        prompt = Prompt(self._session, "Quality check: seed", hint, "1", _check_seed)
        self._session.ask(prompt, draw)

    def _check(self, block: quality.Block | None) -> None:
        self._cursor.place = self._cursor.here.checking(block)
        if block:
            self._next_sentence(block)

    def finish_sentence(self, block: quality.Block) -> None:
        index = self._cursor.here.index
        if 0 <= index < len(block.reviewed) and not block.reviewed[index]:
            self._cursor.correct(lambda editor: quality.mark_reviewed(editor, index))
            block.reviewed[index] = True
        self._next_sentence(block, index + 1)

    def _next_sentence(self, block: quality.Block, start: int = 0) -> None:
        if len(left := np.flatnonzero(~block.reviewed)):
            index = int(left.take(left.searchsorted(start), mode="wrap"))
            self._cursor.go(
                replace(self._cursor.here, row=int(block.sentences.starts[index]), index=index)
            )
        else:
            self._cursor.go(self._cursor.here.checking(None))
            self._show_rates()

    def _show_rates(self) -> None:
        corpus = self._tab.corpus

        def show(rates: Listing | None) -> None:
            if rates:
                self._session.show(Browser(rates))
            else:
                self._session.say("No sentence has been reviewed yet.")

        self._tab.work(lambda: quality.listing(corpus), show)


def _check_seed(text: str) -> None:
    if not (text.isdecimal() and len(text) < 10):
        raise UsageError("A seed is a whole number of up to nine digits.")
