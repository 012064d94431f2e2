"""Finds a token among a speaker's words when those next to it have been mended."""

from __future__ import annotations

from collections import defaultdict
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.anchors.contexts import Context
from acamrit_pipeline.anchors.places import FIRST, Anchor
from acamrit_pipeline.text.tables import is_word

_SAME_WORD = 0.75  # the likeness of two spellings of one word
_ENOUGH = 0.6  # the share of the words near a token, and of its quote, that must be kept
_DISTINCTIVE = 4  # words: a quote this long, if only respelt, needs nothing more
_TRIED, _SLACK = 4, 3  # the places compared, and the tokens by which their ends may have moved


class Comparison(NamedTuple):
    """What became of each of some words in a later version of them."""

    kept: list[bool]  # as it was, or respelt
    blocks: list[tuple[str, int, int, int, int]]  # difflib's opcodes


def compare(old: list[str], new: list[str]) -> Comparison:
    """Align two versions of some words.

    >>> compare("teh bus was late".split(), "the bus was dirty".split()).kept
    [True, True, True, False]
    """
    old = _spelt_as(old, new)
    matcher = SequenceMatcher(None, old, _spelt_as(new, old), autojunk=False)
    blocks: list[tuple[str, int, int, int, int]] = [*matcher.get_opcodes()]
    kept = []
    for change, start, stop, new_start, new_stop in blocks:
        was, now = old[start:stop], new[new_start:new_stop]  # perhaps only cut into other tokens
        kept += [change == "equal" or _is_respelling("".join(was), "".join(now))] * len(was)
    return Comparison(kept, blocks)


def _spelt_as(words: list[str], others: list[str]) -> list[str]:
    """Some words, with any that the others lack spelt as one of theirs that it resembles."""
    known = dict.fromkeys(others)
    spellings = {
        word: next((other for other in known if _is_respelling(word, other)), word)
        for word in set(words) - known.keys()
    }
    return [spellings.get(word, word) for word in words]


@lru_cache(maxsize=1 << 16)
def _is_respelling(old: str, new: str) -> bool:
    if abs(len(old) - len(new)) > _SLACK or len(set(old) ^ set(new)) > _SLACK:
        return False
    is_transposed = old.isalpha() and sorted(old) == sorted(new)
    return is_transposed or SequenceMatcher(None, old, new).ratio() >= _SAME_WORD


class _Fit(NamedTuple):
    """How well a token's surroundings fit at one place."""

    score: int  # the words kept, less the places between them where others have come
    is_exact: bool  # the token itself is as it was
    place: int  # -1 if the token itself is not there
    kept: list[bool]


class Words:
    """Some words, in which to look for tokens whose surroundings are nearly as they were."""

    def __init__(self, words: list[str]) -> None:
        self._words = words
        places = defaultdict(list)
        for place, word in enumerate(words):
            places[word].append(place)
        self._places = {word: np.array(own) for word, own in places.items()}

    def find(self, anchor: Anchor, context: Context) -> int | None:
        """The token's place among the words, if one place fits well and no other nearly so."""
        near, at = _surroundings(anchor, context)
        fits = [self._fit(near, at, anchor.edge, place) for place in self._likely(near, at)]
        best = max(fits, default=None)
        if best is None or best.place < 0:
            return None
        rival = max((f.score for f in fits if f.is_exact and f.place != best.place), default=0)
        is_whole = best.score == len(near)
        if best.score - rival < (1 if is_whole else 2):
            return None
        low, high = max(at - context.left, 0), at + context.right + 1
        is_all_they_say = len(self._words) <= len(near) + _SLACK
        if context.twins > 1:  # another of them may have come to stand between the same words
            is_mended = (
                near[low:high] != self._words[best.place + low - at : best.place + high - at]
            )
            return best.place if is_whole and (is_mended or is_all_they_say) else None
        quoted = [kept for word, kept in zip(near[low:high], best.kept[low:high]) if is_word(word)]
        if all(quoted) and len(quoted) >= _DISTINCTIVE:
            return best.place
        is_enough = best.score >= _ENOUGH * len(near) and sum(quoted) >= _ENOUGH * len(quoted)
        return best.place if is_enough and (anchor.near or is_all_they_say) else None

    def _likely(self, near: list[str], at: int) -> list[int]:
        """The places at which most of the words stand at their old distances."""
        votes = [self._places[w] + at - n for n, w in enumerate(near) if w in self._places]
        places, counts = np.unique(np.concatenate([[0], *votes]), return_counts=True)
        likely: list[int] = places[np.argsort(-counts, kind="stable")[:_TRIED]].tolist()
        return likely

    def _fit(self, near: list[str], at: int, edge: int, place: int) -> _Fit:
        start = max(place - at - _SLACK, 0)
        kept, blocks = compare(near, self._words[start : place - at + len(near) + _SLACK])
        score = sum(kept) - sum(block[0] == "insert" for block in blocks[1:-1])
        change, first, stop, new_first, new_stop = next(b for b in blocks if b[1] <= at < b[2])
        if change == "equal":
            found = new_first + at - first
        elif edge == FIRST:
            found = new_first if at == first > 0 else max(new_stop - (stop - at), new_first)
        else:
            is_last = at + 1 == stop < len(near)
            found = new_stop - 1 if is_last else min(new_first + at - first, new_stop - 1)
        place = start + found
        is_there = 0 <= place < len(self._words)
        is_exact = change == "equal" and self._words[place] == near[at]
        return _Fit(score, is_exact, place if is_exact or (edge and is_there) else -1, kept)


def _surroundings(anchor: Anchor, context: Context) -> tuple[list[str], int]:
    """The words near a token, and its place among them. Version 1 kept only its quote."""
    if anchor.near:
        before, word, after = (part.split(" ") if part else [] for part in anchor.near.split("\t"))
        return [*before, *word, *after], len(before)
    from acamrit_pipeline.stages.tokeniser import tokenise

    words = tokenise([anchor.quote]).tokens.word.tolist()
    own = [n for n, word in enumerate(words) if word == anchor.word]
    return (words, min(own, key=lambda n: abs(n - context.left))) if own else ([anchor.word], 0)
