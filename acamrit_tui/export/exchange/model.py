"""What a REFI-QDA file holds, as far as it is exchanged. Things refer to each other by GUID."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

PROJECT_SUFFIX, CODEBOOK_SUFFIX = ".qdpx", ".qdc"
ORIGIN = "acamrit-tui"
# How our own export says what the standard has no place for.
ROLE_VARIABLE = "Speaker role"
SURVEY_DESCRIPTION = "Survey answers"
QUOTE_NAME = "Marked as a quote"


class Code(NamedTuple):
    """A code, or a folder of them."""

    guid: str
    steps: tuple[str, ...]  # its ancestors' names from the top down, and its own


class Coded(NamedTuple):
    """One code's use on a selection."""

    code: str
    note: str = ""


@dataclass(slots=True)
class Selection:
    """Some characters of a source: code points, counted from 0, from `start` up to `stop`."""

    guid: str
    start: int
    stop: int
    name: str = ""
    note: str = ""
    codings: list[Coded] = field(default_factory=list)


@dataclass(eq=False)
class Source:
    """A text, with the selections that were made in it."""

    guid: str
    name: str
    text: str
    selections: list[Selection] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)  # by the variable's name
    is_survey: bool = False


@dataclass(eq=False)
class Case:
    """A person, with the sources and selections that are theirs."""

    name: str
    values: dict[str, str] = field(default_factory=dict)
    sources: list[str] = field(default_factory=list)
    selections: list[str] = field(default_factory=list)


class Memo(NamedTuple):
    """A note that is on no coded passage."""

    about: str
    text: str


@dataclass
class Exchanged:
    """A whole project, or only its codebook."""

    name: str
    is_ours: bool = False
    codes: list[Code] = field(default_factory=list)  # each parent before its children
    sources: list[Source] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    memos: list[Memo] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # what the user should know of it
    not_taken: Counter[str] = field(default_factory=Counter)  # how many, by what and why
