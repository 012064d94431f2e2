"""Time stamps, as transcription tools and people write them."""

from __future__ import annotations

import re
from math import nan
from unicodedata import normalize

STAMP = r"\d{1,3}:\d{1,2}(?::\d{1,2}(?::\d\d)?)?(?:[.,]\d{1,6})?(?!\d)"
_STAMP = re.compile(STAMP)
_SPAN = re.compile(rf"[\[(]?({STAMP}) ?[-–>]{{1,3}} ?({STAMP})[\])]?")
_NUMBER = re.compile(r"(\d{1,12}(?:[.,]\d{0,20})?(?:[eE][-+]?0?\d)?) ?s?")


def seconds(value: object) -> float:
    """A time stamp or a number as seconds, or NaN if it is neither.

    >>> seconds("1:02:03,5"), seconds("02:03"), seconds("1.5s"), seconds(2), seconds("soon")
    (3723.5, 123.0, 1.5, 2.0, nan)
    """
    if isinstance(value, str) and value.isascii() and value.replace(".", "", 1).isdigit():
        value = float(value)
    if isinstance(value, int | float):
        return float(value) if 0 <= value < 1e12 else nan
    if not isinstance(value, str):
        return nan
    text = normalize("NFKC", value).strip("[]() ")
    if number := _NUMBER.fullmatch(text):
        return float(number[1].replace(",", "."))
    if not _STAMP.fullmatch(text):
        return nan
    total = 0.0
    for part in text.replace(",", ".").split(":")[:3]:  # a fourth part counts video frames
        total = total * 60 + float(part)
    return total


def span(text: str) -> tuple[float, float]:
    """The start and end in a cell that has one time or two.

    >>> span("0:05 - 1:00"), span("0:05")
    ((5.0, 60.0), (5.0, nan))
    """
    both = _SPAN.fullmatch(text) if ":" in text else None
    return (seconds(both[1]), seconds(both[2])) if both else (seconds(text), nan)
