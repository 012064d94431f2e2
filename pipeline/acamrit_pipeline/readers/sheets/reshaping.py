"""Gives a row to each turn, where a sheet has a column for each speaker or labels in its cells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from acamrit_pipeline.readers.shared.labels import STOCK, judge
from acamrit_pipeline.readers.shared.vocabulary import keys
from acamrit_pipeline.readers.sheets.columns import Column, Table
from acamrit_pipeline.readers.sheets.layout import talk_column

# A label starts a cell or a line, or follows a sentence.
_LABEL = re.compile(
    r"(?:^|(?<=[.?!\]] ))[ *]*([^\W\d_][\w'.()-]{0,20}(?: [\w'.()-]{1,20}){0,2}?) ?:[ *]+",
    re.MULTILINE,
)
Said = tuple[int, str, str]  # a row, a speaker's label and their words


def with_a_row_a_turn(table: Table) -> Table:
    """The same table, unless it has its turns in one of those ways."""
    if table.told("speaker"):
        return table
    if voices := _speakers_columns(table):
        rows = range(len(table.lines))
        said = ((row, c.heading, c.cells[row]) for row in rows for c in voices if c.cells[row])
        return _reshaped(table, voices, said, is_whole=False)
    for talk in table.told("talk")[:1] or talk_column(table):
        if labels := _labels_in(talk):
            turns = [
                turn for row, text in enumerate(talk.cells) for turn in _turns(row, text, labels)
            ]
            is_whole = len(turns) >= 2 * sum(map(bool, talk.cells)) and len(labels) > 1
            return _reshaped(table, [talk], turns, is_whole)
    return table


def _speakers_columns(table: Table) -> list[Column]:
    """Columns of talk that are headed `Interviewer` and `Ann`, or `Therapist` and `Client`.

    `Question` and `Answer` are a survey's, if the questions recur or the rows have ids.
    """
    named = [
        c for c in table.told("", "talk") if c.words and judge(c.heading).kind in (*STOCK, "name")
    ]
    voices = [
        column
        for column in named
        if column.values.talk > 0.5
        and column.values.chosen < 0.5
        and not column.mentions("analysis")
    ]
    judged = [judge(column.heading) for column in voices]
    asking = [
        own
        for own in judged
        if own.kind == "interviewer" or own.key.rstrip("0123456789") in keys("labels", "leader")
    ]
    if not 0 < len(asking) < len(voices):
        return []
    is_survey = asking[0].key in ("q", "prompt") and (
        table.told("id")
        or table.named("id", "who", "name")
        or any(len(c.values.counts) < c.values.counts.total() for c in voices[:1])
    )
    is_numbered = any(
        column.heading[-1].isdigit() and own.key == "q" for column, own in zip(voices, judged)
    )
    return [] if is_survey or is_numbered else voices


def _labels_in(column: Column) -> set[str]:
    """The speakers' labels in a column, if most of its cells start with one of a few."""
    if column.values.share(_LABEL.match) < 0.6:
        return set()
    counts = Counter(label for text in column.cells for label in _LABEL.findall(text))
    kinds = {label: judge(label).kind for label in counts}
    labels = {
        label
        for label, kind in kinds.items()
        if kind in STOCK or (kind in ("name", "other") and counts[label] > 1)
    }
    opened = column.values.share(lambda text: (found := _LABEL.match(text)) and found[1] in labels)
    return labels if opened >= 0.6 and len(labels) > 1 else set()


def _turns(row: int, text: str, labels: set[str]) -> list[Said]:
    """A cell's turns. Text before any label goes on from the row above."""
    found = [match for match in _LABEL.finditer(text) if match[1] in labels]
    ends = [*(match.start() for match in found), len(text)]
    turns = [(row, "", text[: ends[0]].strip())]
    turns += [
        (row, match[1], text[match.end() : end].strip()) for match, end in zip(found, ends[1:])
    ]
    return [turn for turn in turns if turn[2]]


def _reshaped(table: Table, sources: list[Column], said: Iterable[Said], is_whole: bool) -> Table:
    """The turns beside the rest of their rows. If `is_whole`, a row had a whole interview."""
    rows, labels, texts = map(list, zip(*said))
    kept = [column for column in table.columns if column not in sources]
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
