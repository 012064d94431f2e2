"""Pools the spellings that are a transcriber's habit: um and erm, colour and color, OK and okay."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from acamrit_pipeline.disk import resources
from acamrit_pipeline.text.columns import Labels

_JOINER = re.compile(r"-(?<=[a-z]-)(?=[a-z])|_")
_IZE = re.compile(r"z(?<=[a-z]{3}[iy]z)(?=(?:e[dsr]?|ers|ing|ation(?:s|al)?|able)\b)")


@cache
def _usual() -> dict[str, str]:
    usual: dict[str, str] = {}
    for _, spellings, *endings in resources.rows("semstat/spellings.tsv"):
        first, *others = spellings.split()
        for ending in endings[0].replace("_", "").split(" ") if endings else [""]:
            usual |= {other + ending: first + ending for other in others}
    return usual


def respelled(items: Sequence[str]) -> list[str]:
    """Each item with its words in the one spelling that stands for their pool.

    >>> respelled(["um", "my favorite e-mail", "realized", "size", "A5.1- | OK", "o_k"])
    ['erm', 'my favourite email', 'realised', 'size', 'A5.1- | OK', 'okay']
    """
    if not items:
        return []
    words = _IZE.sub("s", _JOINER.sub("", " \0 ".join(items))).split(" ")
    return " ".join(map(_usual().get, words, words)).split(" \0 ")


@lru_cache(maxsize=4)  # after a correction, a profile has the same items as a rule
def pools_of(items: tuple[str, ...]) -> Labels:
    return Labels.of(respelled(items))
