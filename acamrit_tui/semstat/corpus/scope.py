"""The part of a project that is counted: a subcorpus, less the questions and hidden passages."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, ranges
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import is_word
from acamrit_tui.semstat.corpus.conditions import Selection
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden as hidden
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.people import value_key

_PLAIN_VALUE = re.compile(r"(?!.*\b(?:and|not)\b)([\w ]+)=[^=<>]*", re.IGNORECASE)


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
            plain = _PLAIN_VALUE.fullmatch(condition)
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

    def speakers(self, corpus: Corpus) -> Mask:
        """For each row of `text.speakers`, whether it is counted."""
        return corpus.cached(("speakers", self), lambda: self._speakers(corpus), lasting=True)

    def _speakers(self, corpus: Corpus) -> Mask:
        people, saved = corpus.people, corpus.settings.subcorpora
        selection = Selection(self.where, people, saved)
        uncompared(corpus)[self.where] = selection.notes
        if selection.names_role:  # an interviewer with no `sex` goes by that of those they asked
            asking = Labels(np.zeros(len(people.of_speaker), np.uint8), people.roles.table)
            asked = Selection(self.where, people, saved, asking).holds & people.is_respondent
            return selection.holds | (selection.undecided & _asked(corpus, asked))
        chosen = selection.holds & (people.is_respondent | self.questions)
        if self.questions and self.where:
            chosen |= _asked(corpus, chosen & people.is_respondent)
        return chosen

    def people(self, corpus: Corpus) -> int:
        """How many people it counts."""
        counted = self.speakers(corpus) & (words_on_show(corpus) > 0)
        return int(np.count_nonzero(np.bincount(corpus.people.of_speaker[counted])))

    def keep(self, corpus: Corpus, hits: Hits) -> Hits:
        """The hits that are counted."""
        text = corpus.text
        counted = self.speakers(corpus)[text.turn_speakers[text.turn_of(hits.starts)]]
        return hits[counted & ~hidden(corpus).covers(hits.starts)]


def uncompared(corpus: Corpus) -> dict[tuple[str, ...], list[str]]:
    """For the conditions of each scope used so far, notes of the values that they cannot test."""
    return corpus.cached("uncompared", dict, lasting=True)


def words_on_show(corpus: Corpus) -> Ints:
    """Each speaker's words, less those in hidden passages."""

    def count() -> Ints:
        text, passages = corpus.text, hidden(corpus)
        if not len(passages):
            return text.speakers.words
        rows = ranges(passages.starts, passages.stops - passages.starts)
        speakers = text.turn_speakers[text.turn_of(rows[text.tokens.word[rows].test(is_word)])]
        return text.speakers.words - np.bincount(speakers, minlength=len(text.speakers))

    return corpus.cached("words on show", count, lasting=True)


def _asked(corpus: Corpus, respondents: Mask) -> Mask:
    """The interviewers of these respondents, who seldom have attributes of their own."""
    documents = corpus.text.owners("speakers")
    return np.isin(documents, documents[respondents]) & ~corpus.people.is_respondent
