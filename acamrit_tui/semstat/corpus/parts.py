"""The smallest parts of the talk that a condition or a split can tell apart."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, pair_keys, split_keys
from acamrit_pipeline.text.tables import Text, is_word
from acamrit_tui.semstat.corpus import decisions
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.excerpts import Excerpt
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.people.table import value_key
from acamrit_tui.semstat.corpus.questions import QUESTION, Questions, questions_of
from acamrit_tui.semstat.corpus.wording import words_mask

SHAPED_BY = (decisions.QUESTION,)  # give these to `corpus.cached`
_QUESTION = re.compile(rf"\b{QUESTION}\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Parts:
    """A part for each speaker or, where questions matter, for each speaker and question."""

    text: Text
    unseen: Hits  # what is hidden
    speaker: Ints  # for each part, in order: a row of `text.speakers`
    words: Ints  # less those that are hidden
    question: Ints  # from 1, or 0 for none
    questions: Questions | None = None
    divided: Ints | None = None  # with questions, each turn's part

    def __len__(self) -> int:
        return len(self.speaker)

    @property
    def of_turn(self) -> Ints:
        return self.text.turn_speakers if self.divided is None else self.divided

    @cached_property
    def has_talk(self) -> Mask:
        """Whether each part has anything on show: a word, or an answer such as “👍” or “?”."""
        if self.words.all():  # as is usual, and then no turn need be read
            return self.words > 0
        tokens = np.bincount(self.of_turn, self.text.turns.length, len(self))
        hidden_parts = self.of_turn[self.text.turn_of(self.unseen.rows())]
        return tokens > np.bincount(hidden_parts, minlength=len(self))

    def of_turns_in(self, excerpt: Excerpt) -> Ints:
        """The same for an excerpt's turns. Without questions, it reads no other turns."""
        if self.divided is None:
            return excerpt.in_project("speakers", excerpt.text.turn_speakers)
        return self.divided[self.text.rows_in("turns", excerpt.documents)]


def parts_for(corpus: Corpus, conditions: Iterable[str]) -> Parts:
    """Parts that are fine enough for some conditions, or for the names in a split."""
    if _names_question(corpus, " ".join(conditions), dict(corpus.settings.subcorpora)):
        build = lambda: _by_question(corpus)  # noqa: E731
        return corpus.cached("parts by question", build, lasting=True, decisions=SHAPED_BY)
    return by_speaker(corpus)


def by_speaker(corpus: Corpus) -> Parts:
    def build() -> Parts:
        text, size = corpus.text, len(corpus.text.speakers)
        words = text.speakers.words
        if len(turns := _hidden_words(corpus)):
            words = words - np.bincount(text.turn_speakers[turns], minlength=size)
        return Parts(text, hidden(corpus), np.arange(size), words, np.zeros(size, np.int16))

    return corpus.cached("parts by speaker", build, lasting=True)


def is_question(corpus: Corpus, name: str) -> bool:
    """Whether a name in a condition or split is the question. A project's own attribute wins."""
    return value_key(name) == QUESTION and QUESTION not in map(value_key, corpus.people.attributes)


def _names_question(corpus: Corpus, source: str, saved: dict[str, str]) -> bool:
    if _QUESTION.search(source) and is_question(corpus, QUESTION):
        return True
    used = [saved.pop(name) for name in list(saved) if value_key(name) in value_key(source)]
    return bool(used) and _names_question(corpus, " ".join(used), saved)


def _by_question(corpus: Corpus) -> Parts:
    text, questions = corpus.text, questions_of(corpus)
    keys, of_turn = np.unique(pair_keys(text.turn_speakers, questions.of_turn), return_inverse=True)
    spoken = np.flatnonzero(text.turns.length)
    words = np.add.reduceat(words_mask(corpus), text.turn_starts[spoken], dtype=np.int32)
    totals = np.bincount(of_turn[spoken], words, len(keys)).astype(np.int64)
    speaker, question = split_keys(keys)
    shown = totals - np.bincount(of_turn[_hidden_words(corpus)], minlength=len(keys))
    divided = of_turn.astype(np.int32)
    return Parts(text, hidden(corpus), speaker, shown, question, questions, divided)


def _hidden_words(corpus: Corpus) -> Ints:
    """The turn of each hidden word."""
    text, rows = corpus.text, hidden(corpus).rows()
    if not len(rows):
        return rows
    return text.turn_of(rows[text.tokens.take(rows).word.compact().test(is_word)])
