"""Maps process tags to the tags that are put out: C7, C5 and portmanteaus."""

from __future__ import annotations

from functools import cache

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws import tagset
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Labels


@cache
def c7_table() -> list[str]:
    """The labels behind the codes that `c7_codes` gives: nothing, then every tag."""
    return ["", *tagset.all_tags()]


@cache
def c7_codes(candidates: str) -> bytes:
    """The code of the candidate that each process tag becomes, and then that of the commonest."""
    tags = candidates.split()
    chosen = {tagset.process_of(tag): tag for tag in reversed(tags)}
    put_out = [chosen.get(process, "") for process in tagset.process_tags()]
    return bytes(map(c7_table().index, [*put_out, tags[0]]))


@cache
def _portmanteaus() -> tuple[Labels, Ints]:
    """By the codes of a tag and its runner-up, flattened: the portmanteau and its threshold."""
    c5 = Labels.of([tagset.c5_of(tag) if tag else "" for tag in c7_table()])
    size = len(c5.table)
    names, thresholds = Labels.constant("", size * size), np.zeros(size * size, np.uint8)
    for *pair, threshold in resources.rows("claws/portmanteaus.tsv"):
        for first, second in (pair, pair[::-1]):
            cell = c5.table.index(first) * size + c5.table.index(second)
            names.assign(np.array([cell]), f"{first}-{second}")
            thresholds[cell] = int(threshold)
    cells = (c5.codes[:, None] * size + c5.codes).ravel()
    return names[cells], thresholds[cells]


def c5_tags(best: Ints, second: Ints, confidence: Ints) -> Labels:
    """C5 from the codes of C7 tags: a portmanteau where the choice within a pair was close."""
    c5 = Labels(best, c7_table()).map(tagset.c5_of)
    names, thresholds = _portmanteaus()
    cells = best.astype(np.intp) * len(c7_table()) + second
    close = np.flatnonzero(confidence < thresholds[cells])
    c5.assign(close, names[cells[close]])
    return c5
