"""Tests whether a group raised a topic, or was negative about it, more than everyone else did.

Every topic is tried for every group of every attribute, and the false-discovery rate is held to 5%
over all of those tests together. docs/reference/exports.md gives the method.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask, pair_keys, split_keys
from acamrit_tui.export.report.study import SMALLEST_GROUP, Study
from acamrit_tui.export.report.topics import Topic
from acamrit_tui.export.splits import Split
from acamrit_tui.semstat.passages.tone import tone_of
from acamrit_tui.semstat.stats import significance
from acamrit_tui.semstat.stats.measures import q_values

_BEST_CASE = 0.01  # a test is made only if its totals would allow a p this small


@dataclass(frozen=True, eq=False)
class Difference:
    """One group set against the rest, on one topic."""

    split: Split
    topic: Topic
    group: int
    is_of_tone: bool  # it counts those who were negative, of those who raised the topic
    counts: list[int]  # people, for each group
    bases: list[int]
    p: float
    q: float = 1.0

    @property
    def key(self) -> str:
        kind = "feeling" if self.is_of_tone else "difference"
        return f"{kind}: {self.topic.name} by {self.split.name}"

    @property
    def others(self) -> tuple[int, int]:
        """The count and the base of all the other groups."""
        return (
            sum(self.counts) - self.counts[self.group],
            sum(self.bases) - self.bases[self.group],
        )


def differences(study: Study, topics: Sequence[Topic]) -> tuple[list[Difference], int]:
    """Those that pass, the clearest first; and the number of tests."""
    tried = [own for split in study.splits if topics for own in _tests(study, split, topics)]
    q = q_values(np.array([own.p for own in tried])).tolist()
    passed = [
        replace(d, q=own) for d, own in zip(tried, q) if own <= significance.FALSE_DISCOVERY_RATE
    ]
    return sorted(passed, key=lambda own: own.p), len(tried)


def _tests(study: Study, split: Split, topics: Sequence[Topic]) -> Iterator[Difference]:
    group_of, size = study.group_of(split), len(split.grouping.groups)
    group, words, uses = _by_person(study, group_of, topics)
    bases = np.bincount(group, minlength=size).tolist()
    raised = np.array([np.count_nonzero(uses[group == own], axis=0) for own in range(size)]).T
    rate_p = [_rate_p(uses, words, group == own) for own in range(size)]
    for place, topic in enumerate(topics):
        counts, groups = raised[place].tolist(), group_of[topic.numbers]
        for own, p in _exact_p(counts, bases):
            yield Difference(split, topic, own, False, counts, bases, max(p, rate_p[own][place]))
        negative = [tone_of(study.corpus, topic.numbers[groups == n]).negative for n in range(size)]
        for own, p in _exact_p(negative, counts):
            yield Difference(split, topic, own, True, negative, counts, p)


def _by_person(study: Study, group_of: Ints, topics: Sequence[Topic]) -> tuple[Ints, Ints, Floats]:
    """For each person in each group: the group, their tokens, and their passages on each topic."""
    passages, placed = study.passages, group_of >= 0
    keys, rows = np.unique(
        pair_keys(group_of[placed], passages.person[placed]), return_inverse=True
    )
    row_of = np.full(len(passages), len(keys))
    row_of[placed] = rows
    words = np.bincount(rows, (passages.stops - passages.starts)[placed]).astype(np.int64)
    uses = [np.bincount(row_of[own.numbers], minlength=len(keys) + 1)[:-1] for own in topics]
    return split_keys(keys)[0], words, np.array(uses, np.float64).T


def _exact_p(counts: list[int], bases: list[int]) -> Iterator[tuple[int, float]]:
    """Each group that can be tested, with Fisher's one-sided p that its share is the higher."""
    total, everyone = sum(counts), sum(bases)
    for group, (count, base) in enumerate(zip(counts, bases)):
        if min(base, everyone - base) >= SMALLEST_GROUP:
            chances = _hypergeometric(base, total, everyone)
            if chances[-1] <= _BEST_CASE:
                yield group, min(float(chances[count:].sum()), 1)


def _hypergeometric(drawn: int, marked: int, everyone: int) -> Floats:
    """The chance of each number of marked people, from 0 to the most, among some drawn by lot.

    >>> _hypergeometric(2, 2, 4).round(3).tolist()
    [0.167, 0.667, 0.167]
    """
    from scipy.special import gammaln

    def log_ways(of: int, chosen: Ints | int) -> Floats:
        ways: Floats = gammaln(of + 1) - gammaln(chosen + 1) - gammaln(of - chosen + 1)
        return ways

    found = np.arange(min(drawn, marked) + 1)
    ways = log_ways(marked, found) + log_ways(everyone - marked, drawn - found)
    return np.exp(ways - log_ways(everyone, drawn))


def _rate_p(uses: Floats, words: Ints, inside: Mask) -> list[float]:
    """For each topic, the one-sided p that some people give more of their talk to it.

    Those who say more raise more, so a count of people would find a difference in everything.
    """
    weight = significance.weights(words, words > 0)
    samples = []
    for own in (inside, ~inside):
        weighted = uses[own] * weight[own, None]
        by_words = weighted * (weight * words)[own, None]
        terms = uses[own], uses[own] > 0, weighted, weighted**2, by_words
        sums = significance.Sums(*(term.sum(axis=0, keepdims=True) for term in terms))
        samples.append(sums.sample(0, weight[own], words[own]))
    p = np.nan_to_num(significance.between_groups(samples).p / 2, nan=1)
    return [*np.where(samples[0].rate > samples[1].rate, p, 1).tolist()]
