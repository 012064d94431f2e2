"""TOSGML: puts characters into one standard form.

Tokens keep their source spelling in `form`; only `word` and what the taggers see are normalised.
"""

from __future__ import annotations

import re
import unicodedata
from html import unescape
from html.entities import html5

ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_STANDARD = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛ʼ´`′", "'"),
        **dict.fromkeys("“”„‟«»″", '"'),
        **dict.fromkeys("‐‑‒−", "-"),
        **dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", ""),
        "…": "...",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "ﬀ": "ff",
        "ﬃ": "ffi",
        "ﬄ": "ffl",
    }
)


def normalise(text: str) -> str:
    """Entities decoded, accents composed, quotes straightened, invisible characters dropped.

    >>> normalise("caf&eacute;"), normalise("cafe\\u0301"), normalise("don’t")
    ('café', 'café', "don't")
    """
    if text.isascii() and "&" not in text and "`" not in text:
        return text
    return unicodedata.normalize("NFC", ENTITY.sub(_character, text).translate(_STANDARD))


def word_of(form: str) -> str:
    """The form under which a token is counted and searched for."""
    return normalise(form).lower() or form


def _character(entity: re.Match[str]) -> str:
    text = entity[0]
    return unescape(text) if text[1] == "#" else html5.get(text[1:], text)
