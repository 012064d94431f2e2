"""The two networks: a sum over words that picks the sentences worth reading, and their reader.

The reader is a stack of convolutions, each of which sees a token and one on either side at some
distance. Its arithmetic is exact, as `stages/network.py` explains.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import Pack
from acamrit_pipeline.stages.network import UNIT, Layer
from acamrit_pipeline.stages.opinions.features import Features, Vocabulary
from acamrit_pipeline.text.arrays import Floats, Ints, distinct, gather, offsets, ranges

FILE, FORMAT, VERSION = "opinions/model.msgpack", "opinions", 1
ROLES = 5  # none; then a word of praise, of blame; then a subject praised, blamed
TONES = 3  # neutral, positive, negative
REACH = 20  # how many tokens may lie from a subject to its words
KEY = 16  # the width of the vectors that link them
_BLOCK = 768  # tokens: what a layer works on stays in the processor's cache


class Scores(NamedTuple):
    """What the reader makes of some sentences. Roles and tones are logits."""

    roles: Floats  # (tokens, ROLES)
    queries: Floats  # (tokens, KEY): a link scores its start's query times its end's key
    keys: Floats
    tones: Floats  # (sentences, TONES)


class Glance:
    """A weight for each word and tag, whose sums say roughly what the reader would."""

    def __init__(self, parts: Mapping[str, Any]) -> None:
        self._tables: list[Ints] = [table.astype(np.int32) for table in parts["glances"]]
        self._bias: Ints = parts["glance_bias"]

    def __call__(self, words_and_tags: Sequence[Ints], starts: Ints) -> tuple[Floats, Floats]:
        """For each sentence, the logits that it judges something, and that it leans to praise."""
        weights = gather(self._tables[0], words_and_tags[0])
        for table, rows in zip(self._tables[1:], words_and_tags[1:]):
            weights += gather(table, rows)
        logits = (np.add.reduceat(weights, starts) + self._bias) / UNIT
        return logits[:, 0], logits[:, 1]


class Reader:
    """The network that reads whole sentences."""

    def __init__(self, parts: Mapping[str, Any]) -> None:
        self.vocabulary = Vocabulary(parts["vocabulary"])
        self.distances: Floats = parts["distances"].astype(np.float32)  # added to a link's score
        self._words: Ints = parts["tables"][0]
        self._tables: list[Floats] = [table.astype(np.float32) for table in parts["tables"][1:]]
        self._steps: list[int] = parts["steps"]
        self._layers = [Layer.of(stored) for stored in parts["layers"]]
        self._head, self._tone = Layer.of(parts["head"]), Layer.of(parts["tone"])

    def read(self, features: Features, lengths: Ints) -> Scores:
        """Score sentences that lie end to end. None may be empty."""
        bounds = offsets(lengths)
        before = ranges(np.zeros_like(lengths), lengths)
        after = np.repeat(lengths, lengths) - 1 - before
        outputs = np.empty((bounds[-1], ROLES + 2 * KEY), np.float32)
        pooled = np.empty((len(lengths), len(self._tone.weights)), np.float32)
        cuts = distinct(
            bounds.searchsorted(np.append(np.arange(0, bounds[-1], _BLOCK), bounds[-1]))
        )
        for first, stop in pairwise(cuts.tolist()):
            rows = slice(bounds[first], bounds[stop])
            states = self._states([own[rows] for own in features], before[rows], after[rows])
            scored = np.rint(self._head(states))
            outputs[rows], signs = np.split(scored, [outputs.shape[1]], axis=1)
            pooled[first:stop] = np.maximum.reduceat(signs, bounds[first:stop] - rows.start)
        roles, queries, keys = np.split(outputs, [ROLES, ROLES + KEY], axis=1)
        return Scores(roles / UNIT, queries, keys, self._tone(pooled) / UNIT)

    def _states(self, features: list[Ints], before: Ints, after: Ints) -> Floats:
        """Each token's vector, given how many tokens of its sentence come before and after it."""
        size = len(before)
        padded = np.zeros((size + 1, self._words.shape[1]), np.float32)  # the last row is no token
        states = padded[:size]
        states[:] = self._words.take(features[0], axis=0)
        for table, rows in zip(self._tables, features[1:]):
            states += table.take(rows, axis=0)
        own, zeros = np.arange(size), np.zeros_like(states)
        seen = np.empty((size, 3), np.intp)
        seen[:, 1] = own
        for step, layer in zip(self._steps, self._layers):
            seen[:, 0] = np.where(before >= step, own - step, size)
            seen[:, 2] = np.where(after >= step, own + step, size)
            change = layer(padded.take(seen, axis=0).reshape(size, -1))
            states += np.rint(np.maximum(change, zeros, out=change), out=change)
        return states


@cache
def shipped() -> tuple[Glance, Reader]:
    stored = Pack(resources.LEXICONS / FILE, FORMAT, VERSION)
    parts = {name: stored[name] for name in stored.names()}
    return Glance(parts), Reader(parts)
