"""Makes questions of a survey's header rows, and tells open questions from closed ones."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.checks import COMMON_WORDS
from acamrit_pipeline.readers.shared.vocabulary import entries, key_of, keys
from acamrit_pipeline.readers.sheets.sheet import Row, find_column, names_answers

_IMPORT_ID = re.compile(r"""ImportId['"]+: ?['"]+([^'"]+)""")
_CODE = re.compile(r"(?:Q|V|QID)\d[\w.#]{0,30}|", re.IGNORECASE)
_OPEN_WORDING = re.compile(rf"\b(?:{'|'.join(entries('surveys', 'open'))})\b", re.IGNORECASE)
_SCALE = re.compile(
    rf"(?:[\w,]+ ){{0,4}}(?:{'|'.join(entries('surveys', 'scale'))})", re.IGNORECASE
)
_ABOUT_YOU = re.compile(r"\byour\b|\b(?:are|do) you\b", re.IGNORECASE)
_SAMPLE = 500  # answers
_HEADER_ROWS = 6  # SurveyMonkey's two, and any remarks typed between them


@dataclass(slots=True)
class Question:
    """A question of a survey, and the columns that hold its answers."""

    heading: str  # what it is known by
    wording: str  # what was asked
    columns: list[int]  # more than one where each option has its own
    is_open: bool | None = None  # if the survey tool says

    def answer(self, row: Row) -> str:
        return "; ".join(row.cells[column] for column in self.columns if row.cells[column])


def questions_of(rows: Sequence[Row], name: str) -> tuple[list[Question], Sequence[Row]]:
    """The questions, and the rows that answer them."""
    first, second, third = ([row.cells for row in rows[:3]] + [[], []])[:3]
    if any(map(_IMPORT_ID.search, third)):
        return _qualtrics(first, second, third), rows[3:]
    if second and _is_second_qualtrics_header(first, second):
        return _qualtrics(first, second, [""] * len(first)), rows[2:]
    for index, (line, options) in enumerate(rows[1:_HEADER_ROWS], 1):
        if names_answers(options):
            if options[0] and (not first[0] or find_column(first, "id") == 0):
                cause = f"“{options[0][:60]}” is under no question; keep the columns as exported"
                raise InputError(name, cause, line)
            return _surveymonkey(first, options), rows[index + 1 :]
    if second and not second[0] and _is_second_surveymonkey_header(first, second):
        return _surveymonkey(first, second), rows[2:]
    if first[0].isdigit() or (len(first) == 1 and _is_talk(first[0]) and not _asks(first[0])):
        headings = [""] * len(first)  # there is no header
        if len(first) > 1:
            headings[0] = "id"
        return [Question(heading, "", [i]) for i, heading in enumerate(headings)], rows
    return [Question(heading, heading, [i]) for i, heading in enumerate(first)], rows[1:]


def _is_second_qualtrics_header(first: Sequence[str], second: Sequence[str]) -> bool:
    """Its second row repeats the names of the tool's own columns."""
    own = keys("columns", "system", "id")
    names = (key_of(b) for a, b in zip(first, second) if key_of(a) in own or _CODE.fullmatch(a))
    return any(name in own for name in names)


def _is_second_surveymonkey_header(first: Sequence[str], second: Sequence[str]) -> bool:
    """Its second row names options under blank cells, or says what kind of answer follows."""
    kinds = ("response", "openendedresponse")
    return any((b and not a) or key_of(b[:30]) in kinds for a, b in zip(first, second))


def _qualtrics(ids: Sequence[str], texts: Sequence[str], imports: Sequence[str]) -> list[Question]:
    questions = []
    for column, (code, text, imported) in enumerate(zip(ids, texts, imports)):
        source = _IMPORT_ID.search(imported)
        is_open = source[1].endswith("_TEXT") if source and source[1].startswith("QID") else None
        heading = text or code if _CODE.fullmatch(code) else code
        questions.append(Question(heading, text or code, [column], is_open))
    return questions


def _surveymonkey(titles: Sequence[str], options: Sequence[str]) -> list[Question]:
    questions: list[Question] = []
    title, closed = "", None
    for column, (given, option) in enumerate(zip(titles, options)):
        if given:
            title, closed = given, None
        if key_of(option) == "openendedresponse":
            questions.append(Question(title, title, [column], is_open=True))
        elif "specify" in option.lower() or key_of(option) in keys("columns", "answer") - {
            "response"
        }:
            questions.append(Question(f"{title} {option}", f"{title} {option}", [column], True))
        elif closed:
            closed.columns.append(column)
        else:
            closed = Question(title, title, [column], is_open=False if option else None)
            questions.append(closed)
    return questions


def is_open(question: Question, rows: Sequence[Row]) -> bool:
    """Whether a question's answers are the respondents' own words, and not attributes."""
    answers = [answer for answer in map(question.answer, rows) if answer][:_SAMPLE]
    worded = [answer for answer in answers if any(map(str.isalpha, answer)) and "@" not in answer]
    describes = key_of(question.heading) in keys("matter", "person") | keys("columns", "about")
    if len(worded) * 2 <= len(answers) or describes:
        return False
    if question.is_open is not None:
        return question.is_open
    if sum(bool(_SCALE.fullmatch(answer[:80])) for answer in worded) * 5 >= len(worded) * 4:
        return False
    if find_column([question.heading], "answer") == 0 or _OPEN_WORDING.search(question.wording):
        return True
    talk = sum(map(_is_talk, worded)) / len(worded)
    sentences = sum(map(_is_sentence, worded)) / len(worded)
    is_varied = len(set(worded)) * 2 > len(worded)
    return sentences >= 0.5 or (is_varied and talk >= (0.1 if _asks(question.wording) else 0.3))


def may_be_open(question: Question, rows: Sequence[Row]) -> bool:
    """A looser test, for a sheet in which no question is plainly open."""
    is_question = "?" in question.wording or bool(_CODE.fullmatch(question.heading))
    if question.is_open is not None or not is_question or _ABOUT_YOU.search(question.wording):
        return False
    answers = map(question.answer, rows[:_SAMPLE])
    phrases = [answer for answer in answers if " " in answer and answer[:1].isalpha()]
    return any(not _SCALE.fullmatch(phrase[:80]) and not phrase.istitle() for phrase in phrases)


def _asks(text: str) -> bool:
    return "?" in text or bool(_OPEN_WORDING.search(text))


def _is_sentence(answer: str) -> bool:
    words = answer[:300].split()
    is_plain = sum(word.strip(",.!").isalpha() and word[1:].islower() for word in words) * 2 >= len(
        words
    )
    if len(words) == 1 or answer.istitle():  # a name, or an abbreviation such as Mrs.
        return is_plain and len(answer) > 4 and answer.endswith((".", "!"))
    return is_plain and (len(words) >= 8 or answer.endswith((".", "!")))


def _is_talk(answer: str) -> bool:
    words = (answer[:1].lower() + answer[1:300]).split()
    return _is_sentence(answer) or (len(words) > 1 and not COMMON_WORDS.isdisjoint(words))
