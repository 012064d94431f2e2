"""Runs a query on tokens, a block at a time, so that memory does not grow with the text."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

import numpy as np

from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import TURN, Tokens
from acamrit_tui.semstat.cql import tree
from acamrit_tui.semstat.cql.attributes import Extras, Resolver, Test
from acamrit_tui.semstat.cql.limits import MAX_HITS, Budget
from acamrit_tui.semstat.cql.tree import Pattern, Query, QueryError, Token
from acamrit_tui.semstat.cql.walker import Plan, Walker

BLOCK_TOKENS = 1 << 19
_SAMPLE_TOKENS = 4000
_LOOKAHEAD = 4096
_OF_WHOLE_IDIOMS = {"sem", "idiom", "category"}


class Searcher:
    """A query to run on a text of some size, piece by piece, within one set of limits."""

    def __init__(self, query: Query, size: int, extras: Extras | None = None) -> None:
        self._query, self._extras, self._budget, self._count = query, extras or {}, Budget(size), 0
        if "category" in query.attributes - self._extras.keys():
            raise QueryError(query.source, 0, "category cannot be tested here")

    def find(self, tokens: Tokens) -> tuple[Ints, Ints]:
        """Where each match starts and stops, in order."""
        query, resolver = self._query, Resolver(tokens, self._budget, self._extras)
        found: list[tuple[Ints, Ints]] = [(np.zeros(0, np.int64), np.zeros(0, np.int64))]
        try:
            for starts, stops in _matches(query, resolver):
                found.append((starts, stops))
                self._count += len(starts)
                if self._count > MAX_HITS:
                    raise QueryError(query.source, 0, f"it has over {MAX_HITS:,} hits; narrow it")
        except TimeoutError as error:
            cause = f"it needs over {self._budget.seconds:.0f} seconds; simplify its repetitions"
            raise QueryError(query.source, 0, cause) from error
        starts, stops = map(np.concatenate, zip(*found))
        return starts, stops


def search(tokens: Tokens, query: Query, extras: Extras | None = None) -> tuple[Ints, Ints]:
    """Where each match starts and stops, in order."""
    return Searcher(query, len(tokens), extras).find(tokens)


def blocks(boundary: Ints, size: int = BLOCK_TOKENS) -> Iterator[slice]:
    """Runs of whole turns, of about `size` tokens each."""
    start = 0
    while start < len(boundary):
        stop = start + size
        while len(ahead := boundary[stop : stop + _LOOKAHEAD] >= TURN) and not ahead[0]:
            stop += int(ahead.argmax()) or len(ahead)
        yield slice(start, min(stop, len(boundary)))
        start = stop


def _matches(query: Query, resolver: Resolver) -> Iterator[tuple[Ints, Ints]]:
    tokens, pattern = resolver.tokens, query.pattern
    nodes = list(tree.nodes(pattern))
    tests = {n: resolver.test(n.condition) for n in nodes if isinstance(n, Token) and n.condition}
    if isinstance(pattern, Token) and pattern in tests:
        by_idiom = bool(query.attributes & _OF_WHOLE_IDIOMS)
        for block in blocks(tokens.boundary) if by_idiom else [slice(0, len(tokens))]:
            resolver.budget.left()
            rows = np.flatnonzero(tests[pattern](block)) + block.start
            yield _once_an_idiom(tokens, rows) if by_idiom else (rows, rows + 1)
        return
    anchors = _Anchors(tests, len(tokens))
    anchors.share(pattern)
    plan = Plan(tests, anchors.chosen, query.unit, resolver.budget)
    for block in blocks(tokens.boundary):
        yield Walker(plan, tokens.boundary, block).matches(pattern)


def _once_an_idiom(tokens: Tokens, rows: Ints) -> tuple[Ints, Ints]:
    """Rows as hits, with those of one idiom joined into one, as a profile counts them."""
    stops, kept = rows + 1, np.ones(len(rows), np.bool_)
    inside = np.flatnonzero(tokens.idiom[rows])
    idioms = tokens.idiom_starts(rows[inside])
    _, firsts, numbers = np.unique(idioms, return_index=True, return_inverse=True)
    np.maximum.at(stops, inside[firsts][numbers], stops[inside])
    kept[inside] = False
    kept[inside[firsts]] = True
    return rows[kept], stops[kept]


class _Anchors:
    """A chooser of each series' rarest part, which tries its tests on a sample of the text."""

    def __init__(self, tests: dict[Token, Test], size: int) -> None:
        self._tests, self._sample = tests, np.arange(0, size, size // _SAMPLE_TOKENS + 1)
        self.chosen: dict[tree.Series, int] = {}

    def share(self, pattern: Pattern) -> float:
        """About how many of the sample's tokens a scan for the pattern would stop at."""
        match pattern:
            case tree.Series(parts):
                shares = list(map(self.share, parts))
                self.chosen[pattern] = len(parts) - 1 - int(np.argmin(shares[::-1]))
                return min(shares)
            case tree.Choice(parts):
                return sum(map(self.share, parts))
            case tree.Repeat(part, least):
                return self.share(part) if least else inf
            case Token():
                test = self._tests.get(pattern)
                return int(test(self._sample).sum()) if test else len(self._sample)
        return inf
