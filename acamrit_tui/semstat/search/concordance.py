"""Hits in their context: sorted, sampled and filtered as positions, and shown a page at a time."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.stages.claws.tagset import without_ditto
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat.categories.precedence import overlapping
from acamrit_tui.semstat.corpus import context
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.search.dispersion import plot_listing
from acamrit_tui.semstat.search.query import find
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

WIDTH = 60  # characters of context on each side
FILTER_REACH = 10  # tokens on each side
MAX_SORT_KEYS = 3
SORT_FIELDS = ("word", "lemma", "pos", "sem")
_MATCH_TOKENS_SORTED = 4
_SORT_KEY = re.compile(r"(?:([lr])([1-9][0-9]?)|([1-9][0-9]?)([lr])|m(?:atch)?)(?::(\w+))?")


class SortKey(NamedTuple):
    """One place in a line, and the field there, that a concordance is sorted by."""

    position: int  # -1 is the token to the left of the match, 0 the match, 1 the token to its right
    by: str = "word"

    @classmethod
    def parse(cls, text: str) -> SortKey:
        """
        >>> SortKey.parse("L2"), str(SortKey.parse("match:tag"))
        (SortKey(position=-2, by='word'), 'M:pos')
        """
        match = _SORT_KEY.fullmatch(text.strip().lower().replace(":tag", ":pos"))
        if not match or (match[5] or "word") not in SORT_FIELDS:
            fields = ", ".join(SORT_FIELDS)
            raise UsageError(f"cannot sort by {text!r}; give L1, M, R2:pos or the like ({fields})")
        side, distance = match[1] or match[4], int(match[2] or match[3] or 0)
        return cls(-distance if side == "l" else distance, match[5] or "word")

    def __str__(self) -> str:
        place = f"{'L' if self.position < 0 else 'R'}{abs(self.position)}" if self.position else "M"
        return place if self.by == "word" else f"{place}:{self.by}"


class Stretch(NamedTuple):
    """A run of tokens as in the source. Each gap holds spaces, marks and any change of turn."""

    rows: range
    gaps: list[str]  # before each token
    forms: list[str]
    tail: str = ""  # after the last

    @property
    def text(self) -> str:
        return "".join(map(str.__add__, self.gaps, self.forms)) + self.tail


class Line(NamedTuple):
    """The three texts, end to end, are a piece of the source."""

    left: Stretch
    match: Stretch
    right: Stretch
    turn: int


@dataclass(frozen=True, eq=False)
class Concordance:
    """A list of hits, to sort, filter and show in their context."""

    corpus: Corpus
    hits: Hits
    title: str
    notes: tuple[str, ...] = ()  # what has been done to the hits

    def __len__(self) -> int:
        return len(self.hits)

    def sorted_by(self, keys: Sequence[SortKey | str]) -> Concordance:
        """Ties, and everything if there are no keys, go in the order of the text."""
        if len(keys) > MAX_SORT_KEYS:
            raise UsageError(f"sort on at most {MAX_SORT_KEYS} positions")
        hits = self.hits[np.argsort(self.hits.starts, kind="stable")]
        text = self.corpus.text
        turns = text.turn_of(hits.starts)
        own_turn = Hits(text.turn_starts[turns], text.turn_starts[turns + 1])
        ranks = []
        for key in (SortKey.parse(key) if isinstance(key, str) else key for key in keys):
            within = own_turn if key.position else hits
            ranks += [
                _ranks(text.tokens, key.by, rows, within) for rows in _rows(hits, key.position)
            ]
        return replace(self, hits=hits[np.lexsort(ranks[::-1])] if ranks else hits)

    def sampled(self, size: int, seed: int = 0) -> Concordance:
        """The same hits and seed give the same sample, however the hits are sorted."""
        if size >= len(self):
            return self
        drawn = np.random.default_rng(seed).choice(len(self), size, replace=False)
        chosen = np.sort(np.argsort(self.hits.starts, kind="stable")[drawn])
        note = f"A sample of {size:,} of {len(self):,} hits, with seed {seed}."
        return replace(self, hits=self.hits[chosen], notes=(*self.notes, note))

    def filtered(self, query: str, keep: bool = True) -> Concordance:
        """The hits with, or without, a match of another query in or near them, in the same turn."""
        others = find(self.corpus, query)
        near = around(self.corpus, self.hits, FILTER_REACH, FILTER_REACH)
        found = overlapping(near.starts, near.stops, others.starts, others.stops)
        note = f"Only hits {'with' if keep else 'without'} {query} within {FILTER_REACH} tokens."
        return replace(self, hits=self.hits[found == keep], notes=(*self.notes, note))

    def line(self, index: int, width: int = WIDTH) -> Line:
        """One hit, with whole tokens on each side until they fill `width` characters."""
        text = self.corpus.text
        start, stop = int(self.hits.starts[index]), int(self.hits.stops[index])
        turn = context.turn_at(text, start)
        turns = context.document_turns(self.corpus, turn)[1]
        low = max(start - width // 2 - 1, int(text.turn_starts[turns.start]))
        end = int(text.turn_starts[turns.stop])
        high = min(stop + width // 2 + 1, end)
        gaps, forms = context.gaps_and_forms(text, low, high)
        sizes = [len(gap) + len(form) for gap, form in zip(gaps, forms)]
        low_kept = start - _filling(sizes[: start - low][::-1], width)
        high_kept = stop + _filling(sizes[stop - low :], width)
        before, gaps[start - low] = gaps[start - low], ""
        after = text.turns.at(context.turn_at(text, end - 1)).tail if high_kept == end else ""

        def stretch(first: int, last: int, tail: str = "") -> Stretch:
            own = slice(first - low, last - low)
            return Stretch(range(first, last), gaps[own], forms[own], tail)

        left, right = stretch(low_kept, start, before), stretch(stop, high_kept, after)
        return Line(left, stretch(start, stop), right, turn)

    def listing(self, width: int = WIDTH) -> Listing:
        def page(start: int, stop: int) -> list[Row]:
            return [self._row(index, width) for index in range(len(self))[start:stop]]

        return Listing(self.title, _COLUMNS, len(self), page, self.notes)

    def _row(self, index: int, width: int) -> Row:
        left, match, right, turn = self.line(index, width)
        texts = {"left": left.text.lstrip(), "match": match.text, "right": right.text}
        return context.attribution(self.corpus, turn) | texts

    def plot(self) -> Listing:
        """A row for each person with a hit, and where in their talk the hits fall."""
        return plot_listing(self.corpus, self.hits, self.title)


_COLUMNS = (
    context.DOCUMENT,
    context.SPEAKER,
    Column("left", "Left", "quote", align_right=True, show=lambda row: row["left"].rstrip()),
    Column("match", "Match", "quote"),
    Column("right", "Right", "quote", show=lambda row: row["right"].lstrip()),
    context.LINE,
    context.TIME,
)


def around(corpus: Corpus, hits: Hits, left: int, right: int) -> Hits:
    """The hits grown by some tokens on each side, as far as their turns go."""
    edges, turns = corpus.text.turn_starts, corpus.text.turn_of(hits.starts)
    starts = np.maximum(hits.starts - left, edges[turns])
    return Hits(starts, np.minimum(hits.stops + right, edges[turns + 1]))


def _filling(sizes: list[int], width: int) -> int:
    """How many of these, from the first, it takes to fill a width."""
    for count, size in enumerate(sizes):
        if width <= 0:
            return count
        width -= size
    return len(sizes)


def _rows(hits: Hits, position: int) -> list[Ints]:
    if position:
        return [hits.starts + position if position < 0 else hits.stops + position - 1]
    longest = int((hits.stops - hits.starts).max(initial=1))
    return [hits.starts + step for step in range(min(longest, _MATCH_TOKENS_SORTED))]


def _ranks(tokens: Tokens, by: str, rows: Ints, within: Hits) -> Ints:
    """Each row's place in the alphabet. A row that is not `within` its hit comes first."""
    inside = (rows >= within.starts) & (rows < within.stops)
    column: Labels = getattr(tokens.take(rows[inside]), by)
    labels = column.compact().map(without_ditto if by == "pos" else str.lower)
    order = sorted(range(len(labels.table)), key=labels.table.__getitem__)
    ranks = np.zeros(len(rows), np.int32)
    ranks[inside] = np.argsort(order)[labels.codes] + 1
    return ranks
