"""Reads a survey's open answers: a row a respondent, with the questions as turns."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import repeat

from acamrit_pipeline.readers.shared.builder import Talk
from acamrit_pipeline.readers.shared.labels import judge
from acamrit_pipeline.readers.shared.marks import with_marks
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.columns import Column, Table, filled_down, listed
from acamrit_pipeline.readers.sheets.questionnaire import Questionnaire
from acamrit_pipeline.readers.sheets.respondents import attribute_name, attribute_value
from acamrit_pipeline.readers.sheets.values import is_answer, is_count
from acamrit_pipeline.text.transcript import Note, Speaker

_ROUNDED = re.compile(r"\d[.,]\d{1,5}E\+\d\d")
_QUALTRICS_TRIALS = ("1", "2", "8", "9")  # its `Status`, in an export of numbers


class Survey:
    """A sheet in which a row is one person's answers, or one answer to a question in the row."""

    format = "survey"

    def __init__(self, table: Table) -> None:
        self.table, self._notes = table, list[Note]()
        self._drop_trials()
        self._columns = Questionnaire(table)
        self.talk, self.ids = self._columns.talk, self._columns.ids

    def _drop_trials(self) -> None:
        """Leave out previews, tests and spam, which the survey tool marks in its own columns."""
        trials, lines = set[int](), self.table.lines
        for column in self.table.free:
            if column.is_system:
                marks = {cell for cell in set(column.cells) if _is_trial(cell, column)}
                trials.update(row for row, cell in enumerate(column.cells) if cell in marks)
        if 0 < len(trials) < len(lines):
            message = f"previews, tests and spam: {len(trials)} of {len(lines)} rows"
            self._notes.append(Note("left out", message, lines[min(trials)]))
            self.table.keep(row for row in range(len(lines)) if row not in trials)

    def add_to(self, talk: Talk, sheet: str, is_first: bool) -> None:
        """Add the answers. `sheet` is the sheet's title, if a workbook has several of answers."""
        if not talk.speakers:
            talk.declare(Speaker("Question", "interviewer", "the survey's questions"))
        people = self._people(talk, sheet, suffix="" if is_first else f" ({sheet})")
        closed, heard = self._columns.closed_prompts(), set[int]()
        for (person, question, answer), line in self._answers(people).items():
            if question in closed:
                talk.speakers[person].attributes[attribute_name(question)] = attribute_value(answer)
            else:
                talk.say(0, question, line)
                talk.say(person, with_marks(answer), line)
                heard.add(person)
        talk.notes += self._notes
        read = f"read as open answers: {listed(self.talk)}; other columns are attributes"
        if Note("guessed", read) not in talk.notes and any(c.wording for c in self.talk):
            talk.notes.append(Note("guessed", read))
        if silent := len(set(people) - heard):
            message = f"{silent} of {len(heard) + silent} gave no open answer"
            talk.notes.append(Note("left out", message))

    def _answers(self, people: list[int]) -> dict[tuple[int, str, str], int]:
        """Who gave which answer to which question, each once, with its line."""
        prompts, found = self._columns.prompts, dict[tuple[int, str, str], int]()
        wordings = zip(*map(self._wordings, self.talk))
        cells = zip(*(column.cells for column in self.talk))
        rows = zip(people, self.table.lines, prompts.cells if prompts else repeat(""))
        for (person, line, prompt), asked, answers in zip(rows, wordings, cells):
            for wording, answer in zip(asked, answers):
                if answer and is_answer(answer):
                    found.setdefault((person, f"{prompt} {wording}".strip(), answer), line)
        return found

    def _wordings(self, column: Column) -> Iterable[str]:
        """What each row was asked. `Answer` asks nothing, unless it tells two columns apart."""
        if probes := self._columns.probes.get(column):
            return probes.cells
        is_idle = column.is_named("answer", "text") or self._columns.prompts is not None
        return repeat("" if is_idle and len(self.talk) == 1 else with_marks(column.wording))

    def _people(self, talk: Talk, sheet: str, suffix: str) -> list[int]:
        """Each row's speaker. `suffix` keeps their labels apart from those of another sheet."""
        codes = self._codes()
        are_ids = not is_count(codes)
        parts = [column.cells for column in self._columns.names]
        names = map(" ".join, zip(*parts)) if parts else repeat("")
        rows = zip(self._keys(codes, are_ids), self.table.lines, codes, names, self.attributes())
        known: dict[Hashable, int] = {}
        people = []
        for key, line, code, called, traits in rows:
            if key not in known:
                called = "" if called.lower().startswith("anonym") else called.strip()
                declared = code if are_ids else ""
                label = (code or called or f"Row {line}") + ("" if declared else suffix)
                name = judge(called).name if called else ""
                traits = {"sheet": sheet} | traits if sheet else traits
                person = Speaker(label, "respondent", "a row of the survey", declared, name, traits)
                known[key] = talk.declare(person)
            people.append(known[key])
        return people

    def _keys(self, codes: list[str], are_ids: bool) -> Iterator[Hashable]:
        """What is the same in the rows of one speaker.

        An id's rows are waves, each with its own attributes, unless a row is one answer, or an
        analyst has repeated a row to give it a second code.
        """
        is_by_id = self._columns.prompts is not None or not are_ids
        is_coded = any(column.mentions("analysis") for column in self._columns.traits)
        for code, line, *answers in zip(codes, self.table.lines, *(c.cells for c in self.talk)):
            if code and is_by_id:
                yield code
            else:
                yield (code, *answers) if code and is_coded else line

    def attributes(self) -> Iterator[dict[str, str]]:
        """Each row's."""
        names = [attribute_name(column.heading) for column in self._columns.traits]
        columns = [column.attribute_values() for column in self._columns.traits]
        for row in zip(*columns) if columns else repeat((), len(self.table.lines)):
            yield {name: value for name, value in zip(names, row) if value}

    def _codes(self) -> list[str]:
        """Each row's id, less those that a spreadsheet has rounded into one, of which it warns."""
        if self.ids is None:
            return [""] * len(self.table.lines)
        codes = list(map(attribute_value, self.ids.cells))
        if self._columns.prompts is not None:  # a row is one answer, and merged cells are blank
            codes = filled_down(codes)
        if found := next(filter(_ROUNDED.fullmatch, codes), None):
            message = (
                f"a spreadsheet has rounded ids, as in {found}, so each such row is one person"
            )
            self._notes.append(Note("warning", message))
            return ["" if _ROUNDED.fullmatch(code) else code for code in codes]
        return codes


def _is_trial(cell: str, column: Column) -> bool:
    is_status = column.code == "Status" and cell in _QUALTRICS_TRIALS
    return is_status or (cell[:1].isalpha() and key_of(cell[:30]) in keys("surveys", "trials"))
