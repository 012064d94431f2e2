"""The queue of passages to say yes or no to. It learns from each answer."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask, mask_of
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages.choosing import first_of_each, highest_first, to_the_front
from acamrit_tui.semstat.passages.suggestions import offers
from acamrit_tui.semstat.passages.suggestions.chances import Known, probabilities
from acamrit_tui.semstat.passages.suggestions.estimates import Sample
from acamrit_tui.semstat.tables.listing import Listing

_PASSAGES_OF_AN_INTERVIEW = 4  # at least, on average
_PEOPLE_OF_A_LARGE_SURVEY = 200
_EDGE = 0.5


class Order(Enum):
    """What a queue offers."""

    LIKELIEST = auto()  # what is not in the category; in interviews, first one for each person
    DOUBTFUL = auto()  # what is in it but unread; first one for each person who rests on that
    SAMPLE = auto()  # the passages of people drawn at random, for an estimate


class Offer(NamedTuple):
    """A passage in a queue."""

    number: int
    probability: float
    adds_person: bool  # whether its speaker is not in yet; among the doubtful, not checked yet


class Queue:
    """One category's passages to decide. It keeps nothing but what was skipped.

    Decide with `passages.coding.code`, or undo, and then ask for `upcoming` again.
    """

    def __init__(
        self, corpus: Corpus, scope: Scope, category: str, order: Order = Order.LIKELIEST
    ) -> None:
        self._corpus, self._scope, self.order = corpus, scope, order
        self.name = coding_of(corpus).named(category)
        self._skipped: list[int] = []  # by first token, since passages may be renumbered

    def upcoming(self, count: int = 1) -> list[Offer]:
        """The next passages, in the light of every decision so far. Empty when none is left."""
        coding = coding_of(self._corpus)
        passages, chances = coding.passages, probabilities(self._corpus, self.name)
        counted, members = passages.in_scope(self._scope), coding.members(self.name)
        if self.order is Order.DOUBTFUL:
            members = Known.of(coding, self.name).yes
        is_in = mask_of(passages.person[members[counted[members]]], len(self._corpus.people.all))
        numbers = self._ordered(chances, counted, is_in, count + len(self._skipped))
        if self._skipped:
            skipped = np.isin(passages.starts[numbers], self._skipped)
            numbers = np.r_[numbers[~skipped], self._by_when_skipped(numbers[skipped])]
        return [
            Offer(number, float(chances[number]), not is_in[passages.person[number]])
            for number in numbers[:count].tolist()
        ]

    def listing(self, count: int) -> Listing:
        upcoming = self.upcoming(count)
        numbers = np.array([offer.number for offer in upcoming], np.int64)
        chances = np.array([offer.probability for offer in upcoming])
        names = Labels.constant(self.name, len(numbers))
        return offers.listing_of(self._corpus, "Queue", names, numbers, chances, [self.progress()])

    def skip(self, number: int) -> None:
        """Put a passage at the back of the queue."""
        start = int(coding_of(self._corpus).passages.starts[number])
        self._skipped = [*(own for own in self._skipped if own != start), start]

    def progress(self) -> str:
        """Where the category stands, in a line. For a sample, its estimate."""
        if self.order is Order.SAMPLE:
            return Sample(self._corpus, self._scope, self.name).describe()
        return offers.standing(self._corpus, self._scope, self.name)

    def _by_when_skipped(self, numbers: Ints) -> Ints:
        starts = coding_of(self._corpus).passages.starts[numbers].tolist()
        return numbers[np.argsort(list(map(self._skipped.index, starts)))]

    def _ordered(self, chances: Floats, counted: Mask, is_in: Mask, enough: int) -> Ints:
        corpus, coding = self._corpus, coding_of(self._corpus)
        person = coding.passages.person
        if self.order is Order.SAMPLE:
            sample = Sample(corpus, self._scope, self.name)
            return sample.to_check(sample.waiting()[:enough], chances)
        if self.order is Order.DOUBTFUL:
            unread = Known.of(coding, self.name).presumed
            unread = unread[counted[unread]]
            unread = unread[highest_first(chances[unread])]
            best = first_of_each(unread[~is_in[person[unread]]], person)
            return to_the_front(best[::-1], unread[::-1])

        numbers = np.flatnonzero(offers.open_to(corpus, self.name, self._scope))
        if self.seeks_the_edge():
            return numbers[highest_first(-abs(chances[numbers] - _EDGE))]
        numbers = numbers[highest_first(chances[numbers])]
        if not self.is_of_interviews():
            return numbers
        refused = coding.no(self.name)
        had_a_turn = is_in | mask_of(person[refused[counted[refused]]], len(is_in))
        firsts = first_of_each(numbers[~had_a_turn[person[numbers]]], person)
        return to_the_front(firsts, numbers)

    def seeks_the_edge(self) -> bool:
        """Whether it offers borderline passages, as it does while a survey has had few noes.

        The likeliest of thousands are all plainly right, and would never show where to stop.
        """
        known = Known.of(coding_of(self._corpus), self.name)
        lacks_noes = len(known.no) < offers.FEWEST_OF_EACH <= len(known.yes)
        is_large = self._scope.people(self._corpus) >= _PEOPLE_OF_A_LARGE_SURVEY
        return lacks_noes and is_large and not self.is_of_interviews()

    def is_of_interviews(self) -> bool:
        passages = coding_of(self._corpus).passages
        spoken = ~talk_of(self._corpus).in_survey[passages.turn] & passages.in_scope(self._scope)
        people = passages.people_in(passages.in_scope(self._scope))
        return int(spoken.sum()) >= _PASSAGES_OF_AN_INTERVIEW * people
