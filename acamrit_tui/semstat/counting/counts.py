"""The items that some groups of speakers use: how often, how widely, and where."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Floats, Ints, distinct, run_sums
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.parts import Parts
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting.cache import CountCache
from acamrit_tui.semstat.counting.items import MAX_GRAM_WORDS, CountSpec
from acamrit_tui.semstat.counting.pairing import paired
from acamrit_tui.semstat.stats import measures
from acamrit_tui.semstat.stats.person_counts import PersonCounts
from acamrit_tui.semstat.stats.significance import Sample, Sums, weights

MAX_GRAMS = 100_000  # listed; in more, the rarest are left out


class GroupCounts:
    """The counts of each item in some groups of speakers.

    `group_of` gives each of `parts` a group from 0, or -1 if it is not counted.
    Items are known by their row: their place in `items`. Someone who is in two groups, in files
    of two waves say, counts as a person in each.
    """

    def __init__(
        self, corpus: Corpus, counting: CountSpec, parts: Parts, group_of: Ints, groups: int = 1
    ) -> None:
        self._person, unit_of = _units(corpus, parts, group_of, groups)
        cache = corpus.cached("counts", lambda: CountCache(corpus))
        self._block_counts = cache.get(parts, unit_of, counting)
        self._words, self._groups = self._block_counts.speakers.words, groups
        self._group = np.empty(len(self._words), np.intp)  # for each unit; `groups` if not counted
        self._group[unit_of] = np.where(group_of < 0, groups, group_of)
        self._group[self._words == 0] = groups
        self._counted = self._group < groups
        if not counting.can_count(int(self._words[self._counted].sum())):
            raise UsageError(
                f"n-grams are counted in at most {MAX_GRAM_WORDS:,} words; choose a subcorpus"
            )
        self._weights = weights(self._words, self._counted)
        self._blocks = self._block_counts.blocks(self._counted)
        self._limit = len(self._block_counts.encoding.items)
        self.floor = 1  # the count under which items are not listed
        if counting.span > 1:
            self._leave_out_rare()
        else:
            everything = self._sums(self._blocks, self._limit)
            self._numbers = np.flatnonzero(everything.count.any(axis=0))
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

    def _leave_out_rare(self) -> None:
        totals = np.zeros(self._limit, np.int64)
        for units, cells in self._blocks:
            counts = cells.counts * self._counted[units].take(cells.person)
            totals[cells.items] += run_sums(counts, cells.people_per_item)
        if self._limit > MAX_GRAMS:
            self.floor = int(np.partition(totals, -MAX_GRAMS)[-MAX_GRAMS]) + 1
        self._numbers = np.flatnonzero(totals >= self.floor)
        self.samples = self.pooled(np.arange(len(self._numbers)), np.arange(len(self._numbers)))

    @cached_property
    def items(self) -> list[str]:
        return self._block_counts.encoding.items.names(self._numbers)

    def _sums(self, blocks: list[tuple[slice, PersonCounts]], size: int) -> Sums:
        sums = Sums.zeros(self._groups, size)
        for units, cells in blocks:
            sums.add(cells, self._group[units], self._weights[units], self._words[units])
        return sums

    def _samples(self, sums: Sums) -> list[Sample]:
        members = (self._group == group for group in range(self._groups))
        return [sums.sample(n, self._weights[m], self._words[m]) for n, m in enumerate(members)]

    def _cells(self, rows: Ints, numbers: Ints) -> Iterator[tuple[slice, PersonCounts]]:
        """The cells of some rows alone, under new numbers from 1."""
        new = np.zeros(self._limit, np.int32)
        new[self._numbers[rows]] = numbers
        return ((units, cells.renumbered(new)) for units, cells in self._blocks)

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
                own.person.astype(np.intp) + block.start,
                own.counts,
            )
            for block, own in self._cells(rows, rows + 1)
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
            counts = cells.counts * self._counted[units][cells.person]
            items = np.repeat(cells.items - 1, cells.people_per_item)
            dp += measures.dispersion(items, counts, shares[units][cells.person], totals)
        return dp

    def hits(self, row: int | None, group: int | None = None) -> Hits:
        """The uses behind one row's count, in one group or all, in the order of the text."""
        wanted = self._counted if group is None else self._group == group
        block_counts, found = self._block_counts, [np.zeros(0, np.int64)]
        for units, cells in () if row is None else self._cells(np.array([row]), np.array([1])):
            users = cells.person.astype(np.intp) + units.start
            for tokens, _, items in block_counts.speakers.uses(
                block_counts.encoding, users[wanted[users]]
            ):
                found.append(tokens[items == self._numbers[row]])
        return block_counts.encoding.hits(np.sort(np.concatenate(found)))


def _units(corpus: Corpus, parts: Parts, group_of: Ints, groups: int) -> tuple[Ints, Ints]:
    """Each unit's person, and each part's unit: a person, unless the groups divide their talk.

    Interviewers come last, so that their blocks are seldom counted.
    """
    people = corpus.people
    persons = (people.of_speaker + len(people.all) * ~people.is_respondent)[parts.speaker]
    keys, unit_of = np.unique(persons * (groups + 1) + group_of + 1, return_inverse=True)
    return keys // (groups + 1), unit_of
