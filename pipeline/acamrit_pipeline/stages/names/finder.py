"""Scores each candidate token in a window of words, and gives each run of them one kind."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import Pack
from acamrit_pipeline.stages import network
from acamrit_pipeline.stages.claws.tagset import without_ditto
from acamrit_pipeline.stages.names import clues
from acamrit_pipeline.stages.network import UNIT, Layer, Windows
from acamrit_pipeline.text.arrays import Floats, Ints, offsets
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE, Tokens

WEIGHTS = resources.LEXICONS / "names" / "model.msgpack"
FORMAT = ("names", 1)
KINDS = ("", "person", "place", "organisation", "other")
PERSON, PLACE, ORGANISATION, OTHER = KINDS[1:]
# Each kind's probability is multiplied by this. A person who is missed, or taken for an
# organisation, is a leak; a false person is not.
_LEANING = np.array([1, 1.5, 1, 0.7, 1], np.float32)
_RUN_WEIGHT = 2  # of a run's mean chances, against each token's own
_BLOCK = 512


@dataclass(frozen=True)
class _Model:
    """The trained weights of the network that finds names."""

    words: dict[str, int]  # rows of `word_vectors` and `readiness`; row 0 is for any other word
    tags: dict[str, int]
    readiness: Ints
    word_vectors: Ints
    piece_vectors: Ints  # added to row 0 for a word that has no vector
    tag_vectors: Ints
    case_vectors: Ints
    gap_vector: Ints
    layers: list[Layer]


@cache
def model() -> _Model:
    parts = Pack(WEIGHTS, *FORMAT)
    words, tags = parts["words"].split("\n"), parts["tags"]
    vectors = ("word_vectors", "piece_vectors", "tag_vectors", "case_vectors", "gap_vector")
    return _Model(
        dict(zip(words, range(len(words)))),
        dict(zip(tags, range(len(tags)))),
        **{name: parts[name] for name in ("readiness", *vectors)},
        layers=[*map(Layer.of, parts["layers"])],
    )


def mark(tokens: Tokens) -> None:
    """Assign `name`, from `form`, `word` and `pos`."""
    kinds = np.zeros(len(tokens), np.uint8)
    if len(tokens):
        rows, chances = _chances_of(tokens)
        is_name = chances[:, 0] < chances[:, 1:].sum(axis=1)
        rows, chances = rows[is_name], chances[is_name, 1:]
        kinds[rows] = 1 + _agreed(rows, chances, tokens.boundary).argmax(axis=1)
    tokens.name = Labels(kinds, list(KINDS))


def _chances_of(tokens: Tokens) -> tuple[Ints, Floats]:
    """The candidate tokens, and the probability of each kind for each."""
    weights, words = model(), tokens.word.compact()
    word_vectors, readiness = _described(words.table)
    rows, cases = clues.candidates(tokens, readiness.take(words.codes))
    tags = tokens.pos.lookup(lambda tag: weights.tags.get(without_ditto(tag), 0), np.int16)
    # Each tag in each case has a row, and the last row of both tables is for the gap.
    by_tag_and_case = weights.tag_vectors[:, None] + weights.case_vectors
    cased_tags = np.vstack([*by_tag_and_case, weights.gap_vector])
    word_vectors = np.vstack([word_vectors, np.zeros_like(weights.gap_vector)])

    windows = Windows.over(tokens.numbers(SENTENCE), clues.REACH)
    word_at = windows.spread(words.codes, gap=-1)
    tag_at = windows.spread(tags * len(weights.case_vectors) + cases, gap=-1)
    places = windows.places[rows]
    scores = np.empty((len(rows), len(KINDS)), np.float32)
    for block in network.blocks(len(rows), _BLOCK):
        inputs = word_vectors.take(network.around(word_at, places[block], clues.REACH), axis=0)
        inputs += cased_tags.take(network.around(tag_at, places[block], clues.REACH), axis=0)
        state = inputs.reshape(len(inputs), -1)
        for layer in weights.layers[:-1]:
            state = np.rint(network.rectify(layer(state)))
        scores[block] = weights.layers[-1](state)
    odds = np.exp((scores - scores.max(axis=1, keepdims=True)) / UNIT) * _LEANING
    return rows, odds / odds.sum(axis=1, keepdims=True)


def _described(words: list[str]) -> tuple[Ints, Ints]:
    """Each word's vector, and when it may be a name."""
    weights = model()
    rows = np.array([weights.words.get(word, 0) for word in words])
    vectors, readiness = weights.word_vectors[rows].astype(np.int16), weights.readiness[rows]
    unknown = np.flatnonzero(rows == 0)
    spellings = [words[place] for place in unknown.tolist()]
    pieces = [*map(clues.pieces_of, spellings)]
    piece_vectors = weights.piece_vectors[[row for own in pieces for row in own]]
    starts = offsets([*map(len, pieces)])[:-1]
    vectors[unknown] += np.add.reduceat(piece_vectors, starts, dtype=np.int16)
    readiness[unknown] = [*map(clues.readiness_of_unknown, spellings)]
    return vectors, readiness


def _agreed(rows: Ints, chances: Floats, boundary: Ints) -> Floats:
    """Each token's chances with those of its whole run, so that a name is seldom of two kinds."""
    is_first = (np.diff(rows, prepend=-2) > 1) | (boundary[rows] >= SENTENCE)
    starts = np.flatnonzero(is_first)
    sizes = np.diff(starts, append=len(rows))
    means = np.add.reduceat(chances, starts) / sizes[:, None]
    agreed: Floats = chances + _RUN_WEIGHT * np.repeat(means, sizes, axis=0)
    return agreed
