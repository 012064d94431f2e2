"""What was learned from SemCor: which fields keep company, and weights for a word's context."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import Pack, pack
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import Floats

PATH = resources.LEXICONS / "semtag/model.msgpack"
SLOT_BITS = 19

_FORMAT = "semtag-model", 1
_STEP = np.float32(1 / 32)  # weights are stored as whole numbers of this


@dataclass(frozen=True, eq=False)
class Model:
    """SEMTAG's trained weights. Each is a log odds, to be added to a candidate's score."""

    weights: Floats  # by the hash of a sense and a feature of its context
    company: Floats  # (candidate's code, neighbour's code)
    topic: float  # for the same code among the unambiguous words around

    def to_bytes(self) -> bytes:
        weights, company = (
            np.clip(np.round(array / _STEP), -127, 127).astype(np.int8)
            for array in (self.weights, self.company)
        )
        parts = {"codes": list(code_numbers()), "weights": weights, "company": company}
        return pack(*_FORMAT, parts | {"topic": self.topic})


@cache
def code_numbers() -> dict[str, int]:
    """The tagset's codes, numbered from 1. Punctuation's empty code is 0."""
    codes = ["", *(field for field in tagset.all_fields() if field[-1] not in "+-")]
    return {code: number for number, code in enumerate(codes)}


@cache
def load_model() -> Model:
    stored = Pack(PATH, *_FORMAT)
    return Model(stored["weights"] * _STEP, stored["company"] * _STEP, stored["topic"])
