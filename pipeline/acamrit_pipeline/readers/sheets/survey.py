"""Reads a survey's open answers: a row a respondent, with the questions as turns."""

from __future__ import annotations

import re
from collections.abc import Sequence

from acamrit_pipeline.readers.shared.builder import Talk, left_out
from acamrit_pipeline.readers.shared.labels import judge
from acamrit_pipeline.readers.shared.marks import with_marks
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.questions import Question, is_open, may_be_open, questions_of
from acamrit_pipeline.readers.sheets.respondents import (
    attribute_name,
    attribute_value,
    name_columns,
)
from acamrit_pipeline.readers.sheets.sheet import Row, find_column
from acamrit_pipeline.text.transcript import Note, Speaker, Transcript

FORMAT = "survey"
_ROUNDED = re.compile(r"\d[.,]\d{1,5}E\+\d\d")
_LONGEST_VALUE = 300  # characters in an attribute


def read_survey(rows: Sequence[Row], name: str) -> Transcript:
    questions, body = questions_of(rows, name)
    headings = [question.heading for question in questions]
    ids, prompts = _id_column(questions, body), find_column(headings, "question")
    names = name_columns(headings)
    rest = [
        question
        for index, question in enumerate(questions)
        if index not in (ids, prompts, *names) and not _is_system(question)
    ]
    is_lone = len(questions) == 1
    asked = [
        question for question in rest if is_open(question, body) or _is_list(question, is_lone)
    ]
    asked = asked or [question for question in rest if may_be_open(question, body)]
    if not asked and prompts is not None and is_open(questions[prompts], body):
        asked = rest[-1:]
    if not asked:
        return left_out(name, "table", "a table with no column of open answers or of talk")
    traits = [question for question in rest if question not in asked and question.heading]

    talk = Talk(name, FORMAT)
    asker = talk.declare(Speaker("Question", "interviewer", "the survey's questions"))
    codes = [""] * len(body) if ids is None else _codes(questions[ids], body, talk.notes)
    are_row_numbers = list(dict.fromkeys(filter(None, codes))) in _countings(codes)
    are_waves = prompts is None and not are_row_numbers  # an id's rows keep their own attributes
    people: dict[str, int] = {}
    for row, code in zip(body, codes):
        key = code if code and not are_waves else f"Row {row.line}"
        if key not in people:
            called = " ".join(questions[index].answer(row) for index in names).strip()
            person = _respondent(code or called or key, called, row, traits)
            person.declared_id = "" if are_row_numbers else code
            people[key] = talk.declare(person)
        for question in asked:
            if attribute_value(answer := question.answer(row)):
                prompt = _prompt(question) if prompts is None else questions[prompts].answer(row)
                talk.say(asker, prompt, row.line)
                talk.say(people[key], with_marks(answer), row.line)
    return _with_notes(talk.finish(), asked, len(people))


def _id_column(questions: Sequence[Question], body: Sequence[Row]) -> int | None:
    """The column headed as an id, or else a first column of short codes that all differ."""
    found = find_column([question.heading for question in questions], "id", "who", "row")
    if found is not None or len(questions) < 2 or _is_system(questions[0]):
        return found
    codes = [questions[0].answer(row) for row in body]
    are_codes = all(code[-1:].isdigit() and code.replace("_", "").isalnum() for code in codes)
    is_trait = key_of(questions[0].heading) in keys("matter", "person") | keys("columns", "start")
    return 0 if are_codes and not is_trait and len(set(codes)) == len(codes) else None


def _codes(ids: Question, body: Sequence[Row], notes: list[Note]) -> list[str]:
    """Each row's id, less those that a spreadsheet has rounded into one, of which it warns."""
    codes = [attribute_value(ids.answer(row)) for row in body]
    if rounded := next(filter(_ROUNDED.fullmatch, codes), None):
        message = f"a spreadsheet has rounded ids, as in {rounded}, so each such row is one person"
        notes.append(Note("warning", message))
    return ["" if _ROUNDED.fullmatch(code) else code for code in codes]


def _countings(codes: Sequence[str]) -> list[list[str]]:
    """What these codes would be if they only counted the rows, from 0 or from 1."""
    size = len(set(filter(None, codes)))
    return [[str(first + step) for step in range(size)] for first in (0, 1)]


def _is_system(question: Question) -> bool:
    return key_of(question.heading).rstrip("0123456789") in keys("columns", "system", "file")


def _is_list(question: Question, is_lone: bool) -> bool:
    """A sheet of one column, under a question or under nothing, is a list of answers."""
    return is_lone and (not question.heading or "?" in question.heading)


def _respondent(label: str, called: str, row: Row, traits: Sequence[Question]) -> Speaker:
    values = {attribute_name(trait.heading): attribute_value(trait.answer(row)) for trait in traits}
    attributes = {key: value for key, value in values.items() if 0 < len(value) <= _LONGEST_VALUE}
    name = "" if called.lower().startswith("anonym") else judge(called).name
    return Speaker(label, "respondent", "a row of the survey", name=name, attributes=attributes)


def _prompt(question: Question) -> str:
    """A heading such as `Answer` asks nothing."""
    return "" if find_column([question.wording], "answer") == 0 else question.wording


def _with_notes(transcript: Transcript, asked: Sequence[Question], people: int) -> Transcript:
    if not transcript.turns:
        return transcript
    headings = ", ".join(f"“{question.heading[:60]}”" for question in asked if question.heading)
    if headings:
        message = f"read as open answers: {headings}; other columns are attributes"
        transcript.notes.append(Note("guessed", message))
    silent = people - sum(speaker.role == "respondent" for speaker in transcript.speakers)
    if silent:
        transcript.notes.append(Note("left out", f"{silent} of {people} gave no open answer"))
    return transcript
