"""Tests differences across people, not words, since one person's words are not independent.

Each group's count is divided by its design effect (Rao and Scott), which says how far the uses
clump in a few people. The log-likelihood of what is left is referred to an F distribution, and the
false-discovery rate is held to 5% (Benjamini and Hochberg).
docs/methods/statistics.md has the details.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask, Rows, offsets
from acamrit_tui.semstat.stats.measures import f_tail, log_likelihood, q_values, ratio

if TYPE_CHECKING:
    from acamrit_tui.semstat.stats.person_counts import PersonCounts

FALSE_DISCOVERY_RATE = 0.05
FEWEST_PEOPLE = 3  # in a group that is tested
FEWEST_USERS = 4  # of an item that is tested
_USERS_WEIGHED = 2, 24  # an item's share of the false-discovery rate grows between these
_MOST_TO_FEWEST = 3  # the mean group counts as no larger than so many times the smallest
PER_ITEM = ("count", "people", "rate", "design_effect")  # the arrays of a `Sample`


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
    design_effect: Floats  # the design effect: the rate's variance, over that of independent words
    words: int
    persons: int  # 0 where only the counts are known
    effective_words: float  # the numbers that would tell as much if all had the same weight
    effective_persons: float

    def __getitem__(self, rows: Rows) -> Sample:
        return replace(self, **{name: getattr(self, name)[rows] for name in PER_ITEM})

    def padded(self) -> Sample:
        """With one more item, which nobody uses, for the row -1 to stand for."""
        unused = zip(PER_ITEM, (0, 0, 0, 1))
        arrays: dict[str, Any] = {name: np.append(getattr(self, name), end) for name, end in unused}
        return replace(self, **arrays)


class Sums(NamedTuple):
    """The sums over people that a test needs, each with a row a group and a column an item."""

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

    def add(self, cells: PersonCounts, group: Ints, weight: Floats, words: Ints) -> None:
        """Add some people's cells. Those in a group past the last are left out."""
        groups, size, people = len(self.count), len(cells.items), cells.person.astype(np.intp)
        counts = cells.counts.astype(np.float64)
        uses = counts * weight.take(people)
        terms = (counts, None, uses, uses * uses, uses * (weight * words).take(people))
        if not group.any():  # then an item's cells are one run, which is far quicker to add up
            starts = offsets(cells.people_per_item)[:-1]
            for table, term in zip(self, terms):
                totals = cells.people_per_item if term is None else np.add.reduceat(term, starts)
                table[0, cells.items] += totals
            return
        bins = np.repeat(np.arange(size), cells.people_per_item) + (group * size).take(people)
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
    """The result of the test for each item; NaN where it was not tested."""

    evidence: Floats  # the statistic, which still orders items where p is too small to
    p: Floats
    q: Floats

    @property
    def significant(self) -> Mask:
        return self.q <= FALSE_DISCOVERY_RATE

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
    users = np.sum([sample.people for sample in samples], axis=0)
    return _verdicts(samples, users >= FEWEST_USERS, users)


def against_norm(own: Sample, norm: Sample, known: Mask) -> Verdicts:
    """Whether a rate differs from the norm's, for the items where that is `known`."""
    if not can_test(own) or not norm.words:
        return Verdicts.untested(len(known))
    if not norm.persons:  # a bare list of counts is taken to be made of people like ours
        norm = replace(
            norm, people=own.people, design_effect=own.design_effect, persons=own.persons
        )
        norm = replace(norm, effective_persons=1)
    tested = known & ((own.people >= FEWEST_USERS) | (own.rate < norm.rate))
    users = (own.people + norm.people) * own.persons / (own.persons + norm.persons)
    return _verdicts([own, norm], tested, users)


def _verdicts(samples: Sequence[Sample], tested: Mask, users: Ints | Floats) -> Verdicts:
    """Widely used items get most of the allowance for false discoveries: their tests can use it."""
    verdicts, rows = Verdicts.untested(len(tested)), np.flatnonzero(tested)
    if len(rows):
        evidence, contrasts = _evidence([sample[rows] for sample in samples]), len(samples) - 1
        p = f_tail(evidence / contrasts, contrasts, _freedom(samples))
        shares = np.clip(users[rows], *_USERS_WEIGHED) ** 2
        verdicts.evidence[rows], verdicts.p[rows] = evidence, p
        verdicts.q[rows] = np.clip(q_values(p * shares.mean() / shares), p, 1)
    return verdicts


def _freedom(samples: Sequence[Sample]) -> float:
    """The degrees of freedom: those of all the people, but few if one group is small.

    One or two heavy users can set a small group's rate, however many people it is set against.
    """
    people = [sample.effective_persons for sample in samples]
    fewest = min((own for own in people if own > 1), default=1)
    return max(min(sum(people), _MOST_TO_FEWEST * len(people) * fewest) - len(people), 1)


def _evidence(samples: Sequence[Sample]) -> Floats:
    """The log-likelihood, once each group's counts and words are divided by its design effect.

    A group's own design effect is a rough estimate, so it is moved half way to the shared one. A
    small group can miss the heavy users by chance, so its estimate is trusted less if it is low,
    and more if it is high.
    """
    rates = np.array([sample.rate for sample in samples])
    words = np.array([[sample.effective_words] for sample in samples])
    own = np.array([sample.design_effect for sample in samples])
    shared = ratio((own * rates * words).sum(axis=0), (rates * words).sum(axis=0), 1)
    size = words / words.max()
    trust = np.where(own > shared, 1.5 - size / 2, size**2) / 2
    words = words / (shared * (own / shared) ** trust)
    return log_likelihood(rates * words, words)
