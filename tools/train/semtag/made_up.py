"""Reads the made-up sentences of `examples/`, in which a word is labelled as in `spring/O2`."""

from __future__ import annotations

import re
from pathlib import Path
from random import Random

import numpy as np

from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.arrays import offsets
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import DOCUMENT, TURN
from tools.train.semtag.corpora import Labelled, prepared

_LABEL = re.compile(r"((?:/[A-Z]\d+(?:\.\d+)*[+-]*[mfnc]*)+)")


def lines() -> list[str]:
    paths = sorted(Path(__file__).with_name("examples").glob("*.txt"))
    found = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
    kept = [line for line in found if line and not line.startswith("# ")]
    Random(0).shuffle(kept)
    return kept


def read(marked: list[str]) -> Labelled:
    """Each line as a document of its own."""
    parts = [_LABEL.split(line) for line in marked]
    tokens, _, _ = tokenise(["".join(own[::2]) for own in parts])
    ends = np.cumsum(tokens.gap.lookup(len, int) + tokens.form.lookup(len, int))
    labelled_ends = offsets([len(text) for own in parts for text in own[::2]])[1:]
    tags = [tag[1:] for own in parts for tag in [*own[1::2], ""]]
    tag_at = {end: tag for end, tag in zip(labelled_ends.tolist(), tags) if tag}
    tokens.boundary[tokens.boundary == TURN] = DOCUMENT
    return Labelled(prepared(tokens), Labels.of([tag_at.get(end, "") for end in ends.tolist()]))
