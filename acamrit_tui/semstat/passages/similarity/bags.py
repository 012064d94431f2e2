"""Each passage as a bag of words, in which a word also counts a little as those close to it.

A passage's vector blurs its words together. The bag keeps each one apart, so that a single telling
word, or a name that has no vector, is not lost in a long passage.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from acamrit_pipeline.stages import vectors
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.stages.vectors import unit_length
from acamrit_pipeline.text.arrays import Floats, Ints, offsets, run_owners
from acamrit_tui.semstat.corpus import derived
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import SHAPED_BY, passages_of
from acamrit_tui.semstat.corpus.wording import words_mask

_WORDS_LINKED, _WORDS_LINKED_TO = 10_000, 2_000  # the commonest
_LEAST_LIKENESS = 0.4
_USES_TO_TRUST = 2


def bags_of(corpus: Corpus) -> Bags:
    def build() -> Bags:
        passages = passages_of(corpus)
        sources = passages.starts, passages.stops, corpus.people.is_respondent
        name = vectors.shipped().name
        return Bags(derived.kept(corpus, "bags", lambda: _parts(corpus), name, *sources))

    return corpus.cached("bags", build, lasting=True, decisions=SHAPED_BY)


class _Targets(NamedTuple):
    """The commonest words, as which others may count."""

    codes: Ints
    centre: Floats  # of the project's words
    directions: Floats  # of each, from the centre

    def links(self, plain: Floats, rows: Ints, shape: tuple[int, int]) -> sparse.csr_array:
        """How far some words, given by their vectors and rows, count as each of these."""
        likeness = unit_length(plain - self.centre) @ self.directions.T
        likeness[~plain.any(axis=1)] = 0
        word, target = np.nonzero(likeness > _LEAST_LIKENESS)
        shares = (likeness[word, target] - _LEAST_LIKENESS) / (1 - _LEAST_LIKENESS)
        return sparse.csr_array((shares, (rows[word], self.codes[target])), shape=shape)


def _used(corpus: Corpus) -> tuple[sparse.csr_array, Ints]:
    """Whether each passage uses each word, and how many words it has."""
    passages, words = passages_of(corpus), corpus.text.tokens.word
    rows, places = passages.rows(np.arange(len(passages)))
    is_word = words_mask(corpus)[rows]
    lengths = np.bincount(places[is_word], minlength=len(passages))
    codes = words.codes[rows[is_word]].astype(np.int32)
    cells = np.ones(len(codes), np.bool_), codes, offsets(lengths).astype(np.int32)
    used = sparse.csr_array(cells, shape=(len(passages), len(words.table)))
    used.sum_duplicates()
    return used.astype(np.float32), lengths


def _parts(corpus: Corpus) -> dict[str, Any]:
    """What `Bags` is made of, as arrays that the store can keep."""
    table, (used, lengths) = corpus.text.tokens.word.table, _used(corpus)
    uses = np.bincount(used.indices, minlength=len(table))
    common = np.argsort(-uses, kind="stable")[: min(_WORDS_LINKED, np.count_nonzero(uses))]
    plain = vectors.shipped().of_words([table[code] for code in common.tolist()])
    centre = plain.sum(axis=0) / (len(plain) + 1)
    directions = unit_length(plain[:_WORDS_LINKED_TO] - centre)
    targets = _Targets(common[:_WORDS_LINKED_TO], centre, directions)

    itself = sparse.eye_array(len(table), dtype=np.float32)
    links = targets.links(plain, common, itself.shape).maximum(itself)
    spread_uses = np.minimum(uses @ links, len(lengths))
    rarity = np.log((len(lengths) + 2) / (spread_uses + 1))
    weights = (rarity * np.sqrt(uses / (uses + _USES_TO_TRUST))).astype(np.float32)
    counts_as = sparse.csr_array(links * weights)

    sizes = np.sqrt(used @ counts_as.power(2).sum(axis=1))
    typical = sizes.sum() / max(len(sizes), 1)
    # Halfway to a length of 1, since a long passage does say more than a short one.
    scales = (1 / np.sqrt(np.maximum(sizes * typical, 1e-6))).astype(np.float32)
    return {
        "table": table,
        "lengths": lengths,
        "used": (used.indices, used.indptr),
        "targets": targets,
        "weights": weights,
        "counts as": (counts_as.data, counts_as.indices, counts_as.indptr),
        "scales": scales,
    }


class Bags:
    """A sparse vector for each passage, with a column for each of the project's words."""

    def __init__(self, parts: dict[str, Any]) -> None:
        self.lengths: Ints = parts["lengths"]  # in words
        self._table, self._targets = parts["table"], _Targets(*parts["targets"])
        self._weights, self._scales = parts["weights"], parts["scales"]
        size, (codes, edges) = len(self._table), parts["used"]
        self._code_of = dict(zip(self._table, range(size)))
        cells = np.ones(len(codes), np.float32), codes, edges
        self._used = sparse.csr_array(cells, shape=(len(self.lengths), size))
        self._counts_as = sparse.csr_array((*parts["counts as"],), shape=(size, size), copy=True)

    def __getitem__(self, numbers: Ints) -> sparse.csr_array:
        return sparse.csr_array(self._used[numbers] * self._scales[numbers, None]) @ self._counts_as

    def of_texts(self, texts: list[str]) -> sparse.csr_array:
        """A vector for each text: of length 1, or less as its words are unlike any used here."""
        tokens, lengths, _ = tokenise(texts)
        words = tokens.word.tolist()
        table, each = vectors.shipped(), np.arange(len(words))
        codes = np.array([self._code_of.get(word, -1) for word in words], np.int64)
        cells = np.ones(len(words), np.float32)[codes >= 0], (each[codes >= 0], codes[codes >= 0])
        itself = sparse.csr_array(cells, shape=(len(words), len(self._table)))
        links = self._targets.links(table.of_words(words), each, itself.shape).maximum(itself)
        # The "too" of "too costly" is rare enough to count, but is not what is sought.
        weighed = table.weights_of(words) ** 2 + 0.01, (run_owners(lengths), each)
        of_words = sparse.csr_array(weighed, shape=(len(texts), len(words)))
        weighted = sparse.csr_array(of_words @ links * self._weights)
        sizes = np.sqrt(weighted.power(2).sum(axis=1))
        if_all_known = np.sqrt(of_words.power(2).sum(axis=1)) * self._weights.max(initial=0)
        return sparse.csr_array(weighted / (np.maximum(sizes, if_all_known) + 1e-6)[:, None])

    def along(self, direction: Floats) -> Floats:
        """Each passage's product with a vector that has a value for every word."""
        products: Floats = self._used @ (self._counts_as @ direction.astype(np.float32))
        products *= self._scales
        return products
