"""Finding which of many literals and wildcard patterns a string fits, without trying them all."""

from __future__ import annotations

from collections.abc import Sequence

from acamrit_pipeline.patterns.syntax import STAR


class KeyIndex:
    """Wildcard patterns by their longest literal piece. STAR alone is left out.

    >>> sorted(KeyIndex(["tea", f"t{STAR}", f"{STAR}a", f"{STAR}x{STAR}"]).find("tea"))
    [0, 1, 2]
    """

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = keys
        self._numbers = dict(zip(keys, range(len(keys))))
        self._by_piece: dict[str, list[int]] = {}
        starts: dict[str, set[int]] = {}  # by their first two letters
        ends, middles = set[int](), set[int]()
        for key in [key for key in keys if STAR in key and key != STAR]:
            pieces = key.split(STAR)
            piece = max(pieces, key=len)
            self._by_piece.setdefault(piece, []).append(self._numbers[key])
            if piece == pieces[0]:
                starts.setdefault(piece[:2], set()).add(len(piece))
            else:
                (ends if piece == pieces[-1] else middles).add(len(piece))
        self._cuts = [slice(1), *(slice(-n, None) for n in ends)]
        self._start_cuts = {two: [*self._cuts, *map(slice, n)] for two, n in starts.items()}
        self._middles = middles

    def find(self, text: str) -> list[int]:
        """The numbers of the keys that the text fits."""
        cuts = self._start_cuts.get(text[:2], self._cuts)
        pieces = [text[cut] for cut in cuts]
        for length in self._middles:
            pieces += (text[at : at + length] for at in range(len(text) - length + 1))
        found = [self._numbers[text]] if text in self._numbers else []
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
