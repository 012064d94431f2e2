"""Stretches of tokens: what a query finds, or what stands behind a count."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, Rows


@dataclass(frozen=True, eq=False)
class Hits:
    """Each hit is the tokens from its start up to its stop, all in one turn."""

    starts: Ints
    stops: Ints

    @classmethod
    def of_tokens(cls, rows: Ints) -> Hits:
        return cls(rows, rows + 1)

    @classmethod
    def union(cls, parts: Sequence[Hits]) -> Hits:
        """All their hits in order, and of those that start together only the first."""
        empty = np.zeros(0, np.int64)
        starts = np.concatenate([empty, *(part.starts for part in parts)])
        stops = np.concatenate([empty, *(part.stops for part in parts)])
        return cls(starts, stops)[np.unique(starts, return_index=True)[1]]

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: Rows) -> Hits:
        return Hits(self.starts[rows], self.stops[rows])

    def unnested(self) -> Hits:
        """Hits in order, grown so that none lies inside another. They cover the same tokens."""
        return Hits(self.starts, np.maximum.accumulate(self.stops))

    def covers(self, tokens: Ints) -> Mask:
        """Whether each token is in a hit. The hits must be in order, with none inside another."""
        return np.searchsorted(self.starts, tokens, "right") > np.searchsorted(
            self.stops, tokens, "right"
        )
