"""Finding which of many literals and wildcard patterns a string fits, without trying them all."""

from __future__ import annotations

from collections.abc import Sequence

from acamrit_pipeline.stages.patterns.syntax import STAR

_Cut = tuple[int, int | None]  # the bounds of a slice


class KeyIndex:
    """An index of wildcard patterns by their longest literal piece. STAR alone is left out.

    >>> sorted(KeyIndex(["tea", f"t{STAR}", f"{STAR}a", f"{STAR}x{STAR}"]).find("tea"))
    [0, 1, 2]
    """

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = keys
        self._numbers = dict(zip(keys, range(len(keys))))
        self._by_piece: dict[str, list[int]] = {}
        # Where a text may hold a piece, by its first two letters, by its last two, and for any text
        self._start_cuts: dict[str, set[_Cut]] = {}
        self._end_cuts: dict[str, set[_Cut]] = {}
        self._letter_cuts: set[_Cut] = set()
        self._middles: set[int] = set()
        for key in [key for key in keys if STAR in key and key != STAR]:
            self._add_pattern(key)

    def _add_pattern(self, key: str) -> None:
        pieces = key.split(STAR)
        piece = max(pieces, key=len)
        self._by_piece.setdefault(piece, []).append(self._numbers[key])
        cut: _Cut
        if piece == pieces[0]:
            cut, cuts = (0, len(piece)), self._start_cuts.setdefault(piece[:2], set())
        elif piece == pieces[-1]:
            cut, cuts = (-len(piece), None), self._end_cuts.setdefault(piece[-2:], set())
        else:
            self._middles.add(len(piece))
            return
        (self._letter_cuts if len(piece) == 1 else cuts).add(cut)

    def find(self, text: str) -> list[int]:
        """The numbers of the keys that the text fits."""
        found = [self._numbers[text]] if text in self._numbers else []
        starts, ends = self._start_cuts.get(text[:2], ()), self._end_cuts.get(text[-2:], ())
        if not (starts or ends or self._letter_cuts or self._middles):
            return found
        pieces = [text[start:stop] for start, stop in (*starts, *ends, *self._letter_cuts)]
        for length in self._middles:
            pieces += (text[at : at + length] for at in range(len(text) - length + 1))
        for piece in {*filter(self._by_piece.__contains__, pieces)}:
            found += (n for n in self._by_piece[piece] if fits(self._keys[n], text))
        return found


def fits(pattern: str, text: str) -> bool:
    """Whether text fits a pattern that has a STAR. There is no backtracking."""
    start, *middle, end = pattern.split(STAR)
    at, stop = len(start), len(text) - len(end)
    if at > stop or not text.startswith(start) or not text.endswith(end):
        return False
    for piece in middle:
        at = text.find(piece, at, stop)
        if at < 0:
            return False
        at += len(piece)
    return True
