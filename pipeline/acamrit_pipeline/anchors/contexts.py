"""Knows a token by the words around it, so that it is found again in a changed transcript.

A token's *quote* is its own sentence, up to NEAR tokens each way. Its *twins* are the places where
the same speaker says the same quote. Its *sides* are the SIDE tokens before and after it, whoever
says them, and they tell twins apart. If both have been edited, its *fringes* may vouch for it:
they are the sides cut short, FRINGE tokens past the quote.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.text.arrays import Ints, ranges
from acamrit_pipeline.text.tables import SENTENCE, Text, Tokens

NEAR, SIDE, FRINGE = 5, 16, 4
_DISTINCTIVE = 4  # tokens: a quote this long, said only once, needs neither side
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_ANY, _FRINGE = -1, -2
_HEAD = 9  # the fields of a context that do not depend on its twins
_SHAPE_BITS = 6  # for the extent of a quote, in its key
Hashes = NDArray[np.uint64]
_Group = tuple[int, int, int]


class Context(NamedTuple):
    """A token's surroundings as numbers, by which it is found again in a changed file."""

    speaker: int  # among the document's speakers
    word: int  # a hash, as are the quote, sides and fringes
    left: int  # tokens of the quote before the word
    right: int
    quote: int
    before: int
    after: int
    fringe_before: int
    fringe_after: int
    twins: int  # counting itself
    befores: int  # twins with the same side before
    afters: int
    boths: int
    fringe_befores: int
    fringe_afters: int
    nth_twin: int
    nth_both: int


_FORMAT = " ".join(["%x"] * len(Context._fields))


def written(context: Context) -> str:
    return _FORMAT % context


def read(text: str) -> Context:
    return Context(*(int(number, 16) for number in text.split()))


class _Twins(NamedTuple):
    """The rows that now have a quote; and of them, those with one side, both, or a fringe."""

    all: list[int]
    befores: list[int]
    afters: list[int]
    boths: list[int]
    fringe_befores: list[int]
    fringe_afters: list[int]


class Wording:
    """The words of a text, as hashes that depend on nothing but their spelling."""

    def __init__(self, text: Text) -> None:
        self.text, self.edges = text, text.first_rows("tokens")

    def words(self, rows: Ints) -> Hashes:
        return self._clipped(rows).word.compact().lookup(hash_of, np.uint64)

    def _clipped(self, rows: Ints) -> Tokens:
        return self.text.tokens.take(np.clip(rows, 0, self.edges[-1] - 1))

    def documents(self, rows: Ints) -> Ints:
        return np.searchsorted(self.edges, rows, "right") - 1

    def runs(self, rows: Ints, step: int, length: int) -> list[Hashes]:
        """Hashes of each token with the 0, 1 … `length` tokens after it or (step -1) before it."""
        documents = self.documents(rows)
        room = self.edges[documents + 1] - 1 - rows if step > 0 else rows - self.edges[documents]
        return fold(self.words(rows + n * step) * (n <= room) for n in range(length + 1))

    def sides(self, rows: Ints) -> tuple[Ints, Ints]:
        return short(self.runs(rows, -1, SIDE)[-1]), short(self.runs(rows, 1, SIDE)[-1])

    def quotes(self, rows: Ints, left: int, right: int) -> Ints:
        """The hash of each token's quote, if that has this extent."""
        before, after = self.runs(rows, -1, min(left, NEAR)), self.runs(rows, 1, min(right, NEAR))
        return _quote(before[-1], after[-1])

    def describe(self, rows: Ints) -> list[Context]:
        """What `find` needs to know these tokens again."""
        text, each = self.text, np.arange(len(rows))
        turns = text.turn_of(rows)
        left, right = self.quote_extent(rows)
        before, after = np.array(self.runs(rows, -1, NEAR)), np.array(self.runs(rows, 1, NEAR))
        quotes = _quote(before[left, each], after[right, each])
        columns = (before[0], left, right, quotes, *self._sides(rows, left, right))
        heads = np.array([text.turns.speaker[turns], *columns], np.int64).T
        found = self._twins(text.turn_speakers[turns], heads)
        return [
            Context(*head, *map(len, own), bisect_left(own.all, row), bisect_left(own.boths, row))  # type: ignore[call-arg]
            for head, own, row in zip(heads.tolist(), found, rows.tolist())
        ]

    def find(
        self, contexts: Sequence[Context], speakers: Ints, unchanged: Sequence[bool]
    ) -> list[int | None]:
        """The row of each token, said by these rows of `text.speakers`; None if it is in doubt.

        `unchanged` says of each whether its speaker says just what they did.
        """
        found = self._twins(speakers, np.array(contexts, np.int64)[:, :_HEAD])
        return list(map(_choose, contexts, found, unchanged))

    def quote_extent(self, rows: Ints) -> tuple[Ints, Ints]:
        """How many tokens of each token's quote are to its left, and to its right."""
        steps = range(NEAR)
        goes_back = np.array([self._clipped(rows - n).boundary for n in steps]) < SENTENCE
        later = ((rows + n + 1) % self.edges[-1] for n in steps)
        goes_on = np.array([self._clipped(own).boundary for own in later]) < SENTENCE
        return goes_back.cumprod(axis=0).sum(axis=0), goes_on.cumprod(axis=0).sum(axis=0)

    def _twins(self, speakers: Ints, heads: Ints) -> list[_Twins]:
        """For each row of `heads`, which holds the first fields of a context."""
        words, left, right, quotes = heads.T[1:5]
        rows = self._occurrences(speakers, words)
        owners = self.text.turn_speakers[self.text.turn_of(rows)].astype(np.int64)
        lefts, rights = self.runs(rows, -1, NEAR), self.runs(rows, 1, NEAR)
        shapes = np.minimum(left, NEAR) * (NEAR + 1) + np.minimum(right, NEAR)
        wanted = _key(speakers.astype(np.int64), shapes, quotes)
        twin_rows, twin_keys = [], []
        for shape in np.unique(shapes).tolist():
            own = _quote(lefts[shape // (NEAR + 1)], rights[shape % (NEAR + 1)])
            keys = _key(owners, shape, own)
            chosen = np.isin(keys, wanted[shapes == shape])
            twin_rows.append(rows[chosen])
            twin_keys.append(keys[chosen])
        groups = self._by_sides(np.concatenate(twin_rows), np.concatenate(twin_keys))
        return [
            _Twins(*map(groups.__getitem__, _group_keys(key, *sides)))
            for key, sides in zip(wanted.tolist(), heads[:, 5:].tolist())
        ]

    def _occurrences(self, speakers: Ints, words: Ints) -> Ints:
        text = self.text
        turns = np.flatnonzero(np.isin(text.turn_speakers, speakers))
        rows = ranges(text.turn_starts[turns], text.turns.length[turns])
        said, wanted = text.tokens.take(rows).word.compact(), set(words.tolist())
        occurrences: Ints = rows[said.test(lambda word: hash_of(word) in wanted)]
        return occurrences

    def _sides(self, rows: Ints, left: Ints, right: Ints) -> list[Ints]:
        """Each token's two sides and two fringes, given the extent of its quote."""
        before, after = np.array(self.runs(rows, -1, SIDE)), np.array(self.runs(rows, 1, SIDE))
        each = np.arange(len(rows))
        sides = before[-1], after[-1], before[left + FRINGE, each], after[right + FRINGE, each]
        return list(map(short, sides))

    def _by_sides(self, rows: Ints, keys: Ints) -> dict[_Group, list[int]]:
        groups: dict[_Group, list[int]] = defaultdict(list)
        sides = self._sides(rows, *np.divmod(keys >> 32 & (1 << _SHAPE_BITS) - 1, NEAR + 1))
        for row, *own in np.array([rows, keys, *sides]).T.tolist():
            for group in _group_keys(*own):
                groups[group].append(row)
        return groups


def _group_keys(key: int, before: int, after: int, start: int, end: int) -> tuple[_Group, ...]:
    """The groups that a twin is in, in the order of the fields of `_Twins`."""
    sided = (key, _ANY, _ANY), (key, before, _ANY), (key, _ANY, after), (key, before, after)
    return *sided, (key, start, _FRINGE), (key, _FRINGE, end)


def hash_of(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def fold(columns: Iterable[Hashes]) -> list[Hashes]:
    """For each row, the hash of its first column, of its first two, and so on."""
    others = iter(columns)
    hashes = [next(others)]
    for column in others:
        mixed = (hashes[-1] + column) * _MULTIPLIER
        hashes.append(mixed ^ mixed >> np.uint64(29))
    return hashes


def short(hashes: Hashes) -> Ints:
    """32 bits of each hash."""
    return (hashes * _MULTIPLIER >> np.uint64(32)).astype(np.int64)


def _quote(left: Hashes, right: Hashes) -> Ints:
    return short(left * _MULTIPLIER + right)


def _key(speakers: Ints, shapes: Ints | int, quotes: Ints) -> Ints:
    return (speakers << _SHAPE_BITS | shapes) << 32 | quotes


def _choose(was: Context, now: _Twins, is_unchanged: bool) -> int | None:
    """The twin that must be the token. Where two readings of the change differ, there is none."""
    sided = len(now.befores), len(now.afters), len(now.boths)
    if sided == (was.befores, was.afters, was.boths) and was.nth_both < was.boths:
        return now.boths[was.nth_both]
    singled_out = {
        side[0]
        for side, count in ((now.befores, was.befores), (now.afters, was.afters))
        if len(side) == count == 1
    }
    if len(now.all) == was.twins > was.nth_twin:
        row = now.all[was.nth_twin]
        stands_alone = was.twins == 1 and (is_unchanged or was.left + 1 + was.right >= _DISTINCTIVE)
        fringes = (now.fringe_befores, was.fringe_befores), (now.fringe_afters, was.fringe_afters)
        is_backed = stands_alone or row in now.befores or row in now.afters or ([row], 1) in fringes
        return row if is_backed and singled_out <= {row} else None
    # With a twin fewer, one side is no proof: deleting a token hands its sides to its neighbours.
    if len(now.all) > was.twins and len(now.befores) + len(now.afters) == len(singled_out) == 1:
        return singled_out.pop()
    return None
