"""The rows of a CSV, TSV or Excel file as text, from the header down."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from acamrit_pipeline.disk.files import MAX_FILE_BYTES
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys

MAX_CELLS = 20_000_000
_DELIMITERS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\n"])"?\n')
_UNIT = re.compile(r"[-–]?|[(\[].{1,20}[)\]]")
_END = "\0"  # no decoded text has this, so a cell that swallows it had an open quote
_SAMPLE, _MOST_FIELDS = 60, 20  # rows


class Row(NamedTuple):
    """A row of a table, with its line in the file."""

    line: int
    cells: list[str]


def read_delimited(text: str, name: str) -> list[Row]:
    """The table in a CSV or TSV file, whatever its delimiter."""
    csv.field_size_limit(MAX_FILE_BYTES)
    if declared := _SEPARATOR_LINE.match(text):
        delimiter, text = declared[1], text[declared.end() - 1 :]
    else:
        delimiter = _delimiter(text[:200_000])
    try:
        rows = list(_rows(text, delimiter, strict=delimiter == "\t"))
    except csv.Error:  # programs write TSV unquoted, so a quotation mark in it is only text
        rows = [Row(n, line.split("\t")) for n, line in enumerate(text.split("\n"), 1)]
    if '"' in text and (line := _unclosed_quote(rows, text, delimiter)):
        raise InputError(name, 'a quotation mark (") opens a cell and never closes', line)
    return as_table(rows, name)


def _unclosed_quote(rows: Sequence[Row], text: str, delimiter: str) -> int:
    """The line of a cell that has swallowed the rows below it, or 0.

    Such a cell's first two lines are each a whole row, as those of a real paragraph are not.
    """
    if rows and rows[-1].cells and _END in rows[-1].cells[-1]:
        return rows[-1].line
    lines = text.split("\n")
    boundary = re.compile(rf"{re.escape(delimiter)}(?! |\d{{3}}\b)")
    for row, end in zip(rows, [*(below.line for below in rows[1:]), len(lines) + 1]):
        if end > row.line + 1 and len(row.cells) > 1:
            own = lines[row.line - 1 : end - 1]
            are_rows = all(len(boundary.findall(line)) >= len(row.cells) - 1 for line in own[:2])
            if are_rows and (len(row.cells) > 3 or _is_malformed("\n".join(own), delimiter)):
                return row.line
    return 0


def _is_malformed(row: str, delimiter: str) -> bool:
    try:
        list(_rows(row, delimiter, strict=True))
    except csv.Error:
        return True
    return False


def _rows(text: str, delimiter: str, strict: bool = False) -> Iterator[Row]:
    lines = (line + "\n" for line in f"{text}\n{_END}".split("\n"))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    for cells in reader:
        if cells != [_END]:
            yield Row(line, cells)
        line = reader.line_num + 1


def _delimiter(sample: str) -> str:
    """The one that gives the most rows the same number of cells. A lone column has none."""
    scores = {"\x1f": (0, 0)}
    for delimiter in filter(sample.__contains__, _DELIMITERS):
        widths = [len(row.cells) for row in islice(_rows(sample, delimiter), _SAMPLE) if row.cells]
        split = Counter(width for width in widths if width > 1)
        if split and (widths[0] > 1 or split.total() * 2 >= len(widths)):
            width, rows = split.most_common(1)[0]
            scores[delimiter] = (rows + (widths[0] == width), delimiter != ",")
    return max(scores, key=scores.__getitem__)


def as_table(rows: Sequence[Row], name: str) -> list[Row]:
    """Raw rows less titles, blank rows, blank margins, repeats of the header and footnotes.

    A field above the headings that describes the respondent, such as `Age`, becomes a column.
    """
    stripped = (Row(line, list(map(str.strip, cells))) for line, cells in rows)
    table = [row for row in stripped if any(row.cells)]
    top = max(_header_index(table), _below_fields(table))
    traits = [cells[:2] for _, cells in table[:top] if _is_trait(cells)]
    del table[:top]
    if not table:
        return []
    header = table[0].cells
    if _has_row_names(table):
        header.insert(0, "")
    _square(table, name)
    table[1:] = [row for row in table[1:] if row.cells != header]
    may_be_units = len(table) > 1 and (len(header) > 2 or not table[1].cells[0])
    if may_be_units and all(map(_UNIT.fullmatch, table[1].cells)):
        del table[1]
    starts_short = all(len(row.cells[0].split()) <= 4 for row in table[1 : len(table) // 2 + 1])
    while len(table) > 2 and len(header) > 1 and starts_short and _is_footnote(table[-1].cells):
        table.pop()
    for name, value in traits:
        header.append(name)
        for row in table[1:]:
            row.cells.append(value)
    used = [column for column in range(len(header)) if any(row.cells[column] for row in table)]
    if len(used) < len(header):
        return [Row(line, [cells[column] for column in used]) for line, cells in table]
    return table


def _has_row_names(table: Sequence[Row]) -> bool:
    """R numbers the rows, and writes no heading above the numbers."""
    width = len(table[0].cells) + 1
    rows = enumerate(table[1:], 1)
    return len(table) > 3 and all(len(r.cells) == width and r.cells[0] == str(n) for n, r in rows)


def _square(rows: Sequence[Row], name: str) -> None:
    """Give every row as many cells as the first."""
    width = len(rows[0].cells)
    refuse_past_limit(width * len(rows), name)
    for line, cells in rows:
        if len(cells) == width:
            continue
        if any(cells[width:]):
            cause = (
                f"{len(cells)} cells under {width} headings; add the missing heading, or put"
                " quotation marks round a cell that has the delimiter in it"
            )
            raise InputError(name, cause, line)
        cells[:] = cells[:width] + [""] * (width - len(cells))


def refuse_past_limit(cells: int, name: str) -> None:
    if cells > MAX_CELLS:
        raise InputError(name, f"over the limit of {MAX_CELLS:,} cells; split the file")


def _header_index(rows: Sequence[Row]) -> int:
    """The first row that is neither a title nor a band of headings over groups of columns."""
    top = rows[:_SAMPLE]
    widest = max((sum(map(bool, row.cells)) for row in top), default=0)
    if widest == 1:  # a lone column's title is set off by a blank line, as its rows are not
        gaps = [below.line - row.line > 1 for row, below in pairwise(top[:3])]
        return int(gaps == [True, False] and "?" not in "".join(top[0].cells))
    for index, (row, below) in enumerate(pairwise(top)):
        if not _is_title(row, below, widest) and not _is_band(row.cells, below.cells):
            return index
    return max(len(top) - 1, 0)


def _below_fields(rows: Sequence[Row]) -> int:
    """The place of a row of usual headings below a gap, if only names and values stand above."""
    for index, (above, row) in enumerate(pairwise(rows[:_MOST_FIELDS]), 1):
        if any(above.cells[2:]) or find_column(above.cells, "text", "answer") is not None:
            break
        is_headed = find_column(row.cells, "speaker", "question") is not None
        if is_headed and row.line > above.line + 1 and sum(map(bool, row.cells)) > 1:
            return index
    return 0


def _is_trait(cells: Sequence[str]) -> bool:
    is_pair = len(cells) > 1 and bool(cells[1]) and not any(cells[2:])
    return is_pair and key_of(cells[0][:60]) in keys("matter", "person")


def _is_title(row: Row, below: Row, widest: int) -> bool:
    """Whether this is like `Wave 1` or `Exported:, 5 May 2024`."""
    filled = [cell for cell in row.cells if cell]
    if len(filled) == 1:  # unless it heads the second of two columns
        return not (widest == 2 and row.cells[1:] == filled)
    is_pair = filled[0].endswith(":") or filled[1][0].isdigit() or below.line > row.line + 1
    return (len(filled) == 2 < widest and is_pair) or filled[0].startswith("# ")


def _is_band(cells: Sequence[str], below: Sequence[str]) -> bool:
    """Whether a row has gaps and no usual heading, while the next has one and no gaps."""
    if sum(map(bool, cells)) >= sum(map(bool, below)) or not below[0] or names_answers(below):
        return False
    kinds = ("id", "who", "name", "file", "speaker", "text", "answer", "system")
    return find_column(cells, *kinds) is None and find_column(below, *kinds) is not None


def names_answers(cells: Sequence[str]) -> bool:
    """Whether this is surely SurveyMonkey's second header row."""
    return any(key_of(cell[:30]) == "openendedresponse" for cell in cells)


def _is_footnote(cells: list[str]) -> bool:
    first = cells[0].lower()
    is_remark = not any(cells[1:]) and (len(first.split()) > 4 or ": " in first)
    return is_remark or first == "```" or first.rstrip(":") in ("total", "totals", "grand total")


def find_column(header: Sequence[str], *kinds: str) -> int | None:
    """The first column with a heading of the first of these kinds that the header has."""
    headings = [key_of(heading[:60]) for heading in header]
    found = (i for kind in kinds for i, key in enumerate(headings) if key in keys("columns", kind))
    return next(found, None)
