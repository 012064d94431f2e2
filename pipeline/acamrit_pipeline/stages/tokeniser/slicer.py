"""Cuts a long text into a column of labels, making a Python string for few of the pieces."""

from __future__ import annotations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.columns import Labels

_KEY_BYTES = 8  # a piece's characters, and one byte for its length
_NOT_ASCII = 0x80
_ANY_NOT_ASCII = np.uint64(0x8080808080808080)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_SLOT_BITS = 17


class Slicer:
    """A text, with a byte for each of its characters: the ASCII code, or else `_NOT_ASCII`."""

    def __init__(self, text: str) -> None:
        self._text = text
        points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
        self._bytes = np.full(len(text) + _KEY_BYTES, ord(" "), np.uint8)
        self._bytes[: len(text)] = points.clip(max=_NOT_ASCII)

    def between_spaces(self) -> tuple[Labels, Ints]:
        """What lies between one space or line break and the next, and where each piece starts.

        >>> pieces, starts = Slicer("so  so\\ncafé").between_spaces()
        >>> pieces.tolist(), starts.tolist()
        (['so', '', 'so', 'café'], [0, 3, 4, 7])
        """
        own = self._bytes[: len(self._text) + 1]
        ends = np.flatnonzero((own == ord(" ")) | (own == ord("\n")))
        starts = np.append(0, ends[:-1] + 1)
        twins = self._twins(starts, ends - starts)
        originals = np.flatnonzero(twins == np.arange(len(twins)))
        pieces = self._sliced(starts[originals], ends[originals])
        codes = np.empty(len(twins), pieces.codes.dtype)
        codes[originals] = pieces.codes
        return Labels(codes.take(twins), pieces.table), starts

    def gaps(self, starts: Ints, ends: Ints) -> Labels:
        """`text[start:end]` for each pair, where nearly all are empty or one space."""
        is_space = (ends - starts == 1) & (self._bytes.take(starts) == ord(" "))
        gaps = Labels(is_space.astype(np.int32), ["", " "])
        others = np.flatnonzero((ends > starts) & ~is_space)
        gaps.assign(others, self._sliced(starts[others], ends[others]))
        return gaps

    def _sliced(self, starts: Ints, ends: Ints) -> Labels:
        text = self._text
        return Labels.of([text[start:end] for start, end in zip(starts.tolist(), ends.tolist())])

    def _twins(self, starts: Ints, lengths: Ints) -> Ints:
        """For each piece, one that is the same and is its own twin: itself, if none is found.

        A short piece in ASCII is a number. Each slot of a hash table keeps one piece that falls
        there, which is the twin of all with its number.
        """
        windows = sliding_window_view(self._bytes, _KEY_BYTES).view("<u8")[:, 0]
        sizes = lengths.view(np.uint64)
        keys = windows[starts] << (_KEY_BYTES - sizes) * 8 | sizes
        is_number: Mask = (lengths < _KEY_BYTES) & (keys & _ANY_NOT_ASCII == 0)
        numbered = np.flatnonzero(is_number)
        keys = keys.take(numbered)
        slots = (keys * _GOLDEN >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        kept = np.empty(1 << _SLOT_BITS, np.intp)
        kept[slots] = np.arange(len(slots))
        kept = kept.take(slots)
        twins = np.arange(len(starts))
        twins[numbered] = np.where(keys.take(kept) == keys, numbered.take(kept), numbered)
        return twins
