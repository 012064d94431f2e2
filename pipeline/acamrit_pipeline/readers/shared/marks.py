"""Puts what is not speech into [square brackets], and keeps the words that sit inside tags."""

from __future__ import annotations

import re
from textwrap import wrap

MAX_MARK = 190  # the tokeniser takes a longer stretch in brackets for speech
_TAG = re.compile(r"<(/?)([A-Za-z][\w.:-]{0,40}+)([^<>]{0,200}+)>")
_NOTE = re.compile(r"(?: [a-z]{2,}| a)+\.?")  # what follows the first word of `<clicks on it>`
_CLOSING = re.compile(r"</([A-Za-z][\w.:-]{0,40})>")
_WRAPPED = re.compile(r"\[[^\[\]\n]{0,190}\n[^\[\]]{0,190}\]")
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")
MARK = re.compile(r"\[[^\[\]]{0,200}\]")
_BLANKED = r"(?:X++|x{3,}+|█++|\*{4,}+)(?:['’]s)?(?!\w)"
# Within square brackets, which the first choice passes over, they are marks already.
_REDACTION = re.compile(rf"{MARK.pattern}|(?<![\w*])({_BLANKED}(?:,?[ \n-]{_BLANKED})*+)")
_PAUSE_NOTE = re.compile(
    r"(?<!\()\(((?:[\w.,]{1,12}[ -]){1,3}(?:pause|silence)"
    r"|(?:pause|silence)(?: [\w.]{1,9}){1,4})\)",
    re.IGNORECASE,
)
_ASIDES = frozenset({"note", "comment", "desc"})  # elements whose content nobody said


def mark(text: str) -> str:
    """A description as a mark.

    >>> mark("door [front]\\n slams")
    '[door (front) slams]'
    """
    return "[" + " ".join(text.replace("[", "(").replace("]", ")").split())[:MAX_MARK] + "]"


def with_marks(text: str) -> str:
    """Typed text with its tags, redactions and pause notes as marks, each on one line.

    >>> with_marks("I work at XXXX XXX (12 seconds pause) in XXL [XXX]")
    'I work at [XXXX XXX] [12 seconds pause] in XXL [XXX]'
    >>> with_marks("<UNSURE>Hello</UNSURE> <UNIN/> if a < b")
    'Hello [UNIN] if a < b'
    """
    if "<" in text:
        paired = {name.lower() for name in _CLOSING.findall(text)}
        text = _TAG.sub(lambda tag: _untagged(tag, paired), text).strip()
    if "[" in text and "\n" in text:
        text = _WRAPPED.sub(lambda wrapped: wrapped[0].replace("\n", " "), text)
    if "XX" in text or "xxx" in text or "****" in text or (not text.isascii() and "█" in text):
        text = _REDACTION.sub(_redacted, text)
    return _PAUSE_NOTE.sub(r"[\1]", text) if "(" in text else text


def _redacted(found: re.Match[str]) -> str:
    """A run of blanked words as marks of a length that is allowed. A lone X is a letter."""
    if len(found[1] or "") < 2 or found[1] in ("X's", "X’s"):
        return found[0]
    return " ".join(map(mark, wrap(found[1], MAX_MARK)))


def _untagged(tag: re.Match[str], paired: set[str]) -> str:
    closes, name, rest = tag[1], tag[2].lower(), tag[3]
    if name in paired:
        return ("]" if closes else "[") if name in _ASIDES else ""
    if name == "br":
        return " "
    if rest.endswith("/") or "=" in rest or not rest or _NOTE.fullmatch(rest):
        return mark(tag[2] + rest.rstrip("/"))
    return tag[0]


def count_words(text: str) -> int:
    """Roughly how many words a timed stretch has."""
    return len((MARK.sub(" ", text) if "[" in text else text).split())


def storable(text: str) -> str:
    """Text from a parser of escapes, with surrogate pairs joined and no stray half or NUL left."""
    if not _UNSTORABLE.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "")
