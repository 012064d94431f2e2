"""Settles which rules win, where several match the same tokens."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, Rows, ranges
from acamrit_pipeline.text.tables import Tokens


class Claims(NamedTuple):
    """A row a match of a rule."""

    starts: Ints
    stops: Ints
    rules: Ints

    def take(self, rows: Rows) -> Claims:
        return Claims(self.starts[rows], self.stops[rows], self.rules[rows])


def overlapping(starts: Ints, stops: Ints, other_starts: Ints, other_stops: Ints) -> Mask:
    """For each span, whether it shares a token with any of the others.

    >>> overlapping(np.array([0, 4]), np.array([2, 5]), np.array([1]), np.array([4])).tolist()
    [True, False]
    """
    begun = np.searchsorted(np.sort(other_starts), stops)
    return begun > np.searchsorted(np.sort(other_stops), starts, "right")


def winners(claims: Claims, ranks: Ints, size: int) -> Claims:
    """The longer claim wins, then the one of higher rank, then the earlier. Equals share a span.

    They are returned in order of their starts.
    """
    spans, span_of = np.unique(claims.starts * (size + 1) + claims.stops, return_inverse=True)
    starts, stops = np.divmod(spans, size + 1)
    best = np.zeros(len(spans), np.int64)
    np.maximum.at(best, span_of, ranks)
    long = np.flatnonzero(stops - starts > 1)
    long = long[np.lexsort((-best[long], (starts - stops)[long]))]
    long = long[_first_come(starts[long], stops[long], size)]
    won = ~overlapping(starts, stops, starts[long], stops[long])
    won[long] = True
    kept = np.flatnonzero(won[span_of] & (ranks == best[span_of]))
    return claims.take(kept[np.argsort(span_of[kept], kind="stable")])


def _first_come(starts: Ints, stops: Ints, size: int) -> Mask:
    """Keep each span, in the order given, unless it overlaps one already kept."""
    taken, kept = bytearray(size), np.zeros(len(starts), np.bool_)
    for number, (start, stop) in enumerate(zip(starts.tolist(), stops.tolist())):
        if taken.find(1, start, stop) < 0:
            taken[start:stop] = b"\1" * (stop - start)
            kept[number] = True
    return kept


def whole_idioms(claims: Claims, by_field: Mask, tokens: Tokens) -> Claims:
    """A field gets an idiom only if no other kind of rule has won a word of it. Its claim then
    grows over the idiom's words, as far as they stand together."""
    others = claims.take(~by_field)
    taken = np.zeros(len(tokens), np.bool_)
    taken[tokens.idiom_starts(ranges(others.starts, others.stops - others.starts))] = True
    kept = ~(by_field & taken[claims.starts])
    starts, stops, rules = claims.take(kept)
    growing = np.flatnonzero(by_field[kept] & (tokens.idiom[starts] == 1))
    idiom = np.append(tokens.idiom, np.uint8(0))
    while len(growing):
        growing = growing[idiom[stops[growing]] == (stops - starts)[growing] + 1]
        stops[growing] += 1
    return Claims(starts, stops, rules)
