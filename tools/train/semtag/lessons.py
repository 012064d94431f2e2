"""Turns labelled text into the rows that SEMTAG's network learns from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.ranking.ranker import Vocabularies
from acamrit_pipeline.stages.ranking.sentences import tagged
from acamrit_pipeline.stages.semtag.batch import Batch
from acamrit_pipeline.stages.semtag.choosing.context import Context, Options, is_content
from acamrit_pipeline.stages.semtag.choosing.model import Keys
from acamrit_pipeline.stages.semtag.methods import Method
from acamrit_pipeline.text.arrays import Floats, Ints
from acamrit_pipeline.text.tables import Tokens

MOST_OPTIONS = 10
NO_OPTION = -100.0  # as a prior
_OFTEN = 200  # a word with more uses than this in one text is sampled


class Text(NamedTuple):
    """Tokens, with the number of the right code for each, or 0."""

    tokens: Tokens
    codes: Ints
    weight: float
    is_skewed: bool  # whether its senses are more or less common than in talk at large


class Rows(NamedTuple):
    """Some tokens' contexts, with their options padded to `MOST_OPTIONS`."""

    words: Ints
    tags: Ints
    near: Ints
    subject: Ints
    keys: Keys
    codes: Ints
    priors: Floats
    targets: Floats  # they add up to the text's weight, or to 0 if no option is right
    skew: Ints  # the number of its text if that is skewed, or else 0

    @classmethod
    def concatenate(cls, parts: Sequence[Rows]) -> Rows:
        return cls._make(map(np.concatenate, zip(*parts)))

    def take(self, rows: Ints) -> Rows:
        return Rows._make(column[rows] for column in self)


def rows_of(
    text: Text, number: int, vocabularies: Vocabularies, topic_vectors: Ints
) -> tuple[Rows, Rows]:
    """The ambiguous words; and those with one sense, whose contexts teach what a field is like."""
    batch, random = Batch(text.tokens, semtag.load_lexicon()), np.random.default_rng(number)
    candidates = batch.candidates()
    context = Context(text.tokens, candidates, vocabularies)

    def described(rows: Ints) -> Rows:
        uses = np.bincount(batch.reading[rows])[batch.reading[rows]]
        rows = rows[random.random(len(rows)) < np.sqrt(_OFTEN / uses)]
        options = Options.of(candidates, rows)
        right = text.codes[rows[options.owners]] == options.codes
        shares = right / np.maximum(np.bincount(options.owners, right), 1)[options.owners]
        priors = candidates.priors[options.senses]
        near, subject = context.topics(rows, topic_vectors)
        return Rows(
            *context.neighbours(rows),
            near.astype(np.int8),
            subject.astype(np.int8),
            _padded(options.keys, options, 0),
            _padded(options.codes, options, 0),
            _padded(priors, options, NO_OPTION),
            _padded(shares.astype(np.float32) * text.weight, options, 0),
            np.full(len(rows), number * text.is_skewed),
        )

    undecided = batch.undecided(candidates)
    ambiguous = described(undecided[text.codes[undecided] > 0])
    is_plain = ~candidates.is_ambiguous & (candidates.method <= Method.PART_OF_SPEECH)
    is_plain &= is_content()[candidates.codes[candidates.starts]][candidates.list]
    plain = described(np.flatnonzero(is_plain & tagged(text.tokens.pos, "open class")))
    return ambiguous, plain


def _padded(values: NDArray[Any], options: Options, blank: float) -> NDArray[Any]:
    ranks = np.arange(len(values)) - options.starts[options.owners]
    padded = np.full((len(options.counts), MOST_OPTIONS + 1), blank, values.dtype)
    padded[options.owners, np.minimum(ranks, MOST_OPTIONS)] = values
    return padded[:, :MOST_OPTIONS]
