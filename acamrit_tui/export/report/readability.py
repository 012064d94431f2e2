"""How well some sentences read as a quote, out of their context."""

from __future__ import annotations

import re
from functools import cache
from itertools import pairwise

from acamrit_pipeline.disk import resources

BEST_WORDS = 13, 40
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_END = re.compile(r"""[.!?]["'”’)]*(?: \[[^]]*\])?$""")
_STUTTER = re.compile(r"\b([\w']+(?: [\w']+){0,3}),? \1\b", re.IGNORECASE)
_BROKEN_OFF = re.compile(r"\w-(?: |$)|--|\.\.|…")
_MISTYPED = re.compile(r" [,.!?]|,[a-z]|[a-z]\.[A-Za-z]{2}|\bi\b|[!?]{2}")
_STUB = re.compile(r"(?:\S+ ){0,2}\S+[.!?] ")  # such as "Not always.", which needs its question
_CAPITAL_INSIDE = re.compile(r"[a-z,] ([A-Z][a-z']+)")


def faults(text: str, *, opens_answer: bool = True, ends_answer: bool = True) -> float:
    """0 for whole sentences that stand alone, and about 1 more for each thing that is wrong.

    >>> faults("The bus is late most days."), faults("the bus is late")
    (0.0, 0.6)
    >>> faults("and it, it was um late so I The bus", opens_answer=False, ends_answer=False) > 3
    True
    """
    words = _WORD.findall(text.lower())
    if not words:
        return float("inf")
    has_stop, pairs = bool(_END.search(text)), list(pairwise(words))
    restarts = sum(word.lower() in _listed("opening") for word in _CAPITAL_INSIDE.findall(text))
    restarts += sum(a in _listed("article") and b in _listed("subject") for a, b in pairs)
    return (
        (words[-1] in _listed("unfinished"))
        + (0.3 if ends_answer else 1.2) * (not has_stop)
        + (0.3 if opens_answer else 0.8) * text[0].islower()
        + (0.5 if opens_answer else 0.9) * (words[0] in _listed("leaning"))
        + 0.5 * text.isupper()
        + 0.5 * text.count("?")
        + 0.3 * len(_MISTYPED.findall(text))
        + 0.4 * bool(_STUB.match(text))
        + 0.7 * len(_STUTTER.findall(text))
        + 0.7 * len(_BROKEN_OFF.findall(text))
        + restarts
        + min(0.25 * (len(pairs) - len(set(pairs))), 1)
        + 0.4 * len(_fillers().findall(text))
        + 0.5 * text.count("[")
    )


def misfit(text: str) -> float:
    """On the same scale, how far a text is from the best length.

    >>> misfit("word " * 20), misfit("word " * 80)
    (0.0, 1.0)
    """
    words, (few, many) = len(text.split()), BEST_WORDS
    return 1.5 * max(1 - words / few, 0) + max(words / many - 1, 0)


def sentences(text: str) -> set[str]:
    """Those of a text that are long enough to be noticed if they come twice, or else all of it."""
    found = {own for own in re.split(r"(?<=[.!?]) ", text.casefold()) if own.count(" ") > 2}
    return found or {text.casefold()}


def overlap(wording: str, asked: str) -> float:
    """The share of a question's words that were in what someone was asked.

    >>> overlap("How do you pay?", "And do you use the app?")
    0.5
    """
    words = set(_WORD.findall(wording.lower()))
    return len(words.intersection(_WORD.findall(asked.lower()))) / max(len(words), 1)


def is_vague(name: str) -> bool:
    """Whether a category's name says little without its parent's."""
    return name.casefold() in _listed("vague")


@cache
def _fillers() -> re.Pattern[str]:
    fillers = "|".join(re.escape(own.replace("_", " ")) for own in sorted(_listed("filler")))
    return re.compile(rf"(?:\b|(?=,))(?:{fillers})(?!\w)", re.IGNORECASE)


@cache
def _listed(wanted: str) -> set[str]:
    rows = resources.rows("semstat/quoting.tsv")
    return {word for kind, words in rows if kind == wanted for word in words.split()}
