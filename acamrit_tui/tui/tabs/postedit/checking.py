"""The quality check in the Postedit tab: draw a block, review it, and see the error rates."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.correcting import quality
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.tabs.postedit.reviewing import CHECK, Reviewing
from acamrit_tui.tui.widgets.dialogs import Browser, Option, Picker, Prompt


class Checking(Reviewing):
    def action_quality(self) -> None:
        corpus = self.corpus
        self.work(lambda: quality.block(corpus), self._offer_check)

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
        options = [Option(name, name, step[0]) for name, step in steps.items()]
        self.ask(Picker(CHECK, options), lambda name: steps[name][1]())

    def _draw_block(self) -> None:
        corpus = self.corpus

        def draw(seed: str) -> None:
            def work() -> quality.Block | None:
                quality.draw(Editor(corpus), int(seed))
                return quality.block(corpus)

            self.main.jobs.run(None, work, self._check, self.failed)

        hint = (
            f"The seed picks a block of {quality.SENTENCES} sentences. In each, correct whatever "
            "is wrong, and then press Enter. The report quotes the error rates."
        )
        self.ask(Prompt("Quality check: seed", hint, "1", _check_seed), draw)

    def _check(self, block: quality.Block | None) -> None:
        self.place = self.here.checking(block)
        if block:
            self._next_sentence(block)

    def finish_sentence(self, block: quality.Block) -> None:
        index = self.here.index
        if 0 <= index < len(block.reviewed) and not block.reviewed[index]:
            self.act(lambda editor: quality.mark_reviewed(editor, index))
            block.reviewed[index] = True
        self._next_sentence(block, index + 1)

    def _next_sentence(self, block: quality.Block, start: int = 0) -> None:
        if len(left := np.flatnonzero(~block.reviewed)):
            index = int(left.take(left.searchsorted(start), mode="wrap"))
            self.go(replace(self.here, row=int(block.sentences.starts[index]), index=index))
        else:
            self.go(self.here.checking(None))
            self._show_rates()

    def _show_rates(self) -> None:
        corpus = self.corpus

        def show(rates: Listing | None) -> None:
            if rates:
                self.main.push_screen(Browser(rates))
            else:
                self.main.say("No sentence has been reviewed yet.")

        self.work(lambda: quality.listing(corpus), show)


def _check_seed(text: str) -> None:
    if not (text.isdecimal() and len(text) < 10):
        raise UsageError("A seed is a whole number of up to nine digits.")
