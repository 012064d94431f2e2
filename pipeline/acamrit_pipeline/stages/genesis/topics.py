"""Gathers the mentions of each noun in a document, so that each can draw on the others."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, pair_keys, split_keys, starts_run

_MOST_REPEATS = 4


class Topics:
    """How often and how lately each noun's topic, its lemma within a document, has come up.

    Every array has a row a mention, pronouns included.
    """

    def __init__(self, nouns: Mask, lemma: Ints, rows: Ints, start: Ints, earliest: Ints) -> None:
        """`start` is the first row of each mention's document, `earliest` the first in reach."""
        size, at = len(nouns), np.flatnonzero(nouns)
        _, order = split_keys(np.sort(pair_keys(lemma[at], at)))  # by lemma, then by place
        lemma, rows, start, earliest = (c.take(order) for c in (lemma, rows, start, earliest))
        first = starts_run(lemma) | starts_run(start)
        self.number = np.zeros(size, np.int32)  # 0 on pronouns
        self.number[order] = np.cumsum(first)
        self.since = np.zeros(size, np.int32)  # tokens since the topic last came up, or 0
        self.since[order] = np.where(first, 0, np.diff(rows, prepend=0))
        self.earlier, self.later = np.zeros((2, size), np.uint8)  # its repeats within reach
        self.again = np.full(size, size, np.int32)  # the next of them, or one past the last mention
        for step in range(_MOST_REPEATS, 0, -1):
            same = np.flatnonzero(
                (lemma[step:] == lemma[:-step]) & (rows[:-step] >= earliest[step:])
            )
            self.earlier[order[same + step]] += 1
            self.later[order[same]] += 1
            self.again[order[same]] = order[same + step]

    def total(self, values: Ints | Mask) -> Ints:
        """For each noun, the sum of some values over its topic; 0 for a pronoun."""
        totals = np.bincount(self.number, values, 1).astype(np.int32)
        totals[0] = 0
        return totals.take(self.number)
