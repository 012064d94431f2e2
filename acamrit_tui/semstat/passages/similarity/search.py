"""Ranks the passages by their likeness to a typed text, or to another passage."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Floats, Ints, Mask
from acamrit_pipeline.text.tables import is_word
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.passages.choosing import highest_first
from acamrit_tui.semstat.passages.similarity.bags import bags_of
from acamrit_tui.semstat.passages.similarity.meanings import meanings_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_CHARACTERS = 5000
_SHARE_OF_WORDS = 0.6  # the rest is the vectors'


class Nearest(NamedTuple):
    """Passages, nearest first."""

    numbers: Ints
    likeness: Floats  # about 0 for an unrelated passage, and about 1 for the same words


def like_text(corpus: Corpus, typed: str, among: Mask | None = None) -> Nearest:
    """All the passages, or those of a mask, by how near they are in meaning to a text."""
    if not is_word(typed):
        raise UsageError("give some words to search for, such as: too costly")
    if len(typed) > MOST_CHARACTERS:
        raise UsageError(f"that is over the limit of {MOST_CHARACTERS:,} characters to search for")
    vector, bag = meanings_of(corpus).of_texts([typed]), bags_of(corpus).of_texts([typed])
    return _ranked(corpus, vector, bag, among)


def like_passage(corpus: Corpus, number: int, among: Mask | None = None) -> Nearest:
    """The same for a passage, which is left out."""
    own = np.array([number])
    found = _ranked(corpus, meanings_of(corpus)[own], bags_of(corpus)[own], among)
    return Nearest(*(column[found.numbers != number] for column in found))


def prepare(corpus: Corpus) -> None:
    """Do all that a first search would, so that it is as quick as any other."""
    like_text(corpus, "anything")


def _ranked(corpus: Corpus, vector: Floats, bag: csr_array, among: Mask | None) -> Nearest:
    likeness = (1 - _SHARE_OF_WORDS) * meanings_of(corpus).along(vector)[:, 0]
    likeness += _SHARE_OF_WORDS * bags_of(corpus).along(bag.toarray()[0])
    numbers = np.arange(len(likeness)) if among is None else np.flatnonzero(among)
    numbers = numbers[highest_first(likeness[numbers])]
    return Nearest(numbers, likeness[numbers])
