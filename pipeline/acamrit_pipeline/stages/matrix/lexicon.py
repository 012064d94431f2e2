"""The words that can start a link."""

from __future__ import annotations

from functools import cache

from acamrit_pipeline.disk import resources

LINKS = ["", "adjective", "degree", "negation"]
NONE, ADJECTIVE, DEGREE, NEGATION = range(4)


@cache
def degree_words() -> dict[str, str]:
    rows = resources.rows("matrix/degree-words.tsv")
    return {word: kind for kind, words in rows for word in words.split()}


@cache
def word_list(name: str) -> frozenset[str]:
    """One of the lists in `word-lists.tsv`, which may take several lines."""
    rows = resources.rows("matrix/word-lists.tsv")
    return frozenset(word for label, words in rows if label == name for word in words.split())


def degree_kind(word: str) -> str:
    """The kind of the word that carries a degree link; empty if it is not a degree word.

    >>> degree_kind("very"), degree_kind("totally"), degree_kind("bit"), degree_kind("tea")
    ('booster', 'maximiser', 'diminisher', '')
    """
    return degree_words().get(word.lower(), "")
