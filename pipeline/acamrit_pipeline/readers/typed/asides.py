"""What stands within a turn and is not its speaker's: a time stamp, a note, a listener's words."""

from __future__ import annotations

import re
from collections.abc import Container

from acamrit_pipeline.readers.shared.labels import judge
from acamrit_pipeline.readers.shared.marks import mark
from acamrit_pipeline.readers.shared.times import STAMP

_STAMP = re.compile(rf" ?(?:\[{STAMP}\]|\(\d\d:\d\d(?::\d\d)?\)|#{STAMP}-\d#)")
_LONG_NOTE = re.compile(r"\[([^\[\]]{190,3000}+)\]")
_LABEL = r"([^\W\d][\w .'’-]{0,30}): ?"
_INTERJECTION = re.compile(
    rf" ?(?:\({_LABEL}((?:[^()]|\([^()]*+\)){{0,400}}+)\)|//{_LABEL}(.{{0,600}}?)//"
    rf"|\{{{_LABEL}([^{{}}]{{0,400}}+)\}})",
    re.DOTALL,
)


def with_short_notes(text: str) -> str:
    """Text in which an editor's note in square brackets, too long for a mark, is cut to one."""
    return _LONG_NOTE.sub(lambda note: mark(note[1]), text) if "[" in text else text


def without_asides(text: str, speakers: Container[str]) -> tuple[str, list[tuple[str, str]]]:
    """A turn's own text, and the label and words of each who broke in on it.

    >>> without_asides("It was late (I: Oh dear) on Monday.", {"interviewer"})
    ('It was late on Monday.', [('I', 'Oh dear')])
    """
    found = []

    def take(aside: re.Match[str]) -> str:
        label, said = (group for group in aside.groups() if group is not None)
        key, kind, _ = judge(label)
        if key not in speakers and kind != "interviewer" and aside[3] is None:
            return aside[0]
        found.append((label, said.strip()))
        return ""

    return _INTERJECTION.sub(take, _STAMP.sub("", text)).strip(), found
