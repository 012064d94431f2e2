"""Which pronouns can stand for which nouns, by number, and by animacy from the semantic tags."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import repeat

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.columns import Labels

SERIES = ("he", "she", "it", "they")
MALE, FEMALE = 1, -1
_SEXES = {"man": MALE, "woman": FEMALE}


@cache
def pronouns() -> dict[str, int]:
    """Each pronoun's series, counted from 1."""
    rows = resources.rows("genesis/pronouns.tsv")
    return {word: SERIES.index(series) + 1 for series, words in rows for word in words.split()}


def series_of(words: Labels) -> Ints:
    """The series of each word that is a pronoun, and 0 for any other."""
    numbers = map(pronouns().get, words.table, repeat(0))
    return np.fromiter(numbers, np.uint8, len(words.table)).take(words.codes)


@cache
def empty_it() -> dict[str, set[str]]:
    return {place: set(words.split()) for place, words in resources.rows("genesis/empty-it.tsv")}


@cache
def _beings() -> list[list[str]]:
    return list(resources.rows("genesis/beings.tsv"))


@lru_cache(maxsize=1 << 12)
def being_of(sem: str) -> int:
    """The first row of `beings.tsv` that a semantic tag fits.

    >>> [_beings()[being_of(tag)][0] for tag in ("S2.1f", "B3/S2mf", "I2.1c", "O2")]
    ['woman', 'person', 'group', 'thing']
    """
    parts = tagset.parse(sem).parts if sem else ()
    signs = {"*", *(code for part in parts for code in tagset.lineage(part.code))}
    signs |= {part.markers.replace("n", "") for part in parts}
    return next(n for n, row in enumerate(_beings()) if not signs.isdisjoint(row[1].split()))


@cache
def table(series: str) -> Mask:
    """Whether a series of pronouns can stand for a noun: (is a name, is plural, being)."""
    fits = [[series in row[column].split() for row in _beings()] for column in range(2, 6)]
    return np.array(fits).reshape(2, 2, -1)


@lru_cache(maxsize=1 << 12)
def is_empty(sem: str) -> bool:
    """Whether a noun with this tag names nothing, as in "of course" or "a bit"."""
    return tagset.is_grammatical(sem) or sem.startswith("A13")


@lru_cache(maxsize=1 << 12)
def field_of(sem: str) -> str:
    return tagset.field(sem, level=2, polarity=False)


@lru_cache(maxsize=1 << 12)
def sex_of(sem: str) -> int:
    """MALE, FEMALE or 0, by a semantic tag."""
    return _SEXES.get(_beings()[being_of(sem)][0], 0)


@cache
def first_names() -> dict[str, int]:
    """MALE or FEMALE for each listed first name, in lower case."""
    rows = resources.rows("genesis/first-names.tsv")
    return {name: _SEXES[being] for being, names in rows for name in names.split()}
