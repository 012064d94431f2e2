"""A norm's figures for one field, or one combination of fields."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat

import numpy as np

from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.counting import GroupCounts
from acamrit_tui.semstat.norms.spelling import pools_of
from acamrit_tui.semstat.stats.measures import ratio
from acamrit_tui.semstat.stats.significance import PER_ITEM, Sample


@dataclass(frozen=True, eq=False)
class NormTable:
    """A norm's figures for the items of one field, or one combination of fields."""

    items: list[str]  # with their spellings pooled
    sample: Sample
    floor: int = 1  # an item that is not here has a count under this

    @classmethod
    def of(cls, group_counts: GroupCounts) -> tuple[NormTable, Ints]:
        """The figures of one group, and the place among them of each row of its counts."""
        pools = pools_of(tuple(group_counts.items))
        example = np.zeros(len(pools.table), np.intp)
        example[pools.codes] = np.arange(len(pools))
        sample = group_counts.samples[0][example]
        shared = np.flatnonzero(np.bincount(pools.codes)[pools.codes] > 1)
        if len(shared):
            places, numbers = np.unique(pools.codes[shared], return_inverse=True)
            pooled = group_counts.pooled(shared, numbers)[0]
            for name in PER_ITEM:
                getattr(sample, name)[places] = getattr(pooled, name)
        return cls(pools.table, sample, group_counts.floor), pools.codes

    @cached_property
    def places(self) -> dict[str, int]:
        return dict(zip(self.items, range(len(self.items))))

    def figures(self, items: list[str]) -> Sample:
        """The sample for some items, with a count of 0 for those that are not here."""
        rows = np.fromiter(map(self.places.get, items, repeat(-1)), np.intp, len(items))
        return self.sample.padded()[rows]

    def renamed(self, name_of: Callable[[str], str]) -> NormTable:
        """With new names. Items that then share a name are added up; an empty name drops one."""
        return NormTable.sum([replace(self, items=list(map(name_of, self.items)))])

    @classmethod
    def sum(cls, parts: Sequence[NormTable], together: bool = True) -> NormTable:
        """Parts of one norm added up.

        The items that make a sum are taken to vary `together`, which can only overstate its
        variance; otherwise it has their mean design effect.
        """
        names = Labels.of(["", *(item for part in parts for item in part.items)])
        count, people, rate, design_effect = (
            np.concatenate([getattr(part.sample, name) for part in parts]) for name in PER_ITEM
        )
        power = 2 if together else 1
        count, people, rate, spread = (
            np.maximum(np.bincount(names.codes[1:], values, len(names.table))[1:], 0)
            for values in (
                count,
                people,
                rate,
                (design_effect * np.maximum(rate, 0)) ** (1 / power),
            )
        )
        sample = replace(
            parts[0].sample,
            count=count.round().astype(np.int64),
            people=np.minimum(people, parts[0].sample.persons).astype(np.int64),
            rate=rate,
            design_effect=np.maximum(ratio(spread**power, rate, 1), 1),
        )
        return cls(names.table[1:], sample, parts[0].floor)
