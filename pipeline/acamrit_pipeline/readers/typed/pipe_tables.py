"""Lays out a table in a document as the labelled lines that a person would have typed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from acamrit_pipeline.readers.shared.labels import MAX_LABEL
from acamrit_pipeline.readers.shared.times import STAMP
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.typed.typed import BREAK

_TIME_CELL = re.compile(rf"[\[(]?{STAMP}(?: ?[-–>]{{1,3}} ?{STAMP})?[\])]?")


def table_lines(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """A table's rows as `[time] Label: text`. The text is the column with the most in it."""
    sizes: dict[int, int] = {}
    for row in rows:
        for column, cell in enumerate(row):
            sizes[column] = sizes.get(column, 0) + (0 if _TIME_CELL.fullmatch(cell) else len(cell))
    talk = max(sizes, key=lambda column: sizes[column] if column else 0, default=0)
    for row in rows:
        if len(row) > 1 and all(key_of(cell) in _headings() for cell in row[: talk + 1]):
            continue
        yield _row_line(row[:talk], row[talk]) if talk < len(row) else " ".join(row)


def _headings() -> frozenset[str]:
    return keys("columns", "speaker", "name", "text", "start", "end", "question", "answer", "row")


def _row_line(before: Sequence[str], said: str) -> str:
    parts = [part.strip() for cell in before for part in cell.split(BREAK)]
    times = [f"[{part.strip('[]()')}] " for part in parts if _TIME_CELL.fullmatch(part)]
    rest = [p for p in parts if p.strip("0123456789.") and not _TIME_CELL.fullmatch(p)]
    label = " ".join(rest).removeprefix("# ").rstrip(": ")
    if label.endswith("?") and len(label) > 3:
        return f"Q: {label}{BREAK}A: {said}"
    joint = ": " if 0 < len(label) <= MAX_LABEL else " "
    return "".join(times[:1]) + (label + joint if label else "") + said


def with_pipe_tables(text: str) -> str:
    """Text whose Markdown tables are laid out as labelled lines."""
    return re.sub(r"(?m)(?:^\|.*\|[ ]*+(?:\n|\Z))++", _pipe_table, text)


def _pipe_table(table: re.Match[str]) -> str:
    rows = [line.strip()[1:-1].split("|") for line in table[0].rstrip("\n").split("\n")]
    cells = [[cell.strip() for cell in row] for row in rows if "".join(row).strip("-: ")]
    lines = list(table_lines(cells))
    return "\n" * (len(rows) - len(lines)) + "".join(line + "\n" for line in lines)
