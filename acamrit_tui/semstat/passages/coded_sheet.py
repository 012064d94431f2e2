"""Reads a sheet of decisions, with the columns passage, category, decision and perhaps note."""

from __future__ import annotations

from pathlib import Path

from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import AcamritError, InputError, UsageError, located
from acamrit_pipeline.readers.sheets.sheet import Row, read_delimited
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import NO, YES
from acamrit_tui.semstat.corpus.passages.table import no_such_passage
from acamrit_tui.semstat.passages.coding import MAX_NOTE, Verdict, path_for

COLUMNS = ("passage", "category", "decision")
_VALUES = dict.fromkeys(("yes", "y", "1", "true"), YES) | dict.fromkeys(
    ("no", "n", "0", "false"), NO
)
_SHOWN_FAULTS = 10


def read_verdicts(corpus: Corpus, path: Path) -> list[Verdict]:
    """Every row's verdict. If any row is bad, the error names each such line."""
    name = str(path)
    rows = [row for row in read_delimited(files.read_text(path, name), name) if any(row.cells)]
    header, *body = rows or [Row(1, [])]
    headings = [cell.strip().lower() for cell in header.cells]
    if missing := [column for column in COLUMNS if headings.count(column) != 1]:
        cause = (
            f"there must be one column called {missing[0]}; the columns are {', '.join(COLUMNS)}"
        )
        raise InputError(name, cause, header.line)
    if not body:
        raise InputError(name, "there are no decisions under the headings", header.line)
    ids, typed, values, notes = (_column(body, headings, own) for own in (*COLUMNS, "note"))
    coding = coding_of(corpus)
    numbers = coding.passages.find_all(ids).tolist()
    names, refusals = {}, {}
    for category in set(typed):
        try:
            names[category] = path_for(coding, category).casefold()
        except UsageError as error:
            refusals[category] = str(error) if category else "the category is blank"

    first: dict[tuple[int, str], tuple[str, int]] = {}

    def fault(place: int) -> str:
        row, value = body[place], _VALUES.get(values[place].lower())
        if numbers[place] < 0:
            return no_such_passage(ids[place])
        if typed[place] in refusals:
            return refusals[typed[place]]
        if value is None:
            return f"the decision must be yes or no, not {values[place]!r}"
        if len(notes[place]) > MAX_NOTE:
            return f"the note is over the limit of {MAX_NOTE:,} characters"
        earlier, line = first.setdefault((numbers[place], names[typed[place]]), (value, row.line))
        return "" if earlier == value else f"this says {value}, but line {line} says {earlier}"

    causes = zip(body, map(fault, range(len(body))))
    if faults := [located(name, cause, row.line) for row, cause in causes if cause]:
        more = [f"And {len(faults) - _SHOWN_FAULTS:,} more."] if faults[_SHOWN_FAULTS:] else []
        raise AcamritError("\n".join([*faults[:_SHOWN_FAULTS], *more, "Nothing was coded."]))
    return list(map(Verdict, numbers, typed, (_VALUES[value.lower()] for value in values), notes))


def _column(body: list[Row], headings: list[str], heading: str) -> list[str]:
    if heading not in headings:
        return [""] * len(body)
    place = headings.index(heading)
    return [row.cells[place].strip() for row in body]
