"""Conditions on attributes, which define subcorpora.

    sex = f and (age = 18-34 or region = North, "North East") and not class = DE

A list of values means any of them. `18-34`, `65+`, `<`, `<=`, `>` and `>=` compare numbers, and
hold for a band such as `25-34` if they hold for all of it. A bare name is a saved subcorpus.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from math import inf

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.corpus.people import UNKNOWN, People, value_key

MAX_DEPTH = 50
_TOKEN = re.compile(r'"(?:[^"]|"")*"|[<>!]=|==|[=<>(),]|[^\s=<>(),"!]+|\S')
_OPERATORS = {"=", "==", "!=", "<", "<=", ">", ">="}
_KEYWORDS = {"and", "or", "not", "(", ")", ",", *_OPERATORS}
_NUMBER = r"(-?\d+(?:\.\d+)?)"
_RANGE = re.compile(rf"{_NUMBER}(?:(?:-|–|to|\.\.){_NUMBER}|(\+))?")
_SHOWN_VALUES = 12


def quoted(text: str) -> str:
    """A name or value as a condition must spell it."""
    plain = re.fullmatch(r"[\w./+-]+", text) and text.lower() not in _KEYWORDS
    return text if plain else '"' + text.replace('"', '""') + '"'


def interval(value: str) -> tuple[float, float] | None:
    """The numbers that a value stands for, if it is a number or a band.

    >>> interval("34"), interval("18 - 24"), interval("65+"), interval("2,4")
    ((34.0, 34.0), (18.0, 24.0), (65.0, inf), None)
    """
    match = _RANGE.fullmatch(value_key(value))
    return match and (float(match[1]), inf if match[3] else float(match[2] or match[1]))


def speakers_where(condition: str, people: People, saved: Mapping[str, str]) -> Mask:
    """For each speaker, whether the condition holds. It never does by an unknown value."""
    name, _, value = condition.partition("=")
    for attribute, column in people.attributes.items():  # a value may hold any character
        if value_key(attribute) == value_key(name) and (same := _equal(column, value)).any():
            return same
    holds: Mask = _Parser(condition, people, saved, 0).whole() == _TRUE
    return holds


_FALSE, _MAYBE, _TRUE = np.int8(0), np.int8(1), np.int8(2)
Truth = np.typing.NDArray[np.int8]


def _equal(column: Labels, value: str) -> Mask:
    return column.test(lambda own: value_key(own) == value_key(value))


class _Parser:
    """A parser of one condition, which finds the speakers that it selects."""

    def __init__(self, source: str, people: People, saved: Mapping[str, str], depth: int) -> None:
        self.source, self.people, self.saved, self.depth = source, people, saved, depth
        self.tokens = [*_TOKEN.finditer(source)][::-1]

    def whole(self) -> Truth:
        truth = self._either()
        if self.tokens:
            raise self._error("expected “and” or “or”")
        return truth

    def _either(self) -> Truth:
        truth = self._both()
        while self._take("or"):
            truth = np.maximum(truth, self._both())
        return truth

    def _both(self) -> Truth:
        truth = self._single()
        while self._take("and"):
            truth = np.minimum(truth, self._single())
        return truth

    def _single(self) -> Truth:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise UsageError(f"the condition is over {MAX_DEPTH} deep, or is defined by itself")
        if self._take("not"):
            truth = _TRUE - self._single()
        elif self._take("("):
            truth = self._either()
            if not self._take(")"):
                raise self._error("expected “)”")
        else:
            truth = self._comparison(self._phrase("an attribute"))
        self.depth -= 1
        return truth

    def _comparison(self, name: str) -> Truth:
        operator = self._take(*_OPERATORS)
        if not operator:
            for saved, condition in self.saved.items():
                if value_key(saved) == value_key(name):
                    return _Parser(condition, self.people, self.saved, self.depth).whole()
            raise self._error(f"no subcorpus is called {name!r}; write ATTRIBUTE=VALUE")
        values = [self._phrase("a value")]
        while self._take(","):
            values.append(self._phrase("a value"))
        column = self.people.attribute(name)
        holds = np.any([_compare(name, column, operator, value) for value in values], axis=0)
        truth: Truth = np.where(holds != (operator == "!="), _TRUE, _FALSE)
        if UNKNOWN not in map(value_key, values):
            truth[column.isin({UNKNOWN})] = _MAYBE
        return truth

    def _phrase(self, wanted: str) -> str:
        words = []
        while self.tokens and self.tokens[-1][0].lower() not in _KEYWORDS:
            word = self.tokens.pop()[0]
            words.append(word[1:-1].replace('""', '"') if word[0] == '"' else word)
        if not words:
            raise self._error(f"expected {wanted}")
        return " ".join(words)

    def _take(self, *wanted: str) -> str:
        return self.tokens.pop()[0] if self.tokens and self.tokens[-1][0].lower() in wanted else ""

    def _error(self, problem: str) -> UsageError:
        place = f"character {self.tokens[-1].start() + 1}" if self.tokens else "the end"
        return UsageError(f"{problem}, at {place} of the condition: {self.source}")


def _compare(name: str, column: Labels, operator: str, value: str) -> Mask:
    equality = operator in ("=", "==", "!=")
    if equality and ((same := _equal(column, value)).any() or value_key(value) == UNKNOWN):
        return same
    if not (wanted := interval(value)) or not any(map(interval, column.table)):
        known = sorted(column.table)
        shown = ", ".join(known[:_SHOWN_VALUES]) + ("…" if len(known) > _SHOWN_VALUES else "")
        problem = f"nobody's {name} is" if equality else f"{operator} needs numbers, not {name} and"
        raise UsageError(f"{problem} {value!r}; the values are {shown}")
    low, high = wanted
    tests: dict[str, Callable[[float, float], bool]] = {
        "<": lambda _, top: top < low,
        "<=": lambda _, top: top <= high,
        ">": lambda bottom, _: bottom > high,
        ">=": lambda bottom, _: bottom >= low,
    }
    holds = tests.get(operator, lambda bottom, top: low <= bottom and top <= high)
    return column.test(lambda own: (span := interval(own)) and holds(*span))
