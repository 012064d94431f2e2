"""Finds the questions that have no speaker's label, and the answers that have none."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, pairwise

from acamrit_pipeline.readers.shared.manner import asks
from acamrit_pipeline.readers.shared.recurring import is_heading
from acamrit_pipeline.readers.typed.lines import Line
from acamrit_pipeline.text.transcript import Note

_NAMED = re.compile(r"(?:Question|QUESTION|Q) ?#?\d{1,3}[a-z]?(?:\.\d\d?)*(?:[.):]| [-–—]|$)\s*")
_NUMBERED = re.compile(r"(?:\d{1,3}[a-z]?(?:\.\d\d?)*[.)]|\d{1,2}\.\d\d?|\(?[a-h]\))\s+")
_ENDS = (".", "?", "!", ":", ".)", "?)")
_LONGEST_QUESTION = 300  # characters, of one that nothing but its place sets off
_HABIT = 5  # questions in bold, after which all that is in bold is the interviewer's
_STRICT = 0.9  # of the questions are an even number of lines apart, if two take a line each
_MOST_WRAPPED = 4  # lines of a question


def is_set_question(line: Line) -> bool:
    """Whether a line with no speaker is set off as a question: by a number, a heading or bold."""
    if line.is_turn:
        return False
    if _NAMED.match(line.whole):
        return True
    number = _NUMBERED.match(line.whole)
    text = line.whole[number.end() :] if number else line.whole
    return bool(number or line.heading or line.emphasised) and asks(text)


def label_questions(lines: Sequence[Line]) -> list[Note]:
    """Give the questions that stand out to an interviewer, and what follows to a respondent."""
    answerers = {line.key: line for line in lines if line.label and line.kind != "interviewer"}
    if answerers:
        _label_among_turns(lines, answerers)
        return []
    has_labels = any(line.label for line in lines)
    asked = _askings(lines, has_labels)
    if not any(asked):
        asked = _capital_askings(lines)
    if not any(asked):
        asked = _plain_askings(lines)
    asked = _with_prompts(lines, asked)
    questions = [line for line, is_asked in zip(lines, asked) if is_asked]
    answers = [
        below
        for (line, is_asked), (below, goes_on) in pairwise(zip(lines, asked))
        if is_asked and not goes_on and line.text
    ]
    is_habit = len(answers) > 1 or (bool(answers) and asked[0])
    if not is_habit or sum(asks(_unnumbered(line.text)) for line in questions) * 2 < len(answers):
        return []
    for line in () if has_labels else questions:
        line.relabel("Interviewer", _unnumbered(line.text))
    for line in answers:
        line.relabel("Respondent", line.text)
    message = "only the questions are marked, so what follows each is taken for the answer"
    return [Note("guessed", message, answers[0].number)]


def _label_among_turns(lines: Sequence[Line], answerers: dict[str, Line]) -> None:
    """Questions from the guide that are typed between the speakers' own turns."""
    for index, line in enumerate(lines[:-1]):
        if line.label or not is_set_question(line):
            continue
        is_answered = any(below.label for below in lines[index + 1 : index + 1 + _MOST_WRAPPED])
        is_mid_turn = index > 0 and not lines[index - 1].text.endswith(_ENDS[:3])
        if _NAMED.match(line.text) or line.heading or (is_answered and not is_mid_turn):
            line.relabel("Question", _unnumbered(line.text))
            below = lines[index + 1]
            is_answer = line.text.endswith("?") and not below.label and not asks(below.text)
            if is_answer and len(answerers) == 1 and not is_answered:
                below.relabel(next(iter(answerers.values())).label, below.text)


def _unnumbered(text: str) -> str:
    number = _NAMED.match(text) or _NUMBERED.match(text)
    return text[number.end() :] if number else text


def _askings(lines: Sequence[Line], has_labels: bool) -> list[bool]:
    """For each line, whether it is the interviewer's. A question may be wrapped over several."""
    asked, is_open = list[bool](), False
    is_habit = sum(line.emphasised and asks(line.text) for line in lines) >= _HABIT
    for index, line in enumerate(lines):
        if has_labels:
            opens = bool(line.label)
        elif line.emphasised:
            opens = line.text.endswith(_ENDS) or (is_habit and _may_be_said(line, any(asked)))
        else:
            opens = is_set_question(line) or _opens_question(lines[index : index + _MOST_WRAPPED])
        asked.append(is_open or opens)
        is_wrapped = index + 1 < len(lines) and lines[index + 1].number == line.number + 1
        is_open = asked[-1] and not line.text.endswith(_ENDS) and (is_wrapped or not line.text)
        is_open &= not line.heading and not line.emphasised
    return asked


def _with_prompts(lines: Sequence[Line], asked: list[bool]) -> list[bool]:
    """A line such as `Please explain:` is the interviewer's too, below question after question."""
    below = [line.text for line, is_asked in zip(lines[1:], asked) if is_asked]
    prompts = {text for text, n in Counter(below).items() if n > 2 and text.endswith(":")}
    return [is_asked or line.text in prompts for line, is_asked in zip(lines, asked)]


def _may_be_said(line: Line, is_amid_talk: bool) -> bool:
    """Whether a line in bold that ends as no sentence does is still no title or heading."""
    return asks(line.text) or (is_amid_talk and not line.heading and not is_heading(line.text))


def _opens_question(lines: Sequence[Line]) -> bool:
    """Whether a numbered line goes on, over some more, to a question mark."""
    if not _NUMBERED.match(lines[0].text):
        return False
    return next((line.text for line in lines if line.text.endswith(_ENDS)), "").endswith("?")


def _capital_askings(lines: Sequence[Line]) -> list[bool]:
    """The same where the questions are in capitals, and the answers are not."""
    asked = [line.text.isupper() and " " in line.text for line in lines]
    questions = sum(asks(line.text) for line in compress(lines, asked))
    is_habit = questions >= max(3, sum(asked) / 3) and sum(asked) * 3 < 2 * len(lines)
    return asked if is_habit else [False] * len(lines)


def _plain_askings(lines: Sequence[Line]) -> list[bool]:
    """The same where nothing is marked, but whole questions and answers follow in turn."""
    asked = [
        len(line.text) < _LONGEST_QUESTION
        and (line.text[:1].isupper() or line.listed)
        and asks(line.text)
        for line in lines
    ]
    answered = sum(one and not other for one, other in pairwise(asked))
    of_you = sum("you" in line.text.lower() for line, is_asked in zip(lines, asked) if is_asked)
    is_regular = answered >= max(3, len(lines) // 4, 0.8 * sum(asked)) and 2 * of_you >= answered
    return _in_turn(asked) if is_regular and any(asked[:3]) else [False] * len(lines)


def _in_turn(asked: list[bool]) -> list[bool]:
    """Where an answer is as a rule one line, every other line is the interviewer's, ask or not."""
    places = [place for place, is_asked in enumerate(asked) if is_asked]
    gaps = list(pairwise([*places, len(asked)]))
    are_even = [(below - above) % 2 == 0 for above, below in gaps]
    if sum(below - above == 2 for above, below in gaps) * 2 <= len(gaps) or sum(
        are_even
    ) < _STRICT * len(gaps):
        return asked
    theirs = {n for gap, is_even in zip(gaps, are_even) if is_even for n in range(*gap, 2)}
    return [is_asked or place in theirs for place, is_asked in enumerate(asked)]
