"""A norm as a file of aggregate counts: a pack with a part for each field or pair of fields.

A part is a map of `items` (one string, with a line an item), `floor`, the arrays `count`, `people`,
`tilt` (the weighted rate over the plain one) and `clumping` (the design effect), and
the totals of the whole norm. A saved norm also has the part that `origin` describes.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from acamrit_pipeline.disk.packfile import Pack, PackError, pack
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import code_type
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import CountSpec, GroupCounts
from acamrit_tui.semstat.counting.fields import FIELDS
from acamrit_tui.semstat.counting.notation import JOIN, Depth, code_of, parts_of
from acamrit_tui.semstat.norms import origin
from acamrit_tui.semstat.norms.part import NormTable
from acamrit_tui.semstat.stats.measures import ratio
from acamrit_tui.semstat.stats.significance import PER_ITEM, Sample

FORMAT, VERSION, SUFFIX = "acamrit-norm", 1, ".msgpack"
_SENSES = "lemma,sem,term"  # its pairs of fields are read from it too
_ARRAYS = ("count", "people", "tilt", "clumping")
_LEVELS = (1, 2, 3, None)
_TOTALS = [field.name for field in fields(Sample) if field.name not in PER_ITEM]
# The smallest count kept, which bounds the file's size and keeps anyone's own phrases out of it.
_FLOORS = {
    **{key: field.norm_floor for key, field in FIELDS.items() if field.norm_floor and key != "sem"},
    "pos,sem": 1,
    **dict.fromkeys((_SENSES, "pos,word", "lemma,pos"), 2),
}


def _sem_part(level: int | None, polarity: bool) -> str:
    return f"sem, level {level or 'all'}" + ("" if polarity else ", no polarity")


def encode(corpus: Corpus, scope: Scope) -> bytes:
    """The norm file for some of a project. Past their limit, n-grams are left out."""
    countings = {name: CountSpec(tuple(name.split(","))) for name in _FLOORS} | {
        _sem_part(level, polarity): CountSpec(("sem",), depth=Depth(level, polarity))
        for level in _LEVELS
        for polarity in (True, False)
    }
    words = int(corpus.text.speakers.words[scope.speakers(corpus)].sum())
    parts = {
        name: _encoded(
            NormTable.of(GroupCounts.of(corpus, scope, counting))[0], _FLOORS.get(name, 1)
        )
        for name, counting in countings.items()
        if counting.can_count(words)
    }
    return pack(FORMAT, VERSION, parts | {origin.PART: origin.describe(corpus, scope)})


def items_of(part: dict[str, Any]) -> list[str]:
    items: list[str] = part["items"].split("\n") if part["items"] else []
    return items


def with_only(norm: Pack, is_kept: Callable[[str], bool]) -> bytes:
    """A norm's file, less the items that quote any word or phrase that is not to be kept."""
    parts = {name: norm[name] for name in norm.names()}
    for name, part in parts.items():
        quoting = [key in FIELDS and FIELDS[key].quotes_text for key in name.split(",")]
        if any(quoting):
            items = items_of(part)
            kept = [all(map(is_kept, compress(parts_of(i, len(quoting)), quoting))) for i in items]
            part.update({key: part[key][np.array(kept, np.bool_)] for key in _ARRAYS})
            part["items"] = "\n".join(compress(items, kept))
    return pack(FORMAT, VERSION, parts)


def _encoded(part: NormTable, floor: int) -> dict[str, Any]:
    floor = max(floor, part.floor)
    rows = sorted(np.flatnonzero(part.sample.count >= floor).tolist(), key=part.items.__getitem__)
    sample = part.sample[np.array(rows, np.intp)]
    return {name: getattr(sample, name) for name in _TOTALS} | {
        "items": "\n".join(part.items[row] for row in rows),
        "floor": floor,
        "count": sample.count.astype(code_type(int(sample.count.max(initial=0)))),
        "people": sample.people.astype(code_type(sample.persons)),
        "tilt": ratio(sample.rate * sample.words, sample.count).astype(np.float16),
        "clumping": np.minimum(sample.design_effect, np.finfo(np.float16).max).astype(np.float16),
    }


def _decoded(values: dict[str, Any]) -> NormTable:
    items = items_of(values)
    count, people, tilt, design_effect = (
        values[name].astype(np.float64).reshape(len(items)) for name in _ARRAYS
    )
    totals = {name: values[name] + 0 for name in _TOTALS}
    rate = ratio(tilt * count, totals["words"], 0)
    sample = Sample(count.astype(np.int64), people.astype(np.int64), rate, design_effect, **totals)
    return NormTable(items, sample, int(values["floor"]))


class StoredNorm:
    """A norm in a file, whose parts are read when first needed."""

    def __init__(self, name: str, path: Path) -> None:
        self.name, self._pack = name, Pack(path, FORMAT, VERSION)
        self._parts: dict[CountSpec, NormTable | None] = {}

    def part(self, counting: CountSpec) -> NormTable | None:
        depth = counting.depth if "sem" in counting.keys else Depth()
        counting = CountSpec(counting.keys, depth=depth)
        if counting not in self._parts:
            try:
                self._parts[counting] = self._read(counting.keys, depth)
            except (TypeError, ValueError, LookupError, AttributeError) as error:
                raise PackError(f"{self._pack.path}: the norm is damaged") from error
        return self._parts[counting]

    def _read(self, keys: tuple[str, ...], depth: Depth) -> NormTable | None:
        if keys == ("sem",):
            return NormTable.sum([self._sem_rows(level, depth) for level in _LEVELS])
        name = ",".join(sorted(keys))
        if name not in self._pack and set(keys) < set(_SENSES.split(",")):
            name = _SENSES
        if name not in self._pack:
            return None
        part, held = _decoded(self._pack[name]), name.split(",")
        if held == list(keys) and depth == Depth():
            return part

        def rewritten(item: str) -> str:
            parts = dict(zip(held, parts_of(item, len(held))))
            return JOIN.join(row_of(parts[key]) if key == "sem" else parts[key] for key in keys)

        row_of = cache(depth.row)
        return part.renamed(rewritten)

    def _sem_rows(self, level: int | None, depth: Depth) -> NormTable:
        """Those of one level's rows that a profile at this depth has."""

        def if_shown(item: str) -> str:
            code = code_of(item)
            own = len(tagset.lineage(code))
            is_closed = own >= (depth.level or len(_LEVELS)) and code not in depth.opened
            return item if level == (own if is_closed and own in _LEVELS else None) else ""

        return _decoded(self._pack[_sem_part(level, depth.polarity)]).renamed(if_shown)
