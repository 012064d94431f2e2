"""NPEXT: marks base noun phrases, each a noun or pronoun with what precedes and modifies it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import Pack
from acamrit_pipeline.stages import network
from acamrit_pipeline.stages.claws.tagset import without_ditto
from acamrit_pipeline.stages.network import Layer, Windows
from acamrit_pipeline.text.arrays import Floats, Ints, previous
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import BEGIN, INSIDE, OUTSIDE, SENTENCE, Tokens

WEIGHTS = resources.LEXICONS / "claws" / "phrases.msgpack"
FORMAT = ("npext", 1)
REACH = 3
_BLOCK = 4096  # rows: the network is narrow, so many fit the processor's cache


@dataclass(frozen=True)
class _Model:
    """The trained weights of NPEXT's network."""

    words: dict[str, int]  # rows of `word_vectors`; row 0 is for any other word
    tags: dict[str, int]
    word_vectors: Ints
    tag_vectors: Ints
    gap_vector: Ints
    window: Layer
    marks: Layer


@cache
def _model() -> _Model:
    parts = Pack(WEIGHTS, *FORMAT)
    return _Model(
        {word: row for row, word in enumerate(parts["words"])},
        {tag: row for row, tag in enumerate(parts["tags"])},
        **{name: parts[name] for name in ("word_vectors", "tag_vectors", "gap_vector")},
        window=Layer.of(parts["window"]),
        marks=Layer.of(parts["marks"]),
    )


def tag_seen(c7: str) -> str:
    """A tag as the network knows it: of the ditto digits, only whether the unit starts here."""
    plain = without_ditto(c7)
    return c7 if plain == c7 else plain + ("<" if c7.endswith("1") else ">")


def mark(tokens: Tokens) -> None:
    """Assign `phrase`, from `word` and `pos`."""
    weights = _model()
    words = tokens.word.lookup(lambda word: weights.words.get(word, 0), np.int32)
    tags = tokens.pos.lookup(lambda tag: weights.tags.get(tag_seen(tag), 0), np.int32)
    examples, kinds = combine([Labels(words, [*weights.words]), Labels(tags, [*weights.tags])])
    vectors = weights.word_vectors[words[examples]] + weights.tag_vectors[tags[examples]]
    tables = network.window_tables(np.vstack([vectors, weights.gap_vector]), weights.window)

    windows = Windows.over(tokens.numbers(SENTENCE), REACH)
    spread = windows.spread(kinds, gap=len(vectors))
    scores = np.empty((len(tokens), 3), np.float32)
    for rows in network.blocks(len(tokens), _BLOCK):
        scores[rows] = weights.marks(network.window_layer(tables, spread, windows.places[rows]))
    tokens.phrase = _well_formed(scores, tokens.starts(SENTENCE))


def _well_formed(scores: Floats, sentence_starts: Ints) -> Ints:
    """The best mark for each token, but that no phrase starts with INSIDE."""
    outside, begin, inside = scores[:, OUTSIDE], scores[:, BEGIN], scores[:, INSIDE]
    in_phrase = np.maximum(begin, inside) > outside
    continues = in_phrase & (inside > begin) & previous(in_phrase)
    continues[sentence_starts] = False
    return np.where(continues, np.uint8(INSIDE), in_phrase * np.uint8(BEGIN))
