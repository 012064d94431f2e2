"""Scores each token's candidate tags: a quick pass over all, a wider one over the doubtful."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from acamrit_pipeline import network, resources
from acamrit_pipeline.claws import features, lexicon, tagset
from acamrit_pipeline.claws.lexicon import CACHED_WORDS
from acamrit_pipeline.columns import Floats, Ints, Labels
from acamrit_pipeline.network import UNIT, Layer, Windows
from acamrit_pipeline.packfile import Pack
from acamrit_pipeline.text import is_word

WEIGHTS = resources.LEXICONS / "claws" / "tagger.msgpack"
FORMAT = ("claws-tagger", 2)
_VECTORS = ("vectors", "feature_vectors", "case_vectors", "gap_vector")
LAYERS = ("window", "first", "state", "plain", "context", "second")
REACH = 4  # of the second pass, each way
DOUBT = 2.5  # a token is doubtful if the first pass gives its best tag less lead, in log odds
_RULED_OUT = -100


class Scores(NamedTuple):
    best: Ints  # each token's process tag after the first pass
    lead: Floats  # its log odds against the runner-up
    second: Ints  # the runner-up, or with one candidate a tag that is ruled out
    doubtful: Ints  # rows
    rescored: Floats  # (doubtful, tags): log probabilities from the second pass, up to a constant


@dataclass(frozen=True)
class Model:
    rows: dict[str, int]  # of `vectors`, for the words that training met
    vectors: Ints
    feature_rows: dict[str, int]
    feature_vectors: Ints
    case_vectors: Ints
    gap_vector: Ints
    window: Layer
    first: Layer
    state: Layer  # what the second pass reads of an ambiguous token, from its window
    plain: Layer  # and of any other, from its vector
    context: Layer
    second: Layer
    transitions: Floats  # (tag, next tag)


@cache
def model() -> Model:
    parts = Pack(WEIGHTS, *FORMAT)
    assert parts["tags"] == tagset.process_tags(), "the weights are for other process tags"
    words, names = parts["words"].split("\n"), parts["features"].split("\n")
    layers: dict[str, Any] = {name: Layer.of(parts[name]) for name in LAYERS}
    return Model(
        rows=dict(zip(words, range(len(words)))),
        feature_rows=dict(zip(names, range(len(names)))),
        transitions=parts["transitions"].astype(np.float32) / network.WEIGHT_UNIT,
        **{name: parts[name] for name in _VECTORS},
        **layers,
    )


@cache
def penalties(tags: tuple[str, ...]) -> Ints:
    """What to add to the log odds of the process tags, so that only these C7 tags can win."""
    allowed = set(map(tagset.process_of, tags))
    return np.array([_RULED_OUT * (tag not in allowed) for tag in tagset.process_tags()], np.int8)


def style_of(form: str) -> tuple[bool, bool]:
    """Whether a token shows that its sentence is written with capitals, and with punctuation."""
    return form != form.lower() and form != "I", not is_word(form)


@lru_cache(CACHED_WORDS)
def _profile(form: str) -> bytes:
    """A token's word vector, penalties, case and style, as a row of int8."""
    weights, text = model(), lexicon.spelling(form)
    row = weights.rows.get(text.lower())
    vector = _vector_of_unknown(text.lower()) if row is None else weights.vectors[row]
    ruled_out = penalties(lexicon.candidates(form).tags)
    return vector.tobytes() + ruled_out.tobytes() + bytes((features.case_of(text), *style_of(text)))


def _vector_of_unknown(word: str) -> Ints:
    weights = model()
    rows = [weights.feature_rows.get(name, 0) for name in features.of_word(word)]
    vector: Ints = weights.feature_vectors.take(rows, axis=0).sum(axis=0)
    return np.minimum(np.maximum(vector, -128), 127).astype(np.int8)


def sentence_styles(styles: Ints, forms: Ints, sentences: Ints) -> Ints:
    """From the style of each distinct form, that of each sentence: (sentences, 2) of 0 or 1."""
    found = np.zeros((int(sentences[-1]) + 1, styles.shape[1]), np.int16)
    for column, shown in enumerate(styles.T.astype(np.bool_)):
        found[sentences[shown[forms]], column] = 1
    return found


def pop_best(scores: Floats) -> tuple[Ints, Floats]:
    """Each row's best column and its score, which is struck out of the contiguous `scores`."""
    best = scores.argmax(axis=1)
    cells = best + np.arange(0, scores.size, scores.shape[1])
    top = scores.take(cells)
    scores.put(cells, -np.inf)
    return best, top


class _Forms(NamedTuple):
    """A row for each distinct token."""

    vectors: Ints
    ruled_out: Floats
    styles: Ints


def _profiles(forms: list[str]) -> _Forms:
    width, tag_count = len(model().gap_vector), len(model().transitions)
    rows = np.frombuffer(b"".join(map(_profile, forms)), np.int8).reshape(len(forms), -1)
    vectors, ruled_out, cases, styles = np.split(rows, np.cumsum([width, tag_count, 1]), axis=1)
    return _Forms(vectors + model().case_vectors[cases[:, 0]], ruled_out * np.float32(UNIT), styles)


def score(forms: Labels, sentences: Ints) -> Scores:
    """Score at least one token; `sentences` has the rising number of each one's sentence."""
    profiles, codes = _profiles(forms.table), forms.codes.astype(np.intp)
    windows = Windows.over(sentences, REACH)
    scores, states = _first_pass(profiles, codes, windows)

    weights = model()
    style = sentence_styles(profiles.styles, codes, sentences) * UNIT
    for block in network.blocks(len(scores.doubtful)):
        rows = scores.doubtful[block]
        nearby = states.of(network.around(states.rows, windows.places[rows], REACH))
        inputs = nearby, profiles.vectors.take(codes[rows], 0), style.take(sentences[rows], 0)
        hidden = weights.context(np.concatenate(inputs, axis=1))
        scores.rescored[block] += weights.second(np.rint(network.rectify(hidden), out=hidden))
    scores.rescored[:] /= UNIT
    return scores


class _States(NamedTuple):
    """What the second pass reads of a token: in context if it is ambiguous, else of its form."""

    table: Ints
    rows: Ints  # of the table, for each place

    def of(self, windows: Ints) -> Ints:
        return self.table.take(windows, axis=0).reshape(len(windows), -1)


def _first_pass(forms: _Forms, codes: Ints, windows: Windows) -> tuple[Scores, _States]:
    """Score the tokens that have more than one candidate."""
    weights, (kind_count, tag_count) = model(), forms.ruled_out.shape
    vectors = np.vstack([forms.vectors, weights.gap_vector])
    tables = network.window_tables(vectors, weights.window)
    kinds = windows.spread(codes, gap=kind_count)
    ambiguous = np.flatnonzero((np.count_nonzero(forms.ruled_out == 0, axis=1) > 1)[codes])
    places = windows.places[ambiguous]

    states = np.empty((len(ambiguous) + len(vectors), len(weights.plain.bias)), np.int16)
    states[len(ambiguous) :] = weights.plain(vectors)
    state_rows = kinds + len(ambiguous)
    state_rows[places] = np.arange(len(ambiguous))

    best = forms.ruled_out.argmax(axis=1).astype(np.uint8)[codes]
    second = forms.ruled_out.argmin(axis=1).astype(np.uint8)[codes]
    lead = np.full(len(codes), np.inf, np.float32)
    unsure = [np.empty((0, tag_count), np.float32)]
    for block in network.blocks(len(ambiguous)):
        rows = ambiguous[block]
        hidden = network.window_layer(tables, kinds, places[block])
        states[block] = weights.state(hidden)
        scores = weights.first(hidden)
        scores += forms.ruled_out.take(codes[rows], axis=0)
        struck = scores.copy()
        best[rows], top = pop_best(struck)
        second[rows], runner_up = pop_best(struck)
        lead[rows] = margin = (top - runner_up) / UNIT
        unsure.append(scores.compress(margin < DOUBT, axis=0))
    found = Scores(best, lead, second, np.flatnonzero(lead < DOUBT), np.concatenate(unsure))
    return found, _States(states, state_rows)
