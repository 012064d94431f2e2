"""What a header says of each person: `Site: Leeds`, `P1 - female, 34`, or a table of them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from acamrit_pipeline.readers.shared.labels import STOCK, attributes_in, judge
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.typed.lines import SENTENCE_END

JOB_ROLE = "job role"  # for a heading `Role`, which is the name for the two sides of an interview
_LONGEST_NAME, _LONGEST_VALUE = 4, 6  # words
_ENTRY = re.compile(r"(?P<label>[\w.'’ -]{1,40}?) ?(?:[=:,(\t]|[–—-] )\s*(?P<about>.{1,400})")
_PAIR = re.compile(r"([^;=]{1,60})=([^;=]{1,80})")


def field_name(heading: str, value: str) -> str:
    """The attribute that a line such as `Company size: 200` gives its respondent, if any."""
    name, key = " ".join(heading.lower().split()), key_of(heading)
    is_brief = name.count(" ") < _LONGEST_NAME and value.count(" ") < _LONGEST_VALUE
    is_about_file = judge(heading).kind in (*STOCK, "prose") or any(
        word in keys("matter", "file", "divisions", "name", "small_print", "summaries")
        for word in map(key_of, name.split())
    )
    if not is_brief or not name.replace(" ", "").isalpha() or value.endswith(SENTENCE_END):
        return ""
    if key == "role":
        return JOB_ROLE
    return (
        "" if is_about_file or len(key) < 4 or key in keys("matter", "file", "asked_by") else name
    )


def roster_entry(line: str) -> tuple[str, dict[str, str]]:
    """The key of the label that a line of a list of people is about, and their attributes.

    >>> roster_entry("P1 - Female, 34"), roster_entry("R2 = job=nurse; age=50")
    (('p1', {'sex': 'Female', 'age': '34'}), ('r2', {'job': 'nurse', 'age': '50'}))
    """
    found = _ENTRY.fullmatch(line)
    if not found:
        return "", {}
    pairs = {name.strip(): value.strip() for name, value in _PAIR.findall(found["about"])}
    about = pairs or attributes_in(f"({found['about'].replace('(', ' ').replace(')', ' ')})")
    return judge(found["label"]).key, about


def table_of_people(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table with a row for each person, or of fields two by two, as lines. Any other has none."""
    if not rows or any(len(cell) > 80 or cell.endswith("?") for row in rows for cell in row):
        return []
    headings = [cell.strip("#* :") for cell in rows[0]]
    traits = [key_of(name.partition("(")[0]) in keys("matter", "person") for name in headings]
    if len(headings) == 4 and _are_fields([cell for row in rows for cell in row[::2] if cell]):
        pairs = (pair for row in rows for pair in zip(row[::2], row[1::2]) if all(pair))
        return [f"{name.rstrip(': ')}: {value}" for name, value in pairs]
    if not any(traits) or traits[0] or any(map(_is_speech, headings)):
        return []
    lines = []
    for label, *cells in filter(None, rows[1:]):
        about = (f"{name.lower()}={cell}" for name, cell in zip(headings[1:], cells) if cell)
        lines.append(f"{'P' * label.isdigit()}{label} = {'; '.join(about)}")
    return lines


def _are_fields(cells: Sequence[str]) -> bool:
    return sum(judge(cell.rstrip(": ")).kind == "field" for cell in cells) * 2 > len(cells)


def _is_speech(heading: str) -> bool:
    return key_of(heading) in keys("columns", "text", "answer")
