"""One fold's inputs. Words, buckets and scales come from its training participants alone."""

from __future__ import annotations

from functools import cache

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask
from acamrit_tui.semstat.stats.measures import ratio
from acamrit_tui.semstat.style import items, sets
from acamrit_tui.semstat.style.features import RARE, Features

BUCKETS = 8
FEWEST_USERS = 3
_MOST_COLUMNS = 5000
_WIDE = 20  # in a block with this many columns, each participant's row is given the same length
_TINY = 1e-6
_STEPS = 100  # to a unit, in the table of shortfalls


class Fold:
    """One fold's inputs: `size` training participants and then those held out, each in `order`."""

    def __init__(self, features: Features, held_out: Mask, order: Ints) -> None:
        self._features = features
        self.order = order[np.argsort(held_out[order], kind="stable")]
        self.size = int(np.count_nonzero(~held_out))
        self.train, self.test = np.split(self.order, [self.size])
        self._blocks: dict[str, Floats] = {}
        self._kernels: dict[str, Floats] = {}

    def block(self, name: str) -> Floats:
        """Columns whose training rows have a mean of 0, and a mean squared length of 1."""
        if name not in self._blocks:
            columns = self._columns(name)
            columns -= columns[: self.size].mean(axis=0)
            spread = np.linalg.norm(columns[: self.size]) / self.size**0.5
            columns *= 1 / spread if spread > _TINY else 0
            self._blocks[name] = columns
        return self._blocks[name]

    def _columns(self, name: str) -> Floats:
        if name == RARE:
            meanings = self._features.meanings[self.order]
            return meanings / _lengths(meanings, 1)[:, None]
        histogram = self._features.histograms.get(name)
        return self._deviations(name) if histogram is None else self._buckets(histogram)

    def common_rates(self) -> Floats:
        """The training participants' rates of the words in the block of common words."""
        counts = self._features.counts[items.WORD].values[:, self.items(sets.COMMON)[1]]
        return counts[self.train] / self._features.words[self.train, None]

    def items(self, name: str) -> tuple[str, Ints]:
        """The kind of item in a block, and which of them it has."""
        features = self._features
        kind = items.SEM if name == sets.TOPICAL_FIELDS else name
        kind = kind if kind in features.counts else items.WORD
        counts = features.counts[kind].values[self.train]
        users = np.count_nonzero(counts, axis=0)
        if name in (sets.COMMON, sets.NON_TOPICAL):
            chosen = commonest(counts, features.words[self.train])
            return kind, chosen if name == sets.COMMON else chosen[~features.topical[chosen]]
        if name == sets.TOPICAL_WORDS:
            users *= features.topical
        if name == sets.TOPICAL_FIELDS:
            users *= np.array([*map(items.is_topical, features.counts[kind].items)], np.bool_)
        chosen = np.argsort(-users, kind="stable")[:_MOST_COLUMNS]
        return kind, np.sort(chosen[users[chosen] >= FEWEST_USERS])

    def _deviations(self, name: str) -> Floats:
        """How far each count is from what the participant's number of words would suggest.

        Freeman and Tukey's roots give rare and common items the same noise. Dividing by the root
        of an item's spread, not the spread, leaves more say to those on which people differ.
        """
        kind, chosen = self.items(name)
        counts = self._features.counts[kind].values.take(chosen, axis=1)[self.order]
        words = self._features.words[self.order, None]
        usual = (1 / words[: self.size].T) @ counts[: self.size] / self.size
        found: Floats = _roots(counts) - _expected_roots(words * usual)
        wide = len(chosen) >= _WIDE
        found /= _lengths(found, 1)[:, None] if wide else np.sqrt(words)
        found -= found[: self.size].mean(axis=0)
        found /= np.sqrt(_lengths(found[: self.size], 0))
        return found / _lengths(found, 1)[:, None] if wide else found

    def _buckets(self, histogram: Floats) -> Floats:
        """The root of each participant's share in buckets of equal mass, and their mean rank."""
        totals = histogram[self.order].sum(axis=1, keepdims=True)
        shares = ratio(histogram[self.order], totals, 0)
        measured = totals[:, 0] > 0
        known = np.flatnonzero(measured[: self.size])
        if not len(known):
            return np.zeros((len(shares), 0), np.float32)
        mass = shares[known].mean(axis=0)
        ranks = np.cumsum(mass) - mass / 2
        in_bucket = np.eye(BUCKETS)[np.minimum(ranks * BUCKETS, BUCKETS - 1).astype(np.intp)]
        found = np.column_stack([np.sqrt(shares @ in_bucket), 2 * shares @ ranks])
        found[~measured] = found[known].mean(axis=0)
        return found.astype(np.float32)

    def inputs(self, names: tuple[str, ...], tilt: float = 1) -> Floats:
        """Some blocks side by side, weighted, or if that is very wide its principal components."""
        weights = _weights(names, tilt)
        if self._width(names) > max(self.size, 2 * sets.COMMONEST):
            return self.components(names, tilt)
        return np.hstack([self.block(name) * weight**0.5 for name, weight in weights.items()])

    def components(self, names: tuple[str, ...], tilt: float = 1) -> Floats:
        """The same, turned so that the columns are orthogonal among the training participants."""
        if self._width(names) <= self.size:
            inputs = self.inputs(names, tilt)
            return inputs @ _eigen(inputs[: self.size].T @ inputs[: self.size])[1]
        kernel = np.sum([w * self._kernel(name) for name, w in _weights(names, tilt).items()], 0)
        values, vectors = _eigen(kernel[: self.size])
        return np.vstack([vectors * values**0.5, kernel[self.size :] @ vectors / values**0.5])

    def _width(self, names: tuple[str, ...]) -> int:
        return sum(self.block(name).shape[1] for name in names)

    def _kernel(self, name: str) -> Floats:
        """The product of each participant's row with each training participant's."""
        if name not in self._kernels:
            block = self.block(name)
            self._kernels[name] = (block @ block.T)[:, : self.size]
        return self._kernels[name]


def commonest(counts: Floats, words: Floats) -> Ints:
    """The columns with the highest mean rate, of those that several participants use."""
    rates = (1 / words) @ counts * (np.count_nonzero(counts, axis=0) >= FEWEST_USERS)
    size = min(sets.COMMONEST, int(np.count_nonzero(rates)))
    return np.argsort(-rates, kind="stable")[:size]


def _weights(names: tuple[str, ...], tilt: float) -> dict[str, float]:
    """Each block's share of the variance. The lower `tilt` is, the more equal they are."""
    weights = {name: sets.WEIGHTS[name] ** tilt for name in names}
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def _roots(counts: Floats) -> Floats:
    return np.sqrt(counts) + np.sqrt(counts + 1)


@cache
def _shortfalls() -> Floats:
    """By how much the mean of `_roots` falls short of √(4e + 1), in steps of that from 1."""
    usual = 1 + (np.arange(1000) + 0.5) / _STEPS
    means, counts = (usual[:, None] ** 2 - 1) / 4, np.arange(1.0, 100)
    odds = np.cumprod(means / counts, axis=1)  # Poisson's, against a count of 0
    shortfalls: Floats = usual - (1 + odds @ _roots(counts)) / (1 + odds.sum(axis=1))
    return shortfalls.astype(np.float32)


def _expected_roots(means: Floats) -> Floats:
    """Without the shortfall, rare words would tell those who say little from those who say more."""
    usual: Floats = np.sqrt(4 * means + 1)
    return usual - _shortfalls().take(((usual - 1) * _STEPS).astype(np.int32), mode="clip")


def _lengths(matrix: Floats, axis: int) -> Floats:
    squares = np.einsum("ij,ij->i" if axis else "ij,ij->j", matrix, matrix)
    lengths: Floats = np.maximum(np.sqrt(squares), _TINY)
    return lengths


def _eigen(symmetric: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues that are more than rounding error, and their vectors."""
    values, vectors = np.linalg.eigh(symmetric)
    kept = values > 1e-3
    return values[kept], vectors[:, kept]
