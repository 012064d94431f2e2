"""Scores each token's candidate tags: a quick pass over all, a wider one over the doubtful."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from acamrit_pipeline import network, resources
from acamrit_pipeline.claws import features, lexicon, tagset
from acamrit_pipeline.claws.lexicon import CACHED_WORDS
from acamrit_pipeline.columns import Floats, Ints, Labels
from acamrit_pipeline.network import UNIT, Layer, Windows
from acamrit_pipeline.packfile import Pack
from acamrit_pipeline.text import is_word

WEIGHTS = resources.LEXICONS / "claws" / "tagger.msgpack"
FORMAT = ("claws-tagger", 1)
REACH = 4  # of the second pass, each way
DOUBT = 4.0  # a token is doubtful if the first pass gives its best tag less lead, in log odds
RULED_OUT = -100 * UNIT


class Scores(NamedTuple):
    best: Ints  # each token's process tag after the first pass
    lead: Floats  # its log odds against the runner-up
    second: Ints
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
    first: Layer  # gives the first pass's scores, then a state for the second pass to read
    context: Layer
    second: Layer
    transitions: Floats  # (tag, next tag)


@cache
def model() -> Model:
    parts = Pack(WEIGHTS, *FORMAT)
    assert parts["tags"] == tagset.process_tags(), "the weights are for other process tags"
    words, names = parts["words"].split("\n"), parts["features"].split("\n")
    return Model(
        dict(zip(words, range(len(words)))),
        parts["vectors"],
        dict(zip(names, range(len(names)))),
        *(parts[name] for name in ("feature_vectors", "case_vectors", "gap_vector")),
        *(Layer.of(parts[name]) for name in ("window", "first", "context", "second")),
        transitions=parts["transitions"].astype(np.float32) / network.WEIGHT_UNIT,
    )


@cache
def penalties(tags: tuple[str, ...]) -> Ints:
    """What to add to the scores of the process tags, so that only these C7 tags can win."""
    allowed = set(map(tagset.process_of, tags))
    return np.array([RULED_OUT * (tag not in allowed) for tag in tagset.process_tags()], np.int16)


def style_of(form: str) -> tuple[bool, bool]:
    """Whether a token shows that its sentence is written with capitals, and with punctuation."""
    return form != form.lower() and form != "I", not is_word(form)


@lru_cache(CACHED_WORDS)
def _profile(form: str) -> bytes:
    """A token's vector, penalties and style, as a row of int16."""
    weights, text = model(), lexicon.spelling(form)
    word = text.lower()
    if word in weights.rows:
        vector = weights.vectors[weights.rows[word]]
    else:
        rows = [weights.feature_rows.get(name, 0) for name in features.of_word(word)]
        vector = weights.feature_vectors[rows].sum(axis=0, dtype=np.int16)
    vector = vector + weights.case_vectors[features.case_of(text)]
    capital, mark = style_of(text)
    style = bytes((capital, 0, mark, 0))
    return vector.tobytes() + penalties(lexicon.candidates(form).tags).tobytes() + style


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


def score(forms: Labels, sentences: Ints) -> Scores:
    """Score at least one token; `sentences` has the rising number of each one's sentence."""
    weights = model()
    width, tag_count = len(weights.gap_vector), len(weights.transitions)
    profiles = np.frombuffer(b"".join(map(_profile, forms.table)), np.int16)
    profiles = profiles.reshape(len(forms.table), -1)
    vectors, ruled_out, styles = np.split(profiles, [width, width + tag_count], axis=1)
    windows = Windows.over(sentences, REACH)
    tables = network.window_tables(np.vstack([vectors, weights.gap_vector]), weights.window)
    scores, states = _first_pass(tables, ruled_out.astype(np.float32), forms.codes, windows)

    style = sentence_styles(styles, forms.codes, sentences) * UNIT
    state_rows = windows.spread(np.arange(len(forms)), gap=len(forms))
    for block in network.blocks(len(scores.doubtful)):
        rows = scores.doubtful[block]
        nearby = states.take(network.around(state_rows, windows.places[rows], REACH), axis=0)
        parts = nearby.reshape(len(rows), -1), vectors[forms.codes[rows]], style[sentences[rows]]
        hidden = weights.context(np.concatenate(parts, axis=1, dtype=np.float32))
        scores.rescored[block] += weights.second(np.rint(hidden.clip(0, None, hidden), hidden))
    scores.rescored[:] /= UNIT
    return scores


def _first_pass(
    tables: Ints, ruled_out: Floats, forms: Ints, windows: Windows
) -> tuple[Scores, Ints]:
    """The scores, and a state for each token followed by one of zeros for the gaps."""
    layer, size, tag_count = model().first, len(forms), ruled_out.shape[1]
    kinds = windows.spread(forms, gap=len(ruled_out))
    states = np.zeros((size + 1, len(layer.bias) - tag_count), np.int16)
    best, second = np.empty((2, size), np.intp)
    lead = np.empty(size, np.float32)
    unsure = []
    for rows in network.blocks(size):
        outputs = layer(network.window_layer(tables, kinds, windows.places[rows]))
        states[rows] = outputs[:, tag_count:]
        scores = ruled_out.take(forms[rows], axis=0)
        scores += outputs[:, :tag_count]
        best[rows], top = pop_best(scores)
        second[rows], runner_up = pop_best(scores)
        lead[rows] = (top - runner_up) / UNIT
        close = np.flatnonzero(lead[rows] < DOUBT)
        unsure.append(outputs[close, :tag_count] + ruled_out[forms[rows][close]])
    doubtful = np.flatnonzero(lead < DOUBT)
    return Scores(best, lead, second, doubtful, np.concatenate(unsure)), states
