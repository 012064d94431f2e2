"""Finding which of many literals and wildcard patterns a string fits, without trying them all."""

from __future__ import annotations

from collections.abc import Sequence

from acamrit_pipeline.patterns.syntax import STAR, WORD_ONLY


class KeyIndex:
    """Patterns by their literal start, or else their literal end. STAR alone is left out.

    >>> sorted(KeyIndex(["tea", f"t{STAR}", f"{STAR}a", f"{STAR}x{STAR}"]).find("tea"))
    [0, 1, 2]
    """

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = keys
        self._numbers = dict(zip(keys, range(len(keys))))
        self._by_start: dict[str, list[int]] = {}
        self._by_end: dict[str, list[int]] = {}
        for key in [key for key in keys if STAR in key and key != STAR]:
            start, *_, end = key.split(STAR)
            by_start = start.removeprefix(WORD_ONLY)
            index, piece = (self._by_start, start) if by_start else (self._by_end, end)
            index.setdefault(piece, []).append(self._numbers[key])
        self._start_lengths = sorted(set(map(len, self._by_start)))
        self._end_lengths = sorted(set(map(len, self._by_end)))

    def find(self, text: str) -> list[int]:
        """The numbers of the keys that the text fits."""
        found: list[int] = []
        size = len(text)
        for length in self._start_lengths:
            if length > size:
                break
            found += self._by_start.get(text[:length], ())
        for length in self._end_lengths:
            if length > size:
                break
            found += self._by_end.get(text[size - length :], ())
        if found:
            found = [number for number in found if fits(self._keys[number], text)]
        if text in self._numbers:
            found.append(self._numbers[text])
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
