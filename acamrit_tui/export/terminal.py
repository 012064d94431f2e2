"""Makes any text safe to put on a terminal."""

from __future__ import annotations

import re

# Control codes, which a terminal would obey; marks that reorder text; and bytes that are no text.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAKS = str.maketrans(dict.fromkeys("\t\n\u2028\u2029", " "))


def printable(text: str) -> str:
    """Text with a visible stand-in for each control code other than tab and line feed.

    >>> printable("a\\x1b[2Jb")
    'a\ufffd[2Jb'
    """
    return _UNSAFE.sub("\ufffd", text)


def one_line(text: str) -> str:
    return text if text.isprintable() else printable(text.translate(_BREAKS))
