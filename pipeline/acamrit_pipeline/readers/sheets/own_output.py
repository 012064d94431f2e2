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
)
_HEADING = re.compile(r"\w+")


def is_own_header(headings: Sequence[str]) -> bool:
    return any(first in headings[:1] and rest.issubset(headings) for first, rest in _TABLES)


def is_own_table(file: SourceFile) -> bool:
    """Whether the first line is such a header, with any delimiter."""
    return is_own_header(_HEADING.findall(file.head[:1000].partition("\n")[0]))


def leave_out(file: SourceFile) -> Transcript:
    return left_out(file.name, "table", OWN_OUTPUT)
