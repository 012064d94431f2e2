"""Random queries on random text, beside a matcher that tries every way to match."""

import random
import sys
from itertools import pairwise

import numpy as np
import pytest

from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE, TURN, Tokens
from acamrit_tui.semstat import cql

TOKENS = {
    '"a"': lambda word: word == "a",
    "b": lambda word: word == "b",
    '[word!="a"]': lambda word: word != "a",
    '[word="[bc]" & !(word="c" | word="a")]': lambda word: word == "b",
    "c|a": lambda word: word in "ca",
    "[]": lambda word: True,
}
COUNTS = {"?": (0, 1), "*": (0, 99), "+": (1, 99), "{2}": (2, 2), "{1,4}": (1, 4), "{,2}": (0, 2)}
EDGES = {"<s>": (SENTENCE, 0), "</s>": (SENTENCE, 1), "<turn>": (TURN, 0), "</turn>": (TURN, 1)}


def draw(rng, depth):
    """A query's text, and its tree."""
    kind = rng.choice(
        ["token"] * 2 + ["series", "series", "choice", "repeat", "edge"] * (depth > 0)
    )
    if kind in ("token", "edge"):
        text = rng.choice(list(TOKENS if kind == "token" else EDGES))
        return text, (kind, text)
    if kind == "repeat":
        (text, tree), count = draw(rng, depth - 1), rng.choice(list(COUNTS))
        return f"({text}){count}", (kind, tree, *COUNTS[count])
    texts, trees = zip(*(draw(rng, depth - 1) for _ in range(rng.randint(2, 3))))
    return f"({(' ' if kind == 'series' else ' | ').join(texts)})", (kind, *trees)


def ways(tree, states, words, marks, stop):
    """Every (place, tokens in gaps) that the tree leads to from some of those."""
    kind, *parts = tree
    if kind == "token":
        test, gap = TOKENS[parts[0]], parts[0] == "[]"
        return {(at + 1, cost + gap) for at, cost in states if at < stop and test(words[at])}
    if kind == "edge":
        unit, closing = EDGES[parts[0]]
        fits = (lambda at: at > 0) if closing else (lambda at: at < stop)
        return {(at, cost) for at, cost in states if marks[at] >= unit and fits(at)}
    if kind == "choice":
        return set().union(*(ways(part, states, words, marks, stop) for part in parts))
    if kind == "series":
        for part in parts:
            states = ways(part, states, words, marks, stop)
        return states
    part, least, most = parts
    for _ in range(least):
        states = ways(part, states, words, marks, stop)
    found = set(states)
    for _ in range(most - least):
        if not (states := ways(part, states, words, marks, stop) - found):
            break
        found |= states
    return found


def naive(tree, words, marks, unit):
    edges = [n for n, mark in enumerate(marks) if mark >= unit]
    hits = []
    for low, high in pairwise(edges):
        for start in range(high - low):
            found = ways(tree, {(start, 0)}, words[low:high], marks[low : high + 1], high - low)
            if found:
                stop = low + min(found, key=lambda way: (way[1], -way[0]))[0]
                if not hits or stop > hits[-1][1]:
                    hits.append((low + start, stop))
    return hits


@pytest.mark.parametrize("seed", range(4))
def test_the_hits_are_those_of_a_naive_matcher(seed, monkeypatch):
    search = sys.modules["acamrit_tui.semstat.cql.search"]
    monkeypatch.setattr(search.blocks, "__defaults__", (7 + 20 * seed,))
    rng, matched = random.Random(seed), 0
    for _ in range(150):
        words = rng.choices("aabc", k=rng.randint(1, 30))
        marks = [TURN, *rng.choices([0] * 7 + [SENTENCE, TURN], k=len(words) - 1), TURN]
        tokens = Tokens(len(words), word=Labels.of(words), boundary=np.array(marks[:-1], np.uint8))
        (text, tree), unit = draw(rng, 3), rng.choice([TURN, TURN, SENTENCE])
        try:
            query = cql.parse(f"({text}) within s" if unit == SENTENCE else text)
        except cql.QueryError as error:
            assert "not optional" in error.cause
            continue
        found = list(zip(*(side.tolist() for side in cql.search(tokens, query))))
        assert found == naive(tree, words, marks, unit), (query.source, words, marks)
        matched += bool(found)
    assert matched > 50
