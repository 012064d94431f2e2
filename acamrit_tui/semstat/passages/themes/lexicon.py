"""The word lists that say what can be part of a theme."""

from __future__ import annotations

from functools import cache

from acamrit_pipeline.disk import resources


@cache
def listed(kind: str) -> tuple[str, ...]:
    """The entries of one kind in semstat/themes.tsv."""
    rows = resources.rows("semstat/themes.tsv")
    return tuple(entry for own, entries in rows if own == kind for entry in entries.split(", "))


@cache
def empty_words() -> frozenset[str]:
    """The words and phrases that are never terms."""
    rows = resources.rows("semstat/grammar-words.tsv")
    return frozenset([*listed("empty"), *(word for _, own in rows for word in own.split(", "))])


@cache
def vague_words() -> frozenset[str]:
    return frozenset(listed("vague"))
