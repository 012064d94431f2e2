"""Matches a pattern in a block of whole turns, with all the matches stepped side by side.

A place lies between tokens. Place 2n is just before token n; place 2n - 1 is just after token
n - 1 where a turn ends there, so that no step leads from it into the next turn.

The rarest part of the pattern is found by a scan, and followed forwards to the places where a match
may end. From those the whole pattern is followed backwards, keeping only the best match that
reaches each place. So the work grows with the text, and never with the number of ways to match.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, Rows
from acamrit_pipeline.text.tables import DOCUMENT
from acamrit_tui.semstat.cql.attributes import Test
from acamrit_tui.semstat.cql.limits import Budget
from acamrit_tui.semstat.cql.tree import Choice, Edge, Pattern, Repeat, Series, Token

# A merit holds a match's stop in its low bits, and above them loses one for each token in a gap.
_GAP_TOKEN = 1 << 32
_NO_GAPS = 1 << 62


class Paths(NamedTuple):
    """A set of partial matches, in order of place and no two at the same place."""

    places: Ints
    merits: Ints

    def take(self, rows: Rows) -> Paths:
        return Paths(self.places[rows], self.merits[rows])


def best_of(parts: Sequence[Paths]) -> Paths:
    """The best path at each place."""
    full = [part for part in parts if len(part.places)]
    if len(full) < 2:
        return full[0] if full else parts[0]
    paths = Paths(*map(np.concatenate, zip(*full)))
    paths = paths.take(np.argsort(paths.places, kind="stable"))
    firsts = np.flatnonzero(np.diff(paths.places, prepend=-1))
    return Paths(paths.places[firsts], np.maximum.reduceat(paths.merits, firsts))


class Plan(NamedTuple):
    """A query made ready to run."""

    tests: Mapping[Token, Test]  # for each token that is not a gap
    anchors: Mapping[Series, int]  # the part of each series to scan for
    unit: int
    budget: Budget


class Walker:
    """A matcher of patterns in one block of whole turns."""

    def __init__(self, plan: Plan, boundary: Ints, block: slice) -> None:
        self._plan, self._block = plan, block
        self._boundary = np.append(boundary[block], np.uint8(DOCUMENT))
        self._walls: Mask = self._boundary >= plan.unit

    def matches(self, pattern: Pattern) -> tuple[Ints, Ints]:
        """The starts and stops of the best matches that lie inside no other."""
        ends = self._ends(pattern).places
        paths = self._walk(pattern, Paths(ends, _NO_GAPS + ((ends + 1) >> 1)), forwards=False)
        starts, stops = paths.places >> 1, paths.merits & (_GAP_TOKEN - 1)
        outer = np.diff(np.maximum.accumulate(stops), prepend=0) > 0
        return starts[outer] + self._block.start, stops[outer] + self._block.start

    def _ends(self, pattern: Pattern) -> Paths:
        """At least every place where a pattern that cannot be empty ends."""
        match pattern:
            case Repeat(part):
                return self._ends(part)
            case Choice(parts):
                return best_of(list(map(self._ends, parts)))
            case Series(parts):
                anchor = self._plan.anchors[pattern]
                return self._walk(Series(parts[anchor + 1 :]), self._ends(parts[anchor]), True)
        assert isinstance(pattern, Token)
        self._plan.budget.left()
        test = self._plan.tests.get(pattern)
        rows = np.flatnonzero(test(self._block)) if test else np.arange(len(self._walls) - 1)
        return Paths(self._after(rows), np.full(len(rows), _NO_GAPS))

    def _after(self, rows: Ints) -> Ints:
        return 2 * rows + 2 - self._walls[rows + 1]

    def _walk(self, pattern: Pattern, paths: Paths, forwards: bool) -> Paths:
        if not len(paths.places):
            return paths
        self._plan.budget.left()
        match pattern:
            case Series(parts):
                for part in parts if forwards else reversed(parts):
                    paths = self._walk(part, paths, forwards)
                return paths
            case Choice(parts):
                best = paths.take(slice(0))
                for part in parts:
                    best = best_of([best, self._walk(part, paths, forwards)])
                return best
            case Repeat():
                return self._repeat(pattern, paths, forwards)
            case Edge():
                return paths.take(self._at_edge(pattern, paths.places))
        return self._step(pattern, paths, forwards)

    def _step(self, token: Token, paths: Paths, forwards: bool) -> Paths:
        at_end = (paths.places & 1).astype(np.bool_)
        free = ~at_end if forwards else at_end | ~self._walls[paths.places >> 1]
        places, merits = paths.take(np.flatnonzero(free))
        rows = places >> 1 if forwards else (places - 1) >> 1
        if test := self._plan.tests.get(token):
            passed = np.flatnonzero(test(rows + self._block.start))
            rows, merits = rows[passed], merits[passed]
        elif not forwards:
            merits = merits - _GAP_TOKEN
        return Paths(self._after(rows) if forwards else 2 * rows, merits)

    def _at_edge(self, edge: Edge, places: Ints) -> Mask:
        at_end, following = (places & 1).astype(np.bool_), (places + 1) >> 1
        side = at_end | ~self._walls[following] if edge.closing else ~at_end
        found: Mask = side & (self._boundary[following] >= edge.unit)
        return found

    def _repeat(self, repeat: Repeat, paths: Paths, forwards: bool) -> Paths:
        """A path goes round again only if it is the best yet to reach its place."""
        for _ in range(repeat.least):
            paths = self._walk(repeat.part, paths, forwards)
        spare = len(self._walls) if repeat.most is None else repeat.most - repeat.least
        if spare <= 2 or not len(paths.places):
            rounds = [paths]
            for _ in range(min(spare, 2)):
                rounds.append(self._walk(repeat.part, rounds[-1], forwards))
            return best_of(rounds)
        best = np.zeros(2 * len(self._walls), np.int64)
        for _ in range(spare + 1):
            paths = paths.take(paths.merits > best[paths.places])
            if not len(paths.places):
                break
            best[paths.places] = paths.merits
            paths = self._walk(repeat.part, paths, forwards)
        places = np.flatnonzero(best > 0)
        return Paths(places, best[places])
