"""Tokens laid out for matching."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from acamrit_pipeline.stages.patterns.syntax import MAX_GAP_TOKENS
from acamrit_pipeline.text.arrays import Ints, following, previous
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import INSIDE, OUTSIDE, SENTENCE

SPARE_PLACES = 2  # edges past the last one, at which a match may look but never starts


class Stream:
    """Tokens as numbered kinds, with an edge mark around every sentence.

    A kind is one combination of form, word, lemma and tag; the edge is the last kind. A place is
    an index into the stream, and a row an index into the columns given. With `rows`, only those
    tokens are seen. A column that is left out is one that no template needs: `form` gives case,
    and `phrase` noun phrases. One stream serves any number of matchers.
    """

    def __init__(
        self,
        word: Labels,
        boundary: Ints,
        *,
        pos: Labels | None = None,
        lemma: Labels | None = None,
        form: Labels | None = None,
        phrase: Ints | None = None,
        rows: Ints | None = None,
    ) -> None:
        size = len(word)
        pos = Labels.constant("", size) if pos is None else pos
        lemma = word if lemma is None else lemma
        form = word if form is None else form
        self.examples, self.row_kinds = _kinds([form, pos], [lemma, word])
        self.words, self.lemmas = word[self.examples].tolist(), lemma[self.examples].tolist()
        self.forms, self.tags = form[self.examples].tolist(), pos[self.examples].compact()
        self.capitals = np.array([text[:1].isupper() for text in self.forms], np.bool_)
        self.edge = len(self.examples)

        seen = np.arange(size) if rows is None else rows
        sentences = np.cumsum(boundary >= SENTENCE, dtype=np.int32).take(seen)
        is_first = np.ones(len(seen), np.bool_)
        is_first[1:] = sentences[1:] > sentences[:-1]
        self._places = np.cumsum(is_first.view(np.uint8) + 1, dtype=np.intp) - 1  # edges between
        length = int(self._places[-1]) + 2 + SPARE_PLACES if len(seen) else 0  # and one at the end
        self.kinds = np.full(length, self.edge, np.intp)
        self.kinds[self._places] = self.row_kinds.take(seen)
        self.rows = np.full(length, -1, np.int32)
        self.rows[self._places] = seen
        self._phrase = np.zeros(len(seen), np.uint8) if phrase is None else phrase[seen]

    @cached_property
    def phrase_sides(self) -> Ints:
        """How many words of its noun phrase lie before each place, at `2 * place`, and then after.

        Counts stop at what a gap can hold, and outside a phrase they are that.
        """
        marks = np.full(len(self.kinds), OUTSIDE, np.uint8)
        marks[self._places] = self._phrase
        inside = marks != OUTSIDE
        continues = (marks == INSIDE) & previous(inside)
        sides = []
        for joined, way in (continues, 1), (following(continues), -1):
            count = ~inside * np.uint8(MAX_GAP_TOKENS)
            for _ in range(MAX_GAP_TOKENS):
                count += joined
                joined &= np.roll(joined, way)
            sides.append(count)
        return np.column_stack(sides).ravel()


def _kinds(main: list[Labels], others: list[Labels]) -> tuple[Ints, Ints]:
    """`combine`, but quicker where the main columns decide the others, as they mostly do."""
    examples, kinds = combine(main)
    if all(np.array_equal(other.codes[examples].take(kinds), other.codes) for other in others):
        return examples, kinds
    return combine(main + others)
