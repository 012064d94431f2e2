"""Finds filled pauses, truncated words and repeats, so that the tagger can look through them."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws import lexicon, tagset
from acamrit_pipeline.stages.memory import remembered
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.columns import Labels

LONGEST_REPEAT = 4
_PAUSE, _BREAK, _DOUBLES, _OBJECT, _OPENER, _FUNCTION = (1 << bit for bit in range(6))
_KINDS = {"filler": _PAUSE, "break": _BREAK, "doubles": _DOUBLES, "object": _OBJECT}
_NEVER_ABANDONED = {"UH", "MC", "NN2", "NP", "STOP", "MARK"}


class Disfluencies(NamedTuple):
    """The tokens that are not fluent speech, and which of them are said again."""

    found: Mask
    abandoned: Ints  # the rows of words that are said again
    repeats: Ints  # for each of those, the row where it is said for the last time


@cache
def _listed() -> dict[str, int]:
    flags: dict[str, int] = {}
    for kind, words in resources.rows("claws/speech.tsv"):
        for word in words.split():
            flags[word] = flags.get(word, 0) | _KINDS.get(kind, _OPENER)
    return flags


@remembered
def _flags(word: str) -> int:
    tags, reason = lexicon.candidates(word)
    flags = _listed().get(word, 0)
    if reason == "truncated":
        flags |= _PAUSE
    if reason == "closed class" and tagset.process_of(tags[0]) not in _NEVER_ABANDONED:
        flags |= _FUNCTION
    return flags


def disfluencies(words: Labels, sentences: Ints) -> Disfluencies:
    """What to leave out so that "we erm , we stopped" reads as "we stopped".

    >>> disfluencies(Labels.of("we erm , we stopped".split()), np.zeros(5, int)).found.tolist()
    [True, True, True, False, False]
    """
    flags = words.lookup(_flags, np.uint8)
    pause, is_break = flags & _PAUSE > 0, flags & _BREAK > 0
    joined = sentences[1:] == sentences[:-1]
    opened = np.ones(len(words), np.bool_)
    opened[1:] = ~joined | (flags[:-1] & (_OPENER | _PAUSE) > 0)

    spoken = np.flatnonzero(~(pause | is_break))
    may_start = flags & _FUNCTION > 0
    may_be_alone = may_start & (flags & _DOUBLES == 0) & (opened | (flags & _OBJECT == 0))
    last = _last_sayings(
        words.codes[spoken], sentences[spoken], may_start[spoken], may_be_alone[spoken]
    )
    again = np.flatnonzero(last != np.arange(len(last)))

    found = pause.copy()
    found[spoken[again]] = True
    found[1:] |= found[:-1] & is_break[1:] & joined
    found[:-1] |= pause[1:] & is_break[:-1] & joined
    return Disfluencies(found, spoken[again], spoken[last[again]])


def _last_sayings(words: Ints, sentences: Ints, may_start: Mask, may_be_alone: Mask) -> Ints:
    """For each word, the row of its last copy in a run of repeats: its own, if it is in none."""
    last = np.arange(len(words))
    for length in range(LONGEST_REPEAT, 0, -1):
        starts = np.flatnonzero(words[:-length] == words[length:])
        starts = starts[starts + 2 * length <= len(words)]
        starts = starts[(may_start if length > 1 else may_be_alone)[starts]]
        starts = starts[sentences[starts] == sentences[starts + 2 * length - 1]]
        for step in range(1, length):
            starts = starts[words[starts + step] == words[starts + step + length]]
        for step in range(length):
            last[starts + step] = starts + step + length
    moved = np.flatnonzero(last != np.arange(len(words)))
    while len(moved := moved[last[last[moved]] != last[moved]]):
        last[moved] = last[last[moved]]
    return last
