"""Reads the respondent sheet: a row a person, with an id, a name or a file, and attributes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from acamrit_pipeline.disk.files import decode
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.filenames import suffix_of
from acamrit_pipeline.readers.sheets.sheet import Row, find_column, read_delimited

_WHOLE = re.compile(r"(-?\d+)\.(?!000$)0+")  # 20.000 may be twenty thousand
_NO_VALUE = frozenset({"n/a", "#n/a", "na", "nan", "null", "-", "–", "—", "?"})


class RespondentRow(NamedTuple):
    """One person's row of the respondent sheet."""

    line: int
    id: str  # each of these three is empty if the row does not give it
    name: str
    file: str
    attributes: dict[str, str]  # by heading in lower case; blank cells are left out


def read_respondents(data: bytes, name: str) -> list[RespondentRow]:
    """The people in a CSV, TSV or Excel sheet.

    >>> read_respondents(b"Age;ID;Children\\n34.0;R07;2,4", "respondents.csv")
    [RespondentRow(line=2, id='R07', name='', file='', attributes={'age': '34', 'children': '2,4'})]
    """
    rows = read_sheet(data, name)
    if not rows:
        raise InputError(name, "the file is empty", 1)
    return people_in(rows, name, find_column(rows[0].cells, "id", "who"))


def people_in(rows: Sequence[Row], name: str, declared: int | None) -> list[RespondentRow]:
    """The people in the rows below the headings. `declared` is the column that is headed as ids."""
    header = rows[0].cells
    names, file = name_columns(header), find_column(header, "file")
    if declared is None and not names and file is None:
        declared = 0
    headings = {
        column: attribute_name(heading)
        for column, heading in enumerate(header)
        if heading and column not in (declared, file, *names)
    }
    _refuse_repeats(list(headings.values()), name, rows[0].line)
    return [
        RespondentRow(
            line,
            "" if declared is None else attribute_value(cells[declared]),
            " ".join(word for column in names for word in cells[column].split()),
            "" if file is None else cells[file],
            attributes_of(cells, headings),
        )
        for line, cells in rows[1:]
    ]


def name_columns(header: Sequence[str]) -> list[int]:
    """The column with the name, or those with the first and last names."""
    whole = find_column(header, "name")
    parts = [find_column(header, "first_name"), find_column(header, "last_name")]
    return [column for column in (parts if whole is None else [whole]) if column is not None]


def attribute_name(heading: str) -> str:
    return " ".join(heading.lower().split()).rstrip(":")


def attribute_value(cell: str) -> str:
    whole = _WHOLE.fullmatch(cell)
    return whole[1] if whole else "" if cell.lower() in _NO_VALUE else " ".join(cell.split())


def attributes_of(cells: Sequence[str], headings: dict[int, str]) -> dict[str, str]:
    """A row's values in some columns, by the names given to those columns."""
    values = ((heading, attribute_value(cells[column])) for column, heading in headings.items())
    return {heading: value for heading, value in values if value}


def _refuse_repeats(headings: list[str], name: str, line: int) -> None:
    seen = set()
    for heading in headings:
        if heading in seen:
            raise InputError(name, f"two columns are headed “{heading}”; rename one", line)
        seen.add(heading)


def read_sheet(data: bytes, name: str) -> list[Row]:
    """The header, then each row that is not blank: cells stripped, all rows of one length.

    Titles above the header are dropped. Of a workbook, the sheet with the most in it is read.

    >>> read_sheet(b"Wave 1\\n\\nid;age\\nR1; 34\\nR2\\n", "people.csv")[1:]
    [Row(line=4, cells=['R1', '34']), Row(line=5, cells=['R2', ''])]
    """
    if suffix_of(name) in (".xlsx", ".xlsm") or data.startswith(b"PK\3\4"):
        from acamrit_pipeline.readers.sheets.workbook import read_workbook

        sheets = read_workbook(data, name).values()
        return max(sheets, key=lambda rows: len(rows) * len(rows[0].cells), default=[])
    return read_delimited(decode(data, name), name)
