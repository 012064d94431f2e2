"""Each passage's vector, as seen from inside its own project."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.stages import vectors
from acamrit_pipeline.stages.vectors import quantised, restored, unit_length
from acamrit_pipeline.text.arrays import Floats, Ints, Rows, pair_keys, ranges
from acamrit_tui.semstat.corpus import derived
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import SHAPED_BY, passages_of
from acamrit_tui.semstat.passages.choosing import spread

_NAME, _METHOD = "vectors", "centred"
_TURNS_SAMPLED, _TOKENS_SAMPLED = 4000, 60
_TURNS_TO_TRUST = 30  # with so many, half of their mean is the centre
_MADE_AT_ONCE = 1 << 15
_READ_AT_ONCE = 512  # rows that stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Meanings:
    """A vector of length 1 for each passage, held as int8."""

    centre: Floats  # what all the project's talk has in common, which has been taken away
    values: Ints
    scales: Floats

    def __getitem__(self, numbers: Rows) -> Floats:
        return restored(self.values[numbers], self.scales[numbers])

    def of_texts(self, texts: list[str]) -> Floats:
        return _centred(vectors.shipped().of_texts(texts), self.centre)

    def along(self, directions: Floats) -> Floats:
        """Each passage's product with some vectors: a row a passage, and a column a vector."""
        columns = np.ascontiguousarray(directions.T, np.float32)
        products = np.empty((len(self.values), len(directions)), np.float32)
        for start in range(0, len(products), _READ_AT_ONCE):
            block = slice(start, start + _READ_AT_ONCE)
            np.matmul(self.values[block].astype(np.float32), columns, out=products[block])
        products *= self.scales[:, None]
        return products


def meanings_of(corpus: Corpus) -> Meanings:
    return corpus.cached("meanings", lambda: _meanings(corpus), lasting=True, decisions=SHAPED_BY)


def _meanings(corpus: Corpus) -> Meanings:
    """From the store. Only passages that it lacks, as after a stretch, are worked out."""
    passages, table = passages_of(corpus), vectors.shipped()
    spans = pair_keys(passages.starts, passages.stops)
    key = derived.key_of(corpus, _METHOD, table.name, talk_of(corpus).answer_of)
    kept = derived.load(corpus, _NAME, key)
    centre = kept["centre"] if kept else _centre_of(corpus)
    if kept and np.array_equal(kept["spans"], spans):
        return Meanings(centre, kept["values"], kept["scales"])

    values = np.zeros((len(spans), table.dimensions), np.int8)
    scales = np.zeros(len(spans), np.float32)
    if kept:
        _, now, then = np.intersect1d(spans, kept["spans"], True, return_indices=True)
        values[now], scales[now] = kept["values"][then], kept["scales"][then]
    lacking = np.flatnonzero(scales == 0)
    for start in range(0, len(lacking), _MADE_AT_ONCE):
        numbers = lacking[start : start + _MADE_AT_ONCE]
        rows, places = passages.rows(numbers)
        plain = table.of_runs(corpus.text.tokens.word[rows], np.bincount(places))
        values[numbers], scales[numbers] = quantised(_centred(plain, centre))
    parts = {"centre": centre, "spans": spans, "values": values, "scales": scales}
    derived.save(corpus, _NAME, key, parts)
    return Meanings(centre, values, scales)


def _centre_of(corpus: Corpus) -> Floats:
    """The mean of a sample of the answers as they were spoken, so that no decision changes it."""
    text = corpus.text
    turns = spread(np.flatnonzero(talk_of(corpus).answer_of >= 0), _TURNS_SAMPLED)
    lengths = np.minimum(text.turns.length[turns], _TOKENS_SAMPLED)
    words = text.tokens.word[ranges(text.turn_starts[turns], lengths)]
    sample = vectors.shipped().of_runs(words, lengths)
    centre: Floats = sample.sum(axis=0) / (len(sample) + _TURNS_TO_TRUST)
    return centre


def _centred(plain: Floats, centre: Floats) -> Floats:
    """A text with nothing known in it keeps its zeros."""
    return unit_length(plain - centre * plain.any(axis=1, keepdims=True))
