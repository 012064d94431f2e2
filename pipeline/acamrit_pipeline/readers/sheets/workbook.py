"""The sheets of an Excel workbook, with each cell as the text that a person would type."""

from __future__ import annotations

import io
from collections.abc import Iterable
from datetime import datetime, time

from openpyxl import load_workbook
from openpyxl.utils.exceptions import InvalidFileException

from acamrit_pipeline.readers.shared.containers import open_zip, reading
from acamrit_pipeline.readers.sheets.sheet import Row, as_table, refuse_past_limit

_KIND = "an .xlsx workbook"


def read_workbook(data: bytes, name: str) -> dict[str, list[Row]]:
    """The visible sheets that are not empty, by title."""
    open_zip(data, name, _KIND)
    sheets = {}
    with reading(name, _KIND, InvalidFileException):
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # tools misstate them
                sheets[sheet.title] = _rows(sheet.iter_rows(values_only=True), name)
    tables = {title: as_table(rows, name) for title, rows in sheets.items()}
    return {title: rows for title, rows in tables.items() if rows}


def _rows(values: Iterable[tuple[object, ...]], name: str) -> list[Row]:
    rows, width, seen = [], 0, 0
    for line, row in enumerate(values, 1):
        if any(value is not None for value in row):
            rows.append(Row(line, [_text(value) for value in row]))
            width = max(width, len(row))
        seen += len(row) + 10  # an empty row costs time too
        refuse_past_limit(max(seen, width * len(rows)), name)
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _text(value: object) -> str:
    """A cell's value.

    >>> _text(34.0), _text(0.1 + 0.2), _text(datetime(2024, 5, 1)), _text(None)
    ('34', '0.3', '2024-05-01', '')
    """
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).replace("_x000D_", "").replace("\r\n", "\n")
