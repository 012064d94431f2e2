"""Lists of senses, held as tags split by spaces, and how one list is made from another."""

from __future__ import annotations

import re
from functools import lru_cache

from acamrit_pipeline.stages.semtag import tagset

DEFAULT = "Df"  # in an idiom's tag or an affix's, the tag that the word would have had
MAX_SENSES = 24

_DEFAULT_PART = re.compile(DEFAULT + r"(\+*|-*)([mfnci]*)")
_OPPOSITE = str.maketrans("+-", "-+")


@lru_cache(maxsize=1 << 16)
def checked(senses: str, may_default: bool = False) -> str:
    """A list as someone typed it, in standard form. A ValueError names a tag that does not exist.

    >>> checked("o2,  F2@")
    'O2 F2@'
    """
    tags = [tag[0].upper() + tag[1:] for tag in re.split(r"[\s,;]+", senses) if tag]
    if not tags:
        raise ValueError("no semantic tag")
    for tag in tags:
        if not is_tag(from_default(tag, tagset.UNKNOWN) if may_default else tag):
            raise ValueError(f"no such tag: {tag if len(tag) > 1 else senses}")
    return " ".join(tags[:MAX_SENSES])


def is_tag(text: str) -> bool:
    """Whether a word may carry this. A letter alone only names a group of fields."""
    try:
        return all(len(part.code) > 1 for part in tagset.parse(text).parts)
    except ValueError:
        return False


def first(senses: str) -> str:
    return str(tagset.parse(senses.partition(" ")[0])) if senses else ""


def from_default(senses: str, default: str) -> str:
    """Senses with Df replaced by a word's own tag.

    >>> from_default("Df/E2+ Df+++", "A5.1+/S2mf")
    'A5.1+/E2+ A5.1+++'
    """
    own = tagset.parse(default or tagset.UNKNOWN).parts[0]

    def replace(match: re.Match[str]) -> str:
        signs = (own.pole or match[1][:1]) * (len(match[1]) or own.strength)
        return own.code + signs + (match[2] or own.markers)

    return _DEFAULT_PART.sub(replace, senses)


def negated(senses: str) -> str:
    """The senses of a word's opposite.

    >>> negated("E4.1+ F1")
    'E4.1- F1/Z6'
    """
    tags = []
    for tag in map(tagset.parse, senses.split()):
        head, slash, rest = str(tag).partition("/")
        tags.append(head.translate(_OPPOSITE) + slash + rest if tag.pole else f"{head}/Z6")
    return " ".join(tags)


def strengthened(senses: str, strength: int) -> str:
    """The senses of a comparative (2) or a superlative (3).

    >>> strengthened("N3.2+ O4.3", 3)
    'N3.2+++ O4.3'
    """
    return re.sub(r"(?<!\S)([\w.]+)([+-])(?![+-])", lambda m: m[1] + m[2] * strength, senses)


def joined(senses: str, more: str) -> str:
    """Some senses, and then any of some more that are in other fields.

    >>> joined("T1.3", "O2 T1.3 W3@")
    'T1.3 O2 W3@'
    """
    added = [sense for sense in more.split() if not matching(senses, sense)]
    return " ".join([*senses.split(), *added][:MAX_SENSES])


def matching(senses: str, tag: str) -> str:
    """The first sense that is in the same field as a tag, or nothing."""
    field = tagset.field(tag)
    return next((sense for sense in senses.split() if tagset.field(sense) == field), "")
