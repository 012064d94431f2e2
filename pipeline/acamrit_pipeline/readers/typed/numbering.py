"""Takes off the numbers that a transcriber gave to each line or to each turn."""

from __future__ import annotations

import re
from itertools import pairwise

_LINE_NUMBER = re.compile(r"(\d{1,5})[.):]?(?:\s+|$)")
_TURN_CODE = re.compile(r"([A-Z]{0,2}\d{1,4})[.)]?\s++(?=\**+[A-Z][\w .'’-]{0,30}+\**+:\D)")
_NEAR_TOP, _LEAST_CODES = 60, 5  # lines; and how many of them have a code, if the turns do
Row = tuple[int, str]  # a line's number and its text


def without_numbers(rows: list[Row]) -> list[Row]:
    return _uncoded(_unnumbered(rows))


def _unnumbered(rows: list[Row]) -> list[Row]:
    """Lines less their numbers, if the transcriber numbered most of them in order."""
    if sum(text[0].isdigit() for _, text in rows) * 2 <= len(rows):
        return rows
    matches = [_LINE_NUMBER.match(text) for _, text in rows]
    numbers = [int(match[1]) for match in matches if match]
    steps = sum(b == a + 1 for a, b in pairwise(numbers))
    if steps * 2 < len(rows) or len(set(numbers)) < min(len(numbers), 10):
        return rows
    cut = [(n, text[m.end() :] if m else text) for (n, text), m in zip(rows, matches)]
    return [row for row in cut if row[1]]


def _uncoded(rows: list[Row]) -> list[Row]:
    """Lines less the code that numbers each turn before its label: `Q12 Chair:`, `T3 Ann:`."""
    if sum(bool(_TURN_CODE.match(text)) for _, text in rows[:_NEAR_TOP]) < _LEAST_CODES:
        return rows
    matches = [_TURN_CODE.match(text) for _, text in rows]
    codes = [match[1] for match in matches if match]
    if len(set(codes)) < 0.9 * len(codes):  # `P1 Ann:` is the same each time
        return rows
    return [(n, text[found.end() :] if found else text) for (n, text), found in zip(rows, matches)]
