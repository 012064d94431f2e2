"""Tokens as one string, so that what is found in the string can be traced back to them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, offsets, ranges
from acamrit_pipeline.text.tables import TURN, Tokens

REACH = 8  # tokens: enough context for any rule of masking


@dataclass(frozen=True)
class Excerpt:
    """The source of some tokens, with a line break wherever a turn starts or tokens are skipped."""

    text: str
    rows: Ints
    starts: Ints  # in `text`, of each token
    stops: Ints

    @classmethod
    def of(cls, tokens: Tokens, rows: Ints) -> Excerpt:
        gaps, forms = tokens.gap[rows].tolist(), tokens.form[rows].tolist()
        is_break = (np.diff(rows) > 1) | (tokens.boundary[rows[1:]] >= TURN)
        for place in (np.flatnonzero(is_break) + 1).tolist():
            gaps[place] = "\n" + gaps[place]
        pieces = [*map(str.__add__, gaps, forms)]
        stops = offsets([*map(len, pieces)])[1:]
        return cls("".join(pieces), rows, stops - np.array([*map(len, forms)], np.int64), stops)

    @classmethod
    def around(cls, tokens: Tokens, chosen: Mask, reach: int = REACH) -> Excerpt:
        """Some tokens with their neighbours."""
        rows = np.flatnonzero(chosen)
        stops = np.minimum(rows + reach + 1, len(chosen))
        starts = np.maximum(rows - reach, np.r_[0, stops[:-1]][: len(rows)])
        return cls.of(tokens, ranges(starts, stops - starts))

    def rows_in(self, start: int, stop: int) -> Ints:
        """The tokens that some characters touch."""
        return self.rows[self.stops.searchsorted(start, "right") : self.starts.searchsorted(stop)]
