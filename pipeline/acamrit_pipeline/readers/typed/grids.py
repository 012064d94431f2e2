"""Lays out a table in a document as the labelled lines that a person would have typed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from acamrit_pipeline.readers.shared.labels import MAX_LABEL, STOCK, judge
from acamrit_pipeline.readers.shared.times import STAMP
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.typed.lines import split
from acamrit_pipeline.readers.typed.particulars import table_of_people
from acamrit_pipeline.readers.typed.typed import BREAK
from acamrit_pipeline.text.transcript import Doubt, Note

Cells = Sequence[str]
_TIME_CELL = re.compile(rf"[\[(]?{STAMP}(?: ?[-–>]{{1,3}} ?{STAMP})?[\])]?")
_PIPE_TABLE = re.compile(r"(?m)(?:^\|.*\|[ ]*+(?:\n|\Z))++")
_CODE = re.compile(r"[A-Z]{1,2}\d+")
_SIDES = {"interviewer", "respondent"}
_HEADINGS = ("speaker", "name", "text", "start", "end", "question", "answer", "row")


class Grids:
    """The tables of one document, and what was left out of them."""

    def __init__(self, columns: Mapping[str, str]) -> None:
        self._told = {key_of(heading): use for heading, use in columns.items()}
        self.notes: list[Note] = []
        self.doubts: list[Doubt] = []

    def in_markdown(self, text: str) -> str:
        """Text whose Markdown tables are laid out as labelled lines."""
        return _PIPE_TABLE.sub(self._pipe_table, text)

    def _pipe_table(self, table: re.Match[str]) -> str:
        rows = [line.strip()[1:-1].split("|") for line in table[0].rstrip("\n").split("\n")]
        lines = self.lines([[c.strip() for c in row] for row in rows if "".join(row).strip("-: ")])
        return "\n" * (len(rows) - len(lines)) + "".join(line + "\n" for line in lines)

    def lines(self, rows: Sequence[Cells]) -> list[str]:
        """A table's rows as `[time] Label: text`, less the columns of an analyst's notes."""
        if people := table_of_people(rows):
            return people
        width = max(map(len, rows), default=0)
        header = next((row for row in rows[:3] if len(row) == width and self._is_header(row)), ())
        body = [row for row in rows if row != header]
        full = [row for row in body if len(row) == width]
        if width < 2 or not full:
            return [" ".join(row) for row in body]
        headings = [cell.strip("#* :") for cell in header] or [""] * width
        columns = list(map(_Column, range(width), headings, zip(*full)))
        if _are_speakers(columns):
            return [BREAK.join(f"{a}: {b}" for a, b in zip(headings, row) if b) for row in body]
        talk, leads = self._choose(columns)
        is_asked = any(key_of(lead.heading) in keys("columns", "question") for lead in leads)
        lines = []
        for row in body:
            if len(row) == width:
                lines.append(_row_line([row[c.place] for c in leads], row[talk.place], is_asked))
            elif len(row) > talk.place:  # some of its cells are merged
                lines.append(_row_line(row[: talk.place], row[talk.place], is_asked=False))
            else:
                lines.append(" ".join(row))
        return lines

    def _choose(self, columns: Sequence[_Column]) -> tuple[_Column, list[_Column]]:
        """The column of talk, and those with what goes in front of it. The rest are left out."""
        told = {column: self._told.get(key_of(column.name), "") for column in columns}
        talk = max(columns, key=lambda own: (told[own] == "talk", not told[own], own.weight))
        leads = []
        for column in columns:
            if column is talk:
                continue
            if told[column] == "speaker" or (not told[column] and column.leads(talk)):
                leads.append(column)
            elif any(map(str.isalpha, "".join(column.cells))) and not column.is_numbering:
                is_plain = _mentions(column.heading, "analysis") or talk.is_labelled
                self._leave_out(column, is_sure=bool(told[column]) or is_plain or column.rows < 4)
        return talk, leads

    def _is_header(self, row: Cells) -> bool:
        cells = [cell.strip("#* :") for cell in row]
        if not all(map(_may_be_heading, cells)):
            return False
        usual = keys("columns", *_HEADINGS) | self._told.keys()
        known = sum(
            key_of(cell) in usual or _mentions(cell, "analysis", "speech") for cell in cells
        )
        kinds = {judge(cell).kind for cell in cells}
        if known == 1 and len(cells) > 2:
            return all(cells[1:]) and kinds.isdisjoint(("field", "interviewer"))
        return known > 1 or kinds == _SIDES

    def _leave_out(self, column: _Column, is_sure: bool) -> None:
        named = f"a table's column “{column.name}”"
        note = Note("left out", f"{named}, which is beside the talk")
        if note not in self.notes:
            self.notes.append(note)
            if not is_sure:
                message = f"{named} is taken for notes beside the talk"
                sample = tuple(" ".join(cell[:200].split()) for cell in column.cells[:4])
                self.doubts.append(Doubt("column", column.name, "ignore", message, sample))


class _Column:
    """A column of a table in a document."""

    def __init__(self, place: int, heading: str, cells: Cells) -> None:
        self.place, self.heading, self.name = place, heading, heading or f"column {place + 1}"
        self.rows, self.cells = len(cells), [cell for cell in cells if cell]

    @cached_property
    def is_labelled(self) -> bool:
        """Whether most cells start with a speaker's label, and go on."""
        lines = [split(0, cell[:100].partition(BREAK)[0]) for cell in self.cells[:200]]
        turns = [line for line in lines if line.style == "colon" and line.is_turn and line.text]
        uses = Counter(line.key for line in turns)
        return sum(line.kind in STOCK or uses[line.key] > 1 for line in turns) * 2 > len(lines)

    @cached_property
    def is_numbering(self) -> bool:
        """Whether it gives each row a code of its own: `T1`, `C1`, `T2`."""
        return self.rows > 5 and len(set(filter(_CODE.fullmatch, self.cells))) == self.rows

    @cached_property
    def weight(self) -> float:
        """How like the talk it is, which is long, in every row, and may have labels."""
        size = sum(len(cell) for cell in set(self.cells) if not _TIME_CELL.fullmatch(cell))
        weight = size * len(self.cells) / self.rows
        if _mentions(self.heading, "analysis"):
            return weight * 0.02
        is_answers = key_of(self.heading) in keys("columns", "answer")
        if is_answers or _mentions(self.heading, "speech", "text") or self.is_labelled:
            return weight * 10
        asking = sum(cell.endswith("?") for cell in self.cells) / (len(self.cells) or 1)
        if self.place == 0 and (self.rows < 4 or asking > 0.6 or weight < 30 * self.rows):
            return 0.0  # it has labels, the names of fields, or the questions
        return weight * (2 if 0.1 < asking <= 0.6 else 1)

    def leads(self, talk: _Column) -> bool:
        """Whether it has what goes in front of the talk: times, speakers or questions."""
        if all(_TIME_CELL.fullmatch(cell) for cell in self.cells):
            return True
        is_idle = self.is_numbering and self.place + 1 < talk.place  # the speaker is in between
        if talk.is_labelled or _mentions(self.heading, "analysis") or is_idle:
            return False
        kinds = {judge(cell.rstrip(": ")).kind for cell in self.cells}
        are_labels = "interviewer" in kinds and kinds <= {*STOCK, "name"}
        return self.place < talk.place or are_labels or _mentions(self.heading, "speaker")


def _may_be_heading(cell: str) -> bool:
    is_sentence = cell.endswith((".", "?")) and key_of(cell) != "no"
    return len(cell.split()) < 6 and not is_sentence and not cell[:1].isdigit()


def _mentions(heading: str, *kinds: str) -> bool:
    return not keys("headings", *kinds).isdisjoint(re.findall(r"[a-z]+", heading.lower()))


def _are_speakers(columns: Sequence[_Column]) -> bool:
    """Whether each side of the talk has a column, under its label."""
    has_talk = all(sum(map(len, own.cells)) > 12 * len(own.cells) for own in columns)
    return has_talk and {judge(column.heading).kind for column in columns} == _SIDES


def _row_line(before: Cells, said: str, is_asked: bool) -> str:
    parts = [part.strip() for cell in before for part in cell.split(BREAK)]
    times = [f"[{part.strip('[]()')}] " for part in parts if _TIME_CELL.fullmatch(part)]
    rest = [p for p in parts if p.strip("0123456789. ") and not _TIME_CELL.fullmatch(p)]
    label = " ".join(rest).removeprefix("# ").rstrip(": ")
    if len(label) > 3 and (is_asked or label.endswith("?")):
        return f"Q: {label}{BREAK}A: {said}"
    joint = ": " if 0 < len(label) <= MAX_LABEL else " "
    return "".join(times[:1]) + (label + joint if label else "") + said
