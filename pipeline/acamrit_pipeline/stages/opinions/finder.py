"""Marks the opinions of each sentence, and gives it a tone."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.stages.opinions.features import features_at
from acamrit_pipeline.stages.opinions.marks import chances, marks_of
from acamrit_pipeline.stages.opinions.model import shipped
from acamrit_pipeline.text.arrays import Floats, Ints, ranges, run_owners, starts_run
from acamrit_pipeline.text.tables import SENTENCE, Tokens

_LEAST_PROMISE = -2.5  # the log odds, for each token that it costs, at which a sentence is read
_MOST_UNREAD_TONE = 0.05


def find(tokens: Tokens) -> None:
    """Assign opinion, opinion_link and tone."""
    tokens.opinion = np.zeros(len(tokens), np.int8)
    tokens.opinion_link = np.zeros(len(tokens), np.int16)
    tokens.tone = np.zeros(len(tokens), np.int8)
    if not len(tokens):
        return
    glance, reader = shipped()
    starts = tokens.starts(SENTENCE)
    words_and_tags = reader.vocabulary.words_and_tags(tokens)
    promise, leaning = glance(words_and_tags, starts)
    tokens.tone[starts] = _percent(_MOST_UNREAD_TONE * np.tanh(leaning / 2))

    lengths = np.diff(starts, append=len(tokens))
    chosen = np.flatnonzero(promise - np.log(lengths) > _LEAST_PROMISE)
    lengths = lengths[chosen]
    rows = ranges(starts[chosen], lengths)
    fluent = ~tokens.disfluent[rows]
    rows, sentence = rows[fluent], chosen[run_owners(lengths)[fluent]]
    if not len(rows):
        return
    firsts = np.flatnonzero(starts_run(sentence))
    features = features_at(tokens, rows, words_and_tags)
    scores = reader.read(features, np.diff(firsts, append=len(rows)))
    _, positive, negative = chances(scores.tones).T
    tokens.tone[starts[sentence[firsts]]] = _percent(positive - negative)

    marks = marks_of(scores, reader.distances, np.cumsum(starts_run(sentence)) - 1)
    first, last = rows[marks.first], rows[marks.last]
    tokens.opinion[ranges(first, last + 1 - first)] = np.repeat(marks.role, last + 1 - first)
    tokens.opinion_link[last] = rows[marks.partner] - last


def _percent(tones: Floats) -> Ints:
    """Rounded away from 0, so that the faintest tone keeps its sign."""
    percent: Ints = (np.sign(tones) * np.ceil(100 * np.abs(tones))).clip(-100, 100).astype(np.int8)
    return percent
