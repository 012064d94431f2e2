"""Finds the columns that part one interview from the next, in a table of turns."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from operator import ne

from acamrit_pipeline.readers.sheets.columns import Column, Table, filled_down
from acamrit_pipeline.readers.sheets.values import rising

_NEVER, _SURE = -9.0, 3.0  # odds


def find_interviews(
    table: Table, candidates: Sequence[Column], speaker: Column | None, start: Column | None
) -> list[Column]:
    """The likeliest column, with any other sure one that parts them further: person and visit."""
    if told := table.told("interview"):
        return told
    odds = {column: _own_odds(column) for column in candidates}
    for column in candidates:
        if odds[column] > _NEVER:
            odds[column] += _boundary_odds(column, odds[column], table, speaker, start)
    found = table.told("id")
    for column in sorted(candidates, key=lambda own: (-odds[own], -_count([own]))):
        if odds[column] > 0 and not found:
            found.append(column)
            if odds[column] < _SURE:
                table.doubt(
                    column, "interview", f"the interview, of which there are {_count(found)}"
                )
        elif odds[column] >= _SURE and _count([*found, column]) > _count(found):
            found.append(column)
    return found


def find_interviewee(
    table: Table, candidates: Sequence[Column], interview: Sequence[Column]
) -> Column | None:
    """A column such as `participant_id` that has one value for each interview."""
    named = (column for column in candidates if _names_person(column) and column.values.counts)
    constant = (c for c in named if _count([*interview, c]) == max(_count(interview), 1))
    return next(iter(table.told("id")), next(constant, None))


def _count(columns: Sequence[Column]) -> int:
    return len(set(zip(*(filled_down(column.cells) for column in columns))))


def _names_person(column: Column) -> bool:
    return column.is_named("id", "who", "name") and column.words not in (["id"], ["code"])


def _own_odds(column: Column) -> float:
    """What a column's heading says, given that its values hold over stretches of rows."""
    cells = filled_down(column.cells)
    groups, runs = len(set(cells)), 1 + sum(map(ne, cells, cells[1:]))
    if groups < 2 or groups * 2 > len(cells):
        return _NEVER
    has_stretches = runs * 2 <= len(cells)
    is_own = column.mentions("interview") and not column.mentions("analysis", "division")
    is_id = column.mentions("id") or column.heading.lower().endswith("id")
    is_id &= not (column.mentions("analysis") and "" in column.cells)  # an analyst's `Code`
    if is_own and (is_id or len(column.words) == 1 or column.words[-1] == "name"):
        return _SURE + 1 if has_stretches or (is_id and not rising(cells)) else _NEVER
    if not is_own and not is_id and "" in column.cells and not _names_person(column):
        return _NEVER
    if runs > groups * 1.2 and not (_names_person(column) and has_stretches):
        return _NEVER
    if column.mentions("division") or (column.mentions("analysis") and not is_id):
        return -3.0
    return _SURE if is_id or _names_person(column) else 1.0 if is_own else 0.0


def _boundary_odds(
    column: Column, own_odds: float, table: Table, speaker: Column | None, start: Column | None
) -> float:
    """Each interview has several voices, and with each a clock or a counter starts again."""
    cells, is_headed = filled_down(column.cells), own_odds >= _SURE
    starts = [row for row in range(1, len(cells)) if cells[row] != cells[row - 1]][:200]
    if speaker is not None and own_odds <= _SURE:
        rows = zip(cells[: starts[-1]], filled_down(speaker.cells))
        casts = [len(set(run)) for _, run in groupby(rows, key=lambda row: row[0])]
        if sum(size > 1 for size in casts) * 2 < len(casts):
            return _NEVER
    for other in table.columns:
        if other is not column and (counter := rising(other.cells[: starts[-1] + 1])):
            if sum(counter[row] < counter[row - 1] for row in starts) >= 0.8 * len(starts):
                return _SURE + 0.5
            if other is start and not is_headed:  # the clock runs on
                return -2.0
    return 0.5
