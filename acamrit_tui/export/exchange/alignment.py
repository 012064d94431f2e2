"""Finds where stretches of one text stand in another that has much the same words.

A reader leaves out labels, times and headers, and an export masks names, so the two texts differ
here and there. Runs of words that each has only once are paired first, and then what lies between.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

_PIECE = re.compile(r"\w+|[^\w\s]")
_RUN = 4  # pieces
_MOST_COMPARISONS = 250_000  # between two paired runs, where the texts differ in both directions
_LEAST_MOVED = 10  # characters
Pair = tuple[int, int]


class Alignment:
    """The words and signs that a source shares with a target, paired in order.

    >>> Alignment("Ann 00:01 I am [name], and late.", "I am Bo, and late.").span(10, 26)
    (0, 12)
    """

    def __init__(self, source: str, target: str) -> None:
        self._source, self._target = source, target
        ours, theirs = list(_PIECE.finditer(source)), list(_PIECE.finditer(target))
        pairs = _paired([piece[0] for piece in ours], [piece[0] for piece in theirs])
        self._starts = [ours[one].start() for one, _ in pairs]
        self._stops = [ours[one].end() for one, _ in pairs]
        self._shifts = [theirs[other].start() - ours[one].start() for one, other in pairs]

    def span(self, start: int, stop: int) -> Pair | None:
        """Where some characters of the source stand in the target, if any of them do.

        Words that have changed places, as overlapping subtitles do, are found if said only once.

        >>> Alignment("So it was. Not at all so.", "Not at all so. So it was.").span(0, 10)
        (15, 25)
        """
        paired = self._paired_span(start, stop)
        if stop - start < _LEAST_MOVED or (paired and 2 * (paired[1] - paired[0]) > stop - start):
            return paired
        words = self._source[start:stop].strip()
        place = self._target.find(words)
        is_single = words and place >= 0 and self._target.find(words, place + 1) < 0
        return (place, place + len(words)) if is_single else paired

    def _paired_span(self, start: int, stop: int) -> Pair | None:
        first, last = bisect_right(self._stops, start), bisect_left(self._starts, stop) - 1
        if first > last or start >= stop:
            return None
        start, stop = max(start, self._starts[first]), min(stop, self._stops[last])
        return start + self._shifts[first], stop + self._shifts[last]


def _paired(source: list[str], target: list[str]) -> list[Pair]:
    pairs: list[Pair] = []
    one = other = 0
    for next_one, next_other in [*_anchors(source, target), (len(source), len(target))]:
        while one < next_one and other < next_other and source[one] == target[other]:
            pairs.append((one, other))
            one, other = one + 1, other + 1
        if one < next_one and other < next_other:
            between = _between(source[one:next_one], target[other:next_other])
            pairs += [(one + ours, other + theirs) for ours, theirs in between]
        one, other = next_one, next_other
    return pairs


def _anchors(source: list[str], target: list[str]) -> list[Pair]:
    """Where the runs start that each text has once, as many as are in the same order in both."""
    ours, theirs = _single_runs(source), _single_runs(target)
    shared = [(place, theirs[run]) for run, place in ours.items() if run in theirs]
    return [shared[place] for place in _longest_rise([other for _, other in shared])]


def _single_runs(pieces: list[str]) -> dict[int, int]:
    """The place of each run that occurs once, by its hash, in order."""
    runs = list(map(hash, zip(*(pieces[step:] for step in range(_RUN)))))
    counts = Counter(runs)
    return {run: place for place, run in enumerate(runs) if counts[run] == 1}


def _longest_rise(values: Sequence[int]) -> list[int]:
    """The places of a longest rising subsequence.

    >>> _longest_rise([1, 9, 2, 3, 0, 4])
    [0, 2, 3, 5]
    """
    ends: list[int] = []  # the least value with which a subsequence of each length ends
    lengths = []
    for value in values:
        length = bisect_left(ends, value)
        ends[length : length + 1] = [value]
        lengths.append(length)
    places: list[int] = []
    for place in reversed(range(len(values))):
        if lengths[place] == len(ends) - 1 - len(places):
            places.append(place)
    return places[::-1]


def _between(source: list[str], target: list[str]) -> list[Pair]:
    if len(pairs := list(_from_the_end(source, target))) == len(target):
        return pairs[::-1]
    if len(source) * len(target) > _MOST_COMPARISONS:
        return []
    blocks = SequenceMatcher(None, source, target, autojunk=False).get_matching_blocks()
    return [(one + step, other + step) for one, other, size in blocks for step in range(size)]


def _from_the_end(source: list[str], target: list[str]) -> Iterator[Pair]:
    """Pairs the target's pieces with the latest that fit, since labels come before their words."""
    other = len(target) - 1
    for one in reversed(range(len(source))):
        if other >= 0 and source[one] == target[other]:
            yield one, other
            other -= 1
