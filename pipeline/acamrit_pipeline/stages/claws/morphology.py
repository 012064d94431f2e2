"""Lemmas, from a dictionary of base forms, lists of irregular words and rules for endings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws.tagset import without_ditto
from acamrit_pipeline.stages.memory import remembered
from acamrit_pipeline.text.tosgml import normalise

_NAME_TAGS = ("NP", "NNB", "NNL", "NNA")
_DOUBLED = re.compile(r"([bdgklmnprtvz])\1$")


class Inflection(NamedTuple):
    """The endings that one tag puts on words of a class, and how to take them off."""

    word_class: str
    changes: list[list[str]]  # an ending, and what replaces it
    guesses: list[list[str]]
    endings: tuple[str, ...]  # of the changes


@cache
def dictionary() -> dict[str, frozenset[str]]:
    """The base forms of each word class."""
    words: dict[str, list[str]] = {}
    for word_class, members in resources.rows("claws/dictionary.tsv"):
        words.setdefault(word_class, []).extend(members.split())
    return {word_class: frozenset(members) for word_class, members in words.items()}


@cache
def inflections() -> dict[str, Inflection]:
    by_tag: dict[str, Inflection] = {}
    for tags, word_class, *cells in resources.rows("claws/endings.tsv"):
        changes, guesses = ([change.split(">") for change in cell.split()] for cell in cells)
        endings = tuple(ending for ending, _ in changes)
        by_tag |= dict.fromkeys(tags.split(), Inflection(word_class, changes, guesses, endings))
    return by_tag


@cache
def _irregular() -> dict[tuple[str, str], str]:
    return {(word, kind): base for word, kind, base in resources.rows("claws/irregular.tsv")}


@cache
def _listed() -> dict[str, list[tuple[tuple[str, ...], str]]]:
    lemmas: dict[str, list[tuple[tuple[str, ...], str]]] = {}
    for lemma, tags, words in resources.rows("claws/lemmas.tsv"):
        for word in words.split():
            lemmas.setdefault(word, []).append((tuple(tags.split()), lemma))
    return lemmas


def _stems(word: str, changes: list[list[str]]) -> Iterator[str]:
    for ending, replacement in changes:
        if len(word) > len(ending) and word.endswith(ending):
            stem = word[: -len(ending)]
            if replacement != "=":
                yield stem + replacement.strip("-")
            elif _DOUBLED.search(stem):
                yield stem[:-1]


def known_base(word: str, inflection: Inflection) -> str | None:
    """The dictionary's word of which this is the given inflection, if there is one."""
    if irregular := _irregular().get((word, inflection.word_class)):
        return irregular
    if not word.endswith(inflection.endings):
        return None
    known = dictionary()[inflection.word_class]
    return next((stem for stem in _stems(word, inflection.changes) if stem in known), None)


def with_final_g(word: str) -> str:
    return word[:-1] + "g" if word.endswith("in'") else word


@remembered
def lemma_of(form: str, c7: str) -> str:
    """The dictionary form: in lower case, but for names and "I".

    >>> lemma_of("Stopped", "VVD"), lemma_of("'s", "VHZ"), lemma_of("happier", "JJR")
    ('stop', 'have', 'happy')
    """
    text, tag = normalise(form) or form, without_ditto(c7)
    word = text.lower()
    for tags, lemma in _listed().get(word, ()):
        if tag.startswith(tags):
            return lemma
    word = with_final_g(word)
    if (inflection := inflections().get(tag)) and tag == c7:
        front, hyphen, last = word.rpartition("-")
        base = known_base(last, inflection)
        if base is None and last not in dictionary()[inflection.word_class]:
            base = next(_stems(last, inflection.guesses), None)
        word = front + hyphen + (base or last)
        text = text[: len(word)]
    if tag.startswith(_NAME_TAGS):
        return text.capitalize() if text.islower() else text
    return word
