"""Each passage as a bag of words, in which a word also counts a little as those close to it.

A passage's vector blurs its words together. The bag keeps each one apart, so that a single telling
word, or a name that has no vector, is not lost in a long passage.
"""

from __future__ import annotations

import numpy as np
from scipy import sparse

from acamrit_pipeline.stages import vectors
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.stages.vectors import unit_length
from acamrit_pipeline.text.arrays import Floats, Ints, offsets, run_owners
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import SHAPED_BY, passages_of
from acamrit_tui.semstat.corpus.wording import words_mask

_WORDS_LINKED, _WORDS_LINKED_TO = 10_000, 2_000  # the commonest
_LEAST_LIKENESS = 0.4
_USES_TO_TRUST = 2


def bags_of(corpus: Corpus) -> Bags:
    return corpus.cached("bags", lambda: Bags(corpus), lasting=True, decisions=SHAPED_BY)


class Bags:
    """A sparse vector for each passage, with a column for each of the project's words."""

    def __init__(self, corpus: Corpus) -> None:
        passages, words = passages_of(corpus), corpus.text.tokens.word
        rows, places = passages.rows(np.arange(len(passages)))
        is_word = words_mask(corpus)[rows]
        self.lengths = np.bincount(places[is_word], minlength=len(passages))  # in words
        codes = words.codes[rows[is_word]].astype(np.int32)
        cells = np.ones(len(codes), np.bool_), codes, offsets(self.lengths).astype(np.int32)
        used = sparse.csr_array(cells, shape=(len(passages), len(words.table)))
        used.sum_duplicates()
        self._used = used.astype(np.float32)
        self._table = words.table
        self._code_of = dict(zip(words.table, range(len(words.table))))

        uses = np.bincount(used.indices, minlength=len(words.table))
        common = np.argsort(-uses, kind="stable")[: min(_WORDS_LINKED, np.count_nonzero(uses))]
        plain = vectors.shipped().of_words([words.table[code] for code in common.tolist()])
        self._centre = plain.sum(axis=0) / (len(plain) + 1)
        self._linked_to = common[:_WORDS_LINKED_TO]
        self._targets = unit_length(plain[:_WORDS_LINKED_TO] - self._centre)
        itself = sparse.eye_array(len(uses), dtype=np.float32)
        links = self._links(plain, common, len(uses)).maximum(itself)
        spread_uses = np.minimum(uses @ links, len(passages))
        rarity = np.log((len(passages) + 2) / (spread_uses + 1))
        self._weights = (rarity * np.sqrt(uses / (uses + _USES_TO_TRUST))).astype(np.float32)
        self._counts_as = sparse.csr_array(links * self._weights)

        sizes = np.sqrt(self._used @ self._counts_as.power(2).sum(axis=1))
        typical = sizes.sum() / max(len(sizes), 1)
        # Halfway to a length of 1, since a long passage does say more than a short one.
        self._scales = (1 / np.sqrt(np.maximum(sizes * typical, 1e-6))).astype(np.float32)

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
        links = self._links(table.of_words(words), each, len(words)).maximum(itself)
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

    def _links(self, plain: Floats, rows: Ints, height: int) -> sparse.csr_array:
        """How far some words, given by their vectors and rows, count as each common word."""
        likeness = unit_length(plain - self._centre) @ self._targets.T
        likeness[~plain.any(axis=1)] = 0
        word, target = np.nonzero(likeness > _LEAST_LIKENESS)
        shares = (likeness[word, target] - _LEAST_LIKENESS) / (1 - _LEAST_LIKENESS)
        cells = shares, (rows[word], self._linked_to[target])
        return sparse.csr_array(cells, shape=(height, len(self._table)))
