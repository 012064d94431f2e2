"""Scores every passage for a category, by kernel ridge regression on its examples.

Two passages are alike by their vectors, their words and their question, and more so if their
vectors are very close. That last part lets a category hold several quite different wordings.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from acamrit_pipeline.stages.vectors import unit_length
from acamrit_pipeline.text.arrays import Floats, Ints
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.passages.similarity.bags import bags_of
from acamrit_tui.semstat.passages.similarity.meanings import meanings_of

# The parts of the kernel.
_VECTORS, _WORDS, _CLOSENESS, _QUESTION, _CONSTANT = 0.35, 0.65, 1.0, 0.03, 0.1
_CLOSE = 0.2  # vectors whose product is less are not close at all
_MOST_CLOSE = 1500  # passages remembered as close to each example
_MOST_REMEMBERED = 2500  # examples
_NOISE = 0.4  # how far the fit may miss an example that is fully trusted
_CHANCE_AGREEMENT, _FULL_AGREEMENT = -0.05, 0.1
_AT_ONCE = 128


class Examples(NamedTuple):
    """What is known of a category."""

    numbers: Ints  # passages
    is_in: Floats  # for each, 1 or 0
    trust: Floats  # for each, up to 1
    texts: tuple[str, ...]  # the category's name, and the wordings that its rules find


class Learner:
    """Kernel ridge regression on one project's passages. It remembers how its examples compare."""

    def __init__(self, corpus: Corpus) -> None:
        self._meanings, self._bags = meanings_of(corpus), bags_of(corpus)
        self._question = passages_of(corpus).question
        self._forget()

    def _forget(self) -> None:
        self._place = np.full(len(self._question), -1)  # of each passage among those remembered
        self._numbers: Ints = np.zeros(0, np.int64)
        self._their_bags = self._bags[self._numbers]
        self._kernel = np.empty((_MOST_REMEMBERED, _MOST_REMEMBERED), np.float32)
        self._close: list[tuple[Ints, Floats]] = []

    def scores(self, examples: Examples) -> Floats:
        """Each passage's score. An example's is what it would get if it were left out."""
        numbers, size = examples.numbers, len(examples.numbers)
        places = self._remember(numbers)
        texts = list(examples.texts)
        typed, typed_bags = self._meanings.of_texts(texts), self._bags.of_texts(texts)
        vectors = np.r_[self._meanings[numbers], typed]
        bags = sparse.vstack([self._their_bags[places], typed_bags], format="csr")

        kernel = np.empty((len(vectors), len(vectors)), np.float32)
        kernel[:size, :size] = self._kernel[places][:, places]
        with_texts = _VECTORS * vectors @ typed.T + _WORDS * (bags @ typed_bags.T).toarray()
        kernel[:, size:], kernel[size:] = with_texts + _CONSTANT, with_texts.T + _CONSTANT
        trust = np.r_[examples.trust, _agreement(typed, vectors[:size][examples.is_in > 0])]
        targets = np.r_[examples.is_in, np.ones(len(texts))].astype(np.float32)
        weights, left_out = _ridge(kernel, targets, _NOISE / trust)

        scores = self._meanings.along(_VECTORS * weights[None] @ vectors)[:, 0]
        scores += self._bags.along(_WORDS * weights @ bags)
        scores += _CLOSENESS * self._closeness_to(places, weights[:size])
        questions = self._question.max(initial=0) + 1
        by_question = np.bincount(self._question[numbers], weights[:size], questions)
        scores += _QUESTION * by_question[self._question] + _CONSTANT * weights.sum()
        scores[numbers] = left_out[:size]
        return scores

    def _remember(self, numbers: Ints) -> Ints:
        """Compare any new examples with the others and with every passage. Returns their places."""
        if len(self._numbers) + np.count_nonzero(self._place[numbers] < 0) > _MOST_REMEMBERED:
            self._forget()
        new = numbers[self._place[numbers] < 0]
        if len(new):
            old, size = len(self._numbers), len(self._numbers) + len(new)
            self._place[new], self._numbers = np.arange(old, size), np.r_[self._numbers, new]
            bags, vectors = self._bags[new], self._meanings[new]
            self._their_bags = sparse.vstack([self._their_bags, bags], format="csr")
            products = self._meanings[self._numbers] @ vectors.T
            kernel = _VECTORS * products + _CLOSENESS * _closeness(products) + _CONSTANT
            kernel += _WORDS * (self._their_bags @ bags.T).toarray()
            kernel += _QUESTION * (self._question[self._numbers, None] == self._question[new])
            self._kernel[:size, old:size], self._kernel[old:size, :size] = kernel, kernel.T
            for start in range(0, len(new), _AT_ONCE):
                with_all = self._meanings.along(vectors[start : start + _AT_ONCE])
                self._close += map(_closest, np.ascontiguousarray(with_all.T))
        return self._place[numbers]

    def _closeness_to(self, places: Ints, weights: Floats) -> Floats:
        """For each passage, the weighted sum of its closeness to some examples."""
        total = np.zeros(len(self._question), np.float32)
        for place, weight in zip(places.tolist(), weights.tolist()):
            numbers, closeness = self._close[place]
            total[numbers] += weight * closeness
        return total


def _closeness(products: Floats) -> Floats:
    closeness: Floats = (np.maximum(products - _CLOSE, 0) / (1 - _CLOSE)) ** 2
    return closeness


def _closest(products: Floats) -> tuple[Ints, Floats]:
    """The passages that are close to an example, and how close. Equal ones all stay."""
    numbers = np.flatnonzero(products > _CLOSE)
    if len(numbers) > _MOST_CLOSE:
        least = np.partition(products[numbers], -_MOST_CLOSE)[-_MOST_CLOSE]
        numbers = numbers[products[numbers] >= least]
    return numbers, _closeness(products[numbers])


def _agreement(texts: Floats, members: Floats) -> Floats:
    """How far to trust each text. A name such as "Code 7" counts for little beside examples."""
    likeness = texts @ unit_length(members.sum(axis=0))
    agreement = (likeness - _CHANCE_AGREEMENT) / (_FULL_AGREEMENT - _CHANCE_AGREEMENT)
    doubt = 1 / (1 + len(members) ** 2)
    trust: Floats = doubt + (1 - doubt) * np.clip(agreement, 0.01, 1) ** 2
    return trust


def _ridge(kernel: Floats, targets: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """Each example's weight, and what the other examples alone would predict for it."""
    kernel[np.diag_indices_from(kernel)] += noise
    factor, failed = lapack.spotrf(kernel.T, lower=True)
    if failed:  # closeness is not quite a true kernel
        return _ridge(kernel, targets, noise)
    inverse, _ = lapack.strtri(factor, lower=True, overwrite_c=True)
    weights = inverse.T @ (inverse @ targets)
    return weights, targets - weights / np.einsum("ij,ij->j", inverse, inverse)
