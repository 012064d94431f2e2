"""What the network sees of each token: its word, its tags and what the lexicon says of it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws.tagset import without_ditto
from acamrit_pipeline.stages.memory import remembered
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import Tokens

UNKNOWN = 0
KINDS = ("adjective", "feeling", "adverb", "noun", "quality", "verb", "effect")
LISTINGS = 1 + 2 * len(KINDS)
SHAPES = 3 * 2 * 2 * 2
_LEAST_RESPELLED = 6  # letters: a shorter word is too like others
_FIELD = re.compile(r"[A-Z][\d.]*[+-]?|")
_VOWELS = str.maketrans("", "", "aeiouy-")
_DOUBLED = re.compile(r"(.)\1+")


class Features(NamedTuple):
    """For each of some tokens, a row in each of the network's tables."""

    word: Ints
    pos: Ints
    sem: Ints
    listing: Ints  # its polarity and kind in the lexicon
    shape: Ints  # its place in a noun phrase, and whether it is negated, idiomatic or capitalised


@remembered
def sem_class(tag: str) -> str:
    """A semantic tag's first field, and its pole.

    >>> sem_class("A5.1+++/S2mf")
    'A5.1+'
    """
    field = _FIELD.match(tag)
    return field[0] if field else ""


def outline(word: str) -> str:
    """What a word shares with most of its misspellings.

    >>> outline("proffesional") == outline("professional")
    True
    """
    return word[0] + _DOUBLED.sub(r"\1", word[1:].translate(_VOWELS))


@cache
def listings() -> dict[str, int]:
    """Each word of the lexicon, with a number for its polarity and kind."""
    return {
        word: 1 + 2 * KINDS.index(kind) + (polarity == "negative")
        for polarity, kind, words in resources.rows("opinions/polarity.tsv")
        for word in words.split()
    }


class Vocabulary:
    """The words and tags that have rows in the network's tables. Row 0 is for all others."""

    def __init__(self, lists: Mapping[str, Sequence[str]]) -> None:
        self.lists = {name: lists[name] for name in ("word", "pos", "sem")}
        self._words, self._pos, self._sem = (
            dict(zip(own, range(1, len(own) + 1))) for own in self.lists.values()
        )
        self._outlines = {
            outline(word): self._words[word]
            for word in listings()
            if len(word) >= _LEAST_RESPELLED and word in self._words
        }
        self._remembered = remembered(self._word)

    def sizes(self) -> list[int]:
        """The number of rows in each table, in the order of `Features`."""
        return [*(len(own) + 1 for own in self.lists.values()), LISTINGS, SHAPES]

    def words_and_tags(self, tokens: Tokens) -> tuple[Ints, Ints, Ints]:
        """The first three features, of every token."""
        return (
            tokens.word.lookup(self._remembered, np.int32),
            tokens.pos.lookup(lambda tag: self._pos.get(without_ditto(tag), UNKNOWN), np.uint8),
            tokens.sem.lookup(lambda tag: self._sem.get(sem_class(tag), UNKNOWN), np.int16),
        )

    def _word(self, word: str) -> int:
        row = self._words.get(word, UNKNOWN)
        if row == UNKNOWN and len(word) >= _LEAST_RESPELLED:
            return self._outlines.get(outline(word), UNKNOWN)
        return row


def features_at(tokens: Tokens, rows: Ints, words_and_tags: Sequence[Ints]) -> Features:
    listed = listings()
    as_written, by_lemma = (
        column[rows].compact().lookup(lambda word: listed.get(word, UNKNOWN), np.uint8)
        for column in (tokens.word, tokens.lemma)
    )
    shape = tokens.phrase[rows].astype(np.intp)
    for flag in (
        tokens.negated[rows],
        tokens.idiom[rows] > 0,
        tokens.form[rows].compact().test(str.istitle),
    ):
        shape = 2 * shape + flag
    word, pos, sem = (column[rows] for column in words_and_tags)
    return Features(word, pos, sem, np.where(as_written, as_written, by_lemma), shape)
