"""The measures of corpus linguistics that treat words as independent.

They describe a difference; `significance` decides whether it is more than chance. `counts` has a
row a group and a column an item, and `sizes` has each group's words, for all items or for each.
A measure that is undefined is NaN.
"""

from __future__ import annotations

from math import lgamma

import numpy as np
from numpy.typing import ArrayLike

from acamrit_pipeline.text.arrays import Floats

SMALLEST_EXPECTED = 5  # under this, χ² is unreliable
_Z_95 = 1.959964
_FRACTION_STEPS = 30


def ratio(top: ArrayLike, bottom: ArrayLike, otherwise: float = np.nan) -> Floats:
    """A division that gives `otherwise` where the bottom is zero."""
    top, bottom = np.broadcast_arrays(top, bottom)
    result: Floats = np.divide(
        top, bottom, out=np.full(top.shape, float(otherwise)), where=bottom != 0
    )
    return result


def _aligned(counts: ArrayLike, sizes: ArrayLike) -> tuple[Floats, Floats]:
    counts, sizes = np.asarray(counts, np.float64), np.asarray(sizes, np.float64)
    return counts, sizes[:, None] if sizes.ndim < counts.ndim else sizes


def expected(counts: ArrayLike, sizes: ArrayLike) -> Floats:
    """The counts if every group used each item at the same rate."""
    counts, sizes = _aligned(counts, sizes)
    result: Floats = counts.sum(axis=0) * ratio(sizes, sizes.sum(axis=0), 0)
    return result


def chi_squared(counts: ArrayLike, sizes: ArrayLike) -> Floats:
    """The paper's χ²: one cell a group, and none for the other words.

    >>> round(float(chi_squared([588, 61236], [15606, 1367300])), 1)
    17.4
    """
    wanted = expected(counts, sizes)
    result: Floats = ratio((np.asarray(counts) - wanted) ** 2, wanted, 0).sum(axis=0)
    return result


def log_likelihood(counts: ArrayLike, sizes: ArrayLike) -> Floats:
    """Log-likelihood (G²), with one cell a group.

    >>> round(float(log_likelihood([340, 2500], [10_000, 100_000])), 6)
    26.175758
    """
    observed = np.asarray(counts, np.float64)
    excess = ratio(observed, expected(counts, sizes), 0)
    terms = observed * np.log(excess, out=np.zeros_like(excess), where=excess != 0)
    result: Floats = np.maximum(2 * terms.sum(axis=0), 0)
    return result


def bic(counts: ArrayLike, sizes: ArrayLike) -> Floats:
    """The Bayes factor's approximation: over 2 is evidence of a difference, over 10 very strong."""
    counts, sizes = _aligned(counts, sizes)
    penalty = (len(sizes) - 1) * np.log(np.maximum(sizes.sum(axis=0), 1))
    result: Floats = log_likelihood(counts, sizes) - penalty
    return result


def percent_difference(counts: ArrayLike, sizes: ArrayLike) -> Floats:
    """%DIFF: by how much the first of two groups' rate exceeds the second's."""
    own, other = ratio(*_aligned(counts, sizes))
    return ratio(100 * (own - other), other)


def log_ratio(counts: ArrayLike, sizes: ArrayLike) -> Floats:
    """How many times the second group's rate doubles to give the first's. A zero counts as ½."""
    counts, sizes = _aligned(counts, sizes)
    own, other = ratio(np.where(counts == 0, 0.5, counts), sizes)
    result: Floats = np.log2(own / other)
    return result


def log_ratio_margin(counts: ArrayLike, design_effect: ArrayLike) -> Floats:
    """Half the width of Log Ratio's 95% interval, widened by each group's design effect."""
    variance = (np.asarray(design_effect) / np.maximum(counts, 0.5)).sum(axis=0)
    result: Floats = _Z_95 * np.sqrt(variance) / np.log(2)
    return result


def dispersion(items: ArrayLike, counts: ArrayLike, shares: ArrayLike, totals: ArrayLike) -> Floats:
    """Gries's DP of each item, from 0 (spread evenly) to nearly 1 (all in one small part).

    There is an entry for each item and part in which it occurs: the item's place in `totals`, its
    count there, and that part's share of all the words. Results for different parts add up.

    >>> shares = [0.18, 0.2, 0.2, 0.2, 0.22, 0.18]
    >>> dispersion([0, 0, 0, 0, 0, 1], [2, 2, 2, 2, 2, 1], shares, [10, 1]).round(2)
    array([0.02, 0.82])
    """
    places, whole = np.asarray(items, np.intp), np.asarray(totals)
    surplus = np.asarray(counts) / whole[places] - np.asarray(shares)
    return np.bincount(places, np.maximum(surplus, 0), len(whole)).astype(np.float64)


def f_tail(f: Floats, top: float, bottom: float) -> Floats:
    """The chance of a value over `f` in the F distribution with these degrees of freedom.

    Importing SciPy for this would double the time to a project's first profile.

    >>> f_tail(np.array([0, 4.9646, 21.04]), 1, 10).round(4).tolist()
    [1.0, 0.05, 0.001]
    """
    a, b, x = bottom / 2, top / 2, bottom / (bottom + top * f)
    direct, p = x < (a + 1) / (a + b + 2), np.empty(len(f))
    p[direct] = _incomplete_beta(x[direct], a, b)
    p[~direct] = 1 - _incomplete_beta(1 - x[~direct], b, a)
    return p


def _incomplete_beta(x: Floats, a: float, b: float) -> Floats:
    """By its continued fraction, which converges fast for x up to about the mean, a / (a + b)."""
    tail = np.ones(len(x))
    for m in range(_FRACTION_STEPS, 0, -1):
        tail = 1 + m * (b - m) / ((a + 2 * m - 1) * (a + 2 * m)) * x / tail
        tail = 1 - (a + m - 1) * (a + b + m - 1) / ((a + 2 * m - 2) * (a + 2 * m - 1)) * x / tail
    with np.errstate(divide="ignore"):
        front = a * np.log(x) + b * np.log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b)
    result: Floats = np.exp(front) / (a * tail)
    return result


def q_values(p: Floats) -> Floats:
    """Benjamini and Hochberg's false-discovery rates.

    >>> q_values(np.array([0.01, 0.04, 0.03])).tolist()
    [0.03, 0.04, 0.04]
    """
    worst_first, q = np.argsort(-p), np.empty(len(p))
    q[worst_first] = np.minimum.accumulate(p[worst_first] * len(p) / np.arange(len(p), 0, -1))
    return q
