"""Finds whether a sheet is a table of turns, and which column has which use in it."""

from __future__ import annotations

from dataclasses import dataclass, field
from operator import ne

from acamrit_pipeline.readers.shared.times import span
from acamrit_pipeline.readers.sheets import interviews, speakers
from acamrit_pipeline.readers.sheets.columns import Column, Table
from acamrit_pipeline.readers.sheets.values import is_worded
from acamrit_pipeline.readers.sheets.verdicts import is_analysis, repeats, verdict_on

_SAMPLE = 3000  # rows


@dataclass
class Layout:
    """The columns of a table of turns that say who speaks, when, and in which interview."""

    talk: list[Column]
    speaker: Column | None = None
    role: Column | None = None
    id: Column | None = None  # of the person whom an interview is with
    interview: list[Column] = field(default_factory=list)  # together, these name it
    start: Column | None = None
    end: Column | None = None

    def rest(self, table: Table) -> list[Column]:
        """The columns that have no use yet."""
        single = (self.speaker, self.role, self.id, self.start, self.end)
        return [c for c in table.free if c not in (*self.talk, *self.interview, *single)]


def layout_of(table: Table) -> Layout | None:
    """The layout of a table of turns, or None for any other sheet."""
    layout = Layout(table.told("talk") or talk_column(table))
    if not layout.talk:
        return None
    _find_times(table, layout)
    labels = [column for column in layout.rest(table) if speakers.has_labels(column)]
    speaker = speakers.find_speaker(table, layout.talk[0], labels, layout.start)
    if speaker is not None:
        layout.speaker, layout.role = speakers.with_roles(speaker, labels)
    elif not _is_monologue(table, layout):
        return None
    _find_interviews(table, layout)
    _doubt_rivals(table, layout)
    return layout


def layout_of_words(table: Table) -> Layout | None:
    """The same for a table with a row for each timed word."""
    word = table.named("word")
    if word is None or table.named("start") is None or table.told("talk"):
        return None
    layout = Layout([word], next(iter(table.told("speaker")), table.named("speaker")))
    _find_times(table, layout)
    _find_interviews(table, layout)
    return layout


def talk_column(table: Table) -> list[Column]:
    """The column that is most like the talk, if any has words."""
    sizes = {column: _speech(column) for column in table.free}
    return [max(sizes, key=sizes.__getitem__)] if any(sizes.values()) else []


def _speech(column: Column) -> float:
    """Talk is long, new in each row, in every row, and has questions. Its heading counts too."""
    cells, is_headed = column.cells[:_SAMPLE], column.mentions("speech", "text")
    worded = (own for own in set(cells) if " " in own or own.rstrip(".?!").isalpha())
    size = sum(min(len(own), 400) for own in worded)
    is_labels = column.mentions("speaker") and not is_headed
    is_constant = sum(map(ne, cells, cells[1:])) * 3 < len(cells) - 3  # as a title is
    if not size or is_labels or is_constant or column.values.share(is_worded) < 0.3:
        return 0.0
    filled = sum(map(bool, cells)) / len(cells)
    by_values = (
        filled**2 * (0.1 + column.values.talk) * (2 if speakers.has_questions(column) else 1)
    )
    by_heading = 4 if column.is_named("text") else 2 if is_headed else 1
    return size * by_values * by_heading * (0.05 if is_analysis(column) else 1)


def _find_times(table: Table, layout: Layout) -> None:
    """Of the columns of times, the first is the start, and the end is the next that is later."""
    timed = [column for column in layout.rest(table) if _has_times(column)]
    timed.sort(
        key=lambda own: (own.is_named("end") or own.mentions("end"), not own.is_named("start"))
    )
    if timed:
        layout.start = start = timed[0]
        layout.end = next((column for column in timed[1:] if _is_later(column, start)), None)


def _has_times(column: Column) -> bool:
    is_headed = column.is_named("start", "end") or column.mentions("start", "end")
    if not is_headed and ":" not in "".join(column.cells[:20]):
        return False
    return column.values.share(lambda own: span(own)[0] >= 0) > 0.8


def _is_later(end: Column, start: Column) -> bool:
    gaps = [span(b)[0] - span(a)[0] for a, b in zip(start.cells[:50], end.cells) if a and b]
    return sum(gap >= 0 for gap in gaps) >= 0.9 * len(gaps) and any(gap > 0 for gap in gaps)


def _is_monologue(table: Table, layout: Layout) -> bool:
    """Whether this is a recogniser's list of timed sentences, with no speakers."""
    is_talk = layout.talk[0].is_named("text") or layout.talk[0].mentions("speech")
    is_small = len(table.columns) <= 4 or layout.end is not None
    is_anyones = table.named("who") is not None or table.told("id")
    return layout.start is not None and is_talk and is_small and not is_anyones


def _find_interviews(table: Table, layout: Layout) -> None:
    rest = layout.rest(table)
    layout.interview = interviews.find_interviews(table, rest, layout.speaker, layout.start)
    layout.id = interviews.find_interviewee(table, rest, layout.interview)


def _doubt_rivals(table: Table, layout: Layout) -> None:
    """Other columns of sentences are left out. Where nothing shows that to be right, say so."""
    talk = layout.talk[0]
    for column in layout.rest(table):
        is_rival = _speech(column) * 4 > _speech(talk) and verdict_on(column).odds > 0
        if is_rival and not is_analysis(column) and not repeats(column, talk):
            table.doubt(column, "ignore", f"notes beside the talk in {talk.title}, and is left out")
