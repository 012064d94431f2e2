"""Numbers and bands as people type them: 12,000, £9.5k, 25 years, Under 18, 18 - 24, 30s."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from math import inf, nextafter
from typing import NamedTuple

from acamrit_pipeline.disk import resources

_DIGITS = (
    r"\d{1,3}(?:[, ']\d{3})+(?!\d)(?:\.\d+)?|\d{1,2}(?:,\d\d)+,\d{3}|\d{1,3}(?:\.\d{3}){2,}"
    r"|\d+(?:\.\d+)?|\.\d+"
)
_NUMBER = rf"(-?)([£$€¥₹]?) ?({_DIGITS})(k\b)? ?([£$€¥₹%]|(?!to\b)[a-z][a-z/ ]{{0,24}}?)?"
_SINGLE = re.compile(_NUMBER)
_BAND = re.compile(rf"(?:from |between )?{_NUMBER} ?(?:-|to|and|\.\.) ?{_NUMBER}")
_DECADE = re.compile(r"(?:(?:early|mid|late)[- ])?([1-9]0)'?s")
_THOUSANDS_OR_DECIMAL = re.compile(r"(?<![\d.,])([1-9]\d{0,2})\.(\d{3})(?![\d.])")
_YEARS = re.compile(r"y|yo|y/o|(?:yr|year)s?(?: old| of age)?")
_PLAIN = str.maketrans("–—−‑’\u00a0\u202f", "----'  ")
_LONGEST = 60  # characters


class Span(NamedTuple):
    """The numbers that a value stands for. A plain number has the same two ends."""

    low: float
    high: float
    unit: str = ""


@lru_cache(4096)
def span_of(value: str) -> Span | None:
    """What a value stands for, if it is a number or a band.

    >>> span_of("£9,500"), span_of("18 - 24"), span_of("2,4")
    (Span(low=9500.0, high=9500.0, unit='£'), Span(low=18.0, high=24.0, unit=''), None)
    >>> span_of("65 years and over")
    Span(low=65.0, high=inf, unit='year')
    """
    text = " ".join(value.translate(_PLAIN).casefold().split())
    if len(text) > _LONGEST or not any(map(str.isdigit, text)):
        return None
    text = text.removeprefix("aged ").removeprefix("age ")
    if decade := _DECADE.fullmatch(text):
        return Span(float(decade[1]), float(decade[1]) + 9)
    for pattern, meaning in _bounds():
        if bound := pattern.fullmatch(text):
            number = _closed(bound[1] + (bound[2] or ""))
            return number and _opened(number, meaning)
    return _closed(text)


def _closed(text: str) -> Span | None:
    if band := _BAND.fullmatch(text):
        first, last = _number(*band.groups("")[:5]), _number(*band.groups("")[5:])
        low = first.low * 1000 if band[9] and first.low * 1000 <= last.low else first.low  # 20-30k
        is_band = low <= last.low and first.unit in ("", last.unit or first.unit)
        return Span(low, last.low, first.unit or last.unit) if is_band else None
    single = _SINGLE.fullmatch(text)
    return single and _number(*single.groups(""))


def _number(sign: str, currency: str, digits: str, thousands: str, unit: str) -> Span:
    separators = "[, '.]" if digits.count(".") > 1 else "[, ']"
    number = float(sign + re.sub(separators, "", digits)) * (1000 if thousands else 1)
    unit = "year" if _YEARS.fullmatch(unit.strip()) else unit.strip().removesuffix("s")
    return Span(number, number, currency or unit)


def _opened(number: Span, meaning: str) -> Span:
    floor = 0.0 if number.high > 0 else -inf
    ends = {
        "below": (floor, nextafter(number.high, -inf)),
        "at most": (floor, number.high),
        "above": (nextafter(number.low, inf), inf),
        "at least": (number.low, inf),
    }
    return Span(*ends[meaning], number.unit)


@cache
def _bounds() -> list[tuple[re.Pattern[str], str]]:
    """Each phrase as a pattern that takes the number, and any unit after the phrase."""
    bounds = []
    for phrase, meaning in resources.rows("semstat/bounds.tsv"):
        before, after = (re.escape(part.strip()) for part in phrase.split("N"))
        bounds.append((re.compile(rf"{before} ?([^=]+?) ?{after}( [a-z ]+)?"), meaning))
    return bounds


def spans_of(attribute: str, values: Iterable[str]) -> dict[str, Span]:
    """Those of an attribute's values that can be compared with each other, which needs one unit.

    >>> [*spans_of("age", ["25", "29y", "6 months", "old"])]
    ['25', '29y']
    >>> spans_of("income", ["20.000", "8000"])["20.000"].low
    20000.0
    """
    spans = {value: span for value in values if (span := span_of(value))}
    dotted = {value for value in spans if _THOUSANDS_OR_DECIMAL.search(value)}
    are_thousands = any(span.low >= 1000 for span in spans.values())
    for value in dotted if are_thousands else ():
        spans[value] = span_of(_THOUSANDS_OR_DECIMAL.sub(r"\1\2", value)) or spans[value]
    units = Counter(span.unit for span in spans.values() if span.unit)
    is_age = attribute.strip().casefold() == "age" and len(spans) > units["month"]
    unit = "year" if is_age else max(sorted(units), key=units.__getitem__, default="")
    return {value: span for value, span in spans.items() if span.unit in ("", unit)}
