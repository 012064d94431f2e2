"""Chooses the likeliest sequence of tags through each run of doubtful tokens.

As in CLAWS, a run ends at any token whose tag is settled. All runs are stepped side by side.
Arrays have a column a token: `emissions` is (candidates, tokens), and `links` is (candidates of the
token before, candidates, tokens). Both hold probabilities up to a constant.
"""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask

LONGEST_RUN = 16  # a longer one is cut, which bounds the steps whatever the text


def steps(continues: Mask) -> list[Ints]:
    """The tokens that are second in their run, then those that are third, and so on.

    >>> [rows.tolist() for rows in steps(np.array([False, True, True, False, True]))]
    [[1, 4], [2]]
    """
    rows = np.arange(len(continues))
    depth = (rows - np.maximum.accumulate(np.where(continues, 0, rows))) % LONGEST_RUN
    return [np.flatnonzero(depth == step) for step in range(1, depth.max(initial=0) + 1)]


def best_path(emissions: Floats, links: Floats, order: list[Ints]) -> Ints:
    """Each token's candidate on the likeliest path through its run."""
    best = emissions.copy()
    came_from = np.zeros(emissions.shape, np.intp)
    for rows in order:
        paths = best[:, None, rows - 1] * links[:, :, rows]
        came_from[:, rows] = paths.argmax(axis=0)
        best[:, rows] *= paths.max(axis=0)
    path: Ints = best.argmax(axis=0)
    for rows in reversed(order):
        path[rows - 1] = came_from[path[rows], rows]
    return path


def posteriors(emissions: Floats, links: Floats, order: list[Ints]) -> Floats:
    """The probability of each candidate, over all paths (the forward-backward algorithm)."""
    forward, backward = emissions.copy(), np.ones_like(emissions)
    for rows in order:
        forward[:, rows] *= sum(forward[:, None, rows - 1] * links[:, :, rows])
    for rows in reversed(order):
        onward = links[:, :, rows] * (emissions[:, rows] * backward[:, rows])
        backward[:, rows - 1] = sum(onward.swapaxes(0, 1))
    joint = forward * backward
    probabilities: Floats = joint / sum(joint)
    return probabilities
