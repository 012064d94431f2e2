"""Scores each token's candidate tags: a quick pass over all, a wider one over the doubtful."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages import network
from acamrit_pipeline.stages.claws import tagset
from acamrit_pipeline.stages.claws.profiles import GAP, profiles_of
from acamrit_pipeline.stages.claws.weights import Model, model
from acamrit_pipeline.stages.network import UNIT, Layer, Windows
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, code_type, gather, offsets
from acamrit_pipeline.text.columns import Labels

REACH = 4  # of the second pass, each way
DOUBT = 2.5  # a token is doubtful if the first pass gives its best tag less lead, in log odds
FINALISTS = 3  # the candidates of a doubtful token that go on to Viterbi


class Scores(NamedTuple):
    """The first pass's verdict on each token."""

    best: Ints  # each token's process tag after the first pass
    lead: Floats  # its log odds against the runner-up
    second: Ints  # the runner-up, or with one candidate a tag that is ruled out


class Doubts(NamedTuple):
    """The doubtful tokens, a column each, with their finalists from the second pass, best first."""

    rows: Ints
    tags: Ints
    scores: Floats  # log probabilities up to a constant; -inf once the candidates run out


@cache
def allowed(candidates: str) -> tuple[bool, ...]:
    """For each process tag, whether one of these C7 tags belongs to it."""
    found = set(map(tagset.process_of, candidates.split()))
    return tuple(tag in found for tag in tagset.process_tags())


class _Outputs(NamedTuple):
    """The last layer of each pass, cut down to the process tags that a word may have."""

    tags: Ints
    ruled_out: int  # any one of the other tags
    first: Layer
    second: Layer


@cache
def _outputs(weights: Model, is_allowed: tuple[bool, ...]) -> _Outputs:
    tags = np.flatnonzero(is_allowed).astype(np.uint8)
    first, second = weights.first.only(tags), weights.second.only(tags)
    return _Outputs(tags, is_allowed.index(False), first, second)


def sentence_styles(styles: Mask, forms: Ints, sentences: Ints) -> Ints:
    """From the style of each distinct form, that of each sentence: (sentences, 2) of 0 or 1."""
    found = np.zeros((int(sentences[-1]) + 1, styles.shape[1]), np.int16)
    for column, shown in enumerate(styles.T):
        found[sentences[shown.take(forms)], column] = 1
    return found


def _ranked(scores: Floats, tags: Ints, count: int) -> tuple[Ints, Floats]:
    """Each row's best few tags and their scores, as (count, rows). It spoils `scores`."""
    ranked = np.empty((count, len(scores)), tags.dtype)
    top = np.empty(ranked.shape, scores.dtype)
    flat, starts = scores.ravel(), np.arange(0, scores.size, len(tags))
    for rank in range(count):
        columns = flat.reshape(scores.shape).argmax(axis=1)
        cells = starts + columns
        ranked[rank], top[rank] = tags[columns], flat[cells]
        flat[cells] = -np.inf
    return ranked, top


def _groups(candidates: Labels) -> Iterator[tuple[_Outputs, Ints]]:
    """The rows that choose among each set of process tags."""
    numbers: dict[tuple[bool, ...], int] = {}
    sets = [numbers.setdefault(allowed(tags), len(numbers)) for tags in candidates.table]
    codes = gather(np.array(sets, code_type(len(numbers))), candidates.codes)
    order, edges = codes.argsort(kind="stable"), offsets(np.bincount(codes)).tolist()
    for is_allowed, start, end in zip(numbers, edges, edges[1:]):
        if end > start:
            yield _outputs(model(), is_allowed), order[start:end]


def score(forms: Labels, candidates: Labels, sentences: Ints) -> tuple[Scores, Doubts]:
    """Score at least one token; `sentences` has the rising number of each one's sentence."""
    passes = _Passes(forms, sentences)
    unsure = [(outputs, *passes.first(outputs, rows)) for outputs, rows in _groups(candidates)]
    rows = np.concatenate([rows for _, rows, _ in unsure])
    finalists = [passes.second(*group) for group in unsure]
    order = rows.argsort()
    tags, scores = (np.hstack(parts).take(order, axis=1) for parts in zip(*finalists))
    return passes.scores, Doubts(rows[order], tags, scores)


class _Passes:
    """The network's two passes, each run over tokens with the same candidates.

    Finish the first before the second.
    """

    def __init__(self, forms: Labels, sentences: Ints) -> None:
        profiles, kinds = profiles_of(forms.table)
        size, count = len(forms), int(kinds.max()) + 1
        self._vectors, self._tables = profiles.vectors, profiles.tables
        self._codes, self._sentences = gather(kinds, forms.codes), sentences
        self._styles = sentence_styles(profiles.styles[:count], self._codes, sentences) * UNIT
        windows = Windows.over(sentences, REACH)
        self._places, self._kinds = windows.places, windows.spread(self._codes, gap=GAP)

        # What the second pass reads of a place: its form's state, or its own if it is ambiguous.
        self._state_rows, self._state_count = self._kinds.astype(np.int32), count
        self._states = np.empty((count + size, profiles.states.shape[1]), np.int16)
        self._states[:count] = profiles.states[:count]
        best, second = np.empty((2, size), np.uint8)
        self.scores = Scores(best, np.full(size, np.inf, np.float32), second)

    def first(self, outputs: _Outputs, rows: Ints) -> tuple[Ints, Floats]:
        """Fill in `scores` for these rows, and return the doubtful ones with their scores."""
        best, lead, second = self.scores
        if len(outputs.tags) == 1:
            best[rows], second[rows] = outputs.tags[0], outputs.ruled_out
            return rows[:0], np.empty((0, 1), np.float32)
        places = self._places.take(rows)
        states = self._new_states(places)
        scores = np.empty((len(rows), len(outputs.tags)), np.float32)
        for block in network.blocks(len(rows)):
            hidden = network.window_layer(self._tables, self._kinds, places[block])
            states[block] = model().state(hidden)
            scores[block] = outputs.first(hidden)
        tags, top = _ranked(scores.copy(), outputs.tags, 2)
        best[rows], second[rows] = tags
        lead[rows] = margin = (top[0] - top[1]) / UNIT
        doubtful = np.flatnonzero(margin < DOUBT)
        return rows[doubtful], scores.take(doubtful, axis=0)

    def _new_states(self, places: Ints) -> Ints:
        """Room for states that these places will have to themselves."""
        start, end = self._state_count, self._state_count + len(places)
        self._state_rows[places], self._state_count = np.arange(start, end), end
        return self._states[start:end]

    def second(self, outputs: _Outputs, rows: Ints, scores: Floats) -> tuple[Ints, Floats]:
        """Add to the first pass's scores, and return the finalists with theirs."""
        for block in network.blocks(len(rows)):
            hidden = model().context(self._context(rows[block]))
            scores[block] += outputs.second(np.rint(network.rectify(hidden), out=hidden))
        return _ranked(scores / UNIT, outputs.tags, FINALISTS)

    def _context(self, rows: Ints) -> Ints:
        nearby = network.around(self._state_rows, self._places[rows], REACH)
        inputs = (
            self._states.take(nearby, axis=0).reshape(len(rows), -1),
            self._vectors.take(self._codes[rows], axis=0),
            self._styles.take(self._sentences[rows], axis=0),
        )
        return np.concatenate(inputs, axis=1)
