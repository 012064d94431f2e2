"""Turns scores into a chosen process tag for each token, a runner-up and their probabilities."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.stages.claws import scorer, viterbi
from acamrit_pipeline.stages.claws.weights import model
from acamrit_pipeline.text.arrays import Floats, Ints, Mask
from acamrit_pipeline.text.columns import Labels


@dataclass
class Choices:
    """The tag chosen for each token, with its runner-up and how sure the choice is."""

    best: Ints  # index of a process tag
    second: Ints  # likewise; meaningless if the word has one candidate
    probability: Floats  # of the best
    doubtful: Mask


def choose(forms: Labels, candidates: Labels, sentences: Ints, fluent: Ints) -> Choices:
    """Choose for the fluent rows, as if they were the whole text. Other rows get zeros."""
    size = len(forms)
    best, second = np.zeros((2, size), np.uint8)
    choices = Choices(best, second, np.ones(size, np.float32), np.zeros(size, np.bool_))
    if not len(fluent):
        return choices
    scores, doubts = scorer.score(forms[fluent], candidates[fluent], sentences[fluent])
    choices.best[fluent], choices.second[fluent] = scores.best, scores.second
    choices.probability[fluent] = 1 / (1 + np.exp(-scores.lead))

    rows = fluent[doubts.rows]
    continues = np.zeros(len(rows), np.bool_)
    continues[1:] = (np.diff(doubts.rows) == 1) & (np.diff(sentences[rows]) == 0)
    choices.best[rows], choices.second[rows], choices.probability[rows] = _decode(
        doubts.tags, doubts.scores, continues
    )
    choices.doubtful[rows] = True
    return choices


def _decode(tags: Ints, top: Floats, continues: Mask) -> tuple[Ints, Ints, Floats]:
    """The best tag, runner-up and probability of tokens in runs."""
    emissions = np.exp(top - top[0], dtype=np.float64)
    transitions = np.exp(model().transitions, dtype=np.float64)
    links = transitions[np.roll(tags, 1, axis=1)[:, None], tags]
    order = viterbi.steps(continues)
    path = viterbi.best_path(emissions, links, order)
    probabilities = viterbi.posteriors(emissions, links, order)
    tokens = np.arange(len(path))
    chosen = probabilities[path, tokens]
    probabilities[path, tokens] = -1
    return tags[path, tokens], tags[probabilities.argmax(axis=0), tokens], chosen
