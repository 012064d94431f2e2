"""Finds the speakers whose labels read as something else, from their place in the exchange.

`Author` is a field and `Head of Sales` is prose, until they ask or answer again and again.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from acamrit_pipeline.readers.shared.labels import MAX_LABEL
from acamrit_pipeline.readers.shared.manner import asks
from acamrit_pipeline.readers.shared.vocabulary import entries, key_of, keys
from acamrit_pipeline.readers.typed.lines import Line

_LEAST_TURNS = 3
_SPOKEN = frozenset(entries("english", "spoken"))


def label_unlikely_speakers(lines: Sequence[Line]) -> None:
    headed: dict[str, list[tuple[Line, Line]]] = defaultdict(list)
    for above, line in pairwise([*lines[:1], *lines]):
        if line.kind in ("field", "prose") and (head := _head(line)):
            headed[head].append((above, line))
    for head, uses in headed.items():
        if len(uses) >= _LEAST_TURNS and _takes_turns(head, uses):
            for _, line in uses:
                line.relabel(head.strip("[]<>"), line.whole[len(head) + 1 :].strip())
                line.style, line.kind = "colon", "name"


def _head(line: Line) -> str:
    head, colon, _ = line.whole[:MAX_LABEL].partition(": ")
    return head if colon else ""


def _takes_turns(head: str, uses: Sequence[tuple[Line, Line]]) -> bool:
    """Whether lines that start alike are mostly questions, or answers to a labelled speaker's."""
    is_said = not _SPOKEN.isdisjoint(head.lower().split()) or head[0].islower()
    if is_said or key_of(head) in keys("names", "openers") | keys(
        "matter", "summaries", "divisions"
    ):
        return False
    turns = sum(
        asks(line.whole) or (bool(above.label) and asks(above.text)) for above, line in uses
    )
    return turns >= max(_LEAST_TURNS, len(uses) / 3)
