"""The USAS tagset: reading tags, naming them, and the fields that they are counted under."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import NamedTuple

from acamrit_pipeline.disk import resources

UNKNOWN = "Z99"

_PART = re.compile(r"([A-Z](?:[0-9]+(?:\.[0-9]+)*)?)(\+*|-*)([mfnci]*)")
_RARITY = re.compile(r"[@%](?=[@%mfnci]*(?:/|$))")  # some files put it before the markers
_GRAMMATICAL = {"Z4", "Z5", "Z6", "Z7", "Z8", "Z9"}
_MAX_STRENGTH = 3


class TagPart(NamedTuple):
    """One field of a tag."""

    code: str
    pole: str  # +, - or empty
    strength: int  # the number of signs: 2 is comparative, 3 superlative
    markers: str  # male, female, neuter, collective

    def __str__(self) -> str:
        return self.code + self.pole * self.strength + self.markers


class Tag(NamedTuple):
    """A USAS tag, as its slash parts. Its code, pole, strength and markers are the first's."""

    parts: tuple[TagPart, ...]
    code: str
    pole: str
    strength: int
    markers: str
    rarity: str  # @, % or empty

    def __str__(self) -> str:
        """The tag as a token carries it, with no rarity mark."""
        return "/".join(map(str, self.parts))


@cache
def _names() -> dict[str, str]:
    """Every code and every named pole, in the tagset's order."""
    return {
        code + pole: label
        for code, *labels in resources.rows("semtag/tagset.tsv")
        for pole, label in zip(("", "+", "-"), labels)
    }


@lru_cache(maxsize=1 << 14)
def parse(tag: str) -> Tag:
    """The parts of a tag, or a ValueError.

    >>> tag = parse("A5.1++/S2mf@")
    >>> tag.code, tag.pole, tag.strength, tag.parts[1].markers, tag.rarity, str(tag)
    ('A5.1', '+', 2, 'mf', '@', 'A5.1++/S2mf')
    """
    parts = []
    for text in _RARITY.sub("", tag).split("/"):
        match = _PART.fullmatch(text)
        if not match or match[1] not in _names():
            raise ValueError(f"no such tag: {tag}")
        code, signs, markers = match.groups()
        parts.append(TagPart(code, signs[:1], min(len(signs), _MAX_STRENGTH), markers))
    return Tag(tuple(parts), *parts[0], rarity="".join(_RARITY.findall(tag))[-1:])


def name(tag: str) -> str:
    """A tag in plain words; empty for punctuation's empty tag.

    >>> name("E4.1-"), name("F4/S2mf"), name("L2-")
    ('Sad', 'Farming and gardening / People', 'Animals (less)')
    """
    return " / ".join(map(_part_name, parse(tag).parts)) if tag else ""


def _part_name(part: TagPart) -> str:
    names = _names()
    side = "more" if part.pole == "+" else "less"
    return names.get(part.code + part.pole) or f"{names[part.code]} ({side})"


def field(tag: str, level: int | None = None, polarity: bool = True) -> str:
    """The row that a tag is counted under. A code that `level` cuts short loses its pole.

    >>> field("A5.1+++"), field("F4/S2mf"), field("A5.1+", 1), field("A5.1+", 2), field("E2-", 2)
    ('A5.1+', 'F4', 'A', 'A5', 'E2-')
    """
    if not tag:
        return ""
    parsed = parse(tag)
    code = parsed.code if level is None else lineage(parsed.code)[:level][-1]
    return code + parsed.pole if polarity and code == parsed.code else code


def lineage(code: str) -> list[str]:
    """A code's ancestors from its letter down, and itself.

    >>> lineage("A5.1")
    ['A', 'A5', 'A5.1']
    """
    steps = code.split(".")
    return list(dict.fromkeys([code[0], *(".".join(steps[: n + 1]) for n in range(len(steps)))]))


def all_fields() -> list[str]:
    """Every code in the tagset's order, parents first, each followed by its named poles."""
    return list(_names())


@cache
def code_numbers() -> dict[str, int]:
    """The tagset's codes, numbered from 1. Punctuation's empty code is 0."""
    codes = ["", *(field for field in all_fields() if field[-1] not in "+-")]
    return {code: number for number, code in enumerate(codes)}


def search(text: str) -> list[str]:
    """The fields whose code or name matches, best first.

    >>> search("sad")[:2], search("e4.1")
    (['E4.1-', 'E4.1'], ['E4.1', 'E4.1+', 'E4.1-'])
    """
    wanted = text.strip().lower()
    ranks = {code: _rank(wanted, code.lower(), label.lower()) for code, label in _names().items()}
    return sorted((code for code in ranks if any(ranks[code])), key=ranks.__getitem__, reverse=True)


def _rank(wanted: str, code: str, label: str) -> tuple[bool, ...]:
    """The ways in which a field can match, best first."""
    words, wanted_words = re.findall(r"\w+", label), wanted.split()
    return (
        wanted in (code, label),
        wanted in lineage(code.rstrip("+-")),
        code.startswith(wanted),
        all(word in words for word in wanted_words),
        all(any(word.startswith(start) for word in words) for start in wanted_words),
        wanted in label,
    )


def is_grammatical(tag: str) -> bool:
    """Whether a tag is for words with no content: Z4 to Z9, pronouns and fillers among them."""
    return bool(tag) and parse(tag).code in _GRAMMATICAL
