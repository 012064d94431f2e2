"""The table of a project's questions, and which of them each answer is to."""

from __future__ import annotations

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import InputError, UsageError
from acamrit_pipeline.project.folder import SETTINGS
from acamrit_pipeline.text.arrays import Ints, Mask, distinct, starts_run
from acamrit_pipeline.text.tosgml import normalise
from acamrit_tui.semstat.corpus import decisions, derived
from acamrit_tui.semstat.corpus.answers import prompt_text, talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.questions.scripted import MAX_QUESTIONS, scripted
from acamrit_tui.semstat.corpus.questions.sequence import PROBE

QUESTION = "question"  # its name in a condition or a split
NONE = "none"  # as a value: talk that answers no question
GUIDE, SCRIPT, RECURRING = "guide", "survey", "recurring"  # where a question comes from
_REWORDED = 0.93  # the share of its letters that a wording must keep
_SHOWN_QUESTIONS, _SHOWN_CHARACTERS = 12, 60


def questions_of(corpus: Corpus) -> Questions:
    kinds = [decisions.QUESTION]
    return corpus.cached("questions", lambda: Questions(corpus), lasting=True, decisions=kinds)


@dataclass(frozen=True, eq=False)
class _Found:
    """The questions and where each was asked, before any analyst's correction."""

    wordings: list[str]
    sources: list[str]
    opens: Ints  # for each prompt: the question that it asks, 0 for a new subject, or PROBE


class Questions:
    """A project's questions, numbered from 1. The number 0 stands for none."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._talk = corpus, talk_of(corpus)
        found = corpus.cached("questions found", lambda: _found(corpus), lasting=True)
        self.wordings, self.sources = found.wordings, found.sources
        self._keys = list(map(wording_key, self.wordings))
        talk = self._talk
        opens = np.where(starts_run(talk.prompt_of), np.r_[found.opens, 0][talk.prompt_of], PROBE)
        starts_file = starts_run(corpus.text.owners("turns")[talk.answers.first])
        opens[starts_file & (opens == PROBE)] = 0
        self.lost = self._correct(opens)  # corrections to questions that are no longer there
        latest = np.maximum.accumulate(np.where(opens == PROBE, 0, np.arange(len(opens))))
        self.of_answer: Ints = opens[latest].astype(np.int16)
        self.is_probe: Mask = opens == PROBE  # for each answer

    def __len__(self) -> int:
        return len(self.wordings)

    def _correct(self, opens: Ints) -> int:
        corrections = decisions.in_force(self._corpus, decisions.QUESTION)
        numbers = corrections.values.lookup(self._number_of_saved, np.int64)
        ends = self._corpus.text.turn_starts[self._talk.answers.last + 1]
        answers = ends.searchsorted((corrections.starts + corrections.stops - 1) // 2, "right")
        placed = (numbers >= 0) & (answers < len(opens))
        for answer, number in zip(answers[placed].tolist(), numbers[placed].tolist()):
            opens[answer] = number
        return int(np.count_nonzero(~placed))

    def saved(self, number: int) -> str:
        """How a decision names a question: by its wording, since numbers move."""
        return self.wordings[number - 1] if number else NONE

    def _number_of_saved(self, wording: str) -> int:
        """A question that has been slightly reworded is still found. One that has gone is -1."""
        if wording == NONE:
            return 0
        key = wording_key(wording)
        if key in self._keys:
            return self._keys.index(key) + 1
        close = get_close_matches(key, self._keys, 2, _REWORDED)
        return self._keys.index(close[0]) + 1 if len(close) == 1 else -1

    @cached_property
    def of_turn(self) -> Ints:
        """Each turn's question. A prompt has its answer's, and a listener the last turn's."""
        talk, documents = self._talk, self._corpus.text.owners("turns")
        places = np.maximum.accumulate(np.where(talk.heard, np.arange(len(documents)), 0))
        answers = talk.answers.last.searchsorted(places)
        same_file = np.r_[documents[talk.answers.last], -1][answers] == documents
        of_turn: Ints = np.r_[self.of_answer, np.int16(0)][answers] * same_file
        return of_turn

    def title(self, number: int) -> str:
        return f"Q{number} {self.wordings[number - 1]}" if number else "No question"

    def named(self, typed: str) -> int:
        """The question that a user means by a number, a wording or part of one; or a UsageError."""
        fitting = self.fitting(typed)
        if len(fitting) == 1:
            return fitting[0]
        if not len(self):
            raise UsageError("this project has no questions; give some with `questions --guide`")
        shown = [self.title(n)[:_SHOWN_CHARACTERS] for n in fitting or range(1, len(self) + 1)]
        listed = "; ".join(shown[:_SHOWN_QUESTIONS]) + ("…" if shown[_SHOWN_QUESTIONS:] else "")
        problem = f"{typed!r} fits several questions" if fitting else f"no question is {typed!r}"
        raise UsageError(f"{problem}. Give the number of one of these: {listed}")

    def fitting(self, typed: str) -> list[int]:
        """The questions that a user may mean."""
        key, numbers = wording_key(typed), range(1, len(self) + 1)
        if not key.isdecimal() and key in self._keys:
            return [self._keys.index(key) + 1]
        if key == NONE:
            return [0]
        if digits := re.fullmatch(r"q?([0-9]{1,9})", key):
            return [int(digits[1])] if int(digits[1]) in numbers else []
        titles = (f" q{number} {own} " for number, own in zip(numbers, self._keys))
        return [number for number, title in zip(numbers, titles) if key and f" {key} " in title]


def wording_key(wording: str) -> str:
    """Wordings that differ only in case, spacing or punctuation are one."""
    return " ".join(re.findall(r"\w+", normalise(wording).casefold()))


def _found(corpus: Corpus) -> _Found:
    talk, guide = talk_of(corpus), _guide(corpus)
    wordings, sources = list(guide), [GUIDE] * len(guide)
    opens = np.full(len(talk.prompts), PROBE)
    prompts = distinct(talk.prompt_of[talk.prompt_of >= 0])
    prompts = prompts[~_is_hidden(corpus, prompts)]
    examples, kinds = scripted(corpus, prompts, bool(guide))
    keys = list(map(wording_key, guide))

    def number_of(wording: str, source: str) -> int:
        if wording_key(wording) not in keys:
            keys.append(wording_key(wording))
            wordings.append(wording)
            sources.append(source)
        return keys.index(wording_key(wording)) + 1

    numbers = [number_of(prompt_text(corpus, prompt), SCRIPT) for prompt in examples.tolist()]
    opens[talk.in_survey[talk.prompts.first]] = 0
    opens[prompts[kinds >= 0]] = np.array(numbers, np.int64)[kinds[kinds >= 0]]
    is_scripted = not talk.in_survey[talk.prompts.first[examples]].all()  # the rest are probes
    if len(others := prompts[kinds < 0]) and not is_scripted:
        sought, found = _matched(corpus, others, guide)
        numbers = [*range(1, len(guide) + 1)] or [number_of(own, RECURRING) for own in sought]
        opens[others] = np.where(found > 0, np.array([0, *numbers])[found], found)
    return _Found(wordings, sources, opens)


def _matched(corpus: Corpus, prompts: Ints, guide: list[str]) -> tuple[list[str], Ints]:
    """The guide or the recurring questions, and what each prompt opens. The store keeps them."""
    lexicons = (resources.LEXICONS / folder for folder in ("vectors", "semstat"))
    makers = [*Path(__file__).parent.glob("*.py"), *chain(*(own.glob("*.*") for own in lexicons))]
    talk, unseen = talk_of(corpus), hidden(corpus)
    sources = prompts, talk.heard, talk.answer_of, unseen.starts, unseen.stops
    key = derived.key_of(corpus, resources.stamp(makers), repr(guide), *sources)
    if kept := derived.load(corpus, "questions", key):
        return kept["wordings"], kept["opens"]
    from acamrit_tui.semstat.corpus.questions import matching, recurring  # loads the vectors

    sought = guide or recurring.recurring(corpus, prompts)
    opens = matching.matched(corpus, prompts, sought) if sought else np.full(len(prompts), PROBE)
    derived.save(corpus, "questions", key, {"wordings": sought, "opens": opens.astype(np.int16)})
    return sought, opens


def _guide(corpus: Corpus) -> list[str]:
    guide = [" ".join(wording.split()) for wording in corpus.settings.guide]
    if len(guide) > MAX_QUESTIONS:
        raise InputError(SETTINGS, f"the guide is over the limit of {MAX_QUESTIONS} questions")
    return guide


def _is_hidden(corpus: Corpus, prompts: Ints) -> Mask:
    """Whether each prompt lies wholly in one hidden stretch."""
    edges, runs, unseen = corpus.text.turn_starts, talk_of(corpus).prompts, hidden(corpus)
    starts, stops = edges[runs.first[prompts]], edges[runs.last[prompts] + 1]
    around = unseen.starts.searchsorted(starts, "right") - 1
    inside: Mask = np.r_[unseen.stops, 0][around] >= stops
    return inside
