"""Finds all of a map's words and phrases at once, with the idiom matcher."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np

from acamrit_pipeline.stages import patterns
from acamrit_pipeline.stages.patterns.keys import KeyIndex
from acamrit_pipeline.stages.patterns.syntax import STAR, WORD_ONLY
from acamrit_pipeline.text.arrays import Ints, ranges
from acamrit_pipeline.text.tables import SENTENCE, Tokens


class Phrases:
    """A finder of phrases, each given as its tokens' keys.

    The matcher sees only the tokens round a phrase's longest word, which is likely its rarest.
    """

    def __init__(self, phrases: Sequence[tuple[str, ...]]) -> None:
        templates = (tuple(patterns.Item((key,)) for key in keys) for keys in phrases)
        self._matcher = patterns.Matcher(patterns.compile_templates(templates), lambda tag: [tag])
        longest = {_cue(keys): len(keys) for keys in sorted(phrases, key=len)}
        cues, sizes = KeyIndex(list(longest)), list(longest.values())
        self._reach = cache(
            lambda word: max((sizes[n] for n in cues.find(word.lower())), default=0)
        )

    def find(self, tokens: Tokens) -> tuple[Ints, Ints, Ints]:
        """The start, stop and phrase of every match, in no set order."""
        rows = self._near_cues(tokens)
        if not len(rows):
            return rows, rows, rows
        boundary = np.where(np.diff(rows, prepend=-1) > 1, SENTENCE, tokens.boundary[rows])
        stream = patterns.Stream(tokens.word[rows], boundary, lemma=tokens.lemma[rows])
        phrases, matched = self._matcher.find(stream)
        return rows[matched[:, 0]], rows[matched.max(axis=1)] + 1, phrases

    def _near_cues(self, tokens: Tokens) -> Ints:
        reach = np.maximum(
            *(own.lookup(self._reach, np.int8) for own in (tokens.word, tokens.lemma))
        )
        near = reach > 0
        cues = np.flatnonzero(reach > 1)
        near.put(ranges(cues + 1 - reach[cues], 2 * reach[cues] - 1), True, mode="clip")
        return np.flatnonzero(near)


def _cue(keys: tuple[str, ...]) -> str:
    return max((key.removeprefix(WORD_ONLY) for key in keys), key=lambda key: len(key.strip(STAR)))
