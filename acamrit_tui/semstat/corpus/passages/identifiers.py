"""Spells a passage's hash as its ID, and reads it back.

An ID starts with a letter and has no vowel, so no spreadsheet takes it for a number or a date.
"""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Ints
from acamrit_tui.semstat.corpus.wording import Hashes

_LETTERS = "bcdfghjkmnpqrstvwxz"
_SIGNS = _LETTERS + "0123456789"
_LENGTH = 10
_PLACES = len(_SIGNS) ** np.arange(_LENGTH - 1, -1, -1, dtype=np.int64)
_POSSIBLE = len(_LETTERS) * int(_PLACES[0])


def shortened(hashes: Hashes) -> Ints:
    """Hashes as the numbers that IDs spell."""
    return ((hashes >> np.uint64(8)) % np.uint64(_POSSIBLE)).astype(np.int64)


def spelled(keys: Ints) -> list[str]:
    """The IDs of some keys.

    >>> [key_of(own) for own in spelled(np.array([0, 123456789]))]
    [0, 123456789]
    """
    signs = np.frombuffer(_SIGNS.encode(), np.uint8)[keys[:, None] // _PLACES % len(_SIGNS)]
    ids: list[str] = signs.view(f"S{_LENGTH}").ravel().astype(str).tolist()
    return ids


def key_of(typed: str) -> int:
    """The number that an ID spells, in any case, or -1 if it is no ID."""
    digits = [_SIGNS.find(sign) for sign in typed.strip().lower()]
    return int(_PLACES @ digits) if len(digits) == _LENGTH and -1 not in digits else -1
