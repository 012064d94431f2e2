"""Reads Praat TextGrids, long or short: a tier a speaker, with timed intervals."""

from __future__ import annotations

import re
from collections.abc import Iterator

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.formats.tiers import Interval, Tier, read_tiers
from acamrit_pipeline.readers.shared.builder import Talk
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.text.transcript import Transcript

# Both layouts hold the same strings and numbers in the same order; the rest is comment.
_VALUE = re.compile(r'"((?:[^"]++|"")*+)"|(?<![^\s=])(-?\d[\d.eE+-]{0,30}+)(?!\S)')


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
    tiers = _tiers(_Values(file.text, file.name))
    return read_tiers(tiers, Talk(file.name, "TextGrid"), prefers_words=True)


def _tiers(values: _Values) -> Iterator[Tier]:
    """Each tier of intervals. Those of points are passed over."""
    for read in (values.string, values.string, values.number, values.number):
        read()
    for _ in range(int(values.number())):
        has_intervals = values.string() == "IntervalTier"
        name, _, _ = values.string(), values.number(), values.number()
        intervals = []
        for _ in range(int(values.number())):
            start = values.number()
            end = values.number() if has_intervals else start
            said = values.string()
            intervals.append(Interval(start, end, values.line, said))
        if has_intervals:
            yield Tier(name, intervals)
