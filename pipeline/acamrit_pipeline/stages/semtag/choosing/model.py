"""SEMTAG's trained weights: vectors for words and for senses."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import Pack
from acamrit_pipeline.stages.network import Layer
from acamrit_pipeline.stages.ranking.ranker import Vocabularies
from acamrit_pipeline.stages.semtag.tagset import code_numbers
from acamrit_pipeline.text.arrays import Ints

PATH = resources.LEXICONS / "semtag/model.msgpack"
FORMAT = "semtag-model", 2
TABLES = ("word_vectors", "tag_vectors", "topic_vectors", "sense_keys", "sense_vectors", "biases")

Keys = NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Model:
    """A network that scores a sense by the product of its vector and its context's.

    A context's vector is a hidden layer over the words and tags nearby, and then the topic of the
    content words around. All values count in `network.UNIT`.
    """

    vocabularies: Vocabularies  # `word` (lemmas) and `tag`
    word_vectors: Ints
    tag_vectors: Ints
    hidden: Layer
    topic_vectors: Ints  # a row a word
    sense_keys: Keys  # sorted; each stands for a lemma, its class and a field
    sense_vectors: Ints  # a row a code, for senses that training never met; then a row a key
    biases: Ints  # likewise

    @classmethod
    def of(cls, stored: Pack | Mapping[str, Any]) -> Model:
        assert stored["codes"] == list(code_numbers()), "the weights are for another tagset"
        labels = {"word": stored["words"].split("\n"), "tag": stored["tags"]}
        tables: dict[str, Any] = {name: stored[name] for name in TABLES}
        return cls(Vocabularies(labels), hidden=Layer.of(stored["hidden"]), **tables)

    def rows_of(self, keys: Keys, codes: Ints) -> Ints:
        return sense_rows(self.sense_keys, keys, codes)


def sense_rows(known: Keys, keys: Keys, codes: Ints) -> Ints:
    """The row of each sense: its own if its key is known, or else that of its code."""
    places = known.searchsorted(keys)
    return np.where(known.take(places, mode="clip") == keys, len(code_numbers()) + places, codes)


@cache
def load_model() -> Model:
    return Model.of(Pack(PATH, *FORMAT))
