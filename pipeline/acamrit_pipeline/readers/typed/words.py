"""Whether a label is an ordinary word, such as `Price`, by the semantic tagger's word lists."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase

from acamrit_pipeline.readers.shared.vocabulary import entries, key_of, keys

_NOUN_ENDINGS = tuple(entries("english", "noun_endings"))
_PLURAL = re.compile(r"ies$|s$")
_PERSON = re.compile(r"S[24](?:\.\d)?[mf]{1,2}\b")  # one human being; staff and the like end in c


def is_ordinary(label: str, *, may_be_people: bool = False) -> bool:
    """Whether all its words are common words and no names. The last may not stand for a person.

    >>> [is_ordinary(label) for label in ("Ticket Prices", "Waiter", "Bob", "Ravi")]
    [True, False, False, False]
    """
    if not _names("names").isdisjoint(label.title().split()):
        return False
    words = label.lower().split()
    senses = [_senses(word) or _senses(_PLURAL.sub(_singular, word)) for word in words]
    is_derived = len(label) > 8 and label.lower().endswith(_NOUN_ENDINGS)
    if not senses or not all(senses):
        return is_derived
    return may_be_people or not _PERSON.search(senses[-1])


def is_numbered_case(label: str) -> bool:
    """Whether a label is like `Farmer 2` or `Company B`, and not like `Chapter 2`."""
    word, _, number = label.rpartition(" ")
    is_numbered = number.isdigit() or (len(number) == 1 and number.isupper())
    if (
        not is_numbered
        or not word.replace(" ", "").isalpha()
        or not (word.istitle() or word.isupper())
    ):
        return False
    return key_of(word) in keys("labels", "cases") or (number.isdigit() and not is_ordinary(word))


def is_given_name(text: str) -> bool:
    """Whether this starts with a well-known name of a person."""
    return text.partition(" ")[0].title() in _names("names") | _names("names-derived")


def _singular(ending: re.Match[str]) -> str:
    return "y" if ending[0] == "ies" else ""


def _senses(word: str) -> str:
    return _words(word[0]).get(word, "") if word and word[0] in ascii_lowercase else ""


def _rows(name: str) -> Iterator[list[str]]:
    from acamrit_pipeline.disk import resources  # it loads NumPy, which reading seldom needs

    return resources.rows(name)


@cache
def _names(file: str) -> frozenset[str]:
    """People's names. Those in `names` are the ones that are common words too."""
    rows = (words for kind, words in _rows(f"claws/{file}.tsv") if kind == "person")
    return frozenset(" ".join(rows).split())


@cache
def _words(letter: str) -> dict[str, str]:
    senses: dict[str, str] = {}
    for lemma, _, tags, *_ in _rows(f"semtag/words/{letter}.tsv"):
        senses[lemma] = f"{senses.get(lemma, '')} {tags}"
    return senses
