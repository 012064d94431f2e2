"""The tagger's network, as it is stored."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import Pack
from acamrit_pipeline.stages import network
from acamrit_pipeline.stages.claws import tagset
from acamrit_pipeline.stages.network import Layer
from acamrit_pipeline.text.arrays import Floats, Ints

WEIGHTS = resources.LEXICONS / "claws" / "tagger.msgpack"
FORMAT = ("claws-tagger", 2)
_VECTORS = ("vectors", "feature_vectors", "case_vectors", "gap_vector")
LAYERS = ("window", "first", "state", "plain", "context", "second")


@dataclass(frozen=True, eq=False)
class Model:
    """The trained weights of CLAWS's network."""

    rows: dict[str, int]  # of `vectors`, for the words that training met
    vectors: Ints
    feature_rows: dict[str, int]
    feature_vectors: Ints
    case_vectors: Ints
    gap_vector: Ints
    window: Layer
    first: Layer
    state: Layer  # what the second pass reads of an ambiguous token, from its window
    plain: Layer  # and of any other, from its vector
    context: Layer
    second: Layer
    transitions: Floats  # (tag, next tag)


@cache
def model() -> Model:
    parts = Pack(WEIGHTS, *FORMAT)
    assert parts["tags"] == tagset.process_tags(), "the weights are for other process tags"
    words, names = parts["words"].split("\n"), parts["features"].split("\n")
    layers: dict[str, Any] = {name: Layer.of(parts[name]) for name in LAYERS}
    return Model(
        rows=dict(zip(words, range(len(words)))),
        feature_rows=dict(zip(names, range(len(names)))),
        transitions=parts["transitions"].astype(np.float32) / network.WEIGHT_UNIT,
        **{name: parts[name] for name in _VECTORS},
        **layers,
    )
