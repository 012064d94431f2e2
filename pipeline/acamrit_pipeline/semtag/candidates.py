"""The candidate senses of a batch of tokens, as arrays."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.columns import Floats, Ints, Labels, offsets
from acamrit_pipeline.semtag import tagset
from acamrit_pipeline.semtag.dictionary import Reading, key_of
from acamrit_pipeline.semtag.model import code_numbers

# General likelihood, as log odds against the first sense.
_SECOND, _EACH_LATER = -1.6, -0.4
_RARITIES = {"": 0.0, "@": -1.0, "%": -2.0}


class SenseList(NamedTuple):
    tags: list[str]  # without rarity marks
    priors: list[float]
    codes: list[int]
    fields: list[int]  # hashes of code and pole
    likelihood: float  # of the first sense


@lru_cache(maxsize=1 << 16)
def sense_list(senses: str) -> SenseList:
    tags = [tagset.parse(tag) for tag in senses.split()]
    if not tags:
        return SenseList([""], [0.0], [0], [0], 1.0)
    priors = [0.0] + [
        _SECOND + _EACH_LATER * n + _RARITIES[tag.rarity] for n, tag in enumerate(tags[1:])
    ]
    return SenseList(
        [str(tag) for tag in tags],
        priors,
        [code_numbers()[tag.code] for tag in tags],
        [key_of(tag.code + tag.pole) for tag in tags],
        1 / sum(map(exp, priors)),
    )


class Candidates:
    """Each token's list of senses. Lists are laid end to end, and a *sense* indexes the whole."""

    def __init__(self, readings: Sequence[Reading], reading_of_row: Ints) -> None:
        distinct = Labels.of([reading.senses for reading in readings])
        lists = [sense_list(text) for text in distinct.table]
        # A row a list
        self.texts = distinct.table
        self.counts = np.array([len(each.tags) for each in lists], np.intp)
        self.starts = offsets(self.counts)[:-1]
        self.likelihoods: Floats = np.array([each.likelihood for each in lists], np.float32)
        # A row a sense
        self.tags = Labels.of([tag for each in lists for tag in each.tags])
        self.priors = np.array([n for each in lists for n in each.priors], np.float32)
        self.codes = np.array([n for each in lists for n in each.codes], np.intp)
        self.fields = np.array([n for each in lists for n in each.fields], np.uint32)
        # A row a reading
        self.list_of_reading = distinct.codes.astype(np.intp)
        # A row a token
        self.list = self.list_of_reading[reading_of_row]
        self.method = np.array([r.method for r in readings], np.uint8)[reading_of_row]
        self.key = np.array([r.key for r in readings], np.uint32)[reading_of_row]
