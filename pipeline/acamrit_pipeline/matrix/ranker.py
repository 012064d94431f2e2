"""A small network that chooses among the options of a question, or chooses none.

Each feature is a small number that picks a row of its own table. The rows of a question, of an
option and of the pair are added up, and two more layers turn the sum into a score. A feature named
`word:before` takes its numbers from the vocabulary `word`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline import resources
from acamrit_pipeline.columns import Floats, Ints, Labels
from acamrit_pipeline.network import UNIT, Layer, blocks
from acamrit_pipeline.packfile import Pack

FORMAT, VERSION = "ranker", 1
UNKNOWN, EDGE, FIRST_LABEL = range(3)
_MAX_LOG_ODDS = 30

Features = dict[str, Ints]


@dataclass(frozen=True)
class Choices:
    """Questions, the options that they share, and a pair for each option of each question."""

    question: Ints  # of each pair, rising
    option: Ints  # of each pair
    of_questions: Features
    of_options: Features
    of_pairs: Features


class Vocabularies:
    """Numbers for the labels that a network knows. It holds strings, so outlives any tagger."""

    def __init__(self, labels: Mapping[str, list[str]]) -> None:
        self.numbers = {
            name: dict(zip(known, range(FIRST_LABEL, FIRST_LABEL + len(known))))
            for name, known in labels.items()
        }

    def encode(self, name: str, column: Labels) -> Ints:
        numbers = map(self.numbers[name].get, column.table, repeat(UNKNOWN))
        return np.fromiter(numbers, np.int16, len(column.table)).take(column.codes)


@dataclass(frozen=True)
class Ranker:
    vocabularies: Vocabularies
    tables: Mapping[str, Ints]  # for each feature: (values, width)
    pair_layers: list[Layer]
    none_layers: list[Layer]

    @classmethod
    def of(cls, stored: Pack | Mapping[str, Any]) -> Ranker:
        return cls(
            Vocabularies(stored["vocabularies"]),
            {feature: table.astype(np.int16) for feature, table in stored["tables"].items()},
            [Layer.of(weights) for weights in stored["pair_layers"]],
            [Layer.of(weights) for weights in stored["none_layers"]],
        )

    def chances(self, choices: Choices) -> Floats:
        """The probability of each pair. What a question's pairs leave over is that of none."""
        questions, options = self._sum(choices.of_questions), self._sum(choices.of_options)
        scores = np.empty(len(choices.question))
        for pairs in blocks(len(scores)):
            total = questions.take(choices.question[pairs], axis=0)
            total += options.take(choices.option[pairs], axis=0)
            self._add(total, choices.of_pairs, pairs)
            scores[pairs] = _score(total, self.pair_layers)
        none = np.empty(len(questions))
        for rows in blocks(len(none)):
            none[rows] = _score(questions[rows], self.none_layers)
        odds = np.exp(np.minimum((scores - none[choices.question]) / UNIT, _MAX_LOG_ODDS))
        chances: Floats = odds / (1 + np.bincount(choices.question, odds))[choices.question]
        return chances

    def _sum(self, features: Features) -> Ints:
        name, values = next(iter(features.items()))
        total = np.zeros((len(values), self.tables[name].shape[1]), np.int16)
        for rows in blocks(len(total)):
            self._add(total[rows], features, rows)
        return total

    def _add(self, total: Ints, features: Features, rows: slice) -> None:
        for name, values in features.items():
            total += self.tables[name].take(values[rows], axis=0, mode="clip")


def _score(total: Ints, layers: list[Layer]) -> Floats:
    return layers[1](_rectified(np.rint(layers[0](_rectified(total)))))[:, 0]


def _rectified(values: NDArray[Any]) -> NDArray[Any]:
    zeros = np.zeros_like(values)  # several times faster than a lone 0
    np.maximum(values, zeros, out=zeros)
    return zeros


@cache
def load(name: str) -> Ranker:
    """The ranker in a file of the shipped lexicons."""
    return Ranker.of(Pack(resources.LEXICONS / name, FORMAT, VERSION))


def best_of_each(groups: Ints, values: Floats) -> Ints:
    """Where the highest of the positive values is in each group; the last, if there is a tie.

    >>> best_of_each(np.array([0, 0, 2, 2]), np.array([0.7, 0.1, 0.4, 0.4])).tolist()
    [0, 3]
    """
    size = int(groups.max(initial=0)) + 1
    highest = np.zeros(size)
    np.maximum.at(highest, groups, values)
    winners = np.flatnonzero(values == highest[groups])
    best = np.full(size, -1)
    best[groups[winners]] = winners
    return best[best >= 0]
