"""Stretches of tokens as text for people, and as numbers that tell their words apart."""

from __future__ import annotations

from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.text.arrays import Ints, Mask, offsets, ranges
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Text, is_word, source_of
from acamrit_tui.semstat.corpus.corpus import Corpus

Hashes = NDArray[np.uint64]
_ODD = np.uint64(0x9E3779B97F4A7C15)


def words_mask(corpus: Corpus) -> Mask:
    """For each token, whether it is a word and not punctuation."""
    return corpus.cached("is word", lambda: corpus.text.tokens.word.test(is_word), lasting=True)


def spoken(text: Text, start: int, stop: int, turns: Mask | None = None) -> str:
    """The source of some tokens on one line, with its marks. `turns` says which turns to show."""
    first, last = (text.turn_starts.searchsorted((start, stop - 1), "right") - 1).tolist()
    pieces = []
    for turn in range(first, last + 1):
        if turns is None or turns[turn]:
            low, high = text.turn_starts[turn : turn + 2].tolist()
            source = source_of(text.tokens.take(slice(max(low, start), min(high, stop))))
            pieces.append(source + text.turns.at(turn).tail if high <= stop else source)
    return " ".join(" ".join(pieces).split())


def hashes_of(column: Labels) -> Hashes:
    """A number for each row's label, which is the same in any project and on any machine."""
    used = np.flatnonzero(column.counts())
    encoded = (column.table[code].encode(errors="replace") for code in used.tolist())
    digests = b"".join(blake2b(label, digest_size=8).digest() for label in encoded)
    table = np.zeros(len(column.table), np.uint64)
    table[used] = np.frombuffer(digests, "<u8")
    return table.take(column.codes)


def mixed(first: Hashes, second: NDArray[Any]) -> Hashes:
    """One hash for each pair."""
    joined = (first ^ (first >> np.uint64(29))) * _ODD + second.astype(np.uint64)
    scrambled: Hashes = (joined ^ (joined >> np.uint64(32))) * _ODD
    return scrambled


def fingerprints(words: Labels, lengths: Ints) -> Hashes:
    """A hash for each run of words, where runs of these lengths lie end to end.

    >>> found = fingerprints(Labels.of("a b b a a b".split()), np.array([2, 2, 2]))
    >>> (found == found[0]).tolist()
    [True, False, True]
    """
    totals = np.zeros(len(words) + 1, np.uint64)
    np.cumsum(mixed(hashes_of(words), ranges(np.zeros_like(lengths), lengths)), out=totals[1:])
    return np.diff(totals[offsets(lengths)])


def turn_fingerprints(text: Text, turns: Ints) -> Hashes:
    lengths = text.turns.length[turns]
    return fingerprints(text.tokens.word[ranges(text.turn_starts[turns], lengths)], lengths)
