"""Gathers vectors into clusters. Nothing here is random, so the same vectors give the same ones."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from acamrit_pipeline.stages.vectors import unit_length
from acamrit_pipeline.text.arrays import Floats, Ints

_NEIGHBOURS, _SMOOTHINGS = 20, 8
_WORDS = 0.6  # how much shared words count, beside vectors
_SEEDS_FOR_EACH_CLUSTER, _MOST_SEEDS = 8, 400
_ROWS_AT_ONCE = 512


def smoothed(vectors: Floats, bags: sparse.csr_array | None, expected_size: float) -> Floats:
    """Each vector drawn towards its nearest neighbours, so that clusters stand apart.

    With `bags`, which are sparse vectors of length 1, rows are also nearer if they share words.
    """
    size = len(vectors)
    count = int(np.clip(expected_size / 3, 1, min(_NEIGHBOURS, size)))
    considered = min(2 * count, size)
    nearest = np.empty((size, count), np.intp)
    for start in range(0, size, _ROWS_AT_ONCE):
        rows = np.arange(start, min(start + _ROWS_AT_ONCE, size))
        products = vectors[rows] @ vectors.T
        near = np.argpartition(products, -considered, axis=1)[:, -considered:]
        likeness = np.take_along_axis(products, near, axis=1)
        if bags is not None:
            shared = bags[rows.repeat(considered)] * bags[near.ravel()]
            likeness += _WORDS * shared.sum(axis=1).reshape(near.shape)
        nearest[rows] = np.take_along_axis(near, np.argsort(-likeness, axis=1)[:, :count], axis=1)
    pull = np.tile(1 / np.arange(2, count + 2, dtype=np.float32), size)  # by rank
    links = sparse.csr_array((pull, nearest.ravel(), np.arange(size + 1) * count), (size, size))
    links = links + links.T
    for _ in range(_SMOOTHINGS):
        vectors = unit_length(links @ vectors)
    return vectors


def clusters_of(vectors: Floats, count: int) -> Ints:
    """Each vector's cluster: many small ones, merged by Ward's method, and then tidied."""
    seeds = max(min(_SEEDS_FOR_EACH_CLUSTER * count, _MOST_SEEDS), 2 * count)
    small = _settled(vectors, (vectors @ vectors[:seeds].T).argmax(axis=1), 3)
    return _settled(vectors, _merged(vectors, small, count), 8)


def _settled(vectors: Floats, cluster: Ints, steps: int) -> Ints:
    """Some steps of k-means. The clusters that are left are numbered from 0."""
    for _ in range(steps):
        cluster = (vectors @ centres_of(vectors, renumbered(cluster)).T).argmax(axis=1)
    return renumbered(cluster)


def _merged(vectors: Floats, cluster: Ints, count: int) -> Ints:
    """Join clusters until so many are left, each time the two whose joining adds least scatter."""
    sizes = np.bincount(cluster).astype(np.float32)
    means = members_of(cluster) @ vectors / sizes[:, None]
    joined_to = np.arange(len(sizes))

    def costs_of(one: int) -> Floats:
        squares = np.einsum("ij,ij->i", means, means)
        apart = squares + squares[one] - 2 * (means @ means[one])
        costs = np.where(sizes > 0, apart * sizes * sizes[one] / (sizes + sizes[one]), np.inf)
        costs[one] = np.inf
        return costs

    costs = np.array([costs_of(one) for one in range(len(sizes))])
    for _ in range(len(sizes) - count):
        one, other = divmod(int(costs.argmin()), len(sizes))
        means[one] = np.average(means[[one, other]], axis=0, weights=sizes[[one, other]])
        sizes[one], sizes[other] = sizes[one] + sizes[other], 0
        joined_to[joined_to == other] = one
        costs[other] = costs[:, other] = np.inf
        costs[one] = costs[:, one] = costs_of(one)
    return renumbered(joined_to[cluster])


def centres_of(vectors: Floats, cluster: Ints) -> Floats:
    return unit_length(members_of(cluster) @ vectors)


def members_of(cluster: Ints) -> sparse.csr_array:
    """A row for each cluster, with a 1 for each of its members. A cluster of -1 is none."""
    inside = np.flatnonzero(cluster >= 0)
    cells = np.ones(len(inside), np.float32), (cluster[inside], inside)
    return sparse.csr_array(cells, shape=(cluster.max(initial=-1) + 1, len(cluster)))


def renumbered(cluster: Ints) -> Ints:
    """The same clusters, numbered from 0 with no gap.

    >>> renumbered(np.array([7, 2, 7])).tolist()
    [1, 0, 1]
    """
    return np.unique(cluster, return_inverse=True)[1]
