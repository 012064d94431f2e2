"""Lays out a table in a document as the labelled lines that a person would have typed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from acamrit_pipeline.readers.shared.labels import MAX_LABEL, STOCK, judge
from acamrit_pipeline.readers.shared.times import STAMP
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.typed.lines import split
from acamrit_pipeline.readers.typed.typed import BREAK
from acamrit_pipeline.text.transcript import Doubt, Note

Cells = Sequence[str]
_TIME_CELL = re.compile(rf"[\[(]?{STAMP}(?: ?[-–>]{{1,3}} ?{STAMP})?[\])]?")
_PIPE_TABLE = re.compile(r"(?m)(?:^\|.*\|[ ]*+(?:\n|\Z))++")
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
        width = max(map(len, rows), default=0)
        header = next((row for row in rows[:3] if len(row) == width and self._is_header(row)), ())
        body = [row for row in rows if row != header]
        full = [row for row in body if len(row) == width]
        if width < 2 or not full:
            return [" ".join(row) for row in body]
        headings = [cell.strip("#* :") for cell in header] or [""] * width
        names = [heading or f"column {n}" for n, heading in enumerate(headings, 1)]
        columns = [[cell for cell in column if cell] for column in zip(*full)]
        if _are_speakers(headings, columns):
            return [BREAK.join(f"{a}: {b}" for a, b in zip(headings, row) if b) for row in body]
        told = [self._told.get(key_of(name), "") for name in names]
        weights = [_weight(n, headings[n], columns[n], len(full)) for n in range(width)]
        talk = max(range(width), key=lambda n: (told[n] == "talk", not told[n], weights[n]))
        is_labelled = _labelled_share(columns[talk]) > 0.5
        kept = []
        for n in range(width):
            if n != talk and (
                told[n] == "speaker"
                or (not told[n] and _leads(headings[n], columns[n], n < talk, is_labelled))
            ):
                kept.append(n)
            elif n != talk and any(any(map(str.isalpha, cell)) for cell in columns[n]):
                is_sure = bool(told[n]) or _mentions(headings[n], "analysis") or is_labelled
                self._leave_out(names[n], columns[n], is_sure or len(full) < 4)
        is_asked = any(key_of(headings[n]) in keys("columns", "question") for n in kept)
        return [
            _row_line([row[n] for n in kept], row[talk], is_asked)
            if len(row) == width
            else _merged_line(row, talk)
            for row in body
        ]

    def _is_header(self, row: Cells) -> bool:
        cells = [cell.strip("#* :") for cell in row]
        if any(
            len(cell) > 60 or (cell.endswith((".", "?")) and key_of(cell) != "no") for cell in cells
        ):
            return False
        known = sum(
            key_of(cell) in keys("columns", *_HEADINGS)
            or key_of(cell) in self._told
            or _mentions(cell, "analysis", "speech")
            for cell in cells
        )
        roles = {judge(cell).kind for cell in cells}
        return (
            known >= 2
            or (known == 1 and len(cells) > 2 and all(cells[1:]) and "field" not in roles)
            or roles == {"interviewer", "respondent"}
        )

    def _leave_out(self, name: str, cells: Cells, is_sure: bool) -> None:
        note = Note("left out", f"a table's column “{name}”, which is beside the talk")
        if note not in self.notes:
            self.notes.append(note)
            if not is_sure:
                message = f"a table's column “{name}” is taken for notes beside the talk"
                sample = tuple(" ".join(cell[:200].split()) for cell in cells[:4])
                self.doubts.append(Doubt("column", name, "ignore", message, sample))


def _mentions(heading: str, *kinds: str) -> bool:
    return not keys("headings", *kinds).isdisjoint(re.findall(r"[a-z]+", heading.lower()))


def _are_speakers(headings: Cells, columns: Sequence[Cells]) -> bool:
    """Whether each side of the talk has a column, under its label."""
    has_talk = all(sum(map(len, cells)) > 12 * len(cells) for cells in columns)
    return has_talk and {judge(heading).kind for heading in headings} == {
        "interviewer",
        "respondent",
    }


def _labelled_share(cells: Cells) -> float:
    """The share of cells that start with a speaker's label and go on."""
    lines = [split(0, cell[:100].partition(BREAK)[0]) for cell in cells[:200]]
    turns = [line for line in lines if line.style == "colon" and line.text and line.kind != "field"]
    uses = Counter(line.key for line in turns)
    return sum(line.kind in STOCK or uses[line.key] > 1 for line in turns) / (len(lines) or 1)


def _weight(column: int, heading: str, cells: Cells, rows: int) -> float:
    """How likely a column is to be the talk: it is long, in every row, and may have labels."""
    size = sum(len(cell) for cell in cells if not _TIME_CELL.fullmatch(cell)) * len(cells) / rows
    labelled = _labelled_share(cells)
    if _mentions(heading, "analysis"):
        return size * 0.02
    if (
        _mentions(heading, "speech", "text")
        or key_of(heading) in keys("columns", "answer")
        or labelled > 0.5
    ):
        return size * 10
    is_front = column == 0 and (
        rows < 4
        or sum(cell.endswith("?") for cell in cells) * 5 > 3 * len(cells)
        or size < 30 * rows
    )
    return 0.0 if is_front else size


def _leads(heading: str, cells: Cells, is_before: bool, is_labelled: bool) -> bool:
    """Whether a column has what goes in front of the talk: times, speakers or questions."""
    if all(_TIME_CELL.fullmatch(cell) for cell in cells):
        return True
    if is_labelled or _mentions(heading, "analysis"):
        return False
    if is_before:
        return True
    kinds = [judge(cell.rstrip(": ")).kind for cell in cells]
    return _mentions(heading, "speaker") or (
        "interviewer" in kinds and all(kind in (*STOCK, "name") for kind in kinds)
    )


def _merged_line(row: Cells, talk: int) -> str:
    """A row with fewer cells than the rest."""
    return _row_line(row[:talk], row[talk], False) if talk < len(row) else " ".join(row)


def _row_line(before: Cells, said: str, is_asked: bool) -> str:
    parts = [part.strip() for cell in before for part in cell.split(BREAK)]
    times = [f"[{part.strip('[]()')}] " for part in parts if _TIME_CELL.fullmatch(part)]
    rest = [p for p in parts if p.strip("0123456789.") and not _TIME_CELL.fullmatch(p)]
    label = " ".join(rest).removeprefix("# ").rstrip(": ")
    if len(label) > 3 and (is_asked or label.endswith("?")):
        return f"Q: {label}{BREAK}A: {said}"
    joint = ": " if 0 < len(label) <= MAX_LABEL else " "
    return "".join(times[:1]) + (label + joint if label else "") + said
