"""Chooses where each question was asked, from how well each prompt fits it and the guide's order.

It is a Viterbi search whose state is the current question. Each state remembers the questions
asked on its best path, so that passing over one that has been asked costs nothing, and asking one
again costs much.
"""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask, offsets

PROBE = -1  # a prompt that opens no question, and so stays with the one before
# What it costs, in the units of a fit, to open a question: one that was passed over; the next in
# the guide; the next but one; a later one; and one that has been asked already.
_COSTS = np.array([1.1, 0, 0.6, 1.1, 3], np.float32)
_BEAM = 4  # the best states, from which another question may be opened
_STAYING = 0.7  # the share of a good fit that counts when the question is open already


def best_path(fits: Floats, interview: Ints) -> Ints:
    """For each prompt, the question that it opens, from 1, or PROBE.

    `fits` has a row for each prompt and a column for each question, above 0 where it is likely.
    All the interviews are searched together, a prompt of each at a time.
    """
    sizes = np.bincount(interview)
    order = np.argsort(-sizes, kind="stable")  # so that those still going come first
    firsts, sizes, states = offsets(sizes)[order], sizes[order], fits.shape[1] + 1
    fits = np.c_[np.full(len(fits), -np.inf), fits].astype(np.float32)  # state 0 is before any
    scores = np.full((len(sizes), states), -np.inf, np.float32)
    scores[:, 0] = 0
    asked = np.zeros((len(sizes), states, states), np.bool_)
    came_from = np.zeros((len(fits), states), np.int16)
    each = np.arange(states)
    for step in range(int(sizes.max(initial=0))):
        going = int(np.count_nonzero(sizes > step))
        rows, people = firsts[:going] + step, np.arange(going)[:, None]
        leading = np.argsort(-scores[:going], axis=1, kind="stable")[:, :_BEAM]
        moves = scores[people, leading][:, :, None] - _move_costs(asked[people, leading], leading)
        best = leading[people, moves.argmax(axis=1)]
        opening = moves.max(axis=1) + fits[rows]
        staying = scores[:going] + _STAYING * np.maximum(fits[rows], 0)
        came_from[rows] = sources = np.where(opening > staying, best, each)
        scores[:going] = np.maximum(opening, staying)
        asked[:going] = asked[people, sources]
        asked[:going, each, each] = True

    opens, state = np.full(len(fits), PROBE), scores.argmax(axis=1)
    for step in reversed(range(int(sizes.max(initial=0)))):
        going = int(np.count_nonzero(sizes > step))
        rows, now = firsts[:going] + step, state[:going].copy()
        state[:going] = came_from[rows, now]
        opens[rows] = np.where(state[:going] != now, now, PROBE)
    return opens


def _move_costs(asked: Mask, states: Ints) -> Floats:
    """For some states of each interview, and each question: the cost of opening that next."""
    ahead = np.arange(asked.shape[2]) - states[:, :, None]
    waiting = np.cumsum((ahead > 0) & ~asked, axis=2, dtype=np.int16)
    costs: Floats = _COSTS.take(np.where(asked, 4, np.minimum(waiting, 3)))
    costs[ahead == 0] = np.inf
    return costs
