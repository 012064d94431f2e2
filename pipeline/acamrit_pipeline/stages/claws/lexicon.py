"""The tags that a word may have: from the lexicon, or by its suffix, capitals and hyphens."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.memory import remembered
from acamrit_pipeline.text.tosgml import normalise

LONGEST = 60  # characters: only the two ends of a longer token are looked at


class Candidates(NamedTuple):
    """The tags that a word may have, and why."""

    tags: tuple[str, ...]  # C7; of two with the same process tag, the earlier is put out
    reason: str


def spelling(form: str) -> str:
    """A token as the tagger sees it."""
    text = normalise(form) or form
    return text if len(text) <= LONGEST else text[: LONGEST // 2] + text[-LONGEST // 2 :]


@cache
def _listed(name: str) -> dict[str, tuple[str, ...]]:
    tags_of: dict[str, tuple[str, ...]] = {}
    for tags, words in resources.rows(f"claws/{name}.tsv"):
        for word in words.split():
            tags_of[word] = (*tags_of.get(word, ()), *tags.split())
    return tags_of


@cache
def _suffix_rules() -> tuple[re.Pattern[str], list[Candidates]]:
    """One pattern with a group a rule, and each rule's candidates."""
    rules = list(resources.rows("claws/suffixes.tsv"))
    pattern = re.compile("|".join(f"({rule[0]})" for rule in rules), re.IGNORECASE | re.DOTALL)
    return pattern, [Candidates(tuple(tags.split()), reason) for _, tags, reason in rules]


@remembered
def candidates(form: str) -> Candidates:
    """The C7 tags that a token may have, and where they came from.

    >>> candidates("her")
    Candidates(tags=('APPGE', 'PPHO1'), reason='closed class')
    >>> candidates("£5").tags
    ('NNU',)
    """
    text = spelling(form)
    word = text.lower()
    if closed := _listed("closed-words").get(text) or _listed("closed-words").get(word):
        return Candidates(closed, "closed class")
    pattern, rules = _suffix_rules()
    match = pattern.fullmatch(text)
    assert match and match.lastindex, "the last rule takes any word"
    guessed = rules[match.lastindex - 1]
    if special := _listed("subclasses").get(word):
        return Candidates(special + guessed.tags, "lexicon")
    return guessed


@remembered
def candidate_list(form: str) -> str:
    """A token's candidate tags as one label, with spaces between."""
    return " ".join(candidates(form).tags)
