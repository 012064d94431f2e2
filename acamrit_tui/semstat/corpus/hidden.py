"""Passages hidden from the counts, such as a consent preamble or small talk.

The settings' `hide` lists them by their words, so they stay put when files change: the whole
passage, or `first words ... last words`, for every file or, after `file name: `, for one.
"""

from __future__ import annotations

from bisect import bisect_right

import numpy as np

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.project.folder import SETTINGS
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import SENTENCE, Text, source_of
from acamrit_tui.semstat.corpus.context import turn_at
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits

_THROUGH = " ... "
_ANCHOR_TOKENS = 8


def hidden(corpus: Corpus) -> Hits:
    """The passages that no scope counts and no export shows."""
    passages = corpus.settings.hide
    return corpus.cached("hidden", lambda: hidden_tokens(corpus.text, passages), lasting=True)


def problems(corpus: Corpus) -> list[str]:
    """A message for each hidden passage that cannot be found."""
    return [
        f"{SETTINGS}: the hidden passage “{passage}” cannot be found"
        for passage in corpus.settings.hide
        if not len(find_passage(corpus.text, passage))
    ]


def require_found(corpus: Corpus) -> None:
    """Call this before any export: a hidden passage that is lost might be in it."""
    if lost := problems(corpus):
        raise AcamritError("\n".join(["Nothing was exported.", *lost]))


def hidden_tokens(text: Text, passages: list[str]) -> Hits:
    """All the passages' tokens, as stretches that are in order and do not overlap."""
    found = [find_passage(text, passage) for passage in passages]
    starts = np.concatenate([np.zeros(0, np.int64), *(hits.starts for hits in found)])
    stops = np.concatenate([np.zeros(0, np.int64), *(hits.stops for hits in found)])
    order = np.argsort(starts)
    starts, stops = starts[order], np.maximum.accumulate(stops[order])
    apart = np.flatnonzero(starts[1:] > stops[:-1])
    return Hits(np.r_[starts[:1], starts[apart + 1]], np.r_[stops[apart], stops[-1:]])


def find_passage(text: Text, passage: str) -> Hits:
    """Each place where a passage stands. It may run over turns, but not from file to file."""
    edges = text.first_rows("tokens")
    name, _, rest = passage.partition(": ")
    window = slice(0, len(text.tokens))
    if name in text.documents.name.table:
        document = text.documents.name.tolist().index(name)
        window, passage = slice(edges[document], edges[document + 1]), rest
    first, _, last = passage.partition(_THROUGH)
    starts, length = _occurrences(text, first, window)
    stops = starts + length
    if last:
        ends, length = _occurrences(text, last, window)
        stops = np.r_[ends + length, edges[-1] + 1][np.searchsorted(ends + length, stops)]
    return Hits(starts, stops)[stops <= edges[np.searchsorted(edges, starts, "right")]]


def describe_passage(text: Text, start: int, stop: int) -> str:
    """A `hide` entry for these tokens, with as few words as find them and nothing else."""
    document = int(np.searchsorted(text.first_rows("tokens"), start, "right")) - 1
    size = _ANCHOR_TOKENS
    while True:
        whole = stop - start <= 2 * size
        ends = [(start, stop)] if whole else [(start, start + size), (stop - size, stop)]
        words = _THROUGH.join(_spaced(text, *end) for end in ends)
        passage = f"{text.documents.name.at(document)}: {words}"
        found = find_passage(text, passage)
        if whole or (found.starts.tolist(), found.stops.tolist()) == ([start], [stop]):
            return passage
        size *= 2


def _spaced(text: Text, start: int, stop: int) -> str:
    """The source of some tokens on one line, with a space between turns."""
    edges = text.turn_starts[(text.turn_starts > start) & (text.turn_starts < stop)].tolist()
    turns = (text.tokens.take(slice(a, b)) for a, b in zip([start, *edges], [*edges, stop]))
    return " ".join(" ".join(map(source_of, turns)).split()).replace(_THROUGH, "... ")


def _occurrences(text: Text, phrase: str, window: slice) -> tuple[Ints, int]:
    """Where a phrase starts, and its length in tokens."""
    words, column = tokenise([phrase]).tokens.word.tolist(), text.tokens.word
    if not words or not all(word in column.table for word in words):
        return np.zeros(0, np.int64), 0
    first, *others = map(column.table.index, words)
    starts = np.flatnonzero(column.codes[window] == first) + window.start
    starts = starts[starts + len(words) <= window.stop]
    for step, code in enumerate(others, 1):
        starts = starts[column.codes[starts + step] == code]
    return starts, len(words)


def passages_around(text: Text, token: int) -> dict[str, str]:
    """What a user might hide at a token, in words, with the `hide` entry for each."""
    turn = turn_at(text, token)
    start, stop = text.turn_starts[turn : turn + 2].tolist()
    edges = text.first_rows("tokens")
    first, last = edges[edges.searchsorted(token, "right") - 1 :][:2].tolist()
    sentences = [*(text.tokens.take(slice(start, stop)).starts(SENTENCE) + start).tolist(), stop]
    after = bisect_right(sentences, token)
    own = sentences[after - 1], sentences[after]
    return {
        "This sentence": describe_passage(text, *own),
        "This sentence, in every file": _spaced(text, *own),
        "This turn": describe_passage(text, start, stop),
        "From the start of the file to the end of this turn": describe_passage(text, first, stop),
        "From this turn to the end of the file": describe_passage(text, start, last),
    }
