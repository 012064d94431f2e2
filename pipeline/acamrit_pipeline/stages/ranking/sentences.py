"""The fluent words of some sentences, laid out so that a stage can look round any of them."""

from __future__ import annotations

import re
from fnmatch import translate
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws.tagset import without_ditto
from acamrit_pipeline.stages.network import Windows
from acamrit_pipeline.stages.ranking.ranker import EDGE, Features, Vocabularies
from acamrit_pipeline.text.arrays import (
    Ints,
    Mask,
    following,
    mask_of,
    previous,
    ranges,
    run_owners,
)
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import INSIDE, OUTSIDE, SENTENCE, Tokens

GAP = 3  # empty places between sentences: the furthest that a feature looks
# Values of `Sentences.part`: where a word stands in its noun phrase.
NO_PHRASE, FIRST, MIDDLE, ALONE, LAST = range(5)
_EVERYWHERE = slice(None)


@cache
def _tag_groups() -> dict[str, re.Pattern[str]]:
    rows = resources.rows("matrix/tag-groups.tsv")
    return {name: re.compile("|".join(map(translate, tags.split()))) for name, tags in rows}


@cache
def _bit(group: str) -> int:
    return 1 << list(_tag_groups()).index(group)


@lru_cache(maxsize=1 << 12)
def _bits(tag: str) -> int:
    """A bit for each group that a tag is in."""
    plain = without_ditto(tag)
    return sum(1 << n for n, group in enumerate(_tag_groups().values()) if group.match(plain))


def _groups_of(tags: list[str]) -> Ints:
    return np.fromiter(map(_bits, tags), np.min_scalar_type(1 << len(_tag_groups())), len(tags))


def _in_group(groups: Ints, group: str) -> Mask:
    found: Mask = (groups & _bit(group)) != 0
    return found


def tagged(tags: Labels, group: str) -> Mask:
    """Whether each C7 tag is in one of the groups of `tag-groups.tsv`."""
    return _in_group(_groups_of(tags.table), group).take(tags.codes)


def fluent_sentences(tokens: Tokens, wanted: Mask) -> Ints:
    """The rows, less disfluencies, of the sentences that hold a wanted token."""
    sentences = tokens.numbers(SENTENCE)
    needed = mask_of(sentences[wanted], len(tokens))
    return np.flatnonzero(needed.take(sentences) & ~tokens.disfluent)


class Marks:
    """Some of the places, for finding the nearest of them to any place.

    >>> marks = Marks(np.array([1, 0, 1, 0, 0, 1], bool))
    >>> marks.before(np.array([2, 4])).tolist(), marks.after(np.array([2, 1])).tolist()
    ([0, 2], [5, 2])
    """

    def __init__(self, marked: Mask) -> None:
        self._marked = marked
        self.earlier = np.empty(len(marked) + 1, np.int32)  # how many lie before each place
        self.earlier[0], self.earlier[1:] = 0, marked
        np.cumsum(self.earlier, out=self.earlier)

    @cached_property
    def places(self) -> Ints:
        return np.flatnonzero(self._marked)

    def before(self, at: Ints, nth: int = 1) -> Ints:
        return self.places.take(self.earlier.take(at) - nth, mode="clip")

    def after(self, at: Ints, nth: int = 1) -> Ints:
        return self.places.take(self.earlier[1:].take(at) + (nth - 1), mode="clip")

    def between(self, left: Ints, right: Ints) -> Ints:
        count: Ints = self.earlier.take(right) - self.earlier[1:].take(left)
        return count

    def nearest(
        self, at: Ints, span: tuple[Ints, Ints], most: tuple[Ints | int, int]
    ) -> tuple[Ints, Ints]:
        """Up to `most` marks to the left and right of each place, from a span's start to its stop.

        Returns, for each mark found, the index in `at` and the mark's own number.
        """
        before, after = self.earlier[at], self.earlier[at + 1]
        first = np.maximum(before - most[0], self.earlier[span[0]])
        stop = np.minimum(after + most[1], self.earlier[span[1]])
        starts = np.column_stack([first, after]).ravel()
        counts = np.column_stack([before - first, stop - after])
        return run_owners(counts[:, 0] + counts[:, 1]), ranges(starts, counts.ravel())


class Sentences:
    """Tokens at numbered places, with empty places round each sentence."""

    def __init__(self, tokens: Tokens, rows: Ints, vocabularies: Vocabularies) -> None:
        self.tokens = tokens
        self._rows = rows
        self.numbers = tokens.numbers(SENTENCE)  # of each row's sentence
        windows = Windows.over(self.numbers.take(rows), GAP)
        self.places, self._size = windows.places, windows.size
        self.rows = self.spread(rows, -1)
        self.empty = self.rows < 0
        pos = tokens.pos[rows]
        self._groups = self.spread(_groups_of(pos.table).take(pos.codes))
        self.tag = self.spread(vocabularies.encode("tag", pos.map(without_ditto)), EDGE)
        self.word = self.spread(vocabularies.encode("word", tokens.lemma[rows]), EDGE)

    def spread(self, values: NDArray[Any], gap: int = 0) -> NDArray[Any]:
        """A value for each of the rows as a value a place, kept as narrow as it came."""
        spread = np.full(self._size, gap, values.dtype)
        spread[self.places] = values
        return spread

    def of_rows(self, column: NDArray[Any]) -> NDArray[Any]:
        """A whole column's values at the places, and 0 at the empty ones."""
        return self.spread(column.take(self._rows))

    def places_of(self, wanted: Mask) -> Ints:
        """The places of the tokens that a whole column marks."""
        return self.places.compress(wanted.take(self._rows))

    def look(self, name: str, at: Ints) -> Features:
        """The word and the tag at some places, as two features."""
        return {f"word:{name}": self.word.take(at), f"tag:{name}": self.tag.take(at)}

    def has(self, group: str, at: Ints | slice = _EVERYWHERE) -> Mask:
        """Whether the tag at each place, or at each of some, is in a group."""
        return _in_group(self._groups[at], group)

    def stops(self, marked: Mask) -> Marks:
        """Marks that also stop a search at the edge of its sentence."""
        return Marks(marked | self.empty)

    @cached_property
    def _phrase(self) -> Ints:
        return self.of_rows(self.tokens.phrase)

    @cached_property
    def continues(self) -> Mask:
        """Whether each place is in the same noun phrase as the one before."""
        continues: Mask = (self._phrase == INSIDE) & (previous(self._phrase) != OUTSIDE)
        return continues

    @cached_property
    def part(self) -> Ints:
        ends = ~following(self.continues)
        part: Ints = FIRST + self.continues.view(np.uint8) + (ALONE - FIRST) * ends.view(np.uint8)
        part[self._phrase == OUTSIDE] = NO_PHRASE
        return part

    @cached_property
    def openings(self) -> Marks:
        """Where each noun phrase starts, and each word outside one."""
        return Marks(~self.continues)

    @cached_property
    def skeleton(self) -> Marks:
        """What gives a sentence its shape: no adverbs, and only the last word of a noun phrase."""
        return Marks(~(following(self.continues) | self.has("aside")))

    @cached_property
    def edges(self) -> Marks:
        return Marks(self.empty)

    @cached_property
    def verbs(self) -> Marks:
        return self.stops(self.has("verb"))

    def opening(self, at: Ints) -> Ints:
        """The start of the noun phrase at each place, or the place itself."""
        return self.openings.before(at + 1)


def steps(values: Ints, edges: tuple[int, ...]) -> Ints:
    """How many of some rising edges each value, which is not negative, has reached.

    >>> steps(np.array([0, 1, 3, 90]), (1, 2, 4)).tolist()
    [0, 1, 2, 3]
    """
    table = np.searchsorted(edges, np.arange(edges[-1] + 1), side="right").astype(np.int16)
    return table.take(values, mode="clip")
