"""Finds the footnotes of a PDF's page: numbered text at its end, in smaller type than the rest."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

Piece = tuple[str, float]  # some text, and the size of its type
_NOTE = re.compile(r"\s*+(?:\d{1,3}|[*†])\.?\s*+[^\W\d]\S*\s+\S+\s+\S")
_POINTER = re.compile(r" ?(?:\d{1,3}|[*†])(?=\s*$)")
_SMALL = 0.93  # of the size of the body's type
_LEAST_BODY = 0.2  # of a page's characters
_LONGEST_FOOTER = 100  # characters


def without_footnotes(pieces: Sequence[Piece]) -> str | None:
    """The page's text less its footnotes and the numbers that point to them, if it has any."""
    sizes: Counter[float] = Counter()
    for text, size in pieces:
        sizes[size] += len(text.strip())
    body = max((s for s, n in sizes.items() if n >= _LEAST_BODY * sizes.total()), default=0.0)
    flags, is_small = [], False
    for text, size in pieces:
        flags.append(is_small := size < _SMALL * body if text.strip() else is_small)
    runs = [
        (flag, "".join(text for _, (text, _) in run))
        for flag, run in groupby(zip(flags, pieces), lambda pair: pair[0])
    ]
    notes = next((n for n, (flag, text) in enumerate(runs) if flag and _NOTE.match(text)), 0)
    below = "".join(text for flag, text in runs[notes:] if not flag)
    if not notes or len(below) > _LONGEST_FOOTER:
        return None
    kept = (_POINTER.sub("", text, count=1) if flag else text for flag, text in runs[:notes])
    return "".join(kept) + "\n" + below
