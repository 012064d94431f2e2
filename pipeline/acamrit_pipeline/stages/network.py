"""Runs small networks over windows of words, in whole numbers so that results are exact.

Activations count in units of 1/UNIT and weights in units of 1/WEIGHT_UNIT. Their products add up
without rounding in float32, so a token's scores are the same in any batch and with any BLAS.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.text.arrays import Floats, Ints

UNIT = 32
WEIGHT_UNIT = 256
_MOST_INT16 = np.iinfo(np.int16).max
_BLOCK = 1024  # rows: what a step works on stays in the processor's cache


@dataclass(frozen=True)
class Windows:
    """Sentences laid end to end with gaps between, so that no window sees into another."""

    places: Ints  # of each token
    size: int

    @classmethod
    def over(cls, sentences: Ints, reach: int) -> Windows:
        """For tokens with the given rising sentence numbers, and windows up to `reach` each way."""
        places = np.multiply(sentences, reach, dtype=np.intp)
        places += np.arange(reach, reach + len(sentences))
        return cls(places, int(places[-1]) + reach + 1 if len(places) else 0)

    def spread(self, values: Ints, gap: int) -> Ints:
        """A value a token as a value a place, with `gap` between sentences.

        >>> Windows.over(np.array([0, 0, 1]), 1).spread(np.array([7, 8, 9]), 0).tolist()
        [0, 7, 8, 0, 9, 0]
        """
        spread = np.full(self.size, gap, np.intp)
        spread[self.places] = values
        return spread


def around(spread: Ints, places: Ints, reach: int) -> Ints:
    """The values in the window round each place: (places, 2 * reach + 1)."""
    return spread.take(places[:, None] + np.arange(-reach, reach + 1))


def blocks(size: int, rows: int = _BLOCK) -> Iterator[slice]:
    return (slice(start, min(size, start + rows)) for start in range(0, size, rows))


@dataclass(frozen=True)
class Layer:
    """A layer of a network: its inputs times some weights, plus a bias."""

    weights: Floats  # (inputs, outputs)
    bias: Floats

    @classmethod
    def of(cls, stored: Ints) -> Layer:
        """From a matrix of weights whose last row is the bias."""
        weights = stored.astype(np.float32) / WEIGHT_UNIT
        return cls(weights[:-1], weights[-1] * UNIT)

    def only(self, outputs: Ints) -> Layer:
        return Layer(self.weights.take(outputs, axis=1), self.bias[outputs])

    def __call__(self, inputs: Ints | Floats) -> Floats:
        outputs: Floats = inputs.astype(np.float32, copy=False) @ self.weights
        outputs += self.bias
        return outputs


def rectify(values: NDArray[Any]) -> NDArray[Any]:
    """Negative values made 0, in place. `clip` is far quicker than `maximum` with a scalar."""
    kind = values.dtype.type
    return values.clip(kind(0), kind(np.inf if kind is np.float32 else _MOST_INT16), out=values)


def window_tables(vectors: Ints, layer: Layer, out: Ints | None = None) -> Ints:
    """What each kind of token adds to a layer from each position: (positions, kinds, outputs).

    `vectors` has a row a kind, and `layer` takes the vectors of a window side by side.
    """
    inputs = vectors.astype(np.float32)
    weights = layer.weights.reshape(-1, inputs.shape[1], len(layer.bias))
    shape = len(weights), len(inputs), len(layer.bias)
    tables = np.empty(shape, np.int16) if out is None else out
    for rows in blocks(len(inputs)):
        shares = inputs[rows] @ weights
        shares[0] += layer.bias
        tables[:, rows] = np.rint(shares, out=shares)
    return tables


def window_layer(tables: Ints, kinds: Ints, places: Ints) -> Floats:
    """The rectified layer at some places, given the kind of token at every place."""
    first = places - len(tables) // 2
    total: Ints = tables[0].take(kinds.take(first), axis=0)
    for position in range(1, len(tables)):
        total += tables[position].take(kinds[position:].take(first), axis=0)
    return rectify(total).astype(np.float32)
