"""The dialogs that correct a passage's question, its tone or its opinions."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages import tone
from acamrit_tui.semstat.passages.opinions import opinions_of, set_opinion
from acamrit_tui.semstat.passages.opinions.table import BOTH, NONE
from acamrit_tui.semstat.passages.question_tables import set_questions
from acamrit_tui.semstat.passages.tone import AUTO, NEGATIVE, POSITIVE
from acamrit_tui.tui.screens.passages.describing import tone_marks
from acamrit_tui.tui.session.passage_search import Spot
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Option, Picker

Change = Callable[[Editor, int], str]  # of the passage with this number
_SIDES = {POSITIVE: "For", NEGATIVE: "Against", BOTH: "Both for and against"}
_AS_FOUND = Option(AUTO, "As the machine found it")
_ELSEWHERE = "elsewhere"
_SUBJECTS_OFFERED = 2000


class _Found(NamedTuple):
    """What is now held of a passage, and what it could be changed to."""

    question: int
    questions: list[str]  # their titles, from that of none
    tone: str
    opinions: dict[str, str]  # each subject's side
    subjects: list[str]  # the project's, the commonest first

    @classmethod
    def of(cls, corpus: Corpus, number: int) -> _Found:
        questions, every = questions_of(corpus), opinions_of(corpus)
        own, sides = every[every.passage == number], dict[str, str]()
        for subject, polarity in zip(own.subject.tolist(), own.polarity.tolist()):
            side = POSITIVE if polarity > 0 else NEGATIVE
            sides[subject] = side if sides.get(subject, side) == side else BOTH
        subjects = every.subject.compact()
        commonest = np.argsort(-subjects.counts(), kind="stable")[:_SUBJECTS_OFFERED]
        return cls(
            int(questions.of_answer[passages_of(corpus).answer[number]]),
            [questions.title(n) for n in range(len(questions) + 1)],
            tone_marks(corpus, np.array([number]))[0].text or "neutral?",
            sides,
            [subjects.table[code] for code in commonest.tolist()],
        )


class Corrector:
    """One correction of a passage: it asks what is wrong, then what is right, and saves that."""

    def __init__(self, session: Session, save: Callable[[Change], object]) -> None:
        self._session, self._save = session, save

    def begin(self, spot: Spot) -> None:
        if corpus := self._session.corpus:
            self._session.run(self, lambda: _Found.of(corpus, spot.passage(corpus)), self._choose)

    def _choose(self, found: _Found) -> None:
        self._found = found
        steps: list[tuple[str, str, Callable[[], None]]] = [
            (f"Its opinion of {subject}", _SIDES[side].lower(), partial(self._opinion, subject))
            for subject, side in found.opinions.items()
        ]
        steps += [
            ("Its tone", found.tone, self._tone),
            ("Its question", found.questions[found.question], self._question),
            ("An opinion was missed", "", self._missed),
        ]
        options = [Option(str(n), label, detail) for n, (label, detail, _) in enumerate(steps)]
        self._session.ask(Picker("What is wrong?", options), lambda n: steps[int(n)][2]())

    def _question(self) -> None:
        def save(chosen: str) -> None:
            self._save(lambda editor, number: set_questions(editor, {number: int(chosen)}))

        none, *options = (Option(str(n), title) for n, title in enumerate(self._found.questions))
        heading = "This answer, and the probes after it, belong to"
        self._session.ask(Picker(heading, [*options, none], str(self._found.question)), save)

    def _tone(self) -> None:
        def save(chosen: str) -> None:
            self._save(lambda editor, number: tone.set_tone(editor, [number], chosen))

        options = [*(Option(name, name.capitalize()) for name in tone.TONES), _AS_FOUND]
        self._session.ask(Picker("Its tone is", options), save)

    def _opinion(self, subject: str) -> None:
        now = self._found.opinions[subject]

        def chosen(side: str) -> None:
            if side == _ELSEWHERE:
                self._ask_subject(lambda other: self._set(other, now, instead_of=subject))
            else:
                self._set(subject, side)

        options = [
            *(Option(side, label) for side, label in _SIDES.items() if side != now),
            Option(NONE, "No opinion of it"),
            Option(_ELSEWHERE, "It is about something else…"),
            _AS_FOUND,
        ]
        self._session.ask(Picker(f"Its opinion of {subject}", options), chosen)

    def _missed(self) -> None:
        def ask_side(subject: str) -> None:
            options = [Option(side, label) for side, label in _SIDES.items()]
            picker = Picker(f"Its opinion of {subject}", options)
            self._session.ask(picker, lambda side: self._set(subject, side))

        self._ask_subject(ask_side)

    def _ask_subject(self, then: Callable[[str], object]) -> None:
        options = [Option(subject, subject) for subject in self._found.subjects]
        self._session.ask(Picker("The opinion is of", options, new="a new subject"), then)

    def _set(self, subject: str, side: str, instead_of: str = "") -> None:
        self._save(lambda editor, number: set_opinion(editor, [number], subject, side, instead_of))
