"""Chooses a report's quotes, and the passages behind its counts.

A section asks for them and gets an empty list. `fill` fills every list at the end, so that the
analyst's quotes are placed first, and a summary that shows none spends nothing on them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask, mask_of
from acamrit_tui.export.report import readability
from acamrit_tui.export.report.attribution import Attribution
from acamrit_tui.export.report.description import NEGATIVE, POSITIVE, Quote
from acamrit_tui.export.report.excerpts import Cues, Excerpts
from acamrit_tui.export.report.study import Study
from acamrit_tui.semstat.passages import tone
from acamrit_tui.semstat.passages.choosing import first_of_each, highest_first, spread
from acamrit_tui.semstat.passages.leanings import leanings_of
from acamrit_tui.semstat.passages.similarity.meanings import meanings_of
from acamrit_tui.semstat.search import quotes

MOST_PASSAGES = 20  # behind one count
FIRST, NEXT, LAST = range(3)
_READ = 20  # of the most typical passages, those that are read for faults
_MOST_RANKED = 5000
_OTHER_SIDE = 0.4  # of the commonest tone's people: with so many, the next gets a quote too
_MANY_PEOPLE = 20  # who get a third quote
_SHORT_INTERVIEW = 2  # passages; of a longer one, at most half goes out
_TONE_OF = {1: POSITIVE, -1: NEGATIVE, 0: ""}


@dataclass(frozen=True, eq=False)
class Wish:
    """Some passages to choose from, and the list that the choice goes into."""

    numbers: Ints
    signs: Sequence[int] = ()  # the list is filled up to a quote of each tone: 1, -1 or 0
    cues: Cues | None = None  # a question has none
    is_home: bool = False  # the analyst's quotes among these passages may go here
    speaker: str = ""  # who they are all said to be from, in place of their pseudonyms
    question: str = ""  # what they answer, in the wording that the reader sees
    turn: int = NEXT  # when it chooses, as no quote is used twice
    is_one_more: bool = False  # it adds a single quote to a list that other wishes share
    chosen: list[Quote] = field(default_factory=list)
    people: set[int] = field(default_factory=set)


def illustrating(own: tone.Tone) -> list[int]:
    """The tone of each quote: the commoner side's, and then the other's if many took that."""
    (most, major), (fewer, minor) = sorted(
        [(own.negative + own.mixed / 2, -1), (own.positive + own.mixed / 2, 1)], reverse=True
    )
    first, second = major, minor
    if own.neutral >= most + fewer:
        first, second, most, fewer = 0, major, own.neutral, most
    second = second if fewer >= _OTHER_SIDE * most else first
    return [first, first, second] if own.people >= _MANY_PEOPLE else [first, second]


class Quoter:
    """The quotes of one report. None is used twice, and nobody's whole interview goes out."""

    def __init__(self, study: Study) -> None:
        self._study, self._corpus, self._passages = study, study.corpus, study.passages
        self._excerpts = Excerpts(study)
        self._wishes: list[Wish] = []
        self._counts: list[Wish] = []
        self._quoted: set[str] = set()
        self._times_quoted: Counter[int] = Counter()  # by person
        self._out: set[int] = set()  # the passages of which anything has gone out
        self._given: Counter[int] = Counter()  # how many of those are each person's
        self.others: list[Quote] = []  # the analyst's quotes that belong under no heading

    def quotes(self, wish: Wish) -> list[Quote]:
        self._wishes.append(wish)
        return wish.chosen

    def one_more(self, wish: Wish, numbers: Ints, sign: int, cues: Cues) -> None:
        """Asks for a quote on one more subject, in a wish's list and from another person."""
        self.quotes(replace(wish, numbers=numbers, signs=[sign], cues=cues, is_one_more=True))

    def behind(self, numbers: Ints, cues: Cues | None = None) -> list[Quote]:
        """Some of the passages behind a count, one a person. They name no speaker."""
        self._counts.append(Wish(numbers, cues=cues))
        return self._counts[-1].chosen

    def fill(self) -> None:
        self._place_analysts_quotes()
        for wish in sorted(self._wishes, key=lambda own: own.turn):
            self._grant(wish)
        ranked = [first_of_each(self._ranked(w), self._passages.person) for w in self._counts]
        for most in (3, MOST_PASSAGES):  # so that the first counts cannot use up all there is
            for wish, numbers in zip(self._counts, ranked):
                self._list(wish, numbers[: 10 * MOST_PASSAGES], most)

    # The analyst's quotes

    def _place_analysts_quotes(self) -> None:
        """Each goes under the narrowest category that it speaks of, or a theme, or its question."""
        homes = [(w, set(w.numbers.tolist())) for w in self._wishes if w.is_home]
        homeless = Wish(np.zeros(0, np.int64), chosen=self.others)
        for number, (start, stop) in self._marked().items():
            fitting = [wish for wish, numbers in homes if number in numbers]
            remoteness = [_remoteness(wish, start, stop) for wish in fitting]
            wish = fitting[remoteness.index(min(remoteness))] if fitting else homeless
            text = self._study.gate.text(self._excerpts.source(start, stop))
            self._quote(wish, number, text, int(tone.signs(self._corpus)[number]))

    def _marked(self) -> dict[int, tuple[int, int]]:
        """For each passage with a mark in it, the whole sentences that are marked."""
        marks = quotes.marked(self._corpus)
        places, numbers = self._passages.overlapping(marks.starts, marks.stops)
        spans: dict[int, tuple[int, int]] = {}
        for place, number in zip(places.tolist(), numbers.tolist()):
            edges = self._excerpts.edges(number)
            low, high = max(marks.starts[place], edges[0]), min(marks.stops[place], edges[-1])
            is_in_answer = self._passages.of_tokens(np.array([low]))[0] >= 0  # not in an aside
            if self._study.counted[number] and is_in_answer:
                start, stop = max(e for e in edges if e <= low), min(e for e in edges if e >= high)
                earlier = spans.get(number, (start, stop))
                spans[number] = min(start, earlier[0]), max(stop, earlier[1])
        return spans

    # The product's

    def _grant(self, wish: Wish) -> None:
        """A quote that goes against the first must be outright: it may well have been misread."""
        for sign in wish.signs[0 if wish.is_one_more else len(wish.chosen) :]:
            if sign == wish.signs[0] or not self._choose(wish, sign, outright=True):
                self._choose(wish, wish.signs[0], outright=False)
        for sign in (0, -1, 1) if wish.signs and wish.is_home else ():
            if not wish.chosen:
                self._choose(wish, sign, outright=False)

    def _choose(self, wish: Wish, sign: int, *, outright: bool) -> bool:
        """Adds the best quote of a tone, and says whether there was one."""
        corpus, person_of = self._corpus, self._passages.person
        is_apt = (tone.signs(corpus)[wish.numbers] == sign) & ~self._is_void[wish.numbers]
        numbers = spread(wish.numbers[is_apt], _MOST_RANKED)
        scores = self._scores(wish, numbers) + np.abs(tone.tones(corpus)[numbers])
        scores -= 0.5 * self._has_opinion[-sign][numbers] if sign else 0
        found: list[tuple[float, int, str]] = []
        for place in highest_first(scores)[: 5 * _READ].tolist():
            number, person = int(numbers[place]), int(person_of[numbers[place]])
            if len(found) == _READ:
                break
            if person in wish.people or not self._may_go(number):
                continue
            excerpt = self._excerpts.best(number, sign, wish.cues)
            if (
                excerpt
                and (excerpt.is_outright or not outright)
                and not self._is_quoted(excerpt.text)
            ):
                cost = 0.7 * excerpt.cost + 0.1 * self._times_quoted[person]
                if wish.question:
                    cost += 1 - readability.overlap(wish.question, self._passages.asked(number))
                found.append((scores[place] - cost, number, excerpt.text))
        if found:
            self._quote(wish, *max(found)[1:], sign)
        return bool(found)

    def _is_quoted(self, text: str) -> bool:
        return not self._quoted.isdisjoint(readability.sentences(text))

    def _quote(self, wish: Wish, number: int, text: str, sign: int) -> None:
        person = int(self._passages.person[number])
        self._let_out(number)
        self._quoted.update(readability.sentences(text))
        self._times_quoted[person] += 1
        wish.people.add(person)
        wish.chosen.append(
            Quote(text, wish.speaker or self._attribution.of(number), _TONE_OF[sign])
        )

    def _scores(self, wish: Wish, numbers: Ints) -> Floats:
        """How typical some of a wish's passages are of them all, and how fit in length."""
        meanings, passages = meanings_of(self._corpus), self._passages
        centre = meanings[spread(wish.numbers, _MOST_RANKED)].sum(axis=0)
        scores: Floats = 2 * meanings[numbers] @ centre / max(np.linalg.norm(centre), 1e-9)
        starts, stops = passages.starts[numbers], passages.stops[numbers]
        scores += np.minimum((stops - starts) / readability.BEST_WORDS[0], 1)
        if wish.cues:
            scores += 0.2 * np.minimum(wish.cues.hits(starts, stops), 3)
        else:  # what someone says first is likeliest to answer the question
            scores += 0.7 * np.isin(numbers, first_of_each(wish.numbers, passages.person))
        return scores - 2 * self._is_void[numbers]

    # The passages behind a count

    def _ranked(self, wish: Wish) -> Ints:
        numbers = spread(wish.numbers, _MOST_RANKED)
        return numbers[highest_first(self._scores(wish, numbers))]

    def _list(self, wish: Wish, numbers: Ints, most: int) -> None:
        signs = tone.signs(self._corpus)
        for number, person in zip(numbers.tolist(), self._passages.person[numbers].tolist()):
            if len(wish.chosen) < most and person not in wish.people and self._may_go(number):
                self._let_out(number)
                wish.people.add(person)
                text = self._study.gate.text(self._passages.text(number))
                wish.chosen.append(Quote(text, "", _TONE_OF[int(signs[number])]))

    # What may go out

    def _may_go(self, number: int) -> bool:
        person = int(self._passages.person[number])
        return number in self._out or self._given[person] < self._allowance[person]

    def _let_out(self, number: int) -> None:
        self._given[int(self._passages.person[number])] += number not in self._out
        self._out.add(number)

    @cached_property
    def _allowance(self) -> list[int]:
        """How many of each person's passages may go out."""
        said = np.bincount(self._passages.person)
        return [*np.where(said <= _SHORT_INTERVIEW, said, said // 2).tolist()]

    @cached_property
    def _attribution(self) -> Attribution:
        return Attribution(self._study)

    @cached_property
    def _is_void(self) -> Mask:
        return leanings_of(self._corpus).is_void

    @cached_property
    def _has_opinion(self) -> dict[int, Mask]:
        """For each side, whether each passage has words of that side."""
        marks, found = self._corpus.text.tokens.opinion, {}
        for side in (1, -1):
            numbers = self._passages.of_tokens(np.flatnonzero(side * marks > 0))
            found[side] = mask_of(numbers[numbers >= 0], len(self._passages))
        return found


def _remoteness(wish: Wish, start: int, stop: int) -> tuple[bool, bool, bool, int]:
    """How ill some sentences suit a heading that their passage is under. Only a theme has words."""
    cues = wish.cues or Cues()
    return wish.cues is None, bool(cues.words), not cues.hits(start, stop), len(wish.numbers)
