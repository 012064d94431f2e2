"""Context rules: templates that settle the sense of the words that they mark with brackets."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.patterns import Item, Template, parse
from acamrit_pipeline.stages.semtag import senses, tagset
from acamrit_pipeline.stages.semtag.classes import FIELD_MARK
from acamrit_pipeline.stages.semtag.dictionary import Reading
from acamrit_pipeline.stages.semtag.methods import Method
from acamrit_pipeline.stages.semtag.templates import marked_words, without_marks
from acamrit_pipeline.text.arrays import Ints

FILES = {
    "semtag/rules/auxiliaries.tsv": Method.AUXILIARY_RULE,
    "semtag/rules/words.tsv": Method.CONTEXT_RULE,
    "semtag/rules/numbers.tsv": Method.NUMBER,
    "semtag/rules/names.tsv": Method.NAME,
    "semtag/rules/literal.tsv": Method.IDIOM,
}
SETS = "semtag/rules/sets.tsv"
KEEP = "keep"  # for a tag: an exception to the rules below it
LITERAL = "literal"  # for a tag: no idiom runs from the first marked word to the last


class Rule(NamedTuple):
    """A context rule: a template, and the tag that it gives to its marked items."""

    template: Template
    marked: int  # a bit for each item in brackets
    tag: str
    method: Method


def read_rules(files: Iterable[str]) -> Iterator[Rule]:
    """The rules in order of priority."""
    sets = {row[0]: row[1] for row in resources.rows(SETS)}
    for file in files:
        for text, tag in resources.rows(file):
            plain, marked = without_marks(re.sub(r"\$[a-z]+", lambda name: sets[name[0]], text))
            tag = tag if tag in (KEEP, LITERAL) else senses.checked(tag)
            yield Rule(parse(plain), marked, tag, FILES[file])


def compile_rules(rules: list[Rule]) -> dict[str, Any]:
    items = (item for rule in rules for item in rule.template if isinstance(item, Item))
    names = {tag for item in items for tag in item.tags if re.match(FIELD_MARK + r"\w", tag)}
    return {
        "marked": np.array([rule.marked for rule in rules], np.int32),
        "tags": [rule.tag for rule in rules],
        "methods": [int(rule.method) for rule in rules],
        "is_literal": np.array([rule.tag == LITERAL for rule in rules], np.bool_),
        "fields": sorted(names),
    }


def first_rules(numbers: Ints, marked: Ints, size: int) -> tuple[Ints, Ints]:
    """The rows that any rule marks, and the first rule that marks each."""
    none = np.iinfo(np.int32).max
    first = np.full(size, none, np.int32)
    match, row = marked_words(marked)
    np.minimum.at(first, row, numbers[match])
    rows = np.flatnonzero(first < none)
    return rows, first[rows]


def tested_fields(reading: Reading, tested: frozenset[str]) -> str:
    """What rules may test of a word, each after a space.

    That is its first sense's code; S2 for any person; and for a name that no lexicon has, "word" if
    it is also an ordinary word and "name" if not.
    """
    return _tested_fields(reading.senses.partition(" ")[0], reading.method is Method.NAME, tested)


@lru_cache(maxsize=1 << 14)
def _tested_fields(first: str, is_guessed_name: bool, tested: frozenset[str]) -> str:
    codes = [part.code for part in tagset.parse(first).parts] if first else [""]
    names = {codes[0], *(code[:2] for code in codes if code.startswith("S2"))}
    if is_guessed_name and codes[0] != "Z2":
        names.add("name" if codes[0] in ("Z1", "Z3") else "word")
    return "".join(f" {FIELD_MARK}{name}" for name in sorted(names) if FIELD_MARK + name in tested)


@lru_cache(maxsize=1 << 16)
def ruled(own: Reading, tag: str, method: int) -> Reading:
    """A word's reading after a rule. A project's entry lets it choose only among its own senses."""
    if tag == KEEP or not own.senses:
        return own
    if own.method is Method.PROJECT and method != Method.AUXILIARY_RULE:
        tag = senses.matching(own.senses, senses.first(tag)) if " " in own.senses else ""
    return Reading(tag, Method(method)) if tag else own
