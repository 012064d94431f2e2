"""Says which of the user's categories each token counts under."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Ints, ranges
from acamrit_tui.semstat.categories.hits import category_hits
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.counting.encoders import Overlapping
from acamrit_tui.semstat.counting.numbering import Names


class Categories(Names, Overlapping):
    """An encoder of the user's categories. A token may be in several."""

    def __init__(self, corpus: Corpus) -> None:
        super().__init__()
        self._corpus, self._revision = corpus, -1

    def _refresh(self) -> None:
        if self._revision == self._corpus.revision:
            return
        found, none = category_hits(self._corpus), np.zeros(0, np.int64)
        starts = np.concatenate([none, *(hits.starts for hits in found.values())])
        stops = np.concatenate([none, *(hits.stops for hits in found.values())])
        order = np.argsort(starts, kind="stable")
        self._hits, self._revision = Hits(starts, stops)[order], self._corpus.revision
        self._codes = np.repeat(self.number(found), [*map(len, found.values())] or 0)[order]
        self._any = np.zeros(len(self._corpus.text.tokens), np.bool_)
        self._any[starts] = True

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
