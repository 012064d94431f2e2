"""Makes columns of a sheet's rows, whether it has one row of headings, several or none."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.labels import STOCK, judge
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.columns import Column, Table
from acamrit_pipeline.readers.sheets.sheet import Row, find_column, names_answers
from acamrit_pipeline.readers.sheets.values import is_talk, is_time
from acamrit_pipeline.readers.sheets.verdicts import asks

_IMPORT_ID = re.compile(r"""ImportId['"]+: ?['"]+([^'"]+)""")
_CODE = re.compile(r"(?:Q|V|QID)\d[\w.#]{0,30}|", re.IGNORECASE)
_BOX_NUMBER = re.compile(r"(?:\w{1,12} )?#?\d{1,2}[.):]?")
_FOLLOW_UP = re.compile(
    r"(?:\w{0,3}\d[\w.]{0,6} )?"  # its number
    r"(?:other\W*(?:please \w+\W*)?|please specify\W*"
    r"|if (?:yes|no|so|not|other|you \w+ed)\b.{0,40})",
    re.IGNORECASE,
)
_PIPED = re.compile(r"\$?\{\{[^{}]{0,80}\}\}|\$\{[^{}]{0,80}\}")  # an earlier answer
_ADDED_BY_PANDAS = re.compile(r"^Unnamed: \d+$|(?<=[?)a-z])\.\d{1,2}$")
_NUMBERED = re.compile(r"[A-Za-z]+[ _]?\d{1,3}")  # as `Expert 2` is
_PERSON = re.compile(r"(?:p|participant|respondent|interviewee|interview|informant)\d+")
_MOST_ROWS, _MOST_BEFORE = 200, 3  # the second, columns before the first person's
_HEADER_ROWS = 6  # SurveyMonkey's two, and any remarks typed between them


def table_of(rows: Sequence[Row], name: str) -> Table:
    """The columns of some rows of one length. Each has a heading of its own."""
    rows = _turned_if_sideways(rows)
    top = _header_length(rows, name)
    body = rows[top:]
    cells = [list(column) for column in zip(*(row.cells for row in body))]
    first, last = [_heading(cell) for cell in rows[0].cells], rows[top - 1].cells
    if top == 0:
        columns = [Column("", own) for own in cells]
    elif top == 1:
        columns = [Column(heading, own, heading) for heading, own in zip(first, cells)]
    elif _names_options(first, last):
        columns = _with_options(first, [_heading(cell) for cell in last], cells)
    else:
        columns = list(map(_coded, first, map(_heading, rows[1].cells), last, cells))
    _close_summaries(columns)
    _tell_apart(columns)
    return Table(columns, [row.line for row in body])


def _heading(cell: str) -> str:
    return _ADDED_BY_PANDAS.sub("", " ".join(_PIPED.sub("…", cell).split()))


def _turned_if_sideways(rows: Sequence[Row]) -> Sequence[Row]:
    """A grid with a row for each question and a column for each person, with a row a person."""
    if not 3 <= len(rows) <= _MOST_ROWS or len(rows[0].cells) < 3:
        return rows
    columns = list(zip(*(row.cells for row in rows)))
    first = next(
        (n for n, own in enumerate(columns[: _MOST_BEFORE + 1]) if n and _is_person(own)), 0
    )
    people = list(filter(_is_person, columns[first:])) if first else []
    if len(people) < 2 or len(people) * 4 < 3 * len(columns[first:]):
        return rows
    questions = max((own[1:] for own in columns[:first]), key=lambda own: sum(map(asks, own)))
    are_asked = sum(map(asks, questions)) * 2 >= len(questions)
    are_numbered = len(people) > 2 and all(_PERSON.fullmatch(key_of(own[0])) for own in people)
    are_topics = are_numbered and all(
        own[:1].isalpha() and not own[-1].isdigit() for own in questions
    )
    if len(set(questions)) < len(questions) or not (are_asked or are_topics):
        return rows
    return [Row(n, list(cells)) for n, cells in enumerate([("id", *questions), *people], 1)]


def _is_person(column: Sequence[str]) -> bool:
    heading, *said = column
    usual = keys("columns", "answer", "id", "who", "question") | keys(
        "headings", "analysis", "division"
    )
    is_numbered = judge(heading).kind == "other" and bool(_NUMBERED.fullmatch(heading))
    is_label = is_numbered or judge(heading).kind in ("respondent", "code", "name")
    is_asking = sum(own.endswith("?") for own in said) * 2 > len(said)
    return is_label and key_of(heading) not in usual and any(map(is_talk, said)) and not is_asking


def _header_length(rows: Sequence[Row], name: str) -> int:
    first, second, third = ([row.cells for row in rows[:3]] + [[], []])[:3]
    if any(map(_IMPORT_ID.search, third)):
        return 3
    for index, (line, options) in enumerate(rows[1:_HEADER_ROWS], 1):
        if names_answers(options):
            if options[0] and (not first[0] or find_column(first, "id") == 0):
                cause = f"“{options[0][:60]}” is under no question; keep the columns as exported"
                raise InputError(name, cause, line)
            return index + 1
    if _is_like_body(rows):
        return 0
    return 2 if second and _is_second_header(first, second, rows[2:50]) else 1


def _is_like_body(rows: Sequence[Row]) -> bool:
    """Whether the first row is data: it has a number, a time or a label that comes again below."""
    first = rows[0].cells
    if len(first) == 1:
        return is_talk(first[0]) and " " in first[0] and not asks(first[0])
    if find_column(first, "text", "answer", "word", "speaker") is not None:
        return False
    if first[0].isdigit() or any(":" in cell and is_time(cell) for cell in first):
        return True
    is_label = judge(first[0]).kind in STOCK and find_column(first[:1], "who", "id") is None
    if is_label and sum(row.cells[0] == first[0] for row in rows[1:50]) > 2:
        return True
    if len(first) > 4 or not is_talk(first[-1]):
        return False
    label, below = first[-2], [row.cells[-2] for row in rows[1:50]]
    if label and label in below:
        return True
    is_role = judge(label.rstrip(":")).kind in STOCK and find_column([label], "who", "id") is None
    are_labels = not any(cell[-1:].isdigit() or is_talk(cell) for cell in below[:2])
    return len(first) == 2 and is_role and are_labels and " " in first[1]


def _is_second_header(first: Sequence[str], second: Sequence[str], body: Sequence[Row]) -> bool:
    """Whether a row names options, words the questions above it, or has words above numbers."""
    own = keys("columns", "system", "id")
    names = (key_of(b) for a, b in zip(first, second) if key_of(a) in own or _CODE.fullmatch(a))
    if any(name in own for name in names) or (not second[0] and _names_options(first, second)):
        return True
    unlike = alike = 0
    for column, cell in enumerate(second):
        below = [row.cells[column] for row in body if row.cells[column]]
        if len(below) > 1 and all(other[0].isdigit() for other in below):
            unlike += any(map(str.isalpha, cell)) and len(cell) > 3 and not cell[0].isdigit()
            alike += cell[:1].isdigit()
        elif len(below) > 1 and not any("?" in other for other in below):
            unlike += cell.endswith("?")
            alike += cell in below
    return unlike >= 2 and not alike


def _names_options(first: Sequence[str], second: Sequence[str]) -> bool:
    """SurveyMonkey's second row names options under blank cells, or says what kind follows."""
    kinds = ("response", "openendedresponse")
    return any((b and not _heading(a)) or key_of(b[:30]) in kinds for a, b in zip(first, second))


def _coded(code: str, text: str, imported: str, cells: list[str]) -> Column:
    """A column under a short name and a wording, and in Qualtrics also under an `ImportId`."""
    column = Column(text or code if _CODE.fullmatch(code) else code, cells, text or code, code)
    source = _IMPORT_ID.search(imported)
    if source and re.fullmatch(r"QID\d+|\S*QID\S+_TEXT", source[1]):
        column.is_typed = source[1].endswith("_TEXT")
    return column


def _with_options(
    titles: Sequence[str], options: Sequence[str], cells: Sequence[list[str]]
) -> list[Column]:
    """A question's tick boxes are one column, and so are its numbered boxes to type in."""
    columns: list[Column] = []
    title, groups = "", dict[str, Column]()
    for given, option, own in zip(titles, options, cells):
        if given:
            title, groups = given, {}
        if not option or key_of(option) in ("response", "openendedresponse"):
            is_typed = key_of(option) != "response" if option else None
            columns.append(Column(title, own, title, is_typed=is_typed))
            title = "" if is_typed else title  # an open question has no options
            continue
        is_tick = all(cell == option or cell.isdigit() for cell in set(own) - {""})
        is_tick &= len(set(own) - {""}) <= 1
        joint = "; " if is_tick else "\n\n" if _BOX_NUMBER.fullmatch(option) else ""
        if joint in groups and title:
            together = zip(groups[joint].cells, own)
            groups[joint].cells = [a + joint + b if a and b else a or b for a, b in together]
            continue
        heading = title if joint and title else " ".join(filter(None, (title, option)))
        is_box = "specify" in option.lower() or key_of(option) in keys("columns", "answer")
        columns.append(Column(heading, own, heading, is_typed=False if is_tick else is_box or None))
        if joint:
            groups[joint] = columns[-1]
    return columns


def _close_summaries(columns: Sequence[Column]) -> None:
    """A column that lists the options ticked in the columns after it is a closed question."""
    for column, *after in zip(columns, columns[1:], columns[2:]):
        are_options = all(own.heading.startswith(column.heading) for own in after)
        if (
            column.heading
            and are_options
            and all(set(own.cells) <= {"", "0", "1"} for own in after)
        ):
            column.is_typed = False


def _tell_apart(columns: Sequence[Column]) -> None:
    """A follow-up such as `Why?` or `Other` is put after its question. All headings differ."""
    uses = Counter(column.heading for column in columns)
    taken: Counter[str] = Counter()
    question = ""
    for number, column in enumerate(columns, 1):
        heading = column.heading
        is_repeated = uses[heading] > 1 and len(heading) < 50
        if heading and question and (is_repeated or _FOLLOW_UP.fullmatch(heading)):
            column.heading = column.wording = f"{question} - {heading}"
        elif heading:
            is_question = " " in column.wording and heading not in column.cells[:50]  # no option
            question = column.wording if is_question and not column.is_system else ""
        column.heading = column.heading or f"column {number}"
        taken[key := column.heading.lower()] += 1
        if taken[key] > 1:
            column.heading += f" ({taken[key]})"
