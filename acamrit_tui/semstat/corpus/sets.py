"""Sets of integers as sorted arrays. Unlike NumPy's, which hash, these are quick on millions."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Ints, pair_keys, split_keys, starts_run


def distinct(*arrays: Ints) -> Ints:
    """The values that are in any of the arrays, in order.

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
