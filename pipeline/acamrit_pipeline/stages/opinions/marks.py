"""Turns the reader's scores into subjects, words of opinion and the links between them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages.opinions.model import REACH, ROLES, Scores
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, following, mask_of, ranges, starts_run
from acamrit_pipeline.text.tables import OPINION_SUBJECT, OPINION_WORDS

_PRAISE, _BLAME, _PRAISED, _BLAMED = range(1, ROLES)
# The chances at which a token is marked: as a subject; as a word of opinion; and as one if a
# subject links to it, or it is next to one.
_LEAST_SUBJECT, _LEAST_WORDS, _LEAST_LINKED = 0.3, 0.6, 0.15
_TONE_WEIGHT = 0.5  # how much those chances shrink in a sentence that seems neutral


class Marks(NamedTuple):
    """Stretches of tokens, each a subject or some words of opinion."""

    first: Ints
    last: Ints
    role: Ints  # as in `Tokens.opinion`
    partner: Ints  # the last token of the stretch that it is linked to, or its own


def chances(logits: Floats) -> Floats:
    """The softmax of each row."""
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    return shares


def marks_of(scores: Scores, distances: Floats, sentence: Ints) -> Marks:
    """Every subject is linked to words. Words are linked to a subject if they have one.

    `sentence` is each token's row in the scores' tones.
    """
    none, praise, blame, praised, blamed = np.exp(scores.roles.T.clip(-40, 40), order="C")
    total = none + praise + blame + praised + blamed
    judging = (1 - chances(scores.tones)[:, 0])[sentence] ** _TONE_WEIGHT
    is_subject = (praised + blamed) * judging > _LEAST_SUBJECT * total
    wordiness = (praise + blame) / total * ~is_subject
    may_be_words = wordiness > _LEAST_LINKED
    word_leaning = scores.roles[:, _PRAISE] - scores.roles[:, _BLAME]

    # The subjects, each with the word that judges it.
    first, last = _stretches(is_subject, sentence)
    target = _targets(scores, distances, sentence, last, may_be_words)
    judged = target != last
    first, last, target = first[judged], last[judged], target[judged]
    leaning = scores.roles[last, _PRAISED] - scores.roles[last, _BLAMED] + word_leaning[target] / 2

    # The words of opinion: each stretch that has one of those, or is likely enough alone.
    sure = mask_of(target, len(sentence)) | (wordiness * judging > _LEAST_WORDS)
    word_first, word_last = _stretches(may_be_words, sentence)
    kept = np.logical_or.reduceat(sure, word_first)
    word_first, word_last = word_first[kept], word_last[kept]
    is_words = mask_of(ranges(word_first, word_last + 1 - word_first), len(sentence))
    word_signs = _signs(np.add.reduceat(word_leaning * wordiness * is_words, word_first))

    aim = _targets(scores, distances, sentence, word_last, ~is_words, may_stay=True)
    their_words = _end_of_stretch(target, word_first, word_last)
    their_subjects = _end_of_stretch(aim, first, last)
    their_subjects = np.where(their_subjects < 0, word_last, their_subjects)
    subjects = Marks(first, last, OPINION_SUBJECT * _signs(leaning), their_words)
    words = Marks(word_first, word_last, OPINION_WORDS * word_signs, their_subjects)
    return Marks._make(map(np.concatenate, zip(subjects, words)))


def _end_of_stretch(tokens: Ints, first: Ints, last: Ints) -> Ints:
    """For each token, the last of the stretch that it is in, or -1.

    >>> _end_of_stretch(np.array([0, 2, 9]), np.array([2, 6]), np.array([3, 6])).tolist()
    [-1, 3, -1]
    """
    stretch = last.searchsorted(tokens)
    is_inside = np.append(first, 0)[stretch] <= tokens
    return np.where(is_inside, np.append(last, -1)[stretch], -1)


def _signs(leaning: Floats) -> Ints:
    return np.where(leaning > 0, 1, -1)


def _stretches(marked: Mask, sentence: Ints) -> tuple[Ints, Ints]:
    """The first and last tokens of each run of marked ones within a sentence."""
    begins = starts_run(marked) | starts_run(sentence)
    return np.flatnonzero(marked & begins), np.flatnonzero(marked & following(begins))


def _targets(
    scores: Scores,
    distances: Floats,
    sentence: Ints,
    sources: Ints,
    allowed: Mask,
    may_stay: bool = False,
) -> Ints:
    """For each source, the allowed token of its sentence that it links to best, or else itself."""
    near = sources[:, None] + np.arange(-REACH, REACH + 1)
    inside = near.clip(0, len(sentence) - 1)
    possible = (near == inside) & (sentence[inside] == sentence[sources, None]) & allowed[inside]
    possible[:, REACH] = may_stay
    source, place = possible.nonzero()
    products = scores.queries[sources[source]] * scores.keys[inside[source, place]]
    fit = np.full(near.shape, -np.inf, np.float32)
    fit[source, place] = products.sum(axis=1, dtype=np.float64) + distances[place]
    targets: Ints = np.where(possible.any(axis=1), sources + fit.argmax(axis=1) - REACH, sources)
    return targets
