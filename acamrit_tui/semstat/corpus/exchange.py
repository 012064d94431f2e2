"""The turns around a hit: from the question that led to it, to the end of the answer."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.text.tables import source_of
from acamrit_tui.semstat.corpus import context
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.people.table import UNKNOWN

_MOST_TURNS = 12  # on each side
_FEWEST_TURNS = 2  # on each side, where nobody is asking questions
_SEARCHED_TURNS = 200
_PROMPT_TOKENS = 3  # an interviewer's "Mm hm." is no question


@dataclass(frozen=True)
class Said:
    """One turn."""

    person: str
    role: str
    time: float | None  # seconds
    line: int | None
    text: str  # the source's own
    tokens: range
    skipped: int = 0  # the turns just before this one that are not shown


@dataclass(frozen=True)
class Exchange:
    """The turns around a token, from the question to the end of the answer."""

    document: str
    turns: list[Said]
    focus: int  # the one of `turns` that holds the token
    attributes: dict[str, str]  # of its speaker


def exchange(corpus: Corpus, token: int) -> Exchange:
    turn = context.turn_at(corpus.text, token)
    document, turns = context.document_turns(corpus, turn)
    question = question_before(corpus, turn)
    first = turn - _FEWEST_TURNS if question is None else max(question, turn - _MOST_TURNS)
    later = range(turn + 1, min(turn + _MOST_TURNS + 1, turns.stop))
    next_question = _first_question(corpus, later)
    stop = turn + _FEWEST_TURNS + 1 if question is None else next_question or later.stop
    shown = list(range(max(first, turns.start), min(stop, turns.stop)))
    if question is not None and question < shown[0]:
        shown.insert(0, question)
    previous = [shown[0] - 1, *shown]
    return Exchange(
        corpus.text.documents.name.at(document),
        [said(corpus, own, own - last - 1) for last, own in zip(previous, shown)],
        shown.index(turn),
        attributes_at(corpus, turn),
    )


def said(corpus: Corpus, turn: int, skipped: int = 0) -> Said:
    text, cells = corpus.text, context.attribution(corpus, turn)
    start, stop = text.turn_starts[turn : turn + 2].tolist()
    source = source_of(text.tokens.take(slice(start, stop))) + text.turns.tail.at(turn)
    role = corpus.people.at_speaker(text.turn_speakers[turn]).role
    tokens = range(start, stop)
    return Said(cells["speaker"], role, cells["time"], cells["line"], source, tokens, skipped)


def attributes_at(corpus: Corpus, turn: int) -> dict[str, str]:
    """The known attributes of a turn's speaker, as they were in that file."""
    speaker = corpus.text.turn_speakers[turn]
    values = {name: column.at(speaker) for name, column in corpus.people.attributes.items()}
    return {name: value for name, value in values.items() if value != UNKNOWN}


def question_before(corpus: Corpus, turn: int) -> int | None:
    """The interviewer's last question, which may be this very turn."""
    first = max(context.document_turns(corpus, turn)[1].start, turn - _SEARCHED_TURNS)
    earlier = range(turn, first - 1, -1)
    found = _first_question(corpus, earlier)
    return next(iter(_interviewers_turns(corpus, earlier)), None) if found is None else found


def _first_question(corpus: Corpus, turns: range) -> int | None:
    text = corpus.text
    for turn in _interviewers_turns(corpus, turns):
        words = text.tokens.word[text.turn_starts[turn] : text.turn_starts[turn + 1]]
        if len(words) > _PROMPT_TOKENS or "?" in words.tolist():
            return turn
    return None


def _interviewers_turns(corpus: Corpus, turns: range) -> list[int]:
    rows = np.array(turns, np.int64)
    asking: list[int] = rows[~corpus.people.is_respondent[corpus.text.turn_speakers[rows]]].tolist()
    return asking
