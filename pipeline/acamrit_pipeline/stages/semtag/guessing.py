"""Senses for a word that no lexicon has, from its shape, affixes, parts or a slip of typing."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.semtag import senses, tagset
from acamrit_pipeline.stages.semtag.classes import Names
from acamrit_pipeline.stages.semtag.methods import Method

_LONGEST_WORD = 60
_SHORTEST_STEM = 3
_SHORTEST_PART = 4  # of a compound with no hyphen
_SHORTEST_TYPO = 6
_AFFIX_DEPTH = 2
_CONTENT = ("NOUN", "ADJ", "VERB", "PROPN", "NUM")
_ORGANISATION = "Z3c"
_NEGATION = "not"
_LIKE_BRAND = re.compile(r"\d|[A-Z].*[A-Z]")
_CAPITALS_OF_NAMES = re.compile(r"^(Ma?c|O')|-.")
_DRAWN_OUT = re.compile(r"(.)\1\1+")
_NEEDS_RESPELLING = re.compile(r"[^a-z]|(.)\1\1")


class Known(Protocol):
    """The words that the lexicons have."""

    @property
    def spellings(self) -> set[str]: ...

    def senses_of(self, spelling: str, classes: Names) -> str: ...


class _Affix(NamedTuple):
    """A prefix or suffix from which an unknown word's tags can be guessed."""

    start: str
    end: str
    base: str  # with * for the stem
    classes: Names
    tags: str


@cache
def _shapes() -> tuple[re.Pattern[str], list[tuple[str, Method]]]:
    rows = list(resources.rows("semtag/shapes.tsv"))
    pattern = "|".join(f"(?P<s{n}>{row[0]})" for n, row in enumerate(rows))
    results = [(tags, Method[method.upper().replace(" ", "_")]) for _, tags, method in rows]
    return re.compile(pattern), results


@cache
def _affixes(initial: str, final: str) -> list[_Affix]:
    """The rows that might fit a word with these first and last letters."""
    return [affix for affix in _affixes_ending(final) if affix.start[:1] in initial]


@cache
def _affixes_ending(final: str) -> list[_Affix]:
    return [affix for affix in _all_affixes() if affix.end[-1:] in final]


@cache
def _all_affixes() -> list[_Affix]:
    return [
        _Affix(*word.partition("*")[::2], base, tuple(classes.split()), tags)
        for word, base, classes, tags in resources.rows("semtag/affixes.tsv")
    ]


def by_shape(word: str) -> tuple[str, Method] | None:
    """For numbers, prices, times, addresses and noises.

    >>> by_shape("£4.50")[0], by_shape("1990s")[0], by_shape("tea")
    ('I1', 'T1.3', None)
    """
    pattern, results = _shapes()
    match = pattern.fullmatch(word[: 2 * _LONGEST_WORD])
    return results[int(match.lastgroup[1:])] if match and match.lastgroup else None


def as_name(form: str, default: str) -> str:
    """A name with capitals or digits inside it is more likely a brand than a person."""
    is_brand = _LIKE_BRAND.search(_CAPITALS_OF_NAMES.sub("", form))
    return " ".join(dict.fromkeys([_ORGANISATION, *default.split()])) if is_brand else default


def by_parts(spellings: Sequence[str], classes: Names, known: Known) -> str:
    """The senses of the known word that this one is made from, or nothing."""
    if len(spellings[0]) > _LONGEST_WORD:
        return ""
    for guess in (_by_respelling, _by_affix, _by_compound, _by_typo):
        for spelling in spellings:
            if tags := guess(spelling, classes, known):
                return tags
    return ""


def _first_known(spellings: Iterable[str], classes: Names, known: Known) -> str:
    for spelling in filter(known.spellings.__contains__, spellings):
        if tags := known.senses_of(spelling, classes):
            return tags
    return ""


def _by_respelling(word: str, classes: Names, known: Known) -> str:
    """Without hyphens, stops, accents or drawn-out letters."""
    if not _NEEDS_RESPELLING.search(word):
        return ""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    is_drawn_out = _DRAWN_OUT.search(word)
    short = [_DRAWN_OUT.sub(kept, word) for kept in (r"\1\1", r"\1")] if is_drawn_out else [word]
    return _first_known([re.sub("[-._]", "", word), plain, *short], classes, known)


def _by_affix(word: str, classes: Names, known: Known, depth: int = _AFFIX_DEPTH) -> str:
    bases = list(_bases(word))
    for deeper in (False, True) if depth > 1 else (False,):
        for affix, base in bases:
            names = affix.classes or classes
            if deeper:
                tags = _by_affix(base, names, known, depth - 1)
            else:
                tags = known.senses_of(base, names)
            if tags and (not affix.classes or not tagset.is_grammatical(senses.first(tags))):
                return _derived(affix.tags, tags)
    return ""


def _bases(word: str) -> Iterator[tuple[_Affix, str]]:
    for affix in _affixes(word[:1], word[-1:]):
        if word.endswith(affix.end) and word.startswith(affix.start):
            stem = word[len(affix.start) : len(word) - len(affix.end)]
            if len(stem) >= _SHORTEST_STEM - (not affix.classes):
                yield affix, affix.base.replace("*", stem)
                if affix.end and affix.base == "*" and stem[-1] == stem[-2]:  # blogger
                    yield affix, stem[:-1]


def _derived(effect: str, tags: str) -> str:
    if effect == senses.DEFAULT:
        return tags
    if effect == _NEGATION:
        return senses.negated(tags)
    return " ".join(dict.fromkeys(senses.from_default(effect, tag) for tag in tags.split()))


def _by_compound(word: str, classes: Names, known: Known) -> str:
    """The senses of the last part that has content, and then the first senses of the others."""
    lookup = known.senses_of
    parts = [part for part in re.split(r"[-/_]", word) if part]
    if parts == [word]:
        cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
        cut = next(
            (n for n in cuts if lookup(word[n:], _CONTENT) and lookup(word[:n], _CONTENT)), 0
        )
        parts = [word[:cut], word[cut:]] if cut else []
    found = [lookup(p, classes) or _by_affix(p, classes, known, 1) for p in reversed(parts)]
    found = [tags for tags in found if tags]
    content = [tags for tags in found if not _is_slight(senses.first(tags))] or found
    return (
        " ".join(dict.fromkeys([*content[0].split(), *map(senses.first, content)])) if found else ""
    )


def _is_slight(tag: str) -> bool:
    return tagset.is_grammatical(tag) or tag == "M6"


def _by_typo(word: str, classes: Names, known: Known) -> str:
    """With a letter dropped, doubled or swapped with the next, or a vowel put in."""
    places = range(1, len(word)) if len(word) >= _SHORTEST_TYPO and word.isalpha() else ()
    slips: list[str] = []
    for n in places:
        start, pair, end = word[:n], word[n : n + 2], word[n + 2 :]
        slips += start + pair[::-1] + end, start + pair[1:] + end
        slips += [f"{start}{added}{pair}{end}" for added in pair[0] + "aeiou"]
    return _first_known(slips, classes, known)
