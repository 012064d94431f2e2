"""Finds where one interview ends and the next starts, in a file of several."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from acamrit_pipeline.readers.shared.labels import STOCK, judge
from acamrit_pipeline.readers.shared.manner import asks
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.typed.header import is_title, names_someone
from acamrit_pipeline.readers.typed.lines import SENTENCE_END, SHORT, Line
from acamrit_pipeline.readers.typed.unlabelled import is_set_question
from acamrit_pipeline.readers.typed.words import is_given_name, is_numbered_case

_TITLE = re.compile(
    r"\W*+(?:[A-Z]?\.?\d[\d.]{0,7}+ )?(?i:transcript(?:ion)? of (?:the |an )?)?"
    r"((?i:interview|focus group|group|transcript|case|consultation|call|conversation)"
    r"(?: (?i:no\.?|number|with))?[ :#-]++"
    r"(?:[A-Za-z]{0,12} ?\d{1,5}|[A-Z]|[A-Z][a-z]+(?: [A-Z][\w'’-]*){0,2}))(?![\w/'’]|[.:]\d)"
)
_LETTERS = re.compile(r"[a-z]{2,}")
_NEAR_TOP = 60  # lines
_ENDS = (*SENTENCE_END, ",")
_SECTION_NUMBER = re.compile(r"^(?:[A-Z]?\.?\d+(?:\.\d+)*[.):]?) +(?=[A-Z])")
_BESIDE_A_NAME = re.compile(r" ?[(,]| [-–—] ")
Mark = tuple[int, tuple[str, str]]  # a line's place, and what it calls an interview


class Interview(NamedTuple):
    """The lines of one interview, and what the file calls it if it has others."""

    name: str
    lines: list[Line]


def interviews(lines: list[Line]) -> list[Interview]:
    """A new one starts at a title or a field that names another, with talk above it and below."""
    marks = [
        (index, mark)
        for index, line in enumerate(lines[:-1])
        if len(line.whole) < SHORT and not line.whole.endswith(_ENDS)
        if (mark := _name_at(line, lines[index + 1], is_near_top=index < _NEAR_TOP))
    ]
    marks = max(_without_turns(marks, lines), _restarts(lines), key=len)
    if not marks:
        return [Interview("", lines)]
    uses = Counter(line.key for line in lines if line.is_turn)
    starts, names = [0], [dict[str, str]()]  # for each interview, what each kind of mark calls it
    is_open, last = False, 0
    for index, (kind, name) in marks:
        is_open = is_open or any(_is_talk(line, uses) for line in lines[last:index])
        last = index + 1
        known = names[-1].get(kind)
        is_second = kind == "title" and name[-1] in "2B"
        if is_open and (key_of(known) != key_of(name) if known else is_second):
            starts.append(_top_of_header(lines, index))
            names.append({kind: name})
            is_open = False
        elif not is_open:
            names[-1][kind] = name
    if len(starts) > 1 and not any(_is_talk(line, uses) for line in lines[starts[-1] :]):
        del starts[-1], names[-1]
    found = [lines[start:stop] for start, stop in zip(starts, [*starts[1:], len(lines)])]
    if len(found) == 1 or _are_sittings(found):
        return [Interview("", lines)]
    called = [own.get("who") or own.get("title", "Interview 1") for own in names]
    return [Interview(name, own) for name, own in zip(called, found)]


def _without_turns(marks: list[Mark], lines: Sequence[Line]) -> list[Mark]:
    """Less the turns that only look like fields, as the answer `Subject: Star Wars` does."""
    has_ids = any(kind == "who" and name[-1].isdigit() for _, (kind, name) in marks[:1])

    def is_turn(index: int, name: str) -> bool:
        if not index or not lines[index].is_turn or judge(name).kind in STOCK or name.isdigit():
            return False
        is_wrapped = lines[index + 1].whole[:1].islower()
        return has_ids or is_wrapped or asks(lines[index - 1].text)

    return [(index, mark) for index, mark in marks if not is_turn(index, mark[1])]


def _name_at(line: Line, below: Line, *, is_near_top: bool) -> tuple[str, str] | None:
    """What a line calls an interview, if it may head one: by `who` is in it, or as a `title`."""
    if line.kind == "field" and key_of(line.label) in keys("matter", "id", "name"):
        return ("who", line.text) if line.text else None
    if line.kind == "field" and key_of(line.label) in keys("matter", "heads"):
        is_sitting = not keys("matter", "sittings").isdisjoint(_LETTERS.findall(line.text.lower()))
        return ("title", line.text) if line.text and not is_sitting else None
    if line.is_turn and line.text and line.kind in STOCK:
        is_id = line.text[-1].isdigit() and not line.text.isdigit()
        is_among_fields = is_near_top or below.kind == "field" or names_someone(below)
        is_named = line.kind != "interviewer" and names_someone(line)
        is_named &= line.text[-1].isdigit() or judge(_BESIDE_A_NAME.split(line.text)[0]).kind in (
            *STOCK,
            "name",
        )
        return ("who", line.text) if is_named and (is_among_fields or is_id) else None
    if line.whole[:1].islower():
        return None
    if title := _TITLE.match(line.whole):
        is_head = line.heading or is_title(line) or len(line.whole) < title.end() + 30
        return ("title", title[1]) if is_head else None
    is_headed = below.kind in ("interviewer", "field") or below.emphasised or below.heading
    is_other = below.is_turn and below.key != line.key and line.style != "colon"
    if not (is_headed or is_other or below.whole[:1] in "Q1") or line.timed:
        return None
    name = _called(line)
    is_coded = name[-1:].isdigit() and judge(name).kind in ("respondent", "code")
    if is_coded or (is_headed and is_numbered_case(name)):
        return ("who", name) if is_headed or is_other or is_set_question(below) else None
    is_person = line.heading and is_headed and judge(name).kind == "name" and is_given_name(name)
    return ("who", name) if is_person else None


def _called(line: Line) -> str:
    """A heading, less any number before it and anything that is added to a name."""
    return _BESIDE_A_NAME.split(_SECTION_NUMBER.sub("", line.whole.rstrip(":")))[0]


def _restarts(lines: Sequence[Line]) -> list[Mark]:
    """The headings, if there are several, below which the file's first question is asked again."""
    first = next((line.text for line in lines[:_NEAR_TOP] if line.text.endswith("?")), "")
    if first.count(" ") < 3:
        return []
    places = [n - 1 for n, line in enumerate(lines) if line.text == first and n]
    heads = [lines[n] for n in places]
    if len(heads) < 2 or any(own.is_turn or own.whole.endswith(_ENDS) for own in heads):
        return []
    return [(n, ("who", _called(lines[n])[:40])) for n in places if len(lines[n].whole) < SHORT]


def _is_talk(line: Line, uses: Counter[str]) -> bool:
    if line.is_turn and (line.kind in STOCK or uses[line.key] > 1):
        return not names_someone(line)
    return (line.kind == "interviewer" and not line.text) or is_set_question(line)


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
