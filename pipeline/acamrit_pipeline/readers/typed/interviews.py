"""Finds where one interview ends and the next starts, in a file of several."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from acamrit_pipeline.readers.shared.labels import STOCK, judge
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.typed.header import is_title, names_someone
from acamrit_pipeline.readers.typed.lines import SENTENCE_END, SHORT, Line
from acamrit_pipeline.readers.typed.unlabelled import is_set_question

_TITLE = re.compile(
    r"\W*+((?i:interview|focus group|group|transcript|case|consultation|call|conversation)"
    r"(?: (?i:no\.?|number|with))?[ :#-]++"
    r"(?:[A-Za-z]{0,12} ?\d{1,5}|[A-Z]|[A-Z][a-z]+(?: [A-Z][\w'’-]+){0,2}))(?![\w/'’]|[.:]\d)"
)
_BESIDE_A_NAME = re.compile(r" ?[(,]| [-–—] ")


class Interview(NamedTuple):
    """The lines of one interview, and what the file calls it if it has others."""

    name: str
    lines: list[Line]


def interviews(lines: list[Line]) -> list[Interview]:
    """A new one starts at a title or a field that names another, with talk above it and below."""
    marks = [
        (index, mark)
        for index, line in enumerate(lines[:-1])
        if len(line.whole) < SHORT and (mark := _name_at(line, lines[index + 1], index < 60))
    ]
    if not marks:
        return [Interview("", lines)]
    starts, names = [0], [dict[str, str]()]  # for each interview, what each kind of mark calls it
    is_open, last = False, 0
    for index, (kind, name) in marks:
        is_open = is_open or any(map(_is_talk, lines[last:index]))
        last = index + 1
        known = names[-1].get(kind)
        is_another = (
            key_of(known) != key_of(name) if known else kind == "title" and name[-1] in "2B"
        )
        if is_open and is_another:
            starts.append(_top_of_header(lines, index))
            names.append({kind: name})
            is_open = False
        elif not is_open:
            names[-1][kind] = name
    if len(starts) > 1 and not any(map(_is_talk, lines[starts[-1] :])):
        del starts[-1], names[-1]
    found = [lines[start:stop] for start, stop in zip(starts, [*starts[1:], len(lines)])]
    if len(found) == 1 or _are_sittings(found):
        return [Interview("", lines)]
    called = [own.get("who") or own.get("title", "Interview 1") for own in names]
    return [Interview(name, own) for name, own in zip(called, found)]


def _name_at(line: Line, below: Line, is_near_top: bool) -> tuple[str, str] | None:
    """What a line calls an interview, if it may head one: by `who` is in it, or as a `title`."""
    if line.kind == "field" and key_of(line.label) in keys("matter", "id", "name"):
        return ("who", line.text) if line.text and not line.text.endswith(SENTENCE_END) else None
    if line.is_turn and line.text and line.kind in STOCK:
        is_among_fields = is_near_top or below.kind == "field" or names_someone(below)
        is_named = line.kind != "interviewer" and names_someone(line)
        is_id = line.text[-1].isdigit() and not line.text.isdigit()
        return ("who", line.text) if is_named and (is_among_fields or is_id) else None
    if line.whole.endswith((*SENTENCE_END, ",")):
        return None
    if title := _TITLE.match(line.whole):
        is_head = line.heading or is_title(line) or len(line.whole) < title.end() + 30
        return ("title", title[1]) if is_head and not title[1][0].islower() else None
    code = _BESIDE_A_NAME.split(line.whole.rstrip(":"))[0]
    if code[-1:].isdigit() and judge(code).kind in ("respondent", "code"):
        is_headed = below.kind in ("interviewer", "field") or is_set_question(below)
        is_other = below.is_turn and below.key != judge(code).key and line.style != "colon"
        return ("who", code) if is_headed or is_other else None
    return None


def _is_talk(line: Line) -> bool:
    is_spoken = line.is_turn and not names_someone(line) and line.kind != "other"
    return is_spoken or (line.kind == "interviewer" and not line.text) or is_set_question(line)


def _top_of_header(lines: Sequence[Line], index: int) -> int:
    """The first of the titles and fields that stand together with this line."""
    while True:
        above = lines[index - 1]
        is_field = above.kind == "field" or (above.kind == "interviewer" and names_someone(above))
        if index == 1 or not (is_field or above.heading or is_title(above)):
            return index
        index -= 1


def _are_sittings(found: Sequence[Sequence[Line]]) -> bool:
    """Whether all have the same named speakers, and so are sittings of one interview."""
    casts = set()
    for lines in found:
        uses = Counter((line.key, line.kind) for line in lines if line.is_turn)
        cast = frozenset(
            own for own, count in uses.items() if count > 1 and own[1] != "interviewer"
        )
        if not cast or any(kind != "name" for _, kind in cast):
            return False
        casts.add(cast)
    return len(casts) == 1
