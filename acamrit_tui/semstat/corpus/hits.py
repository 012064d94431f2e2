"""Stretches of tokens: what a query finds, or what stands behind a count."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, Rows, ranges, starts_run


@dataclass(frozen=True, eq=False)
class Hits:
    """Each hit is the tokens from its start up to its stop, all in one turn."""

    starts: Ints
    stops: Ints

    @classmethod
    def of_tokens(cls, rows: Ints) -> Hits:
        return cls(rows, rows + 1)

    @classmethod
    def merged(cls, parts: Sequence[Hits]) -> Hits:
        """All their hits in order. Those that start together stay in the order given."""
        empty = np.zeros(0, np.int64)
        starts = np.concatenate([empty, *(part.starts for part in parts)])
        hits = cls(starts, np.concatenate([empty, *(part.stops for part in parts)]))
        is_in_order = (starts[1:] >= starts[:-1]).all()
        return hits if is_in_order else hits[np.argsort(starts, kind="stable")]

    @classmethod
    def union(cls, parts: Sequence[Hits]) -> Hits:
        """The same, with only the first of those that start together."""
        hits = cls.merged(parts)
        return hits[starts_run(hits.starts)]

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: Rows) -> Hits:
        return Hits(self.starts[rows], self.stops[rows])

    def rows(self) -> Ints:
        """The tokens of each hit in turn."""
        return ranges(self.starts, self.stops - self.starts)

    def unnested(self) -> Hits:
        """Hits in order, grown so that none lies inside another. They cover the same tokens."""
        return Hits(self.starts, np.maximum.accumulate(self.stops))

    def covers(self, tokens: Ints) -> Mask:
        """Whether each token is in a hit. The hits must be in order, with none inside another."""
        return np.searchsorted(self.starts, tokens, "right") > np.searchsorted(
            self.stops, tokens, "right"
        )
