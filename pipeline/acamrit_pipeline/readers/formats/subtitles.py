"""Reads WebVTT, SubRip and SBV, as Zoom, Teams, Whisper and YouTube write them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.builder import UNKNOWN, Talk
from acamrit_pipeline.readers.shared.labels import STOCK
from acamrit_pipeline.readers.shared.marks import with_marks
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.times import STAMP, seconds
from acamrit_pipeline.readers.typed.lines import Line, settle, split
from acamrit_pipeline.text.tosgml import normalise
from acamrit_pipeline.text.transcript import Transcript

_TIMES = re.compile(
    rf"({STAMP})(?:\s{{0,9}}(?:--?>|--&gt;|[–—]>|→)\s{{0,9}}|,(?=\d:\d\d:))({STAMP})"
)
_NUMBERED_CUE = re.compile(rf"\s{{0,99}}(?:WEBVTT|\d{{1,6}}\s{{1,9}}{STAMP} ?-->)")
_CUE_ID = re.compile(r"\d+|[0-9a-f-]{30,40}(?:/[\d-]+)?")
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,80}+)?\s([^<>]{1,200})>")
_WEBEX_NAME = re.compile(r'\n\d+ "([^"<>\n]{1,80})" \(\d+\)(\n.{0,30}-->.{0,200}\n)')
_MEET_NAME = re.compile(r"(-->.{0,200}\n)\(([^()<>\n]{1,80})\)(?=\n.)")
_STYLING = re.compile(
    r"</?(?:[cibuv]|font|lang|ruby|rt)\b[^<>]{0,200}>|<[\d:.]{5,15}>"
    r"|\{(?:\\[^{}]{1,200}|/?[biu]|[yYcC]:[^{}]{1,20})\}"  # SubStation's and MicroDVD's
)
_HIGHLIGHT = re.compile(r"<(?:[ubi]|font|c)\b")


class _Cue(NamedTuple):
    """One subtitle: its times in seconds, and its lines with their numbers in the file."""

    start: float
    end: float
    rows: list[tuple[int, str]]


def is_subtitles(text: str) -> bool:
    return bool(_NUMBERED_CUE.match(text))


def read_subtitle_file(file: SourceFile) -> Transcript:
    return read_subtitles(file.text, file.name)


def read_subtitles(text: str, name: str) -> Transcript:
    text = _with_voices(text)
    cues = _cues(text, name)
    if "</c>" in text and "Kind: captions" in text[:200]:
        _drop_rolled_lines(cues)
    cues = _without_highlights(cues)
    has_voices = bool(_VOICE.search(text))
    lines = [line for cue in cues for line in (_voiced(cue) if has_voices else _labelled(cue))]
    if not has_voices:
        settle(lines)
    talk = Talk(name, "subtitles")
    labels = [line.label for line in lines if line.label]
    # A tool names every cue that it can, but a person names a speaker only when they change.
    names_all = has_voices or any(a.label == b.label != "" for a, b in pairwise(lines))
    label = UNKNOWN if labels else ""
    for line in lines:
        label = line.label or (UNKNOWN if names_all else label)
        is_unnamed = label == UNKNOWN and not line.label
        speaker = talk.unnamed_cue(line.start) if is_unnamed else talk.labelled(label)
        talk.cue(speaker, with_marks(line.text), line.number, line.start, line.end)
    return talk.finish()


def _with_voices(text: str) -> str:
    """Text in which Webex's `1 "Ann" (42)` and Google Meet's `(Ann)` are `<v Ann>`."""
    text = _WEBEX_NAME.sub(r"\n\2<v \1>", text)
    voiced, names = _MEET_NAME.subn(r"\1<v \2>", text)
    return voiced if names * 2 > text.count("-->") else text


def _cues(text: str, name: str) -> list[_Cue]:
    cues: list[_Cue] = []
    rows: list[tuple[int, str]] = []  # those above the first cue go nowhere
    in_comment = after_blank = False
    for number, row in enumerate(map(str.strip, text.split("\n")), 1):
        if times := _TIMES.match(row):
            if rows and _is_cue_id(rows, number):
                rows.pop()
            rows, in_comment = [], False
            cues.append(_Cue(seconds(times[1]), seconds(times[2]), rows))
        elif "-->" in row[:30] and row[0].isdigit():
            raise InputError(name, "a cue's times must read as 00:01:02.5 --> 00:01:04.0", number)
        elif row:
            in_comment |= after_blank and row.split(None, 1)[0] in ("NOTE", "STYLE", "WEBVTT")
            if not in_comment:
                rows.append((number, row))
        after_blank = not row
    if not cues and not text.lstrip().startswith("WEBVTT"):
        raise InputError(name, "no subtitle cues in it; if it is plain text, name it .txt", 1)
    return cues


def _is_cue_id(rows: Sequence[tuple[int, str]], next_cue: int) -> bool:
    """Whether the last row before a cue's times is that cue's identifier."""
    number, row = rows[-1]
    touches = number == next_cue - 1
    if _CUE_ID.fullmatch(row):
        return touches or len(rows) > 1
    return touches and len(rows) > 1 and rows[-2][0] < number - 1


def _drop_rolled_lines(cues: Sequence[_Cue]) -> None:
    """YouTube's captions show each line again as the next one rolls in."""
    shown = ""
    for cue in cues:
        rows = [(number, _STYLING.sub("", row)) for number, row in cue.rows]
        cue.rows[:] = [row for row in rows if row[1] != shown]
        shown = rows[-1][1] if rows else shown


def _without_highlights(cues: Sequence[_Cue]) -> list[_Cue]:
    """Cues that show one text again and again, to highlight each word in turn, are one cue."""
    kept: list[_Cue] = []
    for _, group in groupby(cues, _unstyled):
        run = list(group)
        shown = {row for cue in run for _, row in cue.rows} if len(run) > 1 else set()
        is_one = sum(bool(_HIGHLIGHT.search(row)) for row in shown) > 1
        kept += [run[0]._replace(end=run[-1].end)] if is_one else run
    return kept


def _unstyled(cue: _Cue) -> list[str]:
    return [_STYLING.sub("", row) for _, row in cue.rows]


def _voiced(cue: _Cue) -> Iterator[Line]:
    """A line for each `<v Name>` in a cue."""
    parts = ["", *_VOICE.split(" ".join(row for _, row in cue.rows))]
    for voice, said in zip(parts[::2], parts[1::2]):
        if said := _STYLING.sub("", said).strip():
            label = normalise(voice.strip())
            yield Line(cue.rows[0][0], said, said, label, start=cue.start, end=cue.end)


def _labelled(cue: _Cue) -> Iterator[Line]:
    """A line for a cue, and another for each further row in it that starts with a label."""
    groups: list[tuple[Line, list[str]]] = []
    for number, row in cue.rows:
        if not (row := _STYLING.sub("", row).strip()):
            continue
        line = split(number, row)
        line.start, line.end = cue.start, cue.end
        is_bare = line.style in ("alone", "loose") and line.kind in STOCK and len(line.label) > 1
        if line.style != "colon" and not is_bare:
            line.unlabel()
        if groups and line.kind not in (*STOCK, "name"):
            groups[-1][1].append(line.whole)
        else:
            groups.append((line, []))
    for line, more in groups:
        line.whole = " ".join([line.whole, *more])
        line.text = " ".join([line.text, *more]).lstrip()
        yield line
