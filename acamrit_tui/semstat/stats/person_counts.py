"""A sparse table of how often each of some people uses each item."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from acamrit_pipeline.text.arrays import Ints, code_type, distinct, offsets, ranges, run_sums


@dataclass(frozen=True, eq=False)
class PersonCounts:
    """A sparse table of uses: the cells that are not zero, item by item."""

    items: Ints  # distinct, and never 0
    people_per_item: Ints  # for each item, its number of cells
    person: Ints  # for each cell
    counts: Ints  # for each cell

    @classmethod
    def of(cls, items: Ints, people: Ints, counts: Ints | None = None) -> PersonCounts:
        """Add up uses, each of an item by a person, once or `counts` times.

        >>> cells = PersonCounts.of(np.array([5, 0, 5, 2, 5]), np.array([1, 0, 1, 0, 0]))
        >>> cells.items.tolist(), cells.people_per_item.tolist()
        ([2, 5], [1, 2])
        >>> cells.person.tolist(), cells.counts.tolist()
        ([0, 0, 1], [1, 1, 2])
        """
        bits = int(people.max(initial=0)).bit_length()
        narrow = int(items.max(initial=0)).bit_length() + bits < 32
        keys: Ints = items.astype(np.int32 if narrow else np.int64)
        keys <<= bits
        keys |= people
        if counts is None:
            keys.sort()
            keys = keys[keys.searchsorted(1 << bits) :]
            edges = _run_edges(keys)
            totals = np.diff(edges)
        else:
            order = np.argsort(keys, kind="stable")[np.count_nonzero(items == 0) :]
            keys = keys[order]
            edges = _run_edges(keys)
            totals = np.diff(offsets(counts[order])[edges])
        keys = keys.take(edges[:-1])
        owners = keys >> bits
        edges = _run_edges(owners)
        return cls(
            owners.take(edges[:-1]).astype(np.int32),
            np.diff(edges).astype(np.int32),
            (keys & (1 << bits) - 1).astype(code_type(1 << bits)),
            totals.astype(code_type(int(totals.max(initial=0)))),
        )

    @classmethod
    def sum(cls, parts: Sequence[PersonCounts]) -> PersonCounts:
        if len(parts) == 1:
            return parts[0]
        columns = zip(*((np.repeat(p.items, p.people_per_item), p.person, p.counts) for p in parts))
        return cls.of(*map(np.concatenate, columns))

    def renumbered(self, numbers: Ints) -> PersonCounts:
        """With a new number for each item. Items with one number are added up, and 0 drops one."""
        new = numbers.take(self.items)
        kept = np.flatnonzero(new)
        cells = ranges(offsets(self.people_per_item)[kept], self.people_per_item[kept])
        people, counts = self.person.take(cells), self.counts.take(cells)
        return PersonCounts(kept, self.people_per_item[kept], people, counts).renamed(new[kept])

    def renamed(self, items: Ints) -> PersonCounts:
        """With other numbers in place of `items`. Those with one number are added up."""
        if len(distinct(items)) == len(items):
            return replace(self, items=items)
        return PersonCounts.of(np.repeat(items, self.people_per_item), self.person, self.counts)

    def regrouped(self, numbers: Ints) -> PersonCounts:
        """With a new number for each person. People with one are added up, and -1 drops one."""
        people = numbers.astype(np.int32).take(self.person)
        is_kept = people >= 0
        people, counts = people[is_kept], self.counts[is_kept]
        sizes = run_sums(is_kept.view(np.uint8), self.people_per_item)
        if np.bincount(numbers + 1)[1:].max(initial=0) > 1:
            return PersonCounts.of(np.repeat(self.items, sizes), people, counts)
        used = np.flatnonzero(sizes)
        return PersonCounts(self.items[used], sizes[used], people, counts)


def _run_edges(values: Ints) -> Ints:
    """Where each run of equal values starts, and then their number."""
    is_edge = np.ones(len(values) + 1, np.bool_)
    np.not_equal(values[1:], values[:-1], out=is_edge[1:-1])
    return np.flatnonzero(is_edge)
