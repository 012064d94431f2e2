"""Reads a table with a row for each turn or each timed word, of one interview or of many."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count, groupby
from math import nan
from typing import TypeVar

from acamrit_pipeline.readers.shared.builder import UNKNOWN, Talk
from acamrit_pipeline.readers.shared.labels import is_declared_id, judge
from acamrit_pipeline.readers.shared.marks import mark, with_marks
from acamrit_pipeline.readers.shared.times import span
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.columns import Column, Table, filled_down, listed
from acamrit_pipeline.readers.sheets.layout import Layout
from acamrit_pipeline.readers.sheets.respondents import attribute_name, attribute_value
from acamrit_pipeline.readers.sheets.values import is_code, is_contact, is_time
from acamrit_pipeline.text.transcript import Note, Speaker

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
# ICSI puts braces or angle brackets round a noise, and round a word whose time is unsure.
_NOISE = re.compile(r"\{(?:@.*|h+)\}")
_UNTIMED = re.compile(r"^[{<]([^<>]*)[}>]$")
_HEADING = re.compile(r"[A-Z\d][A-Z\d\s:&/–-]{3,60}|(?:Section|Part|Topic|Task)\s\d+\b[^?]{0,60}")
_EMPTY = ("NA", "nan", "NaN", "NULL", "#N/A")  # as programs write a blank
_CONSTANT = 1.05  # values for each speaker, at most, in a column that describes them


class Turns:
    """A sheet in which a row is something that one person said."""

    format = "table of turns"

    def __init__(self, table: Table, layout: Layout) -> None:
        self.table, self.layout, self.talk = table, layout, layout.talk
        self._headings = self._blank_headings()
        for column in filter(None, (*layout.interview, layout.speaker)):
            column.cells[:] = filled_down(column.cells)
        self.interviewees: dict[str, str] = {}  # the id of each interview's, once it is added
        self._parts = self._name_parts()
        rows = self._in_order()
        if rows != list(range(len(table.lines))):
            table.keep(rows)
            self._parts = self._name_parts()

    def _blank_headings(self) -> int:
        """Empty the rows that have no speaker and only head a section, and count them."""
        speaker, cells = self.layout.speaker, self.talk[0].cells
        unlabelled = (
            row for row, label in enumerate(speaker.cells if speaker else ()) if not label
        )
        rows = [row for row in unlabelled if _HEADING.fullmatch(cells[row])]
        for row in rows:
            cells[row] = ""
        return len(rows)

    def _name_parts(self) -> list[str]:
        """Each row's interview, or nothing if the sheet has only one."""
        columns = [map(attribute_value, column.cells) for column in self.layout.interview]
        parts = list(map(", ".join, zip(*columns)))
        return parts if len(set(parts)) > 1 else [""] * len(self.table.lines)

    def _in_order(self) -> list[int]:
        """The rows by interview, by time if they come by speaker, and once however many coders."""
        rows, labels = list(range(len(self._parts))), self._labels()
        if coder := next((c for c in self.table.free if c.mentions("coder")), None):
            seen: Counter[Hashable] = Counter()
            firsts: dict[Hashable, int] = {}
            for row, said in enumerate(zip(self._parts, labels, self.talk[0].cells)):
                seen[said, coder.cells[row]] += 1
                firsts.setdefault((said, seen[said, coder.cells[row]]), row)
            rows = list(firsts.values())
        voices = list(zip(self._parts, map(key_of, labels)))
        if self.layout.start and 1 < len(set(voices)) == sum(1 for _ in groupby(voices)):
            starts = [start for start, _ in self._times()]
            if all(start >= 0 for start in starts):
                rows.sort(key=starts.__getitem__)
        order = {part: number for number, part in enumerate(dict.fromkeys(self._parts))}
        return sorted(rows, key=lambda row: order[self._parts[row]]) if len(order) > 1 else rows

    def _labels(self) -> list[str]:
        if self.layout.speaker is None:
            return [""] * len(self.table.lines)
        cells = self.layout.speaker.cells
        labels = {cell: _label(cell) for cell in set(cells)}
        return list(map(labels.__getitem__, cells))

    def _times(self) -> list[tuple[float, float]]:
        start, end = self.layout.start, self.layout.end
        if start is None:
            return [(nan, nan)] * len(self.table.lines)
        times = list(map(span, start.cells))
        if end is not None:
            times = [(first, span(cell)[0]) for (first, _), cell in zip(times, end.cells)]
        is_whispers = [c.heading for c in self.table.columns] == ["start", "end", "text"]
        if {"ms", "msec"} & set(start.words) or (
            is_whispers and all(map(str.isdigit, start.cells))
        ):
            return [(first / 1000, last / 1000) for first, last in times]
        return times

    def add_to(self, talk: Talk, sheet: str, is_first: bool) -> None:
        """Add the turns. `sheet` is the sheet's title, if a workbook has several of talk."""
        speakers = self._speakers(talk, sheet)
        for who, line, text, (start, end) in zip(
            speakers, self.table.lines, self._texts(), self._times()
        ):
            add = talk.cue if end == end else talk.say
            add(who, with_marks(text), line, start, end)
        if self._headings:
            talk.notes.append(Note("left out", f"rows that head a section: {self._headings}"))
        if is_first and len(self.table.columns) > 2:
            talk.notes.append(Note("guessed", self._description()))

    def _texts(self) -> Iterator[str]:
        for cells in zip(*(column.cells for column in self.talk)):
            yield " ".join(cell for cell in cells if cell and cell not in _EMPTY)

    def _description(self) -> str:
        layout = self.layout
        uses = [f"the talk is {listed(self.talk)}"]
        uses += [f"the speaker {layout.speaker.title}"] if layout.speaker else []
        uses += [f"the interview {listed(layout.interview)}"] if layout.interview else []
        return f"read as a table of turns: {', '.join(uses)}"

    def _speakers(self, talk: Talk, sheet: str) -> list[int]:
        """Each row's speaker, with their role, id and attributes."""
        voices = list(zip(self._labels(), self._parts))
        firsts = _first_of(zip(voices, count()))
        are_ids = self._are_ids(list(firsts))
        numbers = {}
        for (label, part), row in firsts.items():
            numbers[label, part] = talk.labelled(label, ", ".join(filter(None, (sheet, part))))
            speaker = talk.speakers[numbers[label, part]]
            if is_declared_id(label) or (are_ids and is_code(label.removeprefix("Speaker "))):
                speaker.declared_id = label.removeprefix("Speaker ")
            if self.layout.role is not None:
                self._give_role(speaker, self.layout.role, row)
            if self.layout.id is not None and (own := attribute_value(self.layout.id.cells[row])):
                self.interviewees[speaker.part] = own
        speakers = list(map(numbers.__getitem__, voices))
        traits = filter(_may_describe, self.layout.rest(self.table))
        for column in (*traits, *self.table.told("attribute")):
            for number, value in self._constants(column, speakers).items():
                talk.speakers[number].attributes[attribute_name(column.heading)] = value
        return speakers

    def _are_ids(self, voices: Sequence[tuple[str, str]]) -> bool:
        """Whether labels are people's own, since each interview has others, and not seats."""
        casts = Counter(part for _, part in voices)
        return len({label for label, _ in voices}) > 2 * max(casts.values())

    def _give_role(self, speaker: Speaker, roles: Column, row: int) -> None:
        role = roles.cells[row]
        if roles.words[:1] == ["is"]:
            role = roles.words[-1] if role.lower() in ("true", "1", "yes", "y") else ""
        stated = [judge(own) for own in roles.values.counts]
        has_asker = any(own.kind == "interviewer" for own in stated)
        is_led = any(own.key in keys("labels", "follower") for own in stated) and not has_asker
        leads = is_led and key_of(role) in keys("labels", "leader")
        if judge(role).kind == "interviewer" or leads:
            speaker.role, speaker.reason = "interviewer", f"the sheet says {role}"
        elif role and (has_asker or is_led):
            speaker.role, speaker.reason = "respondent", f"the sheet says {role}"
        elif role:
            speaker.attributes[attribute_name(roles.heading)] = role

    def _constants(self, column: Column, speakers: Sequence[int]) -> dict[int, str]:
        """Each speaker's value, if the column has one for each interview or for each speaker."""
        values = column.attribute_values()
        if shared := _one_each(self._parts, values):
            return {who: shared[part] for who, part in zip(speakers, self._parts) if part in shared}
        if column.told or key_of(column.heading) in keys("matter", "person"):
            return _first_of(pair for pair in zip(speakers, values) if pair[1])
        return _one_each(speakers, values)


def _one_each(groups: Sequence[Key], values: Sequence[str]) -> dict[Key, str]:
    """Each group's value, if its rows have the same or are blank after the first. Else nothing."""
    pairs = dict.fromkeys(pair for pair in zip(groups, values) if pair[1])
    different = len({(group, key_of(value)) for group, value in pairs})
    found, opening = _first_of(pairs), _first_of(zip(groups, values))
    is_constant = different <= _CONSTANT * len(found) and len(opening) < len(values)
    is_stated = sum(bool(opening[group]) for group in found) >= 0.9 * len(found)
    return found if is_constant and is_stated else {}


def _first_of(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, Value]:
    """The first value that each key has, in order."""
    found: dict[Key, Value] = {}
    for key, value in pairs:
        found.setdefault(key, value)
    return found


def _label(cell: str) -> str:
    label = attribute_value(cell.rstrip(": ")) or UNKNOWN
    return f"Speaker {label}" if label.isdigit() else label


def _may_describe(column: Column) -> bool:
    values = column.values
    is_link = values.share(lambda cell: is_contact(cell) or cell.startswith("http")) > 0.8
    is_clock = values.share(lambda cell: ":" in cell and is_time(cell)) > 0.8
    return bool(column.wording) and not (is_link or is_clock or column.mentions("coder"))


class Words(Turns):
    """A sheet in which a row is a timed word. A turn lasts while its speaker and unit do."""

    format = "table of timed words"

    def add_to(self, talk: Talk, sheet: str, is_first: bool) -> None:
        unit = self.table.named("unit")
        numbers = unit.cells if unit else [""] * len(self.table.lines)
        rows = zip(
            self._speakers(talk, sheet),
            numbers,
            self.table.lines,
            self.talk[0].cells,
            self._times(),
        )
        add = talk.cue if unit is None else talk.say
        for (who, _), group in groupby(rows, key=lambda row: row[:2]):
            run = list(group)
            words = [(_word(cell), start, end) for _, _, _, cell, (start, end) in run]
            start = min((start for _, start, _ in words if start == start), default=nan)
            end = max((end for _, _, end in words if end == end), default=nan)
            add(who, " ".join(text for text, _, _ in words if text), run[0][2], start, end, words)


def _word(cell: str) -> str:
    if cell[:1] not in ("{", "<"):
        return cell
    return mark("noise") if _NOISE.fullmatch(cell) else with_marks(_UNTIMED.sub(r"\1", cell))
