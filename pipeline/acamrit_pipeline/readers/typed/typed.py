"""Reads a transcript laid out in lines, whether a person or a tool typed it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from acamrit_pipeline.readers.shared.builder import UNKNOWN, Talk
from acamrit_pipeline.readers.shared.labels import STOCK, judge
from acamrit_pipeline.readers.shared.marks import mark, with_marks
from acamrit_pipeline.readers.shared.times import seconds
from acamrit_pipeline.readers.typed import front_matter
from acamrit_pipeline.readers.typed.asides import with_short_notes, without_asides
from acamrit_pipeline.readers.typed.header import Header, header_length
from acamrit_pipeline.readers.typed.interviews import Interview, interviews
from acamrit_pipeline.readers.typed.lines import SENTENCE_END, Line, settle, split
from acamrit_pipeline.readers.typed.numbering import Row, without_numbers
from acamrit_pipeline.readers.typed.unlabelled import label_questions
from acamrit_pipeline.readers.typed.unlikely import label_unlikely_speakers
from acamrit_pipeline.text.transcript import Note, Speaker, Transcript

BREAK = "\v"  # a line break within a paragraph, which has one number
_EVENT = re.compile(r"\[[^\[\]]*+\]\.?|\([^()]*+\)\.?")
_RUN_ON = re.compile(r"[.?!\]] {1,4}([A-Z]\w{0,11}(?: \d\d?)?): ")
_QUESTION_AND_ANSWER = ("q", "a", "answer", "response", "subject")


def read_typed(text: str, name: str, format: str) -> Transcript:
    lines, heads = front_matter.without_running_heads(_lines(text))
    label_unlikely_speakers(lines)
    talk = Talk(name, format)
    talk.is_typed = True
    talk.notes += front_matter.note_of("running heads", heads)
    found = interviews(lines)
    if len(found) > 1:
        message = f"{len(found)} interviews, read apart: {found[0].name}, {found[1].name}"
        talk.notes.append(
            Note("guessed", message + "…" * (len(found) > 2), found[1].lines[0].number)
        )
    headers = [(own.name, _read_interview(talk, own)) for own in found]
    casts: dict[str, list[Speaker]] = {own.name: [] for own in found}
    for speaker in talk.speakers:
        casts[speaker.part].append(speaker)
    for part, header in headers:
        header.name_speakers(casts[part])
    transcript = talk.finish()
    for part, header in headers:
        header.describe_respondent(casts[part])
    return transcript


def _read_interview(talk: Talk, interview: Interview) -> Header:
    lines = interview.lines
    top = front_matter.front_length(lines)
    top += header_length(lines[top:])
    if interview.name and not top and len(lines) > 1 and not lines[0].text.endswith(SENTENCE_END):
        top = 1  # the line that names it
    _attach_names(body := lines[top:])
    settle(body)
    _attach_times(body)
    _unnumber_questions(body)
    _tell_interviewee(body)
    talk.notes += label_questions(body)
    top += front_matter.lead_length(body)
    tail = top + front_matter.tail_start(lines[top:])
    speech, furniture = front_matter.without_furniture(lines[top:tail])
    if len(speech) < len(lines):
        talk.notes += front_matter.note_of("title, summary or front matter", lines[:top])
        talk.notes += front_matter.note_of("headings and footers", furniture)
        talk.notes += front_matter.note_of("notes below the talk", lines[tail:])
        talk.doubts += front_matter.much_left_out([*lines[:top], *furniture, *lines[tail:]], lines)
    _add_turns(talk, speech, interview.name)
    return Header.of(lines[:top])


def _lines(text: str) -> list[Line]:
    rows = enumerate(text.replace("\\[", "[").replace("\\]", "]").split("\n"), 1)
    parts = [(number, part.strip()) for number, row in rows if row for part in row.split(BREAK)]
    lines = []
    for number, part in _with_whole_events(without_numbers([part for part in parts if part[1]])):
        line = split(number, part)
        if line.kind in STOCK and ": " in line.text:
            lines += [split(number, turn) for turn in _run_on_turns(part, line.key)]
        else:
            lines.append(line)
        if not line.label and _is_event(line.text) and ":" not in line.text[:12]:
            line.text = mark(line.text.rstrip(".")[1:-1])  # a line in brackets is a transcriber's
    return lines


def _run_on_turns(text: str, first: str) -> list[str]:
    """A line cut before each role label that follows a full sentence: `I: Why? R: Because.`"""
    cuts = [0]
    for found in _RUN_ON.finditer(text):
        key, kind, _ = judge(found[1])
        is_role = kind in ("interviewer", "respondent") or key.startswith("speaker")
        if is_role and (key in _QUESTION_AND_ANSWER) == (first in _QUESTION_AND_ANSWER):
            cuts.append(found.start(1))
    return [text[start:end].strip() for start, end in pairwise([*cuts, len(text)])]


def _with_whole_events(rows: list[Row]) -> list[Row]:
    """Lines, with a note in round brackets that is wrapped over two or three of them as one."""
    for start in reversed([n for n, (_, text) in enumerate(rows) if text[0] == "("]):
        for stop in (start + 2, start + 3) if ")" not in rows[start][1] else ():
            whole = " ".join(text for _, text in rows[start:stop])
            if whole[1:2].isupper() and _is_event(whole):
                rows[start:stop] = [(rows[start][0], whole)]
                break
    return rows


def _attach_names(lines: Sequence[Line]) -> None:
    """Where a time, a name and the text have a line each, as in Teams, make the name a label."""
    stamps = [index for index, line in enumerate(lines) if line.timed and not line.whole]
    named = [
        index
        for index in stamps
        if index + 2 < len(lines) and lines[index + 1].style == "alone" and lines[index + 2].whole
    ]
    proper = sum(lines[index + 1].kind != "other" for index in named)
    if proper * 2 > len(stamps):
        for index in named:
            stamp, line = lines[index], lines[index + 1]
            line.style, line.start, line.end = "header", stamp.start, stamp.end


def _attach_times(lines: Sequence[Line]) -> None:
    """`Ann: 01:46` has a time stamp if what she said is on the next line."""
    for line, below in pairwise(lines):
        if line.label and line.text[-3:-2] == ":" and below.text and not below.label:
            start = seconds(line.text)
            if start == start:
                line.start, line.text = start, ""


def _unnumber_questions(lines: Sequence[Line]) -> None:
    """In `Q1`, `A1`, `Q2`, `A2` the numbers count questions, not people."""
    if any(line.key == "q" and line.label[-1].isdigit() for line in lines):
        for line in lines:
            if line.key.rstrip("0123456789") in _QUESTION_AND_ANSWER:
                line.label = line.label.rstrip("0123456789 ")


def _tell_interviewee(lines: Sequence[Line]) -> None:
    """`IV` is the interviewee where the only other speaker is labelled as the interviewer."""
    labelled = [line for line in lines if line.label]
    if all(line.kind == "interviewer" for line in labelled):
        answers = [line for line in labelled if line.label.upper() == "IV"]
        for line in answers if len(answers) < len(labelled) else ():
            line.label, line.kind = "Interviewee", "respondent"


def _add_turns(talk: Talk, lines: Sequence[Line], part: str) -> None:
    keys = {line.key for line in lines if line.label}
    heard = {line.key for line in lines if line.text[:1] not in "[(" or not _is_event(line.text)}
    label = UNKNOWN if keys else ""
    speakers: dict[str, int] = {}
    for first, text in _stretches(lines, is_wrapped=talk.format in ("text", "PDF")):
        text, asides = without_asides(text, keys) if ":" in text else (text, ())
        if first.key in heard or not _is_event(text) or not speakers:
            label = first.label or label  # but `All: [laughter]` makes nobody a speaker
        if label not in speakers:
            speakers[label] = talk.labelled(label, part)
        is_cue = first.end == first.end or first.label != label or not label
        add = talk.cue if is_cue else talk.say
        text = with_marks(with_short_notes(text))
        add(speakers[label], text, first.number, first.start, first.end)
        for listener, said in asides:
            talk.say(talk.labelled(listener, part), with_marks(said), first.number)


def _is_event(text: str) -> bool:
    return text.startswith(("[", "(")) and bool(_EVENT.fullmatch(text))


def _stretches(lines: Sequence[Line], is_wrapped: bool) -> Iterator[tuple[Line, str]]:
    """Each run of text that a label or a time stamp opens, with the line that opens it.

    A blank line stands between paragraphs. In wrapped text, the next line is not a new one.
    """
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
                pieces.append("\n\n" if line.number > last.number + is_wrapped else "\n")
            pieces.append(line.text)
            last = line
    yield first, "".join(pieces)
