"""Reads a table that may list the participants, though it is not named as the respondent sheet."""

from __future__ import annotations

import re

from acamrit_pipeline import readers
from acamrit_pipeline.readers.shared.vocabulary import keys
from acamrit_pipeline.readers.sheets.own_output import is_own_header
from acamrit_pipeline.readers.sheets.respondents import RespondentRow, people_in, read_sheet
from acamrit_pipeline.readers.sheets.sheet import find_column
from acamrit_pipeline.readers.sheets.values import is_count
from acamrit_pipeline.readers.typed.particulars import JOB_ROLE, roster_entry

_WORD = re.compile(r"[a-z]+")
_LONGEST = 80  # characters in an attribute; anything longer is a remark


def read_roster(data: bytes, name: str, is_document: bool) -> list[RespondentRow]:
    """Its rows. It has none if they are only counted, and nothing says that they are people."""
    rows = _in_document(data, name) if is_document else _in_sheet(data, name)
    return [
        row._replace(
            id=row.id.rpartition("\\")[2],  # NVivo puts a case's folder first
            attributes={
                JOB_ROLE if heading == "role" else heading: value
                for heading, value in row.attributes.items()
                if len(value) <= _LONGEST
            },
        )
        for row in rows
    ]


def _in_sheet(data: bytes, name: str) -> list[RespondentRow]:
    table = read_sheet(data, name)
    if not table or is_own_header(table[0].cells):
        return []
    ids = find_column(table[0].cells, "id", "who")
    is_own = ids is not None and len({row.cells[ids] for row in table}) > 0.8 * len(table)
    rows = people_in(table, name, ids if is_own else None)  # `Subject` may be Maths
    words = set(_WORD.findall(" ".join(table[0].cells).lower()))
    is_personal = not words.isdisjoint(
        keys("matter", "person", "numbered") - {"id", "no", "p", "r"}
    )
    is_counted = is_count([row.id for row in rows]) and any(row.id for row in rows)
    return rows if is_personal or not is_counted else []


def _in_document(data: bytes, name: str) -> list[RespondentRow]:
    lines = [line for turn in readers.read(data, name).turns for line in turn.text.split("\n")]
    return [
        RespondentRow(number, line.partition(" = ")[0], "", "", attributes)
        for number, line in enumerate(lines, 1)
        if " = " in line and (attributes := roster_entry(line)[1])
    ]
