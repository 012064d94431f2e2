"""A small network that chooses among the options of a question, or chooses none.

Each feature is a small number that picks a row of its own table. The rows of a question, of an
option and of the pair are added up, and two more layers turn the sum into a score. A feature named
`word:before` takes its numbers from the vocabulary `word`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, reduce
from itertools import repeat
from operator import iadd
from typing import Any, NamedTuple

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import Pack
from acamrit_pipeline.stages.network import UNIT, Layer, blocks, rectify
from acamrit_pipeline.text.arrays import Floats, Ints
from acamrit_pipeline.text.columns import Labels

FORMAT, VERSION = "ranker", 1
UNKNOWN, EDGE, FIRST_LABEL = range(3)
_MAX_LOG_ODDS = 30
_BLOCK = 4096  # rows: these are narrow, so more of them fit the cache than in the taggers
_MOST_JOINED = 8192  # rows of a table that features share: more would not stay in the cache
_PICKS_A_ROW = 8  # with fewer, such a table costs more to make than it saves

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
    """A trained network that gives each option of a question its chance."""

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
        terms = [_Term(questions, choices.question), _Term(options, choices.option)]
        scores = _scores(terms + self._terms(choices.of_pairs), self.pair_layers)
        none = _scores([_Term(questions, np.arange(len(questions)))], self.none_layers)
        scores -= none.take(choices.question)
        scores /= UNIT
        odds: Floats = np.exp(np.minimum(scores, _MAX_LOG_ODDS, out=scores), out=scores)
        odds /= (1 + np.bincount(choices.question, odds)).take(choices.question)
        return odds

    def _sum(self, features: Features) -> Ints:
        terms = self._terms(features)
        total = np.empty((len(terms[0].picks), terms[0].table.shape[1]), np.int16)
        for rows in blocks(len(total), _BLOCK):
            total[rows] = _add_up(terms, rows)
        return total

    def _terms(self, features: Features) -> list[_Term]:
        """A term for each feature, except that features with few values share one."""
        terms: list[_Term] = []
        for name in sorted(features, key=lambda name: -len(self.tables[name])):
            term = _Term(self.tables[name], features[name])
            room = min(_MOST_JOINED, len(term.picks) // _PICKS_A_ROW) // len(term.table)
            for number, other in enumerate(terms):
                if len(other.table) <= room:
                    terms[number] = other.joined(term)
                    break
            else:
                terms.append(term)
        return terms


class _Term(NamedTuple):
    """A part of some sums: each takes one row of the table, or the last if it picks beyond that."""

    table: Ints
    picks: Ints

    def joined(self, other: _Term) -> _Term:
        """Both terms as one, whose table has a row for each pair of their rows."""
        table = (self.table[:, None] + other.table).reshape(-1, self.table.shape[1])
        return _Term(table, self._narrow_picks() * len(other.table) + other._narrow_picks())

    def _narrow_picks(self) -> Ints:
        return self.picks.astype(np.int16).clip(np.int16(0), np.int16(len(self.table) - 1))


def _add_up(terms: list[_Term], rows: slice) -> Ints:
    parts = (table.take(picks[rows], axis=0, mode="clip") for table, picks in terms)
    return reduce(iadd, parts)


def _scores(terms: list[_Term], layers: list[Layer]) -> Floats:
    hidden, last = layers
    scores = np.empty(len(terms[0].picks))
    bias = np.tile(hidden.bias, (min(len(scores), _BLOCK), 1))  # quicker to add than one short row
    for rows in blocks(len(scores), _BLOCK):
        total = rectify(_add_up(terms, rows))
        values = Layer(hidden.weights, bias[: len(total)])(total)
        scores[rows] = last(rectify(np.rint(values, out=values)))[:, 0]
    return scores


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
