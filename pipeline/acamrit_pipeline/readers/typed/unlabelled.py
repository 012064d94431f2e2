"""Finds the turns of an interview in which the answers have no label."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from acamrit_pipeline.readers.typed.lines import Line
from acamrit_pipeline.text.transcript import Note

_NUMBERED = re.compile(r"\d{1,3}[a-z]?[.)]\s+(?=.*\?$)")
_ENDS = (".", "?")


def label_answers(lines: Sequence[Line]) -> list[Note]:
    """Label both sides, if only the questions stand out: by a label, a number, bold or italics."""
    if any(line.label and line.kind != "interviewer" for line in lines):
        return []
    has_labels = any(line.label for line in lines)
    asks = _askings(lines, has_labels)
    questions = [line for line, is_asked in zip(lines, asks) if is_asked]
    answers = [
        below
        for (line, is_asked), (below, goes_on) in pairwise(zip(lines, asks))
        if is_asked and not goes_on and line.text.endswith(_ENDS)
    ]
    is_habit = len(answers) > 1 or (bool(answers) and asks[0])
    if not is_habit or sum("?" in line.text for line in questions) * 2 < len(answers):
        return []
    for line in () if has_labels else questions:
        line.label = "Interviewer"
        if number := _NUMBERED.match(line.text):
            line.text = line.text[number.end() :]
    for line in answers:
        line.label = "Respondent"
    message = "only the questions are marked, so what follows each is taken for the answer"
    return [Note("guessed", message, answers[0].number)]


def _askings(lines: Sequence[Line], has_labels: bool) -> list[bool]:
    """For each line, whether it is the interviewer's. A question may be wrapped over several."""
    asks, is_open = [], False
    for line in lines:
        is_set_off = (line.emphasised and line.text.endswith(_ENDS)) or _NUMBERED.match(line.text)
        asks.append(is_open or bool(line.label if has_labels else is_set_off))
        is_open = asks[-1] and not line.text.endswith(_ENDS)
    return asks
