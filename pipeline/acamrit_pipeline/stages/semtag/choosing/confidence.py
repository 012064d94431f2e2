"""How likely each chosen tag is to be right, from how such tags fared on labelled text."""

from __future__ import annotations

from functools import cache

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.semtag.choosing.context import is_content
from acamrit_pipeline.stages.semtag.methods import LABELS
from acamrit_pipeline.text.arrays import Floats, Ints, Mask

FILE = "semtag/confidence.tsv"
KINDS = GRAMMAR_WORD, CONTENT_WORD, WEIGHED = range(3)  # its columns


@cache
def _ceilings() -> Floats:
    """In percent: (methods, kinds). Punctuation has no row in the file, and no doubt."""
    rows = {method: list(map(float, own)) for method, *own in resources.rows(FILE)}
    return np.array([rows.get(label, [100] * len(KINDS)) for label in LABELS], np.float32)


def kinds_of(codes: Ints, is_weighed: Mask) -> Ints:
    """From the code that each token was given, and whether the model chose it among several."""
    return np.where(is_weighed, np.uint8(WEIGHED), is_content().view(np.uint8).take(codes))


def percent(methods: Ints, kinds: Ints, shares: Floats) -> Ints:
    """`shares` are of the model's probability, and 1 where it did not choose."""
    ceilings = _ceilings().take(methods * np.uint8(len(KINDS)) + kinds)
    return (ceilings * shares).round().astype(np.uint8)
