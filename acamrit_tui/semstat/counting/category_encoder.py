"""Says which of the user's categories each token counts under."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Ints, mask_of, ranges
from acamrit_tui.semstat.categories.coding import Coding, coding_of
from acamrit_tui.semstat.categories.mentions import CODED, NEGATED, Mentions
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.counting.encoders import Overlapping
from acamrit_tui.semstat.counting.numbering import Names


class Categories(Names, Overlapping):
    """An encoder of the user's categories. A token may be in several.

    A passage that is in a category only by a yes counts on its first token. That word did not
    put it there, so it is counted only if `alone`: with no other field beside the category.
    With `negated`, only the negated mentions count.
    """

    def __init__(self, corpus: Corpus, alone: bool, negated: bool) -> None:
        super().__init__()
        self._corpus, self._alone, self._negated = corpus, alone, negated
        self._coding: Coding | None = None

    def _refresh(self) -> None:
        if (coding := coding_of(self._corpus)) is self._coding:
            return
        found = Mentions.joined([*coding.rows.values()])
        sizes = [len(own.starts) for own in coding.rows.values()]
        order = np.argsort(found.starts, kind="stable")
        order = order if self._alone else order[found.kinds[order] != CODED]
        order = order[found.kinds[order] == NEGATED] if self._negated else order
        self._hits, self._coding = Hits(found.starts, found.stops)[order], coding
        self._codes = np.repeat(self.number(coding.rows), sizes or 0)[order]
        self._any = mask_of(self._hits.starts, len(self._corpus.text.tokens))

    def _at(self, rows: Ints) -> tuple[Ints, Ints]:
        """Each hit that starts at one of the rows: its place in `rows`, and its number."""
        self._refresh()
        places = np.flatnonzero(self._any.take(rows))
        first, stop = (self._hits.starts.searchsorted(rows[places], s) for s in ("left", "right"))
        return np.repeat(places, stop - first), ranges(first, stop - first)

    def every(self, rows: Ints) -> tuple[Ints, Ints]:
        places, hits = self._at(rows)
        return places, self._codes[hits]

    def codes(self, rows: Ints) -> Ints:
        """One category of each token."""
        codes, (places, found) = np.zeros(len(rows), np.int32), self.every(rows)
        codes[places] = found
        return codes

    def stops(self, rows: Ints) -> Ints:
        stops, (places, hits) = rows + 1, self._at(rows)
        np.maximum.at(stops, places, self._hits.stops[hits])
        return stops
