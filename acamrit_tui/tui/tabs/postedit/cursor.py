"""Getting about in the Postedit tab: the cursor, and the three widgets that follow it."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import replace

import numpy as np
from rich.text import Text as RichText

from acamrit_pipeline.text.tables import Text
from acamrit_tui.semstat.corpus import context
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.correcting.queues import has_same_rows
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.postedit.panel import Panel
from acamrit_tui.tui.tabs.postedit.place import IN_ORDER, Place
from acamrit_tui.tui.tabs.postedit.pointing import Pointing
from acamrit_tui.tui.tabs.postedit.running_text import RunningText
from acamrit_tui.tui.widgets.bars import Bar
from acamrit_tui.tui.widgets.display import plain


class Cursor:
    """The analyst's place in the text, which it moves, draws and makes corrections at."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.place: Place | None = None
        self.layer = "sem"  # whose tags and candidates are on show
        self.pointing: Pointing | None = None
        self.read_only = ""  # why, if the project is
        self.bar, self.running_text, self.panel = Bar(), RunningText(), Panel()

    @property
    def here(self) -> Place:
        assert self.place
        return self.place

    # Drawing

    def go(self, place: Place) -> None:
        if self.pointing and not has_same_rows(self.pointing.origin.text, place.text):
            self.pointing = None
        self.place = place
        self.running_text.show(place.text, place.row, self.layer, self._marked())
        corpus = self._session.corpus
        if corpus and place.text is corpus.text:
            self.panel.show(corpus, place.row, self.layer)
            self._show_bar(corpus, place)
        if self.pointing:
            self.panel.instruct(*self.pointing.instructions())

    def redraw(self) -> None:
        self.go(self.here)

    def _marked(self) -> Container[int]:
        if self.pointing:
            return self.pointing.rows(self.here.row)
        block, index = self.here.block, self.here.index
        if block and 0 <= index < len(block.sentences):
            return range(block.sentences.starts[index], block.sentences.stops[index])
        return ()

    def _show_bar(self, corpus: Corpus, place: Place) -> None:
        inks = self._session.inks
        where = context.attribution(corpus, context.turn_at(place.text, place.row))
        line = f", line {where['line']}" if where["line"] else ""
        left = plain(where["document"], inks.strong) + plain(f"{line}, {where['speaker']}")
        if self.read_only:
            left = plain(f"Read-only: {self.read_only}. ", inks.warning) + left
        queue, done = place.queue, ""
        if place.block:
            done = f", {int(place.block.reviewed.sum())} reviewed"
        count = f" {place.index + 1:,}/{len(queue.rows):,}{done}" if queue else ""
        title = plain(queue.title[:40] if queue else IN_ORDER, inks.accent + inks.strong)
        self.bar.set(left, RichText.assemble(title, count))

    # Moving

    def move_to(self, row: int) -> None:
        self.go(replace(self.here, row=row))

    def visit(self, text: Text, row: int) -> None:
        """Move to a row that was chosen in some text, unless that has been replaced since."""
        if text is self.here.text:
            self.move_to(row)

    def step(self, tokens: int) -> None:
        self.move_to(min(max(self.here.row + tokens, 0), len(self.here.text.tokens) - 1))

    def move_lines(self, lines: int) -> None:
        self.move_to(self.running_text.row_below(lines))

    def move_pages(self, pages: int) -> None:
        self.move_lines(pages * max(self.running_text.size.height // 2 - 1, 1))

    def advance(self, step: int) -> None:
        """To the next token of the queue that needs a look, or back to the one before."""
        place = self.here
        if place.queue is None:
            self.step(step)
            while step > 0 and not self._has_tag() and self.here.row + 1 < len(place.text.tokens):
                self.step(step)
            return
        if step > 0:
            index = place.queue.next_open(place.text.tokens, place.index + 1)
        else:
            index = max(min(place.index, len(place.queue.rows)) - 1, 0)
        if index is None or not len(place.queue.rows):
            self._session.say(f"{place.queue.title}: no more in this queue.")
        else:
            self.go(replace(place, row=int(place.queue.rows[index]), index=index))

    def _has_tag(self) -> bool:
        tokens, row = self.here.text.tokens, self.here.row
        if not tokens.at(row).sem:
            return False
        return self.layer == "pos" or bool(tokens.counts_once(slice(row, row + 1))[0])

    # Correcting

    def correct(self, change: Callable[[Editor], str], place: Place | None = None) -> None:
        """Make a correction that was chosen at a place, by default this one."""
        self._session.correct((place or self.here).text, change, self.tell)

    def tell(self, account: str) -> None:
        if "\n" in account:
            self._session.say(account)
        self.panel.tell(account.partition("\n")[0])

    def set(self, place: Place, field: str, value: str) -> None:
        """Correct one field of one token."""
        self.correct(lambda editor: editor.set(np.array([place.row]), {field: value}), place)
