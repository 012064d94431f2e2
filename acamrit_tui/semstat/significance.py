"""Tests differences across people, not words, since one person's words are not independent.

Each group's count is divided by its design effect (Rao and Scott), which says how far the uses
clump in a few people. The log-likelihood of what is left is referred to an F distribution, and the
false-discovery rate is held to 5% (Benjamini and Hochberg). docs/statistics.md has the details.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from acamrit_pipeline.columns import Floats, Ints, Mask, Rows
from acamrit_tui.semstat.statistics import log_likelihood, q_values, ratio

if TYPE_CHECKING:
    from acamrit_tui.semstat.counting.cells import Cells

FALSE_DISCOVERY_RATE = 0.05
FEWEST_PEOPLE = 3  # in a group that is tested
FEWEST_USERS = 4  # of an item that is tested
PER_ITEM = ("count", "people", "rate", "clumping")  # the arrays of a `Sample`


def weights(words: Ints, counted: Mask) -> Floats:
    """How much each person's every word counts: less, the more they say, so that none dominates."""
    typical = np.sort(words[counted])[3 * np.count_nonzero(counted) // 4] if counted.any() else 1
    result: Floats = 1 / (1 + words / typical)
    return result


@dataclass(frozen=True, eq=False)
class Sample:
    """All that the test needs to know of one group's use of some items."""

    count: Ints
    people: Ints  # who use the item
    rate: Floats  # uses a word, weighted
    clumping: Floats  # the design effect: the rate's variance, over that of independent words
    words: int
    persons: int  # 0 where only the counts are known
    effective_words: float  # the numbers that would tell as much if all had the same weight
    effective_persons: float

    def __getitem__(self, rows: Rows) -> Sample:
        return replace(self, **{name: getattr(self, name)[rows] for name in PER_ITEM})


class Sums(NamedTuple):
    """Sums over people, each with a row a group and a column an item."""

    count: Floats  # type: ignore[assignment]
    people: Floats
    uses: Floats  # weighted, as are the next two
    uses_squared: Floats
    uses_by_words: Floats

    @classmethod
    def zeros(cls, groups: int, items: int) -> Sums:
        return cls(*np.zeros((len(cls._fields), groups, items)))

    def of(self, items: Rows) -> Sums:
        return Sums(*(table[:, items] for table in self))

    def add(self, cells: Cells, group: Ints, weight: Floats, words: Ints) -> None:
        """Add some people's cells. Those in a group past the last are left out."""
        groups, size, people = len(self.count), len(cells.items), cells.people.astype(np.intp)
        bins = np.repeat(np.arange(size), cells.users) + (group * size).take(people)
        counts = cells.counts.astype(np.float64)
        uses = counts * weight.take(people)
        terms = (counts, None, uses, uses * uses, uses * (weight * words).take(people))
        for table, term in zip(self, terms):
            totals = np.bincount(bins, term, groups * size)
            table[:, cells.items] += totals[: groups * size].reshape(groups, size)

    def sample(self, group: int, weight: Floats, words: Ints) -> Sample:
        """One group's sample, given the weight and the words of each of its people."""
        count, people, uses, uses_squared, uses_by_words = (table[group] for table in self)
        sizes = weight * words
        total, squares = float(sizes.sum()), float(sizes @ sizes)
        persons = total**2 / squares if total else 0
        rate = ratio(uses, total, 0)
        scatter = uses_squared - 2 * rate * uses_by_words + rate**2 * squares
        scatter *= persons / max(persons - 1, 1)
        independent = float(weight @ sizes)
        return Sample(
            count.astype(np.int64),
            people.astype(np.int64),
            rate,
            np.maximum(ratio(scatter, rate * independent, 1), 1),
            int(words.sum()),
            len(words),
            total**2 / independent if total else 0,
            persons,
        )


class Verdicts(NamedTuple):
    """For each item; NaN where too few people use it for a test."""

    evidence: Floats  # the statistic, which orders items even where p is too small to
    p: Floats
    q: Floats

    @property
    def significant(self) -> Mask:
        return self.q <= FALSE_DISCOVERY_RATE

    @classmethod
    def of(cls, evidence: Floats, tested: Mask, groups: int, freedom: Floats | float) -> Verdicts:
        from scipy.special import fdtrc

        p = np.full(len(tested), np.nan)
        freedom = np.broadcast_to(np.maximum(freedom, 1), p.shape)
        p[tested] = fdtrc(groups - 1, freedom[tested], evidence[tested] / (groups - 1))
        return cls(np.where(tested, evidence, np.nan), p, q_values(p))

    @classmethod
    def untested(cls, size: int) -> Verdicts:
        return cls(*np.full((3, size), np.nan))


def can_test(sample: Sample) -> bool:
    return sample.persons >= FEWEST_PEOPLE


def between_groups(samples: Sequence[Sample]) -> Verdicts:
    """Whether the groups' rates differ. Groups of too few people are left out."""
    size, samples = len(samples[0].count), [*filter(can_test, samples)]
    if len(samples) < 2:
        return Verdicts.untested(size)
    tested = np.sum([sample.people for sample in samples], axis=0) >= FEWEST_USERS
    freedom = sum(sample.effective_persons - 1 for sample in samples)
    return Verdicts.of(_evidence(samples), tested, len(samples), freedom)


def against_norm(own: Sample, norm: Sample, known: Mask) -> Verdicts:
    """Whether a rate differs from the norm's, for the items where that is `known`."""
    if not can_test(own) or not norm.words:
        return Verdicts.untested(len(known))
    tested = known & ((own.people >= FEWEST_USERS) | (own.rate < norm.rate))
    return Verdicts.of(_evidence([own, norm]), tested, 2, own.effective_persons - 1)


def _evidence(samples: Sequence[Sample]) -> Floats:
    rates = np.array([sample.rate for sample in samples])
    words = np.array([[sample.effective_words] for sample in samples])
    clumping = np.array([sample.clumping for sample in samples])
    shared = ratio((clumping * rates * words).sum(axis=0), (rates * words).sum(axis=0), 1)
    words = words / np.maximum(clumping, shared)
    return log_likelihood(rates * words, words)
