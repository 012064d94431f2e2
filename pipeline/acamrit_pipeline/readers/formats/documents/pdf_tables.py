"""Finds the table in a PDF's pages, from their text as it is laid out with spaces."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from acamrit_pipeline.readers.typed.lines import split

_PIECE = re.compile(r"\S+(?: {1,2}\S+)*")
_SLACK = 3  # characters by which a column's edge may wander
_COMMON = 0.06  # of a page's lines start a piece at each column's edge
Piece = tuple[int, str]  # where it starts in its line, and its text


def rows_of(page: str) -> list[list[str]]:
    """A page's rows, with wrapped cells joined. A line that is not in the table is a row of one."""
    lines = [[(own.start(), own[0]) for own in _PIECE.finditer(line)] for line in page.split("\n")]
    edges = _edges([line for line in lines if line])
    if len(edges) < 2:
        return [[" ".join(text for _, text in line)] for line in lines if line]
    rows: list[list[str]] = []
    above = [""] * len(edges)
    for line in lines:
        cells = [""] * len(edges)
        for start, text in line:
            column = max(bisect_right(edges, start + _SLACK) - 1, 0)
            cells[column] = f"{cells[column]} {text}".lstrip()
        if len(line) == 1 and line[0][0] + _SLACK < edges[1] < line[0][0] + len(line[0][1]):
            rows.append([line[0][1]])
        elif line and rows and len(rows[-1]) > 1 and any(above) and not _starts_row(cells, above):
            rows[-1] = [f"{a} {b}".strip() for a, b in zip(rows[-1], cells)]
        elif line:
            rows.append(cells)
        above = cells
    return rows


def _edges(lines: Sequence[Sequence[Piece]]) -> list[int]:
    """The places at which many lines have a piece, and to the left of which they leave a gap."""
    starts = Counter(start for line in lines for start, _ in line)
    edges: list[int] = []
    for start in sorted(starts):
        near = sum(starts[start + step] for step in range(_SLACK + 1))
        crossing = sum(
            at < start - _SLACK and at + len(text) > start for line in lines for at, text in line
        )
        is_new = not edges or start > edges[-1] + _SLACK
        if is_new and near >= max(2, _COMMON * len(lines)) and crossing < near:
            edges.append(start)
    return edges


def _starts_row(cells: Sequence[str], above: Sequence[str]) -> bool:
    """A label starts a row. So does a first cell, unless it is the rest of a wrapped one."""
    if any(cell and split(0, cell).is_turn for cell in cells):
        return True
    if not cells[0] or not any(cells[1:]):
        return False
    return (
        not above[0]
        or not next(filter(None, cells[1:]))[:1].islower()
        or above[-1].endswith((".", "?", "!"))
    )
