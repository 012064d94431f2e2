"""Which labels are one person's: `JO MARSH`, `Marsh`, `JM` and `Jo (F, 34)`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from acamrit_pipeline.readers.shared.labels import ASIDE, judge
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys

_MOST_LABELS = 80  # in an interview; among more, a likeness is chance
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_NUMBERED = re.compile(r"(\D*)(\d*)")


class Name(NamedTuple):
    """A name as its words in lower case, given name first. Initials are a word each."""

    words: tuple[str, ...]
    title: str = ""  # such as `mrs`, which tells two people of one surname apart


@lru_cache(4096)
def name_in(label: str) -> Name:
    """The name in a label, which has no words if the label is a role or a code.

    >>> name_in("Marsh, Dr. Jo").words, name_in("J.M.").words, name_in("P2").words
    (('jo', 'marsh'), ('j', 'm'), ())
    """
    judged = judge(label)
    text = judged.name or (ASIDE.sub(" ", label) if judged.kind == "name" else "")
    surname, _, given = text.partition(",")
    words = [word.casefold() for word in _WORD.findall(f"{given} {surname}")]
    title = next((word for word in words if word in keys("names", "gendered_titles")), "")
    words = [word for word in words if word not in keys("names", "titles", "gendered_titles")]
    if len(words) == 1 and len(words[0]) <= 2 and text.isupper():
        words = list(words[0])
    return Name(tuple(words), title)


def is_short_for(short: Name, full: Name) -> bool:
    """Whether one name is the other with nothing added, and perhaps something left out.

    >>> [is_short_for(name_in(s), name_in("Jo Ann Marsh")) for s in ("JM", "J. Marsh", "Al")]
    [True, True, False]
    """
    if not short.words or not full.words or (short.title and full.title not in ("", short.title)):
        return False
    if len(short.words) == 1:
        initials = "".join(word[0] for word in full.words)
        if len(full.words) > 1 and len(full.words[-1]) == 1:
            return short.words[0] == initials  # `Ann B` is so called because there is an `Ann`
        return short.words[0] in (full.words[0], full.words[-1], initials)
    rest = iter(full.words)
    are_in_order = all(any(word in (own, own[0]) for own in rest) for word in short.words)
    return are_in_order and short.words[-1][0] == full.words[-1][0]


def fullest(short: Name, names: Sequence[Name]) -> int | None:
    """The place of the fullest name that this is short for, unless it could be two people's."""
    longer = [n for n, name in enumerate(names) if is_short_for(short, name)]
    best = max(longer, key=lambda n: len(" ".join(names[n].words)), default=None)
    if best is None or not all(is_short_for(names[n], names[best]) for n in longer):
        return None
    return best


def find_variants(labels: Sequence[str], order: Sequence[int]) -> list[int]:
    """For each label of one interview, the place of the label that best names its speaker.

    `order` has the label of each turn. Labels that often answer each other are two people.
    """
    roots = list(range(len(labels)))
    if not 2 < len(labels) <= _MOST_LABELS:
        return roots
    floors = [label for label, _ in groupby(order)]
    uses, meetings = Counter(floors), Counter(map(frozenset, pairwise(floors)))
    names = [name_in(label) for label in labels]
    for own in sorted(roots, key=lambda n: (uses[n], -len(labels[n]))):
        others = [n for n in roots if n != own and roots[n] == n]
        for other in _likenesses(own, list(dict.fromkeys(others)), labels, names, uses)[:1]:
            met, fewer = meetings[frozenset((own, other))], min(uses[own], uses[other])
            is_by_name = is_short_for(names[own], names[other]) and len(labels[own]) > 1
            is_seldom = met <= max(2, fewer * 0.6) < max(uses[own], uses[other])
            is_by_number = is_seldom and labels[own][-1:].isdigit()
            if not met or is_by_number or (is_by_name and (met == 1 or met * 8 < fewer)):
                roots = [other if root == own else root for root in roots]
    return roots


def _likenesses(
    own: int, others: list[int], labels: Sequence[str], names: Sequence[Name], uses: Counter[int]
) -> list[int]:
    """The one label, if there is just one, of which this is another spelling."""
    if names[own].words:
        others = [n for n in others if not _are_told_apart(labels[own], labels[n])]
        if names[own].title:  # `Mrs Lee` may be the wife of `Lee`, or of a `John Lee` who talks on
            is_surname_used = Name(names[own].words) in names
            others = [n for n in others if names[n].title or not (is_surname_used or uses[n] > 2)]
        elif len(names[own].words) == 1:  # nor is `Lee` a `Mrs Lee` who comes in later
            others = [n for n in others if n < own or not names[n].title]
        if (best := fullest(names[own], [names[n] for n in others])) is not None:
            return [others[best]]
    alike = [n for n in others if _abbreviates(labels[own], labels[n])]
    if not alike and uses[own] <= 2:
        alike = [n for n in others if uses[n] > 2 * uses[own] and _is_slip(labels[own], labels[n])]
    if not alike and judge(labels[own]).key in keys("labels", "respondent"):
        alike = [n for n in others if judge(labels[n]).kind != "interviewer"]
        if all(judge(labels[n]).key in keys("labels", "respondent") for n in alike):
            alike = alike[:1]  # `Respondent`, `Interviewee` and `R` tell nobody apart
    return alike if len(alike) == 1 else []


def _are_told_apart(one: str, other: str) -> bool:
    """Whether each has its own aside, as `John (1)` and `John (2)` have."""
    return all(map(ASIDE.search, (one, other))) and ASIDE.findall(one) != ASIDE.findall(other)


def _abbreviates(short: str, full: str) -> bool:
    """Whether a role or a code is the start of another with its number: `P1`, `Participant 1`."""
    parts = [_NUMBERED.match(key_of(ASIDE.sub("", label))) for label in (short, full)]
    (stem, number), (full_stem, full_number) = (part.groups() for part in parts if part)
    kinds = {judge(short).kind, judge(full).kind}
    if number != full_number or judge(short).kind == "name" or not stem:
        return False
    if "interviewer" in kinds and kinds & {"respondent", "name"}:
        return False
    return full_stem.startswith(stem) and len(full) > len(short)


def _is_slip(rare: str, usual: str) -> bool:
    """Whether a label is another mistyped. `Julia` and `Julie` are not near enough."""
    one, other = key_of(rare), key_of(usual)
    if (
        min(len(one), len(other)) < 4
        or abs(len(one) - len(other)) > 1
        or not (one + other).isalpha()
    ):
        return False
    return sorted(one) == sorted(other) or SequenceMatcher(None, one, other).ratio() > 0.82
