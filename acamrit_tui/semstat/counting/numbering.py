"""Gives items small numbers that never change, as they are first met. 0 stands for no item."""

from __future__ import annotations

import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import count, islice

import numpy as np

from acamrit_pipeline.text.arrays import Ints, distinct, mask_of
from acamrit_pipeline.text.columns import Labels

_LARGE = 2_097_152  # pairs, past which the table keeps less room to spare
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


class Names:
    """A numbering of strings."""

    def __init__(self, known: Sequence[str] = ("",)) -> None:
        self.all = list(known)

    def __len__(self) -> int:
        return len(self.all)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return defaultdict(count(len(self.all)).__next__, zip(self.all, count()))

    def number(self, names: Iterable[str]) -> Ints:
        numbers = np.fromiter(map(self._numbers.__getitem__, names), np.int32)
        new = islice(reversed(self._numbers), len(self._numbers) - len(self.all))
        self.all += reversed(list(new))
        return numbers

    def names(self, numbers: Ints) -> list[str]:
        return list(map(self.all.__getitem__, numbers.tolist()))


class Recoding:
    """The number of the item for each label in a column's table, which a correction may extend."""

    def __init__(self, names: Names, item_of: Callable[[str], str]) -> None:
        self._names = weakref.proxy(names)  # which owns this: a cycle would keep their columns
        self._item_of = item_of
        self._numbers: Ints = np.zeros(0, np.int32)  # -1 until a label is met

    def at(self, column: Labels, rows: Ints) -> Ints:
        """The number of the item at each of some rows."""
        table, codes = column.table, column.codes.take(rows)
        if unseen := len(table) - len(self._numbers):
            self._numbers = np.r_[self._numbers, np.full(unseen, -1, np.int32)]
        numbers = self._numbers.take(codes)
        if numbers.min(initial=0) < 0:
            new = np.flatnonzero(mask_of(codes[numbers < 0], len(table)))
            labels = map(table.__getitem__, new.tolist())
            self._numbers[new] = self._names.number(map(self._item_of, labels))
            numbers = self._numbers.take(codes)
        return numbers


class Pairs:
    """A numbering of pairs of numbers: a hash table that is probed for a whole array at once.

    >>> pairs = Pairs()
    >>> numbers = pairs.number(np.array([7, 2, 7, 0]), np.array([1, 5, 1, 0]))
    >>> numbers.tolist(), [part.tolist() for part in pairs.split(numbers[:2])]
    ([2, 1, 2, 0], [[7, 2], [1, 5]])
    """

    def __init__(self) -> None:
        self._size = 1
        self._keys = np.zeros(1 << 10, np.int64)  # by number
        self._slots = np.zeros(1 << 12, np.int32)  # a number, or 0 if free

    def __len__(self) -> int:
        return self._size

    def number(self, first: Ints, second: Ints) -> Ints:
        keys = first.astype(np.int64) << 32 | second
        numbers = self._find(keys)
        new = np.flatnonzero((numbers == 0) & (keys != 0))
        if len(new):
            unknown = keys.take(new)
            self._add(distinct(unknown))
            numbers[new] = self._find(unknown)
        return numbers

    def split(self, numbers: Ints) -> tuple[Ints, Ints]:
        keys = self._keys[numbers]
        return keys >> 32, keys & 0xFFFFFFFF

    def _home(self, keys: Ints) -> Ints:
        shift = np.uint64(65 - len(self._slots).bit_length())
        return (keys.view(np.uint64) * _SCATTER >> shift).view(np.int64)

    def _find(self, keys: Ints) -> Ints:
        slots = self._home(keys)
        numbers = self._slots.take(slots)
        astray = np.flatnonzero((self._keys.take(numbers) != keys) & (numbers != 0))
        while len(astray):
            slots[astray] += 1
            numbers[astray] = found = self._slots.take(slots[astray], mode="wrap")
            astray = astray[(self._keys.take(found) != keys[astray]) & (found != 0)]
        return numbers

    def _add(self, keys: Ints) -> None:
        first, self._size = self._size, self._size + len(keys)
        if self._size > len(self._keys):
            power_of_two = 2 ** self._size.bit_length()
            room = power_of_two if self._size > _LARGE else 2 * power_of_two
            self._keys = np.concatenate([self._keys, np.zeros(room - len(self._keys), np.int64)])
            self._slots = np.zeros(2 * room, np.int32)
            self._place(np.arange(1, first))
        self._keys[first : self._size] = keys
        self._place(np.arange(first, self._size))

    def _place(self, numbers: Ints) -> None:
        slots = self._home(self._keys[numbers])
        while len(numbers):
            free = self._slots[slots] == 0
            self._slots[slots[free]] = numbers[free]
            unplaced = self._slots[slots] != numbers
            numbers, slots = numbers[unplaced], (slots[unplaced] + 1) % len(self._slots)
