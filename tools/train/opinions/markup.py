"""Reads sentences whose opinions are marked in the text, as in `written/`.

    The [staff] were {very kind} | but the [wait] was <far too long>.

Square brackets hold a subject, braces positive words and angle brackets negative ones. The words
judge every subject of their group, and a bar parts groups. `[~buses]` is the loser of a
comparison, which takes the other polarity. The sentence's tone follows from its opinions, unless
the line starts with `+ `, `- ` or `= `.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SUBJECT, LOSER, PRAISE, BLAME = "s~+-"
WRITTEN = Path(__file__).with_name("written")
_PART = re.compile(r"(\[~|[\[{<])([^\]}>]*)[\]}>]| \|")
_KINDS = {"[": SUBJECT, "[~": LOSER, "{": PRAISE, "<": BLAME}
_TONES = {"+ ": 1.0, "- ": -1.0, "= ": 0.0}


class Mark(NamedTuple):
    """A subject or some words of opinion, as a stretch of a sentence's characters."""

    kind: str
    start: int
    stop: int
    group: int


class Sentence(NamedTuple):
    """A sentence with its opinions marked, and its tone from -1 to 1."""

    text: str
    marks: list[Mark]
    tone: float


def parse(line: str) -> Sentence:
    """
    >>> parse("<Slow> [bus]")
    Sentence(text='Slow bus', marks=[Mark(kind='-', start=0, stop=4, group=0), \
Mark(kind='s', start=5, stop=8, group=0)], tone=-1.0)
    """
    tone = _TONES.get(line[:2])
    line = line if tone is None else line[2:]
    text, marks, group, done = "", [], 0, 0
    for part in _PART.finditer(line):
        text += line[done : part.start()]
        done = part.end()
        if part[1]:
            marks.append(Mark(_KINDS[part[1]], len(text), len(text) + len(part[2]), group))
            text += part[2]
        else:
            group += 1
    return Sentence(text + line[done:], marks, tone_of(marks) if tone is None else tone)


def tone_of(marks: list[Mark]) -> float:
    """The mean polarity of some words, where the last count twice, as they do after "but"."""
    signs = [1 if mark.kind == PRAISE else -1 for mark in marks if mark.kind in (PRAISE, BLAME)]
    return (sum(signs) + signs[-1]) / (len(signs) + 1) if signs else 0.0


def read(path: Path) -> Iterator[Sentence]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (parse(line) for line in lines if line and not line.startswith("#"))
