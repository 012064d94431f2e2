"""The array idioms that the stages share, each with a name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Places = Ints | slice  # a slice has no step
Rows = Places | Mask
BLOCK = 1 << 15  # rows whose working copies stay in the processor's cache


def gather(values: NDArray[Any], places: Ints) -> NDArray[Any]:
    """`values[places]`, twice as fast for narrow places, and with no wide copy of them all."""
    if len(places) <= BLOCK:
        return values.take(places, axis=0)
    found = np.empty((len(places), *values.shape[1:]), values.dtype)
    for start in range(0, len(places), BLOCK):
        found[start : start + BLOCK] = values.take(places[start : start + BLOCK], axis=0)
    return found


def count_of(rows: Places, size: int) -> int:
    """How many rows these are, of a table of some size."""
    return len(range(size)[rows]) if isinstance(rows, slice) else len(rows)


def code_type(labels: int) -> type[np.integer[Any]]:
    return np.uint8 if labels < 1 << 8 else np.uint16 if labels < 1 << 16 else np.int32


def offsets(lengths: Ints | Sequence[int]) -> Ints:
    """Where each of some runs starts when they are laid end to end, and then the total.

    >>> offsets([2, 0, 3]).tolist()
    [0, 2, 2, 5]
    """
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, dtype=np.int64, out=starts[1:])
    return starts


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The ranges `start … start + length`, end to end.

    >>> ranges(np.array([10, 3]), np.array([2, 3])).tolist()
    [10, 11, 3, 4, 5]
    """
    bounds = offsets(lengths)
    return np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])


def rows_of_groups(starts: Ints, groups: Ints) -> tuple[Ints, Ints]:
    """All the rows of some groups, where group g is `starts[g] … starts[g + 1]`.

    Returns, for each row, its index in `groups`, and the row.

    >>> [a.tolist() for a in rows_of_groups(np.array([0, 2, 2, 3]), np.array([2, 1, 0]))]
    [[0, 2, 2], [2, 0, 1]]
    """
    first = starts.take(groups)
    bounds = offsets(starts[1:].take(groups) - first)
    # Counting the groups that have ended by each row is quicker than `repeat` for short groups.
    index = np.bincount(bounds[1:])[:-1].cumsum()
    rows = (first - bounds[:-1]).take(index)
    rows += np.arange(len(rows))
    return index, rows


def run_sums(values: Ints, lengths: Ints | Sequence[int]) -> Ints:
    """The sum of each run of values, where runs of these lengths lie end to end.

    >>> run_sums(np.array([1, 2, 3, 4]), [3, 0, 1]).tolist()
    [6, 0, 4]
    """
    return np.diff(offsets(values)[offsets(lengths)])


def mask_of(places: Ints, size: int) -> Mask:
    """A mask that is true at some places.

    >>> mask_of(np.array([2, 0]), 4).tolist()
    [True, False, True, False]
    """
    mask = np.zeros(size, np.bool_)
    mask[places] = True
    return mask


def run_owners(lengths: Ints) -> Ints:
    """For each row of some runs that lie end to end, the number of its run.

    >>> run_owners(np.array([2, 0, 1])).tolist()
    [0, 0, 2]
    """
    return np.repeat(np.arange(len(lengths)), lengths)


def starts_run(values: NDArray[Any]) -> Mask:
    """Whether each value is the first of a run of equal ones.

    >>> starts_run(np.array([4, 4, 1, 4])).tolist()
    [True, False, True, True]
    """
    starts = np.ones(len(values), np.bool_)
    starts[1:] = values[1:] != values[:-1]
    return starts


def previous(values: NDArray[Any]) -> NDArray[Any]:
    """For each row, the value of the row before. The first row has that of the last."""
    return np.roll(values, 1)


def following(values: NDArray[Any]) -> NDArray[Any]:
    """For each row, the value of the row after. The last row has that of the first."""
    return np.roll(values, -1)


def pair_keys(first: Ints, second: Ints) -> Ints:
    """Pairs of numbers from 0 to 2**31 as one number each, which sort as the pairs would.

    >>> keys = np.sort(pair_keys(np.array([2, 1]), np.array([0, 7])))
    >>> [half.tolist() for half in split_keys(keys)]
    [[1, 2], [7, 0]]
    """
    return (first.astype(np.int64, copy=False) << 32) + second


def split_keys(keys: Ints) -> tuple[Ints, Ints]:
    """The pairs that `pair_keys` joined."""
    return keys >> 32, keys & 0xFFFFFFFF


def distinct(*arrays: Ints) -> Ints:
    """The values that are in any of the arrays, in order.

    `np.unique` and `np.union1d` hash, which is far slower on millions.

    >>> distinct(np.array([3, 1, 3]), np.array([2])).tolist()
    [1, 2, 3]
    """
    values = np.sort(np.concatenate(arrays))
    return values[starts_run(values)]


def less(these: Ints, those: Ints) -> Ints:
    """The values of one array that are not in another, in the same order."""
    return these[~np.isin(these, those, kind="table")]


def distinct_counts(groups: Ints, members: Ints, size: int = 0) -> Ints:
    """How many different members each group has, given pairs of a group and a member.

    >>> distinct_counts(np.array([0, 0, 2, 0]), np.array([7, 7, 7, 8])).tolist()
    [2, 0, 1]
    """
    return np.bincount(split_keys(distinct(pair_keys(groups, members)))[0], minlength=size)
