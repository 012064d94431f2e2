"""Picks the items of a count from those of its basis: inside one row, or at a coarser depth."""

from __future__ import annotations

from functools import cache

import numpy as np

from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.counting.items import CountSpec
from acamrit_tui.semstat.counting.notation import JOIN, parts_of
from acamrit_tui.semstat.counting.numbering import Names


def selected(counting: CountSpec, basis: Names, firsts: Labels) -> tuple[Names, Ints]:
    """A count's items, and the number among them, or 0, of each item of its basis.

    `firsts` has the first field of each of those.
    """
    part_for, size = cache(counting.part_for), len(counting.keys)

    def is_kept(first: str) -> bool:
        return bool(first and part_for(0, first))

    def renamed(item: str) -> str:
        parts = [*map(part_for, range(size), parts_of(item, size))]
        return JOIN.join(parts) if all(parts) else ""

    kept, numbers = np.flatnonzero(firsts.test(is_kept)), np.zeros(len(basis), np.int32)
    if counting.depth == counting.basis.depth and len(counting.within) <= 1:
        numbers[kept] = np.arange(1, len(kept) + 1)
        return Names(["", *basis.names(kept)]), numbers
    items = Names()
    numbers[kept] = items.number(map(renamed, basis.names(kept)))
    return items, numbers
