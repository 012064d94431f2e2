"""What an attribute is compared with: literals, wildcards and regular expressions."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from functools import partial
from math import prod

import numpy as np
import regex

from acamrit_pipeline.stages.patterns.keys import fits
from acamrit_pipeline.stages.patterns.syntax import STAR
from acamrit_pipeline.text.arrays import Mask
from acamrit_tui.semstat.cql.limits import MAX_DEPTH, MAX_REGEX_SIZE, Budget

# A regular expression of nothing but literals, `.*` and `|` needs no regular expression engine.
_SIMPLE = re.compile(r"(?:[^\\.*+?|(){}\[\]^$\t]|\\[^\w\t]|\.\*|\|)*")
_PIECE = re.compile(r"\\(.)|(\.\*)|(\|)", re.DOTALL)
_BAR = "\0"
_COUNT = re.compile(r"\{\s*(\d+)")
# Recursion can use up memory before time, and verbose mode can hide a count from `_COUNT`.
_UNBOUNDED = re.compile(r"\(\?(?:[-+]?\d|R|&|P[>&]|[a-zA-Z01]*x)")
_LONE_SIGNS = {"?", "+", "$", "^", "|"}  # alone, they can only mean themselves
_BATCH = 256


@dataclass(frozen=True)
class Value:
    """A test of a label: it fits one of `keys`, with STAR for a wildcard, or else `expression`."""

    keys: tuple[str, ...] = ()
    expression: regex.Pattern[str] | None = None
    cased: bool = False  # else it is given labels in lower case
    accents: bool = True  # else it is given labels without them

    def accepts(self, labels: list[str], budget: Budget) -> Mask:
        accepted = np.zeros(len(labels), np.bool_)
        if literals := {key for key in self.keys if STAR not in key}:
            accepted = np.fromiter(map(literals.__contains__, labels), np.bool_, len(labels))
        for key in set(self.keys) - literals:
            budget.left()
            piece = max(key.split(STAR), key=len)
            accepted[[n for n, own in enumerate(labels) if piece in own and fits(key, own)]] = True
        for start in range(0, len(labels), _BATCH) if self.expression else ():
            accepted[start : start + _BATCH] |= self._matches(
                labels[start : start + _BATCH], budget
            )
        return accepted

    def _matches(self, labels: list[str], budget: Budget) -> list[bool]:
        """The clock is read once for many short labels, none of which can take much alone."""
        assert self.expression
        quick = partial(self.expression.fullmatch, timeout=budget.left() / len(labels))
        try:
            return list(map(bool, map(quick, labels)))
        except TimeoutError:
            return [bool(self.expression.fullmatch(own, timeout=budget.left())) for own in labels]


def of_expression(text: str, flags: str = "") -> Value:
    """A regular expression, or a ValueError. The flags are C: mind case, d: ignore accents, and
    l: take it literally.

    >>> of_expression(r"Bus.*|a\\.m\\.").keys
    ('bus\\t', 'a.m.')
    """
    cased, accents = "C" in flags or "(?-i" in text, "d" not in flags
    text = text if accents else without_accents(text)
    if "l" in flags or text in _LONE_SIGNS:
        keys = text.replace(STAR, " ")
    elif _SIMPLE.fullmatch(text):
        keys = _PIECE.sub(lambda piece: piece[1] or (STAR if piece[2] else _BAR), text)
    else:
        return Value((), _compile(text, ignore_case="C" not in flags), cased, accents)
    return Value(tuple((keys if cased else keys.lower()).split(_BAR)), None, cased, accents)


def _compile(text: str, ignore_case: bool) -> regex.Pattern[str]:
    if _UNBOUNDED.search(text):
        raise ValueError("a regular expression cannot be recursive or verbose")
    if _written_out(text) > MAX_REGEX_SIZE:
        raise ValueError("the regular expression repeats too much")
    try:
        return regex.compile(text, regex.V0 | (regex.IGNORECASE if ignore_case else 0))
    except RecursionError as error:
        raise ValueError(f"the regular expression is over {MAX_DEPTH} brackets deep") from error
    except (regex.error, KeyError, OverflowError) as error:
        cause = getattr(error, "msg", "bad flags or count")
        raise ValueError(f"not a regular expression: {cause}") from error


def _written_out(text: str) -> int:
    """No less than an expression's size once compiled. Only groups can multiply their counts."""
    counts = [(text[match.start() - 1], int(match[1][:9]) + 1) for match in _COUNT.finditer(text)]
    groups: int = prod(count for before, count in counts if before == ")") * 2 ** text.count(")+")
    return groups * (len(text) + sum(count for before, count in counts if before != ")"))


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
