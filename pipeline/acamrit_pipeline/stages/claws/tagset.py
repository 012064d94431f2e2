"""The C7 tagset, and how its tags meet process tags, C5, UPOS and Penn tags."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import NamedTuple

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws import lexicon

UNCLASSIFIED = "FU"


class Tag(NamedTuple):
    """A C7 tag, with its name and what it is in the other tagsets."""

    c7: str
    process: str
    c5: str
    upos: str
    others: str
    name: str


@cache
def _tags() -> dict[str, Tag]:
    return {row[0]: Tag(*row) for row in resources.rows("claws/tagset.tsv")}


def _tag(c7: str) -> Tag:
    return _tags().get(without_ditto(c7)) or _tags()[UNCLASSIFIED]


def all_tags() -> list[str]:
    """Every C7 tag, without ditto digits."""
    return list(_tags())


@cache
def process_tags() -> list[str]:
    """The tags that the network chooses among, in the order of its outputs."""
    return list(dict.fromkeys(tag.process for tag in _tags().values()))


@lru_cache(1024)
def without_ditto(c7: str) -> str:
    """The tag of a whole multiword unit, from that of one of its words.

    >>> without_ditto("II21"), without_ditto("PN122"), without_ditto("NN1")
    ('II', 'PN1', 'NN1')
    """
    is_ditto = len(c7) > 2 and c7[-2:].isdigit() and "1" <= c7[-1] <= c7[-2] != "1"
    return c7[:-2] if is_ditto else c7


def describe(c7: str) -> str:
    """A plain name, or nothing for what is not a tag.

    >>> describe("NN2"), describe("II21")
    ('plural common noun', 'preposition, word 1 of 2')
    """
    plain = without_ditto(c7)
    if plain not in _tags():
        return ""
    return _tag(c7).name + (f", word {c7[-1]} of {c7[-2]}" if plain != c7 else "")


def upos(c7: str) -> str:
    return _tag(c7).upos


def c5_of(c7: str) -> str:
    return _tag(c7).c5


def process_of(c7: str) -> str:
    return _tag(c7).process


@cache
def _tags_meant_by(tag: str) -> list[str]:
    return [t.c7 for t in _tags().values() if tag in (t.c7, t.c5, t.upos, *t.others.split())]


def to_c7(tag: str, word: str) -> str:
    """The likeliest C7 tag for a word that has a C5, Penn, UPOS or C7 tag.

    >>> to_c7("VBD", "walked"), to_c7("VBD", "was"), to_c7("NOUN", "days"), to_c7("AJ0-VVN", "lit")
    ('VVD', 'VBDZ', 'NNT2', 'JJ')
    """
    if without_ditto(tag) != tag and describe(tag):
        return tag
    meant = _tags_meant_by(tag) or _tags_meant_by(without_ditto(tag.split("-")[0]))
    possible = (c7 for c7 in lexicon.candidates(word).tags if c7 in meant)
    return next(possible, meant[0] if meant else UNCLASSIFIED)
