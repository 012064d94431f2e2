"""Idioms: which of the overlapping matches stand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from acamrit_pipeline.stages.patterns import Item, Matches
from acamrit_pipeline.stages.patterns.syntax import STAR
from acamrit_pipeline.stages.semtag import senses, tagset
from acamrit_pipeline.stages.semtag.dictionary import Reading, key_of
from acamrit_pipeline.stages.semtag.entries import Idiom
from acamrit_pipeline.stages.semtag.methods import Method
from acamrit_pipeline.stages.semtag.templates import marked_rows, marked_words
from acamrit_pipeline.text.arrays import Ints, Mask, distinct, mask_of, pair_keys
from acamrit_pipeline.text.columns import Labels

# Where a match is from. A general lexicon is one that a project loads; a name is found by NAMES.
ORIGINS = DERIVED, GENERAL, WRITTEN, NAMED, PROJECT = range(5)
_METHODS = {GENERAL: Method.PROJECT, NAMED: Method.NAME, PROJECT: Method.PROJECT}
MAX_SPAN = 254  # what the `idiom` column can point across
_PARALLEL_ROUNDS = 3


class Found(NamedTuple):
    """The matches of idioms, a row each."""

    rows: Ints  # (matches, items), with -1 for none
    origin: Ints
    literals: Ints  # words that matched literally, and not by a wildcard
    number: Ints  # in its own lexicon: of two equal entries, the later stands
    default_row: Ints  # the word whose own tag stands for Df, or -1
    senses: Labels
    names: Labels

    def take(self, chosen: Ints) -> Found:
        columns = (column[chosen] for column in self[1:])
        return Found._make([self.rows.take(chosen, axis=0), *columns])

    def spans(self) -> Ints:
        return spans(self.rows)

    def is_loaded(self) -> Mask:
        """Whether each is from a project's files."""
        loaded: Mask = (self.origin == GENERAL) | (self.origin == PROJECT)
        return loaded

    def bounds(self) -> tuple[Ints, Ints]:
        return bounds(self.rows)


def bounds(rows: Ints) -> tuple[Ints, Ints]:
    """The first and last row of each match."""
    items = rows.T.copy()  # long rows reduce several times faster than short ones
    last = items.max(axis=0, initial=-1)
    return np.where(items < 0, last, items).min(axis=0, initial=1 << 30), last


def spans(rows: Ints) -> Ints:
    """For each match, one number that stands for its first and last rows."""
    return pair_keys(*bounds(rows))


def compile_idioms(idioms: Sequence[Idiom], origins: Sequence[int]) -> dict[str, Any]:
    """What is needed of each idiom once it has matched."""
    return {
        "marked": np.array([idiom.marked for idiom in idioms], np.int32),
        "origin": np.array(origins, np.uint8),
        "literals": np.array([len(_items(idiom, wild=False)) for idiom in idioms], np.uint8),
        "default_item": np.array([_default_item(idiom) for idiom in idioms], np.int8),
        "senses": [idiom.senses for idiom in idioms],
        "names": [idiom.name for idiom in idioms],
    }


def _items(idiom: Idiom, wild: bool) -> list[int]:
    items = enumerate(idiom.template)
    return [n for n, item in items if isinstance(item, Item) and (STAR in item.words) == wild]


def _default_item(idiom: Idiom) -> int:
    """The item that Df stands for: the first wildcard, or else the first word. -1 if no Df."""
    if senses.DEFAULT not in idiom.senses:
        return -1
    return next(iter(_items(idiom, wild=True)), 0)


def gather(matched: Sequence[tuple[dict[str, Any], Matches]]) -> Found:
    """The matches of several lexicons, each given with its compiled idioms, as one table."""
    tables = []
    for idioms, (number, rows) in matched:
        item = idioms["default_item"][number]
        default_row = np.where(item < 0, -1, rows[np.arange(len(rows)), item])
        rows = marked_rows(rows, idioms["marked"][number])
        used, codes = np.unique(number, return_inverse=True)
        tags, names = (
            Labels(codes, [idioms[part][n] for n in used.tolist()]) for part in ("senses", "names")
        )
        origin, literals = idioms["origin"][number], idioms["literals"][number]
        tables.append(Found(rows, origin, literals, number, default_row, tags, names))
    return joined(*tables)


def joined(*tables: Found) -> Found:
    width = max(table.rows.shape[1] for table in tables)
    padded = (
        own._replace(
            rows=np.pad(own.rows, ((0, 0), (0, width - own.rows.shape[1])), constant_values=-1)
        )
        for own in tables
    )
    *arrays, all_senses, all_names = zip(*padded)
    columns = [*map(np.concatenate, arrays), *map(Labels.concatenate, (all_senses, all_names))]
    return Found._make(columns)


def settle(found: Found, size: int) -> Found:
    """The matches that win their words.

    A project's idioms come first, unless they are all wildcards; then those with more words, more
    of them literal, of a higher origin, in a shorter span, and further left.
    """
    first, last = found.bounds()
    words = (found.rows.T.copy() >= 0).sum(axis=0, dtype=np.uint8)
    merits = found.number, -first, first - last, found.origin, found.literals, words
    order = np.lexsort((*merits, (found.origin == PROJECT) & (found.literals > 0)))
    order = order[(last - first)[order] < MAX_SPAN]
    return found.take(order[_best_apart(found.rows.take(order, axis=0), size)])


def _best_apart(rows: Ints, size: int) -> Mask:
    """Keep matches, given worst first, as if by taking the best and dropping what it overlaps."""
    match, row = marked_words(rows)
    kept = np.zeros(len(rows), np.bool_)
    best, taken = np.zeros(size, np.intp), np.zeros(size, np.bool_)
    for _ in range(_PARALLEL_ROUNDS):
        best[row] = -1
        np.maximum.at(best, row, match)
        wins = ~_any_of(match, best[row] != match, len(rows))
        kept[match[wins]] = taken[row[wins]] = True
        live = ~_any_of(match, taken[row], len(rows))
        match, row = match[live], row[live]
    for number in distinct(match)[::-1].tolist():  # long chains, as in "ha ha ha ha …"
        own = rows[number][rows[number] >= 0]
        if not taken[own].any():
            kept[number] = taken[own] = True
    return kept


def _any_of(match: Ints, holds: Mask, count: int) -> Mask:
    """For each word of a match, whether something holds for any word of that match."""
    return mask_of(match[holds], count)[match]


@lru_cache(maxsize=1 << 16)
def reading(name: str, tags: str, own: str, origin: int) -> Reading:
    """An idiom's reading, given the senses of the word that Df stands for."""
    tags = senses.from_default(tags, senses.first(own))
    is_open = " " in tags and not tagset.is_grammatical(senses.first(tags))
    return Reading(tags, _METHODS.get(origin, Method.IDIOM), key_of(name) * is_open)
