"""Gathers the mentions of each noun in a document, so that each can draw on the others."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask

_MOST_REPEATS = 4


class Topics:
    """A topic is a lemma within a document. Every array has a row a mention, pronouns included."""

    def __init__(self, nouns: Mask, lemma: Ints, rows: Ints, start: Ints, earliest: Ints) -> None:
        """`start` is the first row of each mention's document, `earliest` the first in reach."""
        size, at = len(nouns), np.flatnonzero(nouns)
        order = np.sort((lemma[at].astype(np.int64) << 32) + at) & 0xFFFFFFFF
        lemma, rows, start, earliest = (c.take(order) for c in (lemma, rows, start, earliest))
        first = (np.diff(lemma, prepend=-1) != 0) | (np.diff(start, prepend=-1) != 0)
        self.number = np.zeros(size, np.int32)  # 0 on pronouns
        self.number[order] = np.cumsum(first)
        self.since = np.zeros(size, np.int32)  # tokens since the topic last came up, or 0
        self.since[order] = np.diff(rows, prepend=0) * ~first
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
