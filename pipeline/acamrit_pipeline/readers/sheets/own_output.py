"""Knows the product's own tables, so that one saved into a project is not read back as talk."""

from __future__ import annotations

import re
from collections.abc import Sequence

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


def starts_as_own_table(text: str) -> bool:
    """Whether the first line is such a header, with any delimiter."""
    return is_own_header(_HEADING.findall(text[:1000].lstrip().partition("\n")[0]))
