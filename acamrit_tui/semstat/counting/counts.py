"""The items that some groups of speakers use: how often, how widely, and where."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Floats, Ints, distinct, mask_of, run_sums
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.parts import Parts
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting.items import MAX_GRAM_WORDS, CountSpec
from acamrit_tui.semstat.counting.pairing import paired
from acamrit_tui.semstat.counting.tally import Counted, tally_of
from acamrit_tui.semstat.stats import measures
from acamrit_tui.semstat.stats.person_counts import PersonCounts
from acamrit_tui.semstat.stats.significance import Sample, Sums, weights

MAX_GRAMS = 100_000  # listed; in more, the rarest are left out


class _Block(NamedTuple):
    """Some units' counts. Each unit that is counted is in one block, once."""

    units: Ints  # for each person of `cells`
    cells: PersonCounts


class GroupCounts:
    """The counts of each item in some groups of speakers.

    `group_of` gives each of `parts` a group from 0, or -1 if it is not counted.
    Items are known by their row: their place in `items`, which are in order. Someone who is in
    two groups, in files of two waves say, counts as a person in each.
    """

    def __init__(
        self,
        corpus: Corpus,
        counting: CountSpec,
        parts: Parts,
        group_of: Ints,
        groups: int = 1,
    ) -> None:
        self._parts, self._groups = parts, groups
        self._person, self._unit_of = _units(corpus, parts, group_of, groups)
        self._words = np.bincount(self._unit_of, parts.words).astype(np.int64)
        self._group = np.empty(len(self._words), np.intp)  # for each unit; `groups` if not counted
        self._group[self._unit_of] = np.where(group_of < 0, groups, group_of)
        self._group[self._words == 0] = groups
        self._counted = self._group < groups
        if not counting.can_count(int(self._words[self._counted].sum())):
            raise UsageError(
                f"n-grams are counted in at most {MAX_GRAM_WORDS:,} words; choose a subcorpus"
            )
        self._weights = weights(self._words, self._counted)
        self._tally = tally_of(corpus, parts, counting.basis)
        counted = self._tally.counted(parts, self._counted[self._unit_of])
        self._items = self._tally.items
        self._of_basis: Ints = np.arange(len(self._items))  # the number of each of the tally's
        if counting.is_selection:
            self._items, self._of_basis = self._tally.selected(counting)
            counted = [Counted(own, cells.renumbered(self._of_basis)) for own, cells in counted]
        self._blocks = _by_unit(counted, np.where(self._counted[self._unit_of], self._unit_of, -1))
        self._limit = len(self._items)
        self.floor = 1  # the count under which items are not listed
        if counting.span > 1:
            self._list(self._common())
            self.samples = self.pooled(np.arange(len(self.items)), np.arange(len(self.items)))
        else:
            everything = self._sums(self._blocks, self._limit)
            self._list(np.flatnonzero(everything.count.any(axis=0)))
            self.samples = self._samples(everything.of(self._numbers))

    @classmethod
    def of(cls, corpus: Corpus, scope: Scope, counting: CountSpec) -> GroupCounts:
        """With everyone in a scope as the one group."""
        parts, counted = scope.parts(corpus)
        return cls(corpus, counting, parts, counted - 1)

    def notes(self) -> list[str]:
        return [f"N-grams used under {self.floor} times are left out."] if self.floor > 1 else []

    def rows_of(self, items: list[str]) -> Ints:
        """Each item's row, or -1."""
        rows = dict(zip(self.items, range(len(self.items))))
        return np.array([rows.get(item, -1) for item in items], np.intp)

    def _common(self) -> Ints:
        """The numbers of the n-grams that are listed."""
        totals = np.zeros(self._limit, np.int64)
        for _, cells in self._blocks:
            totals[cells.items] += run_sums(cells.counts, cells.people_per_item)
        if self._limit > MAX_GRAMS:
            self.floor = int(np.partition(totals, -MAX_GRAMS)[-MAX_GRAMS]) + 1
        return np.flatnonzero(totals >= self.floor)

    def _list(self, numbers: Ints) -> None:
        """Give items their rows, which do not depend on the order in which they were counted."""
        names = self._items.names(numbers)
        self.items = sorted(names)
        if self.items != names:
            numbers = numbers[sorted(range(len(names)), key=names.__getitem__)]
        self._numbers = numbers

    def _sums(self, blocks: list[_Block], size: int) -> Sums:
        sums = Sums.zeros(self._groups, size)
        for units, cells in blocks:
            sums.add(cells, self._group[units], self._weights[units], self._words[units])
        return sums

    def _samples(self, sums: Sums) -> list[Sample]:
        members = (self._group == group for group in range(self._groups))
        return [sums.sample(n, self._weights[m], self._words[m]) for n, m in enumerate(members)]

    def _cells(self, rows: Ints, numbers: Ints) -> Iterator[_Block]:
        """The cells of some rows alone, under new numbers from 1."""
        new = np.zeros(self._limit, np.int32)
        new[self._numbers[rows]] = numbers
        return (_Block(units, cells.renumbered(new)) for units, cells in self._blocks)

    def pooled(self, rows: Ints, pools: Ints) -> list[Sample]:
        """Each group's sample of new items, numbered from 0, to which some rows are assigned."""
        sums = self._sums([*self._cells(rows, pools + 1)], int(pools.max(initial=-1)) + 2)
        return self._samples(sums.of(slice(1, None)))

    def samples_to_test(self) -> list[Sample]:
        """The samples, allowing for anyone who is in more than one of the groups."""
        units = np.flatnonzero(self._counted)
        if len(distinct(self._person[units])) == len(units):
            return self.samples
        from scipy.sparse import csr_array

        rows = np.arange(len(self._numbers))
        pieces = [
            (
                np.repeat(own.items - 1, own.people_per_item),
                members[own.person],
                own.counts,
            )
            for members, own in self._cells(rows, rows + 1)
        ]
        items, users, counts = map(np.concatenate, zip(*pieces))
        shape = len(rows), len(self._words)
        uses = csr_array((counts * self._weights[users], (items, users)), shape=shape)[:, units]
        sizes = (self._weights * self._words)[units]
        return paired(self.samples, uses, sizes, self._person[units], self._group[units])

    def dispersion(self, rows: Ints) -> Floats:
        """The DP of some rows, with a part for each person."""
        shares = self._words / max(self._words[self._counted].sum(), 1)
        totals = np.sum([sample.count[rows] for sample in self.samples], axis=0)
        dp = np.zeros(len(rows))
        for units, cells in self._cells(rows, np.arange(1, len(rows) + 1)):
            items = np.repeat(cells.items - 1, cells.people_per_item)
            dp += measures.dispersion(items, cells.counts, shares[units][cells.person], totals)
        return dp

    def hits(self, row: int | None, group: int | None = None) -> Hits:
        """The uses behind one row's count, in one group or all, in the order of the text."""
        if row is None:
            return Hits.merged([])
        found = (units[own.person] for units, own in self._cells(np.array([row]), np.array([1])))
        users = mask_of(np.concatenate(list(found)), len(self._words))
        users &= self._counted if group is None else self._group == group
        numbers = np.flatnonzero(self._of_basis == self._numbers[row])
        return self._tally.hits(self._parts, users[self._unit_of], numbers)


def _units(corpus: Corpus, parts: Parts, group_of: Ints, groups: int) -> tuple[Ints, Ints]:
    """Each unit's person, and each part's unit: a person, unless the groups divide their talk."""
    persons = corpus.people.of_speaker[parts.speaker].astype(np.int64)
    keys, unit_of = np.unique(persons * (groups + 1) + group_of + 1, return_inverse=True)
    return keys // (groups + 1), unit_of


def _by_unit(counted: list[Counted], unit_of: Ints) -> list[_Block]:
    """The counts of the parts that have a unit, not -1. Those of one unit's parts are added up."""
    sizes = np.bincount(unit_of[unit_of >= 0])
    joined = np.flatnonzero(sizes > 1)
    places = np.full(len(sizes) + 1, -1)
    places[joined] = np.arange(len(joined))
    blocks, pieces = [], []
    for parts, cells in counted:
        units = np.where(parts < 0, -1, unit_of[parts])
        is_joined = places[units] >= 0
        if is_joined.any():
            pieces.append(cells.regrouped(places[units]))
        is_alone = (units >= 0) & ~is_joined
        if is_alone.all():
            blocks.append(_Block(units, cells))
        elif is_alone.any():
            kept = cells.regrouped(np.where(is_alone, np.cumsum(is_alone) - 1, -1))
            blocks.append(_Block(units[is_alone], kept))
    if pieces:
        blocks.append(_Block(joined, PersonCounts.sum(pieces)))
    return blocks
