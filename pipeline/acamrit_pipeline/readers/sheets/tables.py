"""Reads a sheet by what it holds: a row a turn, a row a word, or a survey."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import nan

from acamrit_pipeline.readers.shared.builder import UNKNOWN, Talk, left_out
from acamrit_pipeline.readers.shared.labels import STOCK, is_declared_id, judge
from acamrit_pipeline.readers.shared.marks import mark, with_marks
from acamrit_pipeline.readers.shared.times import seconds
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.own_output import OWN_OUTPUT, is_own_header
from acamrit_pipeline.readers.sheets.respondents import attribute_name, attributes_of
from acamrit_pipeline.readers.sheets.sheet import Row, find_column
from acamrit_pipeline.readers.sheets.survey import read_survey
from acamrit_pipeline.text.transcript import Note, Transcript

# ICSI puts braces or angle brackets round a noise, and round a word whose time is unsure.
_NOISE = re.compile(r"\{(?:@.*|h+)\}")
_UNTIMED = re.compile(r"^[{<]([^<>]*)[}>]$")


def read_table(rows: list[Row], name: str) -> Transcript:
    if not rows:
        return left_out(name, "table", "it has no rows")
    if is_own_header(rows[0].cells):
        return left_out(name, "table", OWN_OUTPUT)
    rows = _with_header(rows)
    header, body = rows[0].cells, rows[1:]
    speaker, start = find_column(header, "speaker"), find_column(header, "start")
    word = find_column(header, "word")
    if word is not None and start is not None:
        return _read_words(header, body, word, name)
    text = _text_column(header, body)
    if speaker is None and text is not None:
        speaker = _column_of_labels(header, body)
    is_timed = start is not None and body and seconds(body[0].cells[start]) >= 0
    is_monologue = is_timed and len(header) <= 4 and find_column(header, "who") is None
    is_talk = text is not None and key_of(header[text]) in keys("columns", "text")
    if text is not None and (speaker is not None or (is_monologue and is_talk)):
        return _read_turns(header, body, speaker, text, name)
    return read_survey(rows, name)


def read_sheets(sheets: dict[str, list[Row]], name: str) -> Transcript:
    """The first of a workbook's sheets that has talk, with a note of any others that do."""
    read = {title: read_table(rows, name) for title, rows in sheets.items()}
    titles = [title for title, transcript in read.items() if transcript.turns] or list(read)[:1]
    if not titles:
        return read_table([], name)
    for title in titles[1:]:
        message = f"the sheet “{title}”; only “{titles[0]}” is read, so save it as its own file"
        read[titles[0]].notes.append(Note("left out", message))
    return read[titles[0]]


def _with_header(rows: list[Row]) -> list[Row]:
    """Rows of speaker and text that have no header are given one."""
    first = rows[0].cells
    if len(first) not in (2, 3) or find_column(first, "text", "answer", "word") is not None:
        return rows
    if len(first) == 3 and not (":" in first[0] and seconds(first[0]) >= 0):
        return rows
    label = first[-2].rstrip(":")
    recurs = any(row.cells[-2] == first[-2] for row in rows[1:])
    is_role = judge(label).kind in STOCK and find_column([label], "who", "id") is None
    is_turn = recurs or (is_role and " " in first[-1] and len(first) == 2)
    return [Row(0, ["start", "speaker", "text"][-len(first) :]), *rows] if is_turn else rows


def _text_column(header: Sequence[str], body: Sequence[Row]) -> int | None:
    """Of the columns headed as talk, the one with the most in it. `Line` may be only numbers."""
    sizes = {
        column: sum(len(row.cells[column]) for row in body[:200] if " " in row.cells[column])
        + sum(row.cells[column].rstrip(".?!").isalpha() for row in body[:200])
        for column, heading in enumerate(header)
        if key_of(heading) in keys("columns", "text", "answer")
    }
    return max(filter(sizes.__getitem__, sizes), key=sizes.__getitem__, default=None)


def _column_of_labels(header: Sequence[str], body: Sequence[Row]) -> int | None:
    """A column headed `Name`, `Participant` or `Role` holds speakers if they take turns."""
    column = find_column(header, "name", "who", "role")
    if column is None or find_column(header, "question", "id") is not None:
        return None
    counts = Counter(row.cells[column] for row in body)
    role = find_column(header, "role")
    labels = counts.keys() | {row.cells[role] for row in body if role is not None}
    asks = any(judge(label).kind == "interviewer" for label in labels)
    return column if asks or len(counts) * 2 <= len(body) else None


def _times(header: Sequence[str], body: Sequence[Row]) -> list[tuple[float, float]]:
    start, end = find_column(header, "start"), find_column(header, "end")
    is_whispers = list(header) == ["start", "end", "text"] and all(
        r.cells[1].isdigit() for r in body
    )
    unit = 0.001 if is_whispers else 1.0
    return [
        (
            nan if start is None else seconds(cells[start]) * unit,
            nan if end is None else seconds(cells[end]) * unit,
        )
        for _, cells in body
    ]


def _speakers(
    talk: Talk, header: Sequence[str], body: Sequence[Row], column: int | None
) -> list[int]:
    """Each row's speaker. A blank cell continues the one above."""
    if column is None:
        return [talk.labelled("")] * len(body)
    role, conversation = find_column(header, "role"), find_column(header, "conversation")
    if conversation is not None and len({row.cells[conversation] for row in body}) < 2:
        conversation = None
    traits = {i: attribute_name(h) for i, h in enumerate(header) if key_of(h) in _traits()}
    known: dict[tuple[str, str], int] = {}
    speakers, label = [], UNKNOWN
    for _, cells in body:
        label = cells[column].rstrip(": ") or label
        within = "" if conversation is None or is_declared_id(label) else cells[conversation]
        if (within, label) not in known:
            index = known[within, label] = talk.labelled(label, within)
            speaker = talk.speakers[index]
            speaker.declared_id = label if is_declared_id(label) else ""
            speaker.attributes |= attributes_of(cells, traits)
            if role is not None and judge(cells[role]).kind == "interviewer":
                speaker.role, speaker.reason = "interviewer", f"the sheet says {cells[role]}"
        speakers.append(known[within, label])
    return speakers


def _traits() -> frozenset[str]:
    return keys("matter", "person")


def _read_turns(
    header: Sequence[str], body: Sequence[Row], speaker: int | None, text: int, name: str
) -> Transcript:
    talk = Talk(name, "table of turns")
    speakers = _speakers(talk, header, body, speaker)
    for row, who, (start, end) in zip(body, speakers, _times(header, body)):
        add = talk.cue if end == end else talk.say
        add(who, with_marks(row.cells[text]), row.line, start, end)
    return talk.finish()


def _read_words(header: Sequence[str], body: Sequence[Row], word: int, name: str) -> Transcript:
    """A row a timed word. Words are one turn while their speaker and utterance number stay."""
    talk = Talk(name, "table of timed words")
    speakers = _speakers(talk, header, body, find_column(header, "speaker"))
    unit = find_column(header, "unit")
    numbers = [row.cells[unit] if unit is not None else "" for row in body]
    rows = zip(speakers, numbers, body, _times(header, body))
    for (who, _), group in groupby(rows, key=lambda row: row[:2]):
        run = list(group)
        words = [(_word(row.cells[word]), start, end) for _, _, row, (start, end) in run]
        start = min((start for _, start, _ in words if start == start), default=nan)
        end = max((end for _, _, end in words if end == end), default=nan)
        said = " ".join(text for text, _, _ in words if text)
        add = talk.cue if unit is None else talk.say
        add(who, said, run[0][2].line, start, end, words)
    return talk.finish()


def _word(cell: str) -> str:
    if cell[:1] not in ("{", "<"):
        return cell
    return mark("noise") if _NOISE.fullmatch(cell) else with_marks(_UNTIMED.sub(r"\1", cell))
