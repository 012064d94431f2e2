"""Gives a row to each turn, where a sheet has a column for each speaker or labels in its cells."""

from __future__ import annotations

import ast
import json
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from acamrit_pipeline.readers.shared.json_records import records_of
from acamrit_pipeline.readers.shared.labels import STOCK, judge
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.columns import Column, Table
from acamrit_pipeline.readers.sheets.layout import talk_column
from acamrit_pipeline.readers.sheets.speakers import has_questions
from acamrit_pipeline.readers.sheets.values import is_count

# A label starts a cell or a line, or follows a sentence.
_LABEL = re.compile(
    r"(?:^|(?<=[.?!\]] ))[ *]*([^\W\d_][\w'.()-]{0,20}(?: [\w'.()-]{1,20}){0,2}?) ?:[ *]+",
    re.MULTILINE,
)
_MESSAGES = re.compile(r"""\[\s*+\{\s*+["']""")  # as JSON and Python write a list of objects
_WHO = ("speaker", "role", "from", "sender", "author")
_SELDOM_AGAIN = 0.8  # of the questions in one interview differ, at least
Said = tuple[int, str, str]  # a row, a speaker's label and their words


def with_a_row_a_turn(table: Table) -> Table:
    """The same table, unless it has its turns in one of those ways."""
    if table.told("speaker"):
        return table
    for column in table.told("", "talk"):
        if column.values.share(_MESSAGES.match) > 0.9:
            found = [turn for row, text in enumerate(column.cells) for turn in _messages(row, text)]
            if found:
                return _reshaped(table, [column], found, is_whole=True)
    if voices := _speakers_columns(table):
        rows = range(len(table.lines))
        said = ((row, c.heading, c.cells[row]) for row in rows for c in voices if c.cells[row])
        return _reshaped(table, voices, said, is_whole=False)
    for talk in table.told("talk")[:1] or talk_column(table):
        if labels := _labels_in(talk):
            turns = [
                turn for row, text in enumerate(talk.cells) for turn in _turns(row, text, labels)
            ]
            is_whole = len(turns) >= 2 * sum(map(bool, talk.cells))
            return _reshaped(table, [talk], turns, is_whole)
    return table


def _speakers_columns(table: Table) -> list[Column]:
    """Columns of talk that are headed `Interviewer` and `Ann`, or `Therapist` and `Client`.

    `Question` and `Answer` are a survey's, if the questions recur or the rows have ids.
    """
    voices = [column for column in table.told("", "talk") if _is_voice(column)]
    if any(judge(column.heading).kind == "respondent" for column in voices):
        voices = [column for column in voices if judge(column.heading).kind in STOCK]
    asking = [column for column in voices if _leads(column.heading)]
    if not 0 < len(asking) < len(voices) or not has_questions(asking[0]):
        return []
    if judge(asking[0].heading).key in ("q", "prompt"):
        counts = asking[0].values.counts
        named = (c for c in table.free if c.is_named("id", "who", "name"))
        has_ids = table.told("id") or any(all(c.cells) or not c.mentions("analysis") for c in named)
        if (
            has_ids
            or len(counts) < _SELDOM_AGAIN * counts.total()
            or asking[0].heading[-1].isdigit()
        ):
            return []
    return voices


def _is_voice(column: Column) -> bool:
    is_label = column.words and judge(column.heading).kind in (*STOCK, "name")
    is_talk = is_label and column.values.talk > 0.5 and column.values.chosen < 0.5
    return bool(is_talk) and not column.mentions("analysis")


def _leads(label: str) -> bool:
    key, kind, _ = judge(label)
    return kind == "interviewer" or key.rstrip("0123456789") in keys("labels", "leader")


def _labels_in(column: Column) -> set[str]:
    """The speakers' labels in a column, if most of its cells start with one of a few."""
    if column.values.share(_LABEL.match) < 0.6:
        return set()
    counts = Counter(label for text in column.cells for label in _LABEL.findall(text))
    roles = {label for label in counts if judge(label).kind in STOCK}
    names = {
        label for label, n in counts.items() if n > 1 and judge(label).kind in ("name", "other")
    }
    labels = roles | names
    opened = column.values.share(lambda text: (found := _LABEL.match(text)) and found[1] in labels)
    is_talk = roles or column.values.share(lambda text: "?" in text) > 0.1  # no `Good: … Bad: …`
    return labels if opened >= 0.6 and len(labels) > 1 and is_talk else set()


def _turns(row: int, text: str, labels: set[str]) -> list[Said]:
    """A cell's turns. Text before any label goes on from the row above."""
    found = [match for match in _LABEL.finditer(text) if match[1] in labels]
    ends = [*(match.start() for match in found), len(text)]
    turns = [(row, "", text[: ends[0]].strip())]
    turns += [
        (row, match[1], text[match.end() : end].strip()) for match, end in zip(found, ends[1:])
    ]
    return [turn for turn in turns if turn[2]]


def _messages(row: int, cell: str) -> list[Said]:
    """The turns in a cell that has a program's list of messages."""
    turns = []
    for record in records_of(_value_in(cell)):
        labels = (value for name, value in record.items() if name in _WHO)
        texts = (value for name, value in record.items() if key_of(name) in keys("columns", "text"))
        if (label := next(labels, "")) and (text := next(texts, "")):
            turns.append((row, label, text))
    return turns


def _value_in(cell: str) -> object:
    for parse in (json.loads, ast.literal_eval):  # the second only reads values, and runs nothing
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return parse(cell)
    return None


def _reshaped(table: Table, sources: list[Column], said: Iterable[Said], is_whole: bool) -> Table:
    """The turns beside the rest of their rows. If `is_whole`, a row had a whole interview."""
    rows, labels, texts = map(list, zip(*said))
    kept = [column for column in table.columns if column not in sources]
    if not is_whole:  # a row's number would seem to name an interview of two turns
        kept = [c for c in kept if c.told or not (c.is_named("row") and is_count(c.cells))]
    if is_whole and not table.told("interview", "id"):
        own = (
            c for c in kept if not c.told and c.mentions("id", "interview") and c.values.talk < 0.5
        )
        name = next((c for c in own if len(set(c.cells)) == len(c.cells)), None)
        if name is None:
            kept.append(name := Column("row", [f"row {line}" for line in table.lines]))
        name.told = "interview"
    columns = [
        Column(c.heading, [c.cells[row] for row in rows], c.wording, told=c.told) for c in kept
    ]
    heading = " and ".join(column.heading for column in sources)
    columns += [Column(heading, labels, told="speaker"), Column(heading, texts, told="talk")]
    return Table(columns, [table.lines[row] for row in rows])
