"""Works out how a tool counted characters, and turns its positions into code points.

The standard counts code points. A tool may instead count an emoji as two, as UTF-16 does, or a line
ending otherwise than the file has it, and may or may not count a byte-order mark. The way that puts
most selections on whole words, and on the words that their names quote, is taken.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Ints, offsets
from acamrit_tui.export.exchange.model import Selection, Source

BOM = "\ufeff"
_DISPUTED = re.compile("^\ufeff|\r?\n|[\U00010000-\U0010ffff]")
_QUOTED = 20  # characters of a selection's name that are compared with its text
_QUOTING_WEIGHT = 3  # against 1 for each edge that is at the edge of a word


class Counting(NamedTuple):
    """A way to count characters: what each disputed one counts as."""

    line_ending: int  # or 0 for as many as it has in the file
    emoji: int
    mark: int

    def width(self, disputed: str) -> int:
        if disputed.endswith("\n"):
            return self.line_ending or len(disputed)
        return self.mark if disputed == BOM else self.emoji


_COUNTINGS = [Counting(*own) for own in product((0, 1, 2), (1, 2), (0, 1))]  # the standard's first


def settle(sources: Sequence[Source]) -> str:
    """Put every selection's edges in code points. Returns a remark if they were not."""
    pages = [_Page(source) for source in sources if source.selections]
    best = max(_COUNTINGS, key=lambda counting: sum(page.fit(counting) for page in pages))
    for page in pages:
        for selection, (start, stop) in zip(page.source.selections, page.spans(best)):
            selection.start, selection.stop = start, stop
    ways = [f"a line ending as {best.line_ending}"] if best.line_ending else []
    ways += ["an emoji as 2"] if best.emoji > 1 else []
    if not ways:
        return ""
    return f"Its positions fit the words best with {' and '.join(ways)}, and were read that way."


class _Page:
    """A source, with the places of its disputed characters."""

    def __init__(self, source: Source) -> None:
        self.source = source
        found = list(_DISPUTED.finditer(source.text))
        self._ends = np.array([own.end() for own in found], np.int64)
        kinds = {kind: n for n, kind in enumerate(dict.fromkeys(own[0] for own in found))}
        self._kinds, self._codes = list(kinds), np.array([kinds[own[0]] for own in found], np.int64)
        self._edges: Ints = np.array([(own.start, own.stop) for own in source.selections])
        self._fits: dict[tuple[int, ...], int] = {}

    def _excess(self, counting: Counting) -> tuple[int, ...]:
        return tuple(counting.width(kind) - len(kind) for kind in self._kinds)

    def spans(self, counting: Counting) -> list[list[int]]:
        excess = offsets(np.array(self._excess(counting), np.int64)[self._codes])
        passed = (self._ends + excess[1:]).searchsorted(self._edges, "right")
        spans: list[list[int]] = (self._edges - excess[passed]).tolist()
        return spans

    def fit(self, counting: Counting) -> int:
        if (key := self._excess(counting)) not in self._fits:
            pairs = zip(self.source.selections, self.spans(counting))
            self._fits[key] = sum(_fit(self.source.text, own, *span) for own, span in pairs)
        return self._fits[key]


def _fit(text: str, selection: Selection, start: int, stop: int) -> int:
    if not 0 <= start < stop <= len(text):
        return -1
    opens = not text[start].isspace() and not text[start - 1 : start].strip(BOM).strip()
    closes = not text[stop - 1].isspace() and not text[stop : stop + 1].isalnum()
    quoted = selection.name[:_QUOTED].rstrip(".…")
    return opens + closes + _QUOTING_WEIGHT * (len(quoted) > 3 and text.startswith(quoted, start))
