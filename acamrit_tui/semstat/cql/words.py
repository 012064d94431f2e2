"""Bare words in a query: split into tokens as the text was, with `*` and `?` as wildcards."""

from __future__ import annotations

import re

from acamrit_pipeline.stages.tokeniser import chunks
from acamrit_tui.semstat.cql.tree import Is, Pattern, Token, choice, series
from acamrit_tui.semstat.cql.values import Value, of_expression

# A question mark is a wildcard inside a word, and punctuation after one.
_CHARACTER = re.compile(r"\\(.)|(\*|\?(?=\?*[\w*]))|(.)", re.DOTALL)
_AS_EXPRESSION = {"*": ".*", "?": "."}


def _characters(chunk: str) -> tuple[str, list[str]]:
    """A chunk with a letter for each wildcard, and each character as a regular expression."""
    found = [(escaped or plain, wild) for escaped, wild, plain in _CHARACTER.findall(chunk)]
    expressions = [_AS_EXPRESSION.get(wild) or re.escape(literal) for literal, wild in found]
    return "".join(literal or "x" for literal, _ in found), expressions


def wildcard_value(chunk: str) -> Value:
    return of_expression("".join(_characters(chunk)[1]))


def token_values(chunk: str) -> list[Value]:
    """A value for each token of a run of characters with no space in it.

    >>> [value.keys for value in token_values("Driver*'s")]
    [('driver\\t',), ("'s",)]
    """
    plain, expressions = _characters(chunk)
    return [of_expression("".join(expressions[start:end])) for start, end in chunks.split(plain)]


def word_pattern(chunk: str) -> Pattern:
    """A chunk's tokens or, for text that came already tokenised, the chunk as one token."""
    if chunk == "*":
        return Token(Is("word", of_expression(r".*\w.*")))
    whole = Token(Is("word", wildcard_value(chunk)))
    tokens: list[Pattern] = [Token(Is("word", value)) for value in token_values(chunk)]
    return choice([series(tokens), whole]) if len(tokens) > 1 else whole
