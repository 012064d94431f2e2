"""How well a passage reads as a quote, out of its context."""

from __future__ import annotations

import re
from functools import cache

from acamrit_pipeline.disk import resources

BEST_WORDS = 13, 40
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_END = re.compile(r"""[.!?]["'”’)]*(?: \[[^]]*\])?$""")
_STUTTER = re.compile(r"\b([\w']+(?: [\w']+){0,3}),? \1\b", re.IGNORECASE)
_BROKEN_OFF = re.compile(r"\w-(?: |$)|--|\.\.|…")
_STUB = re.compile(r"(?:\S+ ){0,2}\S+[.!?] ")  # such as "Not always.", which needs its question
_RESTART = re.compile(r"[a-z,] ([A-Z][a-z']+)")


def faults(text: str, *, opens_answer: bool) -> float:
    """0 for whole sentences that stand alone, and about 1 more for each thing that is wrong.

    >>> faults("The bus is late most days, and we at the stop are not told.", opens_answer=True)
    0.0
    >>> faults("and it, it was um late so I The bus", opens_answer=False) > 3
    True
    """
    words = _WORD.findall(text.lower())
    if not words:
        return float("inf")
    few, many = BEST_WORDS
    is_unfinished = not _END.search(text) or words[-1] in _listed("unfinished")
    restarts = [word for word in _RESTART.findall(text) if word.lower() in _listed("opening")]
    return (
        1.5 * max(1 - len(words) / few, 0)
        + max(len(words) / many - 1, 0)
        + is_unfinished
        + 0.5 * text[0].islower()
        + 0.5 * text.isupper()
        + 0.5 * text.endswith("?")
        + (0.5 if opens_answer else 0.9) * (words[0] in _listed("leaning"))
        + 0.4 * bool(_STUB.match(text))
        + 0.7 * len(_STUTTER.findall(text))
        + 0.7 * len(_BROKEN_OFF.findall(text))
        + len(restarts)
        + 0.4 * sum(word in _listed("filler") for word in words)
        + 0.5 * text.count("[")
    )


def sentences(text: str) -> set[str]:
    """Those of a text that are long enough to be noticed if they come twice, or else all of it."""
    found = {own for own in re.split(r"(?<=[.!?]) ", text.casefold()) if own.count(" ") > 2}
    return found or {text.casefold()}


def is_vague(name: str) -> bool:
    """Whether a category's name says little without its parent's."""
    return name.casefold() in _listed("vague")


@cache
def _listed(wanted: str) -> set[str]:
    rows = resources.rows("semstat/quoting.tsv")
    return {word for kind, words in rows if kind == wanted for word in words.split()}
