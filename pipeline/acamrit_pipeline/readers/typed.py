"""Reads a transcript laid out in lines, whether a person or a tool typed it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from acamrit_pipeline.readers import matter
from acamrit_pipeline.readers.labels import judge
from acamrit_pipeline.readers.lines import Line, settle, split
from acamrit_pipeline.readers.marks import with_marks
from acamrit_pipeline.readers.talk import UNKNOWN, Talk
from acamrit_pipeline.readers.times import STAMP
from acamrit_pipeline.transcript import Transcript

BREAK = "\v"  # a line break within a paragraph, which has one number
_INLINE_STAMP = re.compile(rf" ?(?:\[{STAMP}\]|\(\d\d:\d\d(?::\d\d)?\)|#{STAMP}-\d#)")
_LINE_NUMBER = re.compile(r"(\d{1,5})[.):]?(?:\s+|$)")


def read_typed(text: str, name: str, format: str) -> Transcript:
    rows = enumerate(text.split("\n"), 1)
    parts = [(number, part.strip()) for number, row in rows if row for part in row.split(BREAK)]
    lines = [split(*part) for part in _unnumbered([part for part in parts if part[1]])]
    top = matter.front_length(lines)
    top += matter.header_length(lines[top:])
    _attach_names(body := lines[top:])
    settle(body)
    top += matter.lead_length(body)
    tail = top + matter.tail_start(lines[top:])
    speech, furniture = [], []
    for line in lines[top:tail]:
        is_speech = line.label or not line.text or not matter.is_furniture(line)
        (speech if is_speech else furniture).append(line)

    talk = Talk(name, format)
    if top or furniture or tail < len(lines):
        talk.notes += matter.note_of("title, summary or front matter", lines[:top])
        talk.notes += matter.note_of("headings and footers", furniture)
        talk.notes += matter.note_of("notes below the talk", lines[tail:])
    _add_turns(talk, speech)
    return _described(talk, matter.fields_of(lines[:top])) if top else talk.finish()


def _described(talk: Talk, fields: dict[str, str]) -> Transcript:
    matter.mark_interviewers(talk.speakers, fields)
    transcript = talk.finish()
    respondents = [speaker for speaker in transcript.speakers if speaker.role == "respondent"]
    if len(respondents) == 1:
        matter.describe_respondent(respondents[0], fields)
    return transcript


def _unnumbered(rows: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Lines less their numbers, if the transcriber numbered most of them in order."""
    if sum(text[0].isdigit() for _, text in rows) * 2 <= len(rows):
        return rows
    matches = [_LINE_NUMBER.match(text) for _, text in rows]
    numbers = [int(match[1]) for match in matches if match]
    if sum(b == a + 1 for a, b in pairwise(numbers)) * 2 < len(rows):
        return rows
    cut = [(n, text[m.end() :] if m else text) for (n, text), m in zip(rows, matches)]
    return [row for row in cut if row[1]]


def _attach_names(lines: Sequence[Line]) -> None:
    """Where a time, a name and the text have a line each, as in Teams, make the name a label."""
    stamps = [index for index, line in enumerate(lines) if line.timed and not line.whole]
    named = [
        index
        for index in stamps
        if index + 2 < len(lines) and lines[index + 1].style == "alone" and lines[index + 2].whole
    ]
    proper = sum(judge(lines[index + 1].label).kind != "other" for index in named)
    if proper * 2 > len(stamps):
        for index in named:
            stamp, line = lines[index], lines[index + 1]
            line.style, line.start, line.end = "header", stamp.start, stamp.end


def _add_turns(talk: Talk, lines: Sequence[Line]) -> None:
    label = UNKNOWN if any(line.label for line in lines) else ""
    for first, text in _stretches(lines):
        label = first.label or label
        if ":" in text:
            text = _INLINE_STAMP.sub("", text).strip()
        is_cue = first.end == first.end or not first.label
        add = talk.cue if is_cue else talk.say
        add(talk.labelled(label), with_marks(text), first.number, first.start, first.end)


def _stretches(lines: Sequence[Line]) -> Iterator[tuple[Line, str]]:
    """Each run of text that a label or a time stamp opens, with the line that opens it."""
    if not lines:
        return
    first, last, pieces = lines[0], lines[0], list[str]()
    for line in lines:
        if (line.label or line.timed) and line is not first:
            if pieces or (first.label and line.label):
                yield first, "".join(pieces)
            elif not line.label:  # the label stood above its time
                line.label = first.label
            elif not line.timed:  # the time stood above its label
                line.start, line.end = first.start, first.end
            first, pieces = line, []
        if line.text:
            if pieces:
                pieces.append("\n\n" if line.number > last.number + 1 else "\n")
            pieces.append(line.text)
            last = line
    yield first, "".join(pieces)
