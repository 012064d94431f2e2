"""Looks for a token in a whole file, whoever says it there.

That is for when speakers cannot be told by a roster: the file is now read differently, two labels
have been made one, or the anchor is from version 1 of the journal, which numbered a survey's rows.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from acamrit_pipeline.anchors import contexts
from acamrit_pipeline.anchors.contexts import SIDE, Context, fold, short
from acamrit_pipeline.anchors.mended import Words
from acamrit_pipeline.anchors.places import IN_DOUBT, SPEAKER_GONE, Anchor, Source
from acamrit_pipeline.anchors.speech import Speech
from acamrit_pipeline.text.arrays import Ints

_DISTINCTIVE = 7  # tokens of a quote


class Search:
    """A search of one document for the tokens of one source."""

    def __init__(self, speech: Speech, source: Source, document: int, *, is_same: bool) -> None:
        """`is_same` says that the file's bytes are as they were."""
        self._speech, self._wording = speech, speech.wording
        self._start, self._stop = self._wording.edges[document : document + 2].tolist()
        self._has_grown = self._stop - self._start > source.tokens
        self._has_everyone = is_same or len(speech.speakers(document)) >= source.speakers
        self._indexes: dict[tuple[int, int, int], tuple[Ints, Ints]] = {}

    def between_same_sides(self, anchor: Anchor) -> int | None:
        """The one place at which nothing has changed for SIDE tokens each way."""
        context = contexts.read(anchor.context)
        rows = self._twins(context)
        before, after = self._wording.sides(rows)
        both = rows[(before == context.before) & (after == context.after)]
        return int(both[0]) if len(both) == context.boths == 1 else None

    def find(self, anchor: Anchor) -> int:
        """The token's row, or one of REASONS."""
        context = contexts.read(anchor.context)
        rows = self._twins(context)
        if not len(rows):
            if (place := self._words.find(anchor, context)) is None:
                return IN_DOUBT if self._has_everyone else SPEAKER_GONE
            rows = np.array([self._start + place])
        is_long = context.left + 1 + context.right >= _DISTINCTIVE
        if len(rows) == context.twins == 1 and (is_long or self._has_everyone):
            return int(rows[0])
        before, after = self._wording.sides(rows)
        sides = (before == context.before).astype(int) + (after == context.after)
        best = rows[sides == max(sides.max(), 1)].tolist()
        if self._has_grown and self._has_everyone and self._start + anchor.token in best:
            return int(self._start + anchor.token)
        if len(best) == 1 and (self._has_everyone or not self._may_be_heir(best[0], context)):
            return int(best[0])
        return IN_DOUBT

    @cached_property
    def _words(self) -> Words:
        return Words(self._speech.text.tokens.take(slice(self._start, self._stop)).word.tolist())

    def _twins(self, context: Context) -> Ints:
        """The rows that have the quote."""
        key = context.word, context.left, context.right
        if key not in self._indexes:
            rows = self._start + np.flatnonzero(self._hashes == context.word)
            self._indexes[key] = rows, self._wording.quotes(rows, context.left, context.right)
        rows, quotes = self._indexes[key]
        twins: Ints = rows[quotes == context.quote]
        return twins

    @cached_property
    def _hashes(self) -> Ints:
        return self._wording.words(np.arange(self._start, self._stop)).astype(np.int64)

    def _may_be_heir(self, row: int, context: Context) -> bool:
        """Whether the token might have been in a deleted row of a survey, the same as this one.

        It might if a side is what it would be next to a copy of this row. If both are as they would
        be anywhere, as when the questions are long, they are no evidence either.
        """
        text = self._speech.text
        own = self._speech.rows(int(self._speech.speaker_at(np.array([row]))[0]))
        question = max(int(text.turn_of(own[:1])[0]) - 1, 0)
        start, stop = max(int(text.turn_starts[question]), self._start), int(own[-1]) + 1
        steps = np.arange(SIDE + 1)
        back, on = row - steps, row + steps
        copies = back + (back < start) * (stop - start), on - (on >= stop) * (stop - start)
        is_evidence = []
        for rows, real, old in zip(
            copies, self._wording.sides(np.array([row])), (context.before, context.after)
        ):
            words = self._wording.words(rows) * ((rows >= self._start) & (rows < self._stop))
            beside_copy = short(fold(words[:, None])[-1])
            if real != old == beside_copy:
                return True
            is_evidence.append(real == old != beside_copy)
        return not any(is_evidence)
