"""Where the analyst is in the text, and in a queue."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from acamrit_pipeline.text.tables import Text
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.correcting import quality, queues
from acamrit_tui.semstat.correcting.queues import Queue

IN_ORDER, CHECK = "Running text", "Quality check"


@dataclass(frozen=True, eq=False)
class Place:
    """A token of a text, and the queue that led to it. Rows mean nothing without their text."""

    text: Text
    row: int = 0
    queue: Queue | None = None
    index: int = -1  # in the queue
    block: quality.Block | None = None  # if the queue is the quality check's

    @property
    def form(self) -> str:
        return str(self.text.tokens.at(self.row).form)

    def following(self, corpus: Corpus) -> Place:
        """The same place, after a new run or after tokens have been split or joined."""
        place, new = self, corpus.text
        if new is not self.text:
            row = max(int(queues.moved_rows(np.array([self.row]), self.text, new)[0]), 0)
            queue = self.queue.moved(self.text, new) if self.queue else None
            place = replace(self, text=new, row=row, queue=queue)
        return place.checking(quality.block(corpus)) if self.block else place

    def checking(self, block: quality.Block | None) -> Place:
        """The same place, with a block's sentences for its queue, or with no queue."""
        queue = Queue(CHECK, "sem", block.sentences.starts, skips_settled=False) if block else None
        return replace(self, queue=queue, block=block)
