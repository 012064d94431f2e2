"""Finds whether a sheet is a table of turns, and which columns hold its talk, speakers and times.

A column of speakers alternates among a few labels beside a column of talk. As with a survey's
columns, each sign adds to the odds, and a close call is a doubt.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import ne

from acamrit_pipeline.readers.shared.labels import MAX_LABEL, judge
from acamrit_pipeline.readers.shared.times import span
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets import values as cell
from acamrit_pipeline.readers.sheets.columns import Column, Table
from acamrit_pipeline.readers.sheets.verdicts import asks, is_analysis, repeats, verdict_on

_SAMPLE = 3000  # rows
_LIKELY, _SURE = 4.0, 7.0  # the odds at which a column holds speakers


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

    @property
    def columns(self) -> list[Column]:
        single = (self.speaker, self.role, self.id, self.start, self.end)
        return [*self.talk, *self.interview, *filter(None, single)]


def layout_of(table: Table) -> Layout | None:
    """The layout of a table of turns, or None for any other sheet."""
    talk = table.told("talk") or talk_column(table)
    if not talk:
        return None
    layout = Layout(talk)
    find_times(table, layout)
    candidates = [column for column in table.free if column not in layout.columns]
    odds = {column: _speaker_odds(column, layout) for column in candidates if _has_labels(column)}
    best = max(odds, key=odds.__getitem__, default=None)
    setting = _setting_odds(table, layout)
    if told := table.told("speaker"):
        layout.speaker = told[0]
    elif best is not None and odds[best] + setting >= _LIKELY:
        layout.speaker = best
        if odds[best] + setting < _SURE and not best.mentions("speaker"):
            table.doubt(best, "speaker", "who speaks, with a row for each turn")
    elif not _is_monologue(table, layout):
        return None
    _find_roles(layout, [column for column in odds if column is not layout.speaker])
    find_interviews(table, layout)
    _doubt_rivals(table, layout)
    return layout


def talk_column(table: Table) -> list[Column]:
    """The column with the most different words in it, if any has words. A heading counts too."""
    sizes = {column: _speech(column) for column in table.free}
    return [max(sizes, key=sizes.__getitem__)] if any(sizes.values()) else []


def _speech(column: Column) -> float:
    cells = set(column.cells[:_SAMPLE])
    size = sum(min(len(own), 400) for own in cells if " " in own or own.rstrip(".?!").isalpha())
    if (
        not size
        or column.values.share(cell.is_worded) < 0.3
        or (column.mentions("speaker") and not column.mentions("speech", "text"))
    ):
        return 0.0
    weight = 4.0 if column.is_named("text") else 2.0 if column.mentions("speech", "text") else 1.0
    weight *= 0.1 + column.values.talk
    return size * weight * (0.05 if is_analysis(column) else 1.0)


def find_times(table: Table, layout: Layout) -> None:
    """Of the columns of times, the first is the start, and the end is the next that is later."""
    timed = [
        column
        for column in table.free
        if column not in layout.talk
        and not column.mentions("id")
        and column.values.share(lambda own: span(own)[0] >= 0) > 0.8
        and (
            column.is_named("start", "end")
            or column.mentions("start", "end")
            or column.values.share(lambda own: ":" in own) > 0.8
        )
    ]
    timed.sort(
        key=lambda column: (
            column.is_named("end") or column.mentions("end"),
            not column.is_named("start"),
        )
    )
    if timed:
        layout.start = start = timed[0]
        layout.end = next((column for column in timed[1:] if _is_later(column, start)), None)


def _is_later(end: Column, start: Column) -> bool:
    gaps = [span(b)[0] - span(a)[0] for a, b in zip(start.cells[:50], end.cells) if a and b]
    return sum(gap >= 0 for gap in gaps) >= 0.9 * len(gaps) and any(gap > 0 for gap in gaps)


def _is_monologue(table: Table, layout: Layout) -> bool:
    """Whether this is a recogniser's list of timed sentences, with no speakers."""
    is_talk = layout.talk[0].is_named("text") or layout.talk[0].mentions("speech")
    is_small = len(table.columns) <= 4 or layout.end is not None
    is_anyones = table.named("who") is not None or table.told("id")
    return layout.start is not None and is_talk and is_small and not is_anyones


def filled_down(cells: Sequence[str]) -> list[str]:
    """Cells in which a blank continues the one above."""
    above = ""
    return [above := own or above for own in cells]


def _has_labels(column: Column) -> bool:
    values = column.values
    is_short = values.share(lambda own: len(own) <= MAX_LABEL and own.count(" ") < 5) > 0.9
    return is_short and values.share(cell.is_sentence) < 0.3 and values.share(cell.is_time) < 0.5


def _speaker_odds(column: Column, layout: Layout) -> float:
    labels = filled_down(column.cells[:_SAMPLE])
    counts = Counter(labels)
    if column.mentions("speaker") or column.is_named("speaker"):
        others = set(column.words) - keys("headings", "speaker", "id") - {"name", "label"}
        odds = 3.0 if others and not column.is_named("speaker") else 6.0
    elif asks(column.wording) or key_of(column.heading) in keys("matter", "person"):
        odds = -5.0
    else:
        odds = (
            2.0
            if column.mentions("person")
            else -3.0
            if column.mentions("analysis", "division")
            else 0.0
        )
    odds += _role_odds(list(counts)[:50]) - 2 * sum(
        not own for own in column.cells[:_SAMPLE]
    ) / len(labels)
    if len(counts) == len(labels):  # nobody speaks twice
        return odds - (1.0 if len(labels) < 4 else 3.0 if odds >= 6 else 8.0)
    changes = sum(map(ne, labels, labels[1:]))
    if changes < len(counts):  # the rows are sorted by it, as those of ELAN are by tier
        return odds + (
            1.0 if layout.end is not None and len(counts) > 1 else -1.0 if odds >= 6 else -3.0
        )
    chance = 1 - sum((count / len(labels)) ** 2 for count in counts.values())
    returns = sum(a == c != b for a, b, c in zip(labels, labels[1:], labels[2:]))
    if len(counts) > 8:  # many people, of whom two talk at a time
        return odds + (3.0 if returns * 4 > changes else -1.0)
    return odds + max(3 * (changes / (len(labels) - 1) - chance) / (1 - chance), 0.0) * min(
        len(labels) / 6, 1.0
    )


def _role_odds(labels: Sequence[str]) -> float:
    """What the labels themselves say: `Interviewer` and `Ann`, `T` and `S`, `Speaker 1`."""
    judged = [judge(label.rstrip(": ")) for label in labels if label]
    stems = {own.key.rstrip("0123456789") for own in judged}
    asking = sum(own.kind == "interviewer" for own in judged)
    if (0 < asking < len(judged) and not stems & {"q", "other"}) or {"q", "a"} == stems:
        return 4.5
    if stems & {"speaker", "spk"} or (len(stems) > 1 and stems & keys("labels", "leader")):
        return 3.0
    if stems & keys("labels", "leading_letters", "follower") and len(stems) > 1:
        return 1.5
    return 1.0 if all(own.kind in ("name", "respondent") for own in judged) else 0.0


def _setting_odds(table: Table, layout: Layout) -> float:
    """What the rest of the sheet says: talk has questions and times, and a survey has answers."""
    talk, rest = layout.talk[0], [c for c in table.free if c not in layout.columns]
    if talk.mentions("speech") and not asks(talk.wording):
        odds = 2.0
    elif talk.mentions("text") or not talk.wording:
        odds = 1.0
    else:
        odds = -3.0 if talk.is_named("answer") else -5.0 if asks(talk.wording) else 0.0
    asking = talk.values.share(lambda own: own.rstrip().endswith("?"))
    is_punctuated = talk.values.share(lambda own: own.endswith(".")) > 0.3
    odds += (
        2.0
        if asking >= 0.06
        else -2.0
        if is_punctuated and len(talk.cells) >= 20 and asking < 0.02
        else 0.0
    )
    odds += 2.0 if layout.start is not None else 0.0
    odds += 1.5 if any(_interview_odds(column) >= 3 for column in rest[:30]) else 0.0
    odds -= 3.0 if sum("?" in column.wording for column in rest) > 1 else 0.0
    ids = table.named("id")
    is_each_row = (
        ids is not None and ids.words != ["id"] and len(set(ids.cells)) == len(ids.cells) > 3
    )
    return odds - (
        3.0
        if is_each_row
        or (table.told("id") and len(set(table.told("id")[0].cells)) == len(talk.cells))
        else 0.0
    )


def _find_roles(layout: Layout, columns: Sequence[Column]) -> None:
    """Of two columns of labels, the finer says who speaks and the other what they are."""
    speaker = layout.speaker
    for column in columns if speaker else ():
        assert speaker is not None
        named, roles = sorted(
            (speaker, column), key=lambda own: ("role" in own.words, -len(own.values.counts))
        )
        if speaker.told:
            named, roles = speaker, column
        is_role = "role" in roles.words or (
            _role_odds(list(roles.values.counts)[:50]) >= 3 and not roles.mentions("analysis")
        )
        is_role |= (
            any(judge(word).kind == "interviewer" for word in roles.words[1:])
            and roles.words[0] == "is"
        )
        is_person = named is speaker or (
            named.mentions("speaker", "person") and _changes_with(named, roles)
        )
        if is_role and is_person and len(roles.values.counts) < 8:
            layout.speaker, layout.role = named, roles
            return


def _changes_with(column: Column, other: Column) -> bool:
    """Whether a column's value is another wherever the other column's is."""
    rows = pairwise(zip(column.cells[:_SAMPLE], other.cells))
    changed = [a != b for (a, x), (b, y) in rows if x != y]
    return sum(changed) >= 0.9 * len(changed)


def _interview_odds(column: Column) -> float:
    """What a column's heading, and its being constant over stretches of rows, say for it."""
    cells = filled_down(column.cells)
    groups = len(set(cells))
    if groups < 2 or groups * 2 > len(cells):
        return -9.0
    runs = 1 + sum(map(ne, cells, cells[1:]))
    is_own = column.mentions("interview") and not column.mentions("analysis", "division")
    is_id = column.mentions("id") or column.heading.lower().endswith("id")
    if is_own and (is_id or len(column.words) == 1 or column.words[-1] == "name"):
        return 4.0 if runs * 2 <= len(cells) or is_id else 0.0
    if runs > groups * 1.2 and not (_names_person(column) and runs * 2 <= len(cells)):
        return -9.0
    if column.mentions("division") or (column.mentions("analysis") and not is_id):
        return -3.0
    return 3.0 if is_id or _names_person(column) else 1.0 if is_own else 0.0


def _names_person(column: Column) -> bool:
    return column.is_named("id", "who", "name") and column.words not in (["id"], ["code"])


def find_interviews(table: Table, layout: Layout) -> None:
    """The columns that part one interview from the next, and the one that names its respondent."""
    rest = [column for column in table.free if column not in layout.columns]
    odds = {column: _interview_odds(column) for column in rest}
    for column in rest:
        if odds[column] > -9:
            odds[column] += _boundary_odds(column, table, layout)
    likely = sorted((c for c in rest if odds[c] > 0), key=lambda c: (-odds[c], -len(set(c.cells))))
    named = (c for c in rest if _names_person(c) and (c in likely or len(set(c.cells) - {""}) == 1))
    layout.id = next(iter(table.told("id")), None) or next(named, None)
    layout.interview = table.told("interview") or table.told("id")
    for column in () if table.told("interview") else likely:
        is_first = not layout.interview
        if is_first or (
            odds[column] >= 3 and _count([*layout.interview, column]) > _count(layout.interview)
        ):
            layout.interview.append(column)
            if odds[column] < 3:
                table.doubt(
                    column,
                    "interview",
                    f"the interview, so that the sheet has {_count(layout.interview)} of them",
                )


def _count(columns: Sequence[Column]) -> int:
    return len(set(zip(*(filled_down(column.cells) for column in columns))))


def _boundary_odds(column: Column, table: Table, layout: Layout) -> float:
    """Where a new interview starts, a clock or a counter starts again. Each has several voices."""
    cells = filled_down(column.cells)
    starts = [row for row in range(1, len(cells)) if cells[row] != cells[row - 1]][:200]
    if layout.speaker is not None:
        rows = zip(cells[: starts[-1]], filled_down(layout.speaker.cells))
        casts = [len(set(run)) for _, run in groupby(rows, key=lambda row: row[0])]
        if sum(size > 1 for size in casts) * 2 < len(casts) and _interview_odds(column) < 4:
            return -9.0
    for other in table.columns:
        if other is not column and (counter := _rising(other)):
            if sum(counter[row] < counter[row - 1] for row in starts) >= 0.8 * len(starts):
                return 3.5
            if other is layout.start and _interview_odds(column) < 3:
                return -2.0
    return 0.5


def _rising(column: Column) -> list[float]:
    """A column's numbers or times, if they rise from most rows to the next."""
    first = [span(own)[0] for own in column.cells[:100]]
    if sum(b > a for a, b in pairwise(first)) * 5 < 2 * len(first) or sum(
        b < a for a, b in pairwise(first)
    ) * 3 > len(first):
        return []
    return [span(own)[0] for own in column.cells]


def _doubt_rivals(table: Table, layout: Layout) -> None:
    """Other columns of sentences are left out. Where no heading shows that to be right, say so."""
    talk = layout.talk[0]
    for column in table.free:
        if column in layout.columns or is_analysis(column) or repeats(column, talk):
            continue
        if _speech(column) * 4 > _speech(talk) and verdict_on(column).odds > 0:
            table.doubt(column, "ignore", f"notes beside the talk in {talk.title}, and is left out")
