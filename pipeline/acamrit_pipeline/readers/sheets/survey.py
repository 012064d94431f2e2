"""Reads a survey's open answers: a row a respondent, with the questions as turns."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import repeat

from acamrit_pipeline.readers.shared.builder import Talk
from acamrit_pipeline.readers.shared.labels import judge
from acamrit_pipeline.readers.shared.marks import with_marks
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.columns import Column, Table, listed
from acamrit_pipeline.readers.sheets.respondents import attribute_name, attribute_value
from acamrit_pipeline.readers.sheets.values import is_answer, is_contact, is_sentence
from acamrit_pipeline.readers.sheets.verdicts import CLOSE, asks, is_analysis, repeats, verdict_on
from acamrit_pipeline.text.transcript import Note, Speaker

_ROUNDED = re.compile(r"\d[.,]\d{1,5}E\+\d\d")
_CODE = re.compile(r"[\w-]*\d[\w-]*")
_YOUR_NAME = re.compile(r"\byour \W?(?:first |last |full |sur)?name\b", re.IGNORECASE)
_LONGEST_VALUE = 300  # characters in an attribute
_QUALTRICS_TRIALS = ("1", "2", "8", "9")  # its `Status`, in an export of numbers


class Survey:
    """A sheet in which a row is one person's answers, or one answer to a question in the row."""

    format = "survey"

    def __init__(self, table: Table) -> None:
        self.table, self.notes = table, list[Note]()
        self._drop_trials()
        self.ids, self._prompts = _id_column(table), _prompt_column(table)
        self._names = _name_columns(table)
        taken = (self.ids, self._prompts, *self._names)
        rest = [c for c in table.told("", "talk", "attribute") if c not in taken and _is_used(c)]
        self.talk, copies = self._open_columns(rest)
        self._traits = [column for column in rest if column not in (*self.talk, *copies)]
        self._closed = self._closed_prompts()

    def _drop_trials(self) -> None:
        """Leave out previews, tests and spam, which the survey tool marks in its own columns."""
        trials = set[int]()
        for column in self.table.free:
            if column.is_system:
                marks = {cell for cell in set(column.cells) if _is_trial(cell, column)}
                trials.update(row for row, cell in enumerate(column.cells) if cell in marks)
        if 0 < len(trials) < len(self.table.lines):
            message = f"previews, tests and spam: {len(trials)} of {len(self.table.lines)} rows"
            self.notes.append(Note("left out", message, self.table.lines[min(trials)]))
            self.table.keep(row for row in range(len(self.table.lines)) if row not in trials)

    def _open_columns(self, columns: Sequence[Column]) -> tuple[list[Column], list[Column]]:
        """Those that are talk, and those that only repeat one of them."""
        verdicts = {column: verdict_on(column) for column in columns}
        chosen = [column for column in columns if verdicts[column].odds > 0]
        chosen = chosen or self._last_resort({c: v.odds for c, v in verdicts.items()})
        talk, copies = list[Column](), list[Column]()
        for column in chosen:
            is_copy = (
                not column.told
                and not asks(column.wording)
                and any(repeats(column, other) for other in talk[:20])
            )
            (copies if is_copy else talk).append(column)
        for column, verdict in verdicts.items():
            if column in copies:
                self.table.doubt(column, "ignore", "a copy of another column, and is left out")
            elif column in talk and (verdict.is_doubtful or verdict.odds < 0):
                self.table.doubt(
                    column,
                    "talk",
                    verdict.reason
                    if verdict.odds > 0
                    else "open answers, since no other column has any",
                )
            elif verdict.is_doubtful:
                self.table.doubt(column, "attribute", verdict.reason)
        return talk, copies

    def _last_resort(self, odds: dict[Column, float]) -> list[Column]:
        """Where no column is plainly open: a lone list, or what stands by a question."""
        free = [c for c in odds if not c.told and c.values.counts and not is_analysis(c)]
        if self._prompts is not None:
            return [column for column in free if column.is_named("answer")][:1]
        if len(self.table.columns) == 1:
            return [c for c in free if not c.wording or asks(c.wording) or c.is_named("answer")]
        return [
            column
            for column in free
            if (odds[column] >= CLOSE and " " in "".join(column.values.counts))
            or (
                odds[column] > -5
                and column.values.share(is_sentence) + column.is_named("answer") >= 1
            )
        ]

    def _closed_prompts(self) -> set[str]:
        """Where the rows name their questions, those whose answers are attributes."""
        if self._prompts is None or len(self.talk) != 1 or self.ids is None:
            return set()
        answers = defaultdict(list)
        for prompt, answer in zip(self._prompts.cells, self.talk[0].cells):
            answers[prompt].append(answer)
        asked = (Column(prompt, own, prompt) for prompt, own in answers.items() if len(own) > 2)
        return {column.heading for column in asked if verdict_on(column).odds < -2}

    def add_to(self, talk: Talk, sheet: str, is_first: bool) -> None:
        """Add the answers. `sheet` is the sheet's title, if a workbook has several of answers."""
        asker = next((n for n, own in enumerate(talk.speakers) if own.role == "interviewer"), None)
        if asker is None:
            asker = talk.declare(Speaker("Question", "interviewer", "the survey's questions"))
        people = self._people(talk, sheet, "" if is_first else f" ({sheet})")
        prompts = [self._wording(column) for column in self.talk]
        heard, said = set[int](), set[tuple[int, str, str]]()
        rows = zip(people, self.table.lines, self._prompts.cells if self._prompts else repeat(""))
        for (person, line, asked), answers in zip(rows, zip(*(c.cells for c in self.talk))):
            for prompt, answer in zip(prompts, answers):
                if not answer or not is_answer(answer) or (person, asked + prompt, answer) in said:
                    continue
                if asked in self._closed:
                    talk.speakers[person].attributes[attribute_name(asked)] = attribute_value(
                        answer
                    )
                    continue
                talk.say(asker, f"{asked} {prompt}".strip(), line)
                talk.say(person, with_marks(answer), line)
                heard.add(person)
                said.add((person, asked + prompt, answer))
        talk.notes += self.notes
        note = Note(
            "guessed", f"read as open answers: {listed(self.talk)}; other columns are attributes"
        )
        if note not in talk.notes and any(column.wording for column in self.talk):
            talk.notes.append(note)
        if silent := len(set(people) - heard):
            message = f"{silent} of {len(heard) + silent} gave no open answer"
            talk.notes.append(Note("left out", message))

    def _wording(self, column: Column) -> str:
        """A heading such as `Answer` asks nothing, unless it tells this column from another."""
        is_idle = column.is_named("answer", "text") or self._prompts is not None
        return "" if is_idle and len(self.talk) == 1 else with_marks(column.wording)

    def _people(self, talk: Talk, sheet: str, suffix: str) -> list[int]:
        """Each row's speaker. An id's rows each keep their attributes, unless a row is an answer.

        A row that repeats the id and the answers of another, as for a second code, is the same.
        """
        codes = self._codes()
        are_row_numbers = list(dict.fromkeys(filter(None, codes))) in _countings(codes)
        are_waves = self._prompts is None and not are_row_numbers
        answers = zip(*(column.cells for column in self.talk))
        names = map(" ".join, zip(*(c.cells for c in self._names))) if self._names else repeat("")
        known: dict[object, int] = {}
        people = []
        for line, code, called, own, traits in zip(
            self.table.lines, codes, names, answers, self.attributes()
        ):
            key = (
                (code, own)
                if are_waves and code and sum(map(len, own)) > 20
                else code
                if code and not are_waves
                else line
            )
            if key not in known:
                called = "" if called.lower().startswith("anonym") else called.strip()
                declared = "" if are_row_numbers else code
                label = (code or called or f"Row {line}") + ("" if declared else suffix)
                name = judge(called).name if called else ""
                traits = {"sheet": sheet} | traits if sheet else traits
                person = Speaker(label, "respondent", "a row of the survey", declared, name, traits)
                known[key] = talk.declare(person)
            people.append(known[key])
        return people

    def attributes(self) -> Iterator[dict[str, str]]:
        """Each row's."""
        names = [attribute_name(column.heading) for column in self._traits]
        columns = [attribute_values(column) for column in self._traits]
        for row in zip(*columns) if columns else repeat((), len(self.table.lines)):
            yield {name: value for name, value in zip(names, row) if value}

    def _codes(self) -> list[str]:
        """Each row's id, less those that a spreadsheet has rounded into one, of which it warns."""
        if self.ids is None:
            return [""] * len(self.table.lines)
        codes = list(map(attribute_value, self.ids.cells))
        if rounded := next(filter(_ROUNDED.fullmatch, codes), None):
            message = (
                f"a spreadsheet has rounded ids, as in {rounded}, so each such row is one person"
            )
            self.notes.append(Note("warning", message))
            return ["" if _ROUNDED.fullmatch(code) else code for code in codes]
        return codes


def attribute_values(column: Column) -> list[str]:
    """Each cell as the value of an attribute, or empty."""
    values = {c: attribute_value(c) if len(c) <= _LONGEST_VALUE else "" for c in set(column.cells)}
    return list(map(values.__getitem__, column.cells))


def _is_trial(cell: str, column: Column) -> bool:
    is_status = column.code == "Status" and cell in _QUALTRICS_TRIALS
    return is_status or (cell[:1].isalpha() and key_of(cell[:30]) in keys("surveys", "trials"))


def _is_used(column: Column) -> bool:
    """Whether a column is talk or an attribute, and not a tool's own, a contact or a row number."""
    if column.told:
        return True
    is_file = column.is_named("file") and column.values.talk < 0.5
    is_index = not column.wording and column.cells in _countings(column.cells)
    return not (column.is_system or is_file or is_index or column.values.share(is_contact) > 0.8)


def _id_column(table: Table) -> Column | None:
    """The column headed as an id, or else one of the first whose short codes all differ."""
    if told := table.told("id", "interview", "speaker"):
        return told[0]
    named = [c for kind in ("id", "who", "row") for c in table.free if c.is_named(kind)]
    for column in named:
        is_analysts = column.mentions("analysis") and not _are_codes(column)
        if column.values.counts and column.values.talk < 0.5 and not is_analysts:
            return column
    first = [column for column in table.columns[:2] if not column.told and _are_codes(column)]
    first.sort(key=lambda column: not column.mentions("id"))
    for column in first if len(table.columns) > 1 else ():
        is_trait = key_of(column.heading) in keys("matter", "person") | keys("columns", "start")
        is_likely = column.mentions("id") or (
            column is table.columns[0] and not asks(column.wording)
        )
        if is_likely and not is_trait and not column.is_system:
            return column
    return None


def _name_columns(table: Table) -> list[Column]:
    """The column with the name, those with its parts, or those that ask for it."""
    whole, parts = table.named("name"), (table.named("first_name"), table.named("last_name"))
    asked = [c for c in table.free if _YOUR_NAME.search(c.wording) and c.values.talk < 0.3]
    return [whole] if whole else [part for part in parts if part] or asked[:2]


def _are_codes(column: Column) -> bool:
    cells = column.cells
    return len(set(cells)) == len(cells) and column.values.share(_CODE.fullmatch) > 0.9


def _prompt_column(table: Table) -> Column | None:
    """The column that says which question a row answers, if a row is one answer."""
    if named := table.named("question"):
        return named if len(table.columns) > 1 else None
    found = (
        c
        for c in table.free
        if not asks(c.wording) and c.values.share(lambda cell: cell.endswith("?")) > 0.6
    )
    return next((column for column in found if column.values.chosen > 0.3), None)


def _countings(codes: Sequence[str]) -> list[list[str]]:
    """What these codes would be if they only counted the rows, from 0 or from 1."""
    size = len(set(filter(None, codes)))
    return [[str(first + step) for step in range(size)] for first in (0, 1)]
