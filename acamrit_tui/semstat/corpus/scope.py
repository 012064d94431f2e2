"""The part of a project that is counted: a subcorpus, less the questions and hidden passages."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, mask_of, pair_keys
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.corpus.conditions import Selection
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.parts import SHAPED_BY, Parts, by_speaker, parts_for
from acamrit_tui.semstat.corpus.people.table import value_key

_PLAIN_VALUE = re.compile(r"(?!.*\b(?:and|not)\b)([\w ]+)=[^=<>]*", re.IGNORECASE)
_WORDING = re.compile(r" *(question) *=[^=<>]*", re.IGNORECASE)


@dataclass(frozen=True)
class Scope:
    """The choice of whose words are counted."""

    where: tuple[str, ...] = ()  # conditions, or names of saved subcorpora, which must all hold
    questions: bool = False  # count the interviewers too

    @classmethod
    def of(cls, conditions: Iterable[str], questions: bool = False) -> Scope:
        """All must hold, but plain values of one attribute are alternatives.

        >>> Scope.of(["area=town", "sex=f", "Area=village"]).where
        ('area=town or Area=village', 'sex=f')
        """
        alternatives: dict[str, list[str]] = {}
        for condition in conditions:
            plain = _PLAIN_VALUE.fullmatch(condition) or _WORDING.fullmatch(condition)
            alternatives.setdefault(value_key(plain[1]) if plain else condition, []).append(
                condition
            )
        return cls(tuple(map(" or ".join, alternatives.values())), questions)

    def narrowed(self, *conditions: str) -> Scope:
        return replace(self, where=(*self.where, *conditions))

    def condition(self) -> str:
        """All of `where` as one condition."""
        several = len(self.where) > 1
        return " and ".join(f"({c})" if several and " or " in c.lower() else c for c in self.where)

    def describe(self) -> str:
        return (self.condition() or "everyone") + (", with questions" if self.questions else "")

    def parts(self, corpus: Corpus) -> tuple[Parts, Mask]:
        """The parts of the talk that its conditions tell apart, and whether each is counted."""

        def build() -> tuple[Parts, Mask]:
            parts = parts_for(corpus, self.where)
            return parts, self.among(corpus, parts)

        return corpus.cached(("parts", self), build, lasting=True, decisions=SHAPED_BY)

    def among(self, corpus: Corpus, parts: Parts) -> Mask:
        """Whether each of some parts is counted. They must be fine enough for the conditions."""
        people, answering = corpus.people, corpus.people.is_respondent[parts.speaker]
        selection = Selection(self.where, corpus, parts)
        uncompared(corpus)[self.where] = selection.notes
        if selection.names_role:  # an interviewer with no `sex` goes by that of those they asked
            asking = Labels(np.zeros(len(people.of_speaker), np.uint8), people.roles.table)
            asked = Selection(self.where, corpus, parts, asking).holds & answering
            return selection.holds | (selection.undecided & _asking(corpus, parts, asked))
        chosen = selection.holds & (answering | self.questions)
        if self.questions and self.where:
            chosen |= _asking(corpus, parts, chosen & answering)
        return chosen

    def speakers(self, corpus: Corpus) -> Mask:
        """For each row of `text.speakers`, whether any of its talk is counted."""
        parts, chosen = self.parts(corpus)
        return mask_of(parts.speaker[chosen], len(corpus.text.speakers))

    def of_turns(self, corpus: Corpus, turns: Ints) -> Mask:
        """Whether each of some turns is counted."""
        parts, chosen = self.parts(corpus)
        return chosen[parts.of_turn[turns]]

    def people(self, corpus: Corpus) -> int:
        """How many people it counts: with a question, those who answered it."""
        parts, chosen = self.parts(corpus)
        persons = corpus.people.of_speaker[parts.speaker[chosen & parts.has_talk]]
        return int(np.count_nonzero(np.bincount(persons)))

    def words(self, corpus: Corpus) -> int:
        parts, chosen = self.parts(corpus)
        return int(parts.words[chosen].sum())

    def keep(self, corpus: Corpus, hits: Hits) -> Hits:
        """The hits that are counted."""
        counted = self.of_turns(corpus, corpus.text.turn_of(hits.starts))
        return hits[counted & ~hidden(corpus).covers(hits.starts)]


def uncompared(corpus: Corpus) -> dict[tuple[str, ...], list[str]]:
    """For the conditions of each scope used so far, notes of the values that they cannot test."""
    return corpus.cached("uncompared", dict, lasting=True)


def words_on_show(corpus: Corpus) -> Ints:
    """Each speaker's words, less those in hidden passages."""
    return by_speaker(corpus).words


def _asking(corpus: Corpus, parts: Parts, answers: Mask) -> Mask:
    """The interviewers' parts that led to these, since they seldom have attributes of their own."""
    occasions = pair_keys(corpus.text.owners("speakers")[parts.speaker], parts.question)
    return np.isin(occasions, occasions[answers]) & ~corpus.people.is_respondent[parts.speaker]
