"""Estimates the share of people who are in a category, from a random sample that was checked.

Each category puts the people in a fixed random order. The sample is everyone before the first who
is not yet settled, so it needs no record of its own: it follows undo, and analysts can share it.
Only an analyst's own decisions settle a person. A rule's hit or an unread yes does not.
"""

from __future__ import annotations

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask, distinct, mask_of
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import QUESTION
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.corpus.wording import hashes_of, mixed
from acamrit_tui.semstat.passages.choosing import hashes_of_people
from acamrit_tui.semstat.passages.suggestions.chances import Known
from acamrit_tui.semstat.tables.wording import plural

FEWEST_CHECKED = 20
_EACH_TAIL = 0.025


class Estimate(NamedTuple):
    """A share of people, from 0 to 1, with its 95% interval."""

    share: float
    low: float
    high: float
    checked: int  # people in the sample
    people: int


class Sample:
    """The random sample for one category and scope, as far as it has been checked."""

    def __init__(self, corpus: Corpus, scope: Scope, name: str) -> None:
        coding, size = coding_of(corpus), len(corpus.people.all)
        known, passages = Known.of(coding, name), coding.passages
        counted, self._name, self._person = passages.in_scope(scope), name, passages.person
        self._unrefused = counted & ~mask_of(known.no, len(passages))
        is_in = mask_of(self._person[known.yes[counted[known.yes]]], size)
        is_out = ~mask_of(self._person[self._unrefused], size)

        key, lots = ("lots", scope, name), lambda: _by_lot(corpus, scope, name)
        self._order = corpus.cached(key, lots, lasting=True, decisions=[QUESTION])
        self._is_in, self._is_out = is_in[self._order], is_out[self._order]

    def estimate(self) -> Estimate | None:
        """None until enough people have been checked."""
        return estimate(self._is_in, self._is_out)

    def waiting(self, size: int | None = None) -> Ints:
        """The people who are not settled yet, in turn: in a sample of some size, or all."""
        return self._order[:size].compress(~(self._is_in | self._is_out)[:size])

    def to_check(self, waiting: Ints, chances: Floats) -> Ints:
        """The passages that would settle some people: each one's likeliest first."""
        turn = np.full(max(self._order.max(initial=0), self._person.max(initial=0)) + 1, -1)
        turn[waiting] = np.arange(len(waiting))
        numbers = np.flatnonzero(self._unrefused & (turn[self._person] >= 0))
        return numbers[np.lexsort((-chances[numbers], turn[self._person[numbers]]))]

    def describe(self) -> str:
        if (found := self.estimate()) is None:
            checked, needed = _checked(self._is_in, self._is_out), min(FEWEST_CHECKED, len(self))
            return f"{self._name}: {checked} of the {needed} people for an estimate are checked."
        everyone = plural(found.people, "person", "people")
        if found.checked == found.people:
            return f"{self._name}: {found.share:.0%} of {everyone}, all of them checked."
        return (
            f"{self._name}: an estimated {found.share:.0%} of {everyone} (95% interval "
            f"{found.low:.1%} to {found.high:.1%}), from {found.checked:,} checked at random."
        )

    def __len__(self) -> int:
        return len(self._order)


def estimate(is_in: Mask, is_out: Mask) -> Estimate | None:
    """The share, given who is known to be in or out among people in a random order.

    Those who are settled but not in the sample may have been picked for what they said. They only
    rule out the shares that have become impossible.
    """
    people, checked = len(is_in), _checked(is_in, is_out)
    if not people or checked < min(FEWEST_CHECKED, people):
        return None
    found = int(is_in[:checked].sum())
    counts = np.array([found * people / checked, *interval(found, checked, people)])
    share, low, high = (counts.clip(is_in.sum(), people - is_out.sum()) / people).tolist()
    return Estimate(share, low, high, checked, people)


def interval(found: int, checked: int, people: int) -> tuple[int, int]:
    """The exact 95% interval for how many of all the people are in, given a sample's count.

    >>> interval(10, 100, 5000), interval(3, 12, 12)
    ((248, 877), (3, 3))
    """
    return _fewest(found, checked, people), people - _fewest(checked - found, checked, people)


def _fewest(found: int, checked: int, people: int) -> int:
    """The fewest among all the people that would plausibly put so many in the sample."""
    from scipy.special import gammaln

    def log_ways(among: int, chosen: Ints | int) -> Floats:
        ways: Floats = gammaln(among + 1) - gammaln(chosen + 1) - gammaln(among - chosen + 1)
        return ways

    def is_plausible(members: int) -> bool:
        counts = np.arange(max(found, checked - people + members), min(checked, members) + 1)
        ways = log_ways(members, counts) + log_ways(people - members, checked - counts)
        return bool(np.exp(ways - log_ways(people, checked)).sum() > _EACH_TAIL)

    return bisect_left(range(people - checked + found), True, lo=found, key=is_plausible)


def _checked(is_in: Mask, is_out: Mask) -> int:
    return int(np.argmin(np.r_[is_in | is_out, False]))


def _by_lot(corpus: Corpus, scope: Scope, name: str) -> Ints:
    """The people of a scope, in the category's own random order."""
    parts, chosen = scope.parts(corpus)
    people = distinct(corpus.people.of_speaker[parts.speaker[chosen & parts.has_talk]])
    lots = mixed(hashes_of_people(corpus)[people], hashes_of(Labels.of([name.casefold()])))
    return people[np.argsort(lots)]
