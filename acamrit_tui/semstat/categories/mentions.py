"""A category's hits, each with what negation makes of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Rows
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.tables.wording import NOT

# PLAIN and NEGATED hits are mentions. OPPOSITE is a negated pole, as in "not cheap", and is
# counted apart. CODED is no rule's hit: it stands for a passage that an analyst said yes to.
PLAIN, NEGATED, OPPOSITE, CODED = np.arange(4, dtype=np.uint8)


class Mentions(NamedTuple):
    """Hits in the order of the text, with the kind of each."""

    starts: Ints
    stops: Ints
    kinds: Ints

    @classmethod
    def joined(cls, parts: Sequence[Mentions]) -> Mentions:
        """The parts end to end."""
        none = cls(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.uint8))
        return cls(*map(np.concatenate, zip(none, *parts)))

    def take(self, rows: Rows) -> Mentions:
        return Mentions(self.starts[rows], self.stops[rows], self.kinds[rows])

    def of_kinds(self, *kinds: np.uint8) -> Hits:
        return Hits(self.starts, self.stops)[np.isin(self.kinds, kinds, kind="sort")]

    def counted(self) -> Hits:
        """Those that count under the category's own name."""
        return Hits(self.starts, self.stops)[self.kinds != OPPOSITE]


def with_children(
    own: Mentions, children: Sequence[Mentions], is_pole: bool, tokens: Tokens
) -> Mentions:
    """A category's own hits and its children's, each word or idiom once.

    "Not cheap" is the opposite of Cheap, but a mention of the Price that Cheap is in.
    """
    inherited = Mentions.joined(children)
    if not len(inherited.starts):
        return own
    if not is_pole:
        inherited.kinds[inherited.kinds == OPPOSITE] = NEGATED
    every = Mentions.joined([own, inherited])
    every = every.take(np.lexsort((every.kinds, every.starts)))
    return every.take(np.sort(np.unique(tokens.idiom_starts(every.starts), return_index=True)[1]))


def by_row(categories: Mapping[str, Mentions]) -> dict[str, Mentions]:
    """Each category's mentions and, if it has any, its negated poles under "not" and its name."""
    rows = {}
    for name, mentions in categories.items():
        is_apart = mentions.kinds == OPPOSITE
        rows[name] = mentions.take(~is_apart)
        if is_apart.any():
            rows[NOT + name] = mentions.take(is_apart)
    return rows
