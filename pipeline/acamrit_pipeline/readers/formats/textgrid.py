"""Reads Praat TextGrids, long or short: a tier a speaker, with timed intervals."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.builder import Talk
from acamrit_pipeline.readers.shared.marks import mark, with_marks
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.text.transcript import Note, Transcript

# Both layouts hold the same strings and numbers in the same order; the rest is comment.
_VALUE = re.compile(r'"((?:[^"]++|"")*+)"|(?<![^\s=])(-?\d[\d.eE+-]{0,30}+)(?!\S)')
_TIER_NAME = re.compile(r"(.*?)[\s_@-]{0,3}([^\W\d_]+)")
_SILENCES = frozenset({"sil", "sp", "<sil>", "<eps>", "<p:>", "#", "_"})


class _Interval(NamedTuple):
    """A stretch of one tier, with its times in seconds."""

    start: float
    end: float
    line: int
    text: str


class _Values:
    """The file's strings and numbers, one at a time."""

    def __init__(self, text: str, name: str) -> None:
        self._text, self._name, self._at, self.line = text, name, 0, 1
        self._matches = _VALUE.finditer(text)

    def _next(self, group: int, expected: str) -> str:
        match = next(self._matches, None)
        at = match.start() if match else len(self._text)
        self.line += self._text.count("\n", self._at, at)
        self._at = at
        if match is None or match[group] is None:
            raise self._fault(expected)
        return match[group]

    def _fault(self, expected: str) -> InputError:
        cause = f"damaged TextGrid: expected {expected}; save it from Praat as a text file"
        return InputError(self._name, cause, self.line)

    def string(self) -> str:
        return self._next(1, "text in quotation marks").replace('""', '"').strip()

    def number(self) -> float:
        try:
            number = float(self._next(2, "a number"))
        except ValueError as error:
            raise self._fault("a number") from error
        if abs(number) > 1e12:
            raise self._fault("a smaller number")
        return number


def read_textgrid(file: SourceFile) -> Transcript:
    text, name = file.text, file.name
    talk = Talk(name, "TextGrid")
    chosen: dict[str, tuple[str, list[_Interval]]] = {}
    for tier, intervals in _tiers(_Values(text, name)):
        label, content = _tier_parts(tier)
        is_talk = content not in keys("tiers", "other")
        if is_talk and content and label in chosen:  # of words and utterances, keep the finer
            is_talk = len(intervals) > len(chosen[label][1])
        elif is_talk and label in chosen:
            label = f"{label} ({len(chosen) + 1})"
        if is_talk:
            chosen[label] = tier, intervals
        else:
            talk.notes.append(Note("left out", f"the tier “{tier}”, which is not more talk"))
    spoken = [(interval, label) for label, tier in chosen.items() for interval in tier[1]]
    for (start, end, line, said), label in sorted(spoken):
        talk.cue(talk.labelled(label), said, line, start, end)
    return talk.finish()


def _tiers(values: _Values) -> Iterator[tuple[str, list[_Interval]]]:
    """Each interval tier that has text: its name, and those of its intervals."""
    for read in (values.string, values.string, values.number, values.number):
        read()
    for _ in range(int(values.number())):
        has_intervals = values.string() == "IntervalTier"
        tier, _, _ = values.string(), values.number(), values.number()
        intervals = []
        for _ in range(int(values.number())):
            start = values.number()
            end = values.number() if has_intervals else start
            said = values.string()
            if has_intervals and said and said not in _SILENCES:
                said = mark("unintelligible") if said in ("spn", "<unk>") else with_marks(said)
                intervals.append(_Interval(start, end, values.line, said))
        if intervals:
            yield tier, intervals


def _tier_parts(tier: str) -> tuple[str, str]:
    """The speaker in a tier's name, and what the name says that it holds.

    >>> _tier_parts("Ann - words"), _tier_parts("phones"), _tier_parts("Doctor")
    (('Ann', 'words'), ('', 'phones'), ('Doctor', ''))
    """
    parts = _TIER_NAME.fullmatch(tier[:80])
    if parts and (content := key_of(parts[2])) in keys("tiers", "talk", "other"):
        return parts[1], content
    return tier, ""
