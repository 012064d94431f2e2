"""Writes listings as the sheets of an Excel workbook, in which text is only ever text."""

from __future__ import annotations

import io
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import xlsxwriter

from acamrit_tui.export.tables import flat_rows
from acamrit_tui.export.terminal import printable
from acamrit_tui.semstat.tables.listing import Listing

MAX_ROWS = 1_048_575  # Excel's own limit, less the header
_NAME_LENGTH = 27
_WIDEST = 60
_SAMPLED_ROWS = 200
_AS_TEXT = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}


def workbook(listings: Mapping[str, Listing]) -> bytes:
    """A sheet for each listing, and one of notes. The same rows give the same bytes."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, _AS_TEXT) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        notes = [["sheet", "note"]]
        for number, (name, whole) in enumerate(listings.items(), 1):
            listing = whole.first(MAX_ROWS)
            title = f"{number} " + re.sub(r"[^\w -]", "", name)[:_NAME_LENGTH]
            _add_sheet(book, title, list(flat_rows(listing)))
            notes += [[title, note] for note in (listing.title, *listing.notes)]
        _add_sheet(book, "notes", notes)
    return data.getvalue()


def _add_sheet(book: Any, title: str, rows: list[list[Any]]) -> None:
    sheet, bold = book.add_worksheet(title), book.add_format({"bold": True})
    for number, row in enumerate(rows):
        for place, cell in enumerate(row):
            if isinstance(cell, str):
                text = cell if cell.isprintable() else printable(cell)
                sheet.write_string(number, place, text, None if number else bold)
            elif type(cell) in (int, float):
                sheet.write_number(number, place, cell)
            elif cell is not None:
                sheet.write(number, place, cell)
    for place, cells in enumerate(zip(*rows[:_SAMPLED_ROWS])):
        widest = max(len(cell) for cell in cells if isinstance(cell, str))
        sheet.set_column(place, place, min(max(widest, 8) + 3, _WIDEST))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
