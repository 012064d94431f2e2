"""Tells the questions of a document that has no labels by their look, whichever look that is.

The questions may be in blue or the answers in italics. What shows the side is that one look asks.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping

from acamrit_pipeline.readers.shared.manner import asks
from acamrit_pipeline.readers.typed.lines import split

_LEAST_LINES, _LINES_READ = 3, 60  # of one look
_ASKING, _ANSWERING = 0.6, 0.25  # the share of a look's lines that ask: at least, and at most


def sides_by_look(looks: Mapping[str, Hashable]) -> dict[str, bool]:
    """For each line, given its look, whether it is a question. Empty if the looks show nothing."""
    groups: dict[Hashable, list[str]] = defaultdict(list)
    for line, look in looks.items():
        groups[look].append(line)
    samples = {look: own[:_LINES_READ] for look, own in groups.items() if len(own) >= _LEAST_LINES}
    if len(samples) < 2 or any(map(_are_labelled, samples.values())):
        return {}
    shares = {look: sum(map(asks, own)) / len(own) for look, own in samples.items()}
    asking = {look for look, share in shares.items() if share >= _ASKING}
    answering = {look for look, share in shares.items() if share <= _ANSWERING}
    if not asking or max(samples, key=lambda look: sum(map(len, groups[look]))) not in answering:
        return {}
    main = max(answering, key=lambda look: sum(map(len, groups[look])))
    return {line: look in asking for look in (*asking, main) for line in groups[look]}


def _are_labelled(lines: list[str]) -> bool:
    return sum(split(0, line).is_turn for line in lines) * 3 > len(lines)
