"""Writes a listing as CSV, TSV, JSON, or aligned text for people."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterator
from typing import Any

from acamrit_tui.export.terminal import one_line
from acamrit_tui.semstat.tables.listing import Listing, Row

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NARROWEST = 12


def flat_rows(listing: Listing) -> Iterator[list[Any]]:
    """The header and then the rows, with a column for each key of a column of objects."""
    first = listing.page(0, 1)[0] if listing.size else {}
    nested: dict[str, dict[str, None]] = {k: {} for k, v in first.items() if isinstance(v, dict)}
    for row in listing if nested else ():
        for key, inner in nested.items():
            inner.update(dict.fromkeys(row[key]))
    keys = [column.key for column in listing.columns]
    yield [
        name
        for key in keys
        for name in ([f"{key}.{inner}" for inner in nested[key]] if key in nested else [key])
    ]
    for row in listing:
        yield [
            "; ".join(map(str, cell)) if isinstance(cell, list) else cell
            for key in keys
            for cell in (map(row[key].get, nested[key]) if key in nested else [row[key]])
        ]


def delimited(listing: Listing, delimiter: str) -> Iterator[str]:
    """Lines of CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=delimiter, lineterminator="\n")
    for row in flat_rows(listing):
        writer.writerow([inert(cell) for cell in row])
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def inert(cell: Any) -> Any:
    if isinstance(cell, bool):
        return str(cell).lower()
    risky = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell


def json_lines(listing: Listing) -> Iterator[str]:
    """A JSON list of row objects, a row a line."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    yield "["
    for number, row in enumerate(listing):
        yield ("," if number else "") + "\n" + encode(row)
    yield "\n]\n"


def aligned(listing: Listing, width: int, every_column: bool = False) -> Iterator[str]:
    """Lines for people. Columns of text are cut, widest first, to fit `width`."""
    columns = [column for column in listing.columns if column.brief or every_column]
    rows: list[Row] = list(listing)
    cells = [[c.heading, *(one_line(c.text(row)) for row in rows)] for c in columns]
    right = [column.kind == "number" or column.align_right for column in columns]
    wanted = [max(map(cell_width, own)) for own in cells]
    widths = fit_widths(wanted, [column.kind != "number" for column in columns], width)
    for line in zip(*cells):
        yield gap_for(wanted, width).join(map(fit, line, widths, right)).rstrip() + "\n"


def gap_for(wanted: list[int], room: int) -> str:
    """What goes between columns: two spaces, or one if room is short."""
    return "  " if sum(wanted) + 2 * (len(wanted) - 1) <= room else " "


def fit_widths(wanted: list[int], flexible: list[bool], room: int) -> list[int]:
    """Column widths that fit the room if they can, taking from the widest flexible ones."""
    room -= len(gap_for(wanted, room)) * (len(wanted) - 1)
    for cap in range(min(max(wanted, default=0), room), _NARROWEST, -1):
        widths = [min(width, cap) if free else width for width, free in zip(wanted, flexible)]
        if sum(widths) <= room:
            return widths
    return [min(width, _NARROWEST) if free else width for width, free in zip(wanted, flexible)]


def cell_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def fit(text: str, width: int, right: bool = False) -> str:
    """Text padded or cut to a width. Text set to the right loses its start.

    >>> fit("abcdef", 4), fit("abcdef", 4, right=True), fit("ab", 4, right=True)
    ('abc…', '…def', '  ab')
    """
    if cell_width(text) > width:
        text = text[len(text) - width :] if right and len(text) > width else text[:width]
        while text and cell_width(text) >= width:
            text = text[1:] if right else text[:-1]
        text = ("…" + text if right else text + "…") if width else ""
    padding = " " * (width - cell_width(text))
    return padding + text if right else text + padding
