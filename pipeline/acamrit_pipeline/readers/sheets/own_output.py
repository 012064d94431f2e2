"""Knows the product's own tables, so that one saved into a project is not read back as talk."""

from __future__ import annotations

import re
from collections.abc import Sequence

from acamrit_pipeline.readers.shared.builder import left_out
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.text.transcript import Transcript

OWN_OUTPUT = "this is a table that acamrit-tui wrote"
# A table's first column, and the others that it always has.
_TABLES = (
    ("document", {"speaker", "role", "sentence", "id", "word"}),
    ("document", {"speaker", "left", "match", "right"}),
    ("item", {"count"}),
    ("item", {"counts"}),
    ("item", {"chi2"}),
    ("id", {"role", "words"}),
    ("features", {"accuracy", "p"}),
    ("theme", {"people", "words"}),
    ("subject", {"positive", "negative"}),
    ("question", {"wording", "people"}),
    ("category", {"people"}),
)
_FIRST_HEADINGS = ("person", *(first for first, _ in _TABLES))
_OF_A_PERSON = ("attributes.", "category.", "theme.", "question.")
_HEADING = re.compile(r'"([^"]*)"|([^,;\t"]+)')


def is_own_header(headings: Sequence[str]) -> bool:
    if len(headings) > 1 and headings[0] == "person":
        return all(heading.startswith(_OF_A_PERSON) for heading in headings[1:])
    return any(first in headings[:1] and rest.issubset(headings) for first, rest in _TABLES)


def is_own_table(file: SourceFile) -> bool:
    """Whether the first line is such a header, with any delimiter."""
    if not file.head.lstrip(',;"\t').startswith(_FIRST_HEADINGS):
        return False
    line = file.head[:1000].partition("\n")[0]
    headings = list(map("".join, _HEADING.findall(line)))
    return is_own_header(headings[:-1] if len(line) == 1000 else headings)  # the last may be cut


def leave_out(file: SourceFile) -> Transcript:
    return left_out(file.name, "table", OWN_OUTPUT)
