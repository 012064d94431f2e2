"""Asks, of each adjective, degree word and negator, which nearby word it belongs to."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.stages.claws.tagset import without_ditto
from acamrit_pipeline.stages.matrix.lexicon import (
    ADJECTIVE,
    DEGREE,
    NEGATION,
    degree_words,
    word_list,
)
from acamrit_pipeline.stages.ranking.ranker import Choices, Features, Vocabularies
from acamrit_pipeline.stages.ranking.sentences import (
    ALONE,
    Marks,
    Sentences,
    fluent_sentences,
    steps,
    tagged,
)
from acamrit_pipeline.text.arrays import Ints, Mask, mask_of
from acamrit_pipeline.text.tables import Tokens

REACH = 30  # words, each way
_MOST_OPTIONS = {ADJECTIVE: (5, 4), DEGREE: (1, 3), NEGATION: (2, 6)}  # to the left and right
_SURE = 97  # percent: above this the tagger's runner-up is not worth a question
_DISTANCES = (1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22)
_COUNTED = ("finite", "be", "lexical verb", "comma", "and", "preposition", "clause", "adjective")


@dataclass(frozen=True)
class Questions:
    """What MATRIX asks its ranker: for each word that may start a link, which is its head."""

    link: Ints  # of each question
    row: Ints  # of each question
    head: Ints  # the row that each pair offers
    choices: Choices


def dependents(tokens: Tokens, vocabularies: Vocabularies) -> dict[int, Mask]:
    """For each kind of link, the tokens that may start one."""
    unsure = tokens.pos_confidence < _SURE
    adjective = tokens.word.isin(vocabularies.numbers["often adjectives"])
    adjective &= tagged(tokens.pos, "like an adjective")
    adjective |= tagged(tokens.pos, "adjective") | (tagged(tokens.pos_other, "adjective") & unsure)
    degree = ~tagged(tokens.pos, "no degree") | (tagged(tokens.pos_other, "adverb") & unsure)
    negator = tokens.word.isin(word_list("negator"))
    return {
        ADJECTIVE: adjective & ~negator,
        DEGREE: degree & tokens.word.isin(degree_words()),
        NEGATION: negator & ~tagged(tokens.pos, "interjection"),
    }


def ask(tokens: Tokens, asking: dict[int, Mask], vocabularies: Vocabularies) -> Questions:
    sentences = Sentences(
        tokens, fluent_sentences(tokens, np.logical_or.reduce([*asking.values()])), vocabularies
    )
    edges = sentences.edges
    ats: list[Ints] = []
    questions, heads = [], []
    for link, may_start in asking.items():
        at = sentences.places_of(may_start)
        span = np.maximum(edges.before(at), at - REACH), np.minimum(edges.after(at), at + REACH)
        options = Marks(_may_be_head(sentences, link))
        left, right = _MOST_OPTIONS[link]
        before_noun = sentences.continues[at + 1]
        question, mark = options.nearest(at, span, (np.where(before_noun, 1, left), right))
        questions.append(question + sum(len(earlier) for earlier in ats))
        heads.append(options.places[mark])
        ats.append(at)
    links = np.repeat(list(asking), list(map(len, ats)))
    at, question, head = np.concatenate(ats), np.concatenate(questions), np.concatenate(heads)
    options = Marks(mask_of(head, len(sentences.rows)))
    choices = Choices(
        question,
        options.earlier[head],
        {
            "link": links,
            **_of_dependents(sentences, at),
            **_of_spelling(sentences, at, vocabularies),
        },
        _of_heads(sentences, options.places),
        _of_pairs(sentences, at[question], head),
    )
    return Questions(links, sentences.rows[at], sentences.rows[head], choices)


def _may_be_head(sentences: Sentences, link: int) -> Mask:
    if link == ADJECTIVE:
        return sentences.has("nominal") | (sentences.part >= ALONE)
    if link == DEGREE:
        return sentences.has("gradable")
    return sentences.has("deniable") | (sentences.part >= ALONE)


def _of_dependents(sentences: Sentences, at: Ints) -> Features:
    edges = sentences.edges
    verb, end = sentences.verbs.before(at), edges.after(at)
    features = {
        "part": sentences.part[at] * 5 + sentences.part[at + 1],
        "from start": steps(at - edges.before(at), _DISTANCES[:4]),
        "to end": steps(end - at, _DISTANCES[:6]),
        "from verb": steps(at - verb, _DISTANCES[:7]),
        "tag:last": sentences.tag[end - 1],
        "tag:-3": sentences.tag[at - 3],
        "tag:+3": sentences.tag[at + 3],
        "tag:second bone before": sentences.tag[sentences.skeleton.before(at, 2)],
        "tag:second bone after": sentences.tag[sentences.skeleton.after(at, 2)],
        **sentences.look("verb before", verb),
        **sentences.look("verb after", sentences.verbs.after(at)),
        **sentences.look("bone before", sentences.skeleton.before(at)),
        **sentences.look("bone after", sentences.skeleton.after(at)),
    }
    for offset in range(-2, 3):
        features |= sentences.look(f"{offset:+}", at + offset)
    return features


def _of_spelling(sentences: Sentences, at: Ints, vocabularies: Vocabularies) -> Features:
    """What helps to tell whether the tagger was right about the word and the next."""
    tokens, rows = sentences.tokens, sentences.rows[at]
    words = tokens.word[rows].compact()
    return {
        "ending:own": vocabularies.encode("ending", words.map(ending)),
        "capital": tokens.form[rows].compact().lookup(str.istitle, np.uint8),
        "tag:runner-up": vocabularies.encode("tag", tokens.pos_other[rows].map(without_ditto)),
        "confidence": steps(tokens.pos_confidence[rows], (50, 60, 70, 80, 90, 95, 99)),
    }


def ending(word: str) -> str:
    return word[-3:]


def _of_heads(sentences: Sentences, at: Ints) -> Features:
    opening, verb = sentences.opening(at), sentences.verbs.after(at)
    outside = sentences.skeleton.before(opening)
    return {
        "head part": sentences.part[at],
        "head to verb": steps(verb - at, _DISTANCES[:7]),
        "tag:head -1": sentences.tag[at - 1],
        "tag:head +2": sentences.tag[at + 2],
        "tag:head opening": sentences.tag[opening],
        "tag:head second bone before": sentences.tag[sentences.skeleton.before(outside)],
        "tag:head second bone after": sentences.tag[sentences.skeleton.after(at, 2)],
        **sentences.look("head", at),
        **sentences.look("head +1", at + 1),
        **sentences.look("head bone before", outside),
        **sentences.look("head verb after", verb),
    }


def _of_pairs(sentences: Sentences, at: Ints, head: Ints) -> Features:
    left, right = np.minimum(at, head), np.maximum(at, head)
    ahead = (head > at).view(np.uint8)
    counts = _count_between([sentences.has(group) for group in _COUNTED], left, right)
    bones = np.minimum(sentences.skeleton.between(left, right), 8)
    phrases = np.minimum(Marks(sentences.part >= ALONE).between(left, right), 4)
    same_phrase = sentences.openings.between(left, right + 1) == 0
    return {
        "distance": steps(right - left, _DISTANCES) * 2 + ahead,
        "bones": bones * 2 + ahead,
        "phrases": (phrases * 2 + same_phrase) * 2 + ahead,
        "verbs": ((counts[0] * 3 + counts[1]) * 3 + counts[2]) * 2 + ahead,
        "joints": ((counts[3] * 3 + counts[4]) * 3 + counts[7]) * 2 + ahead,
        "openers": (counts[5] * 3 + counts[6]) * 2 + ahead,
    }


def _count_between(masks: list[Mask], left: Ints, right: Ints) -> Ints:
    """How many places between each pair are in each of 8 masks, up to 2: (8, pairs).

    The eight counts share one running total, a byte each; no span is long enough to overflow one.
    """
    totals = np.cumsum(np.column_stack(masks).view("<u8"))
    counts: Ints = (totals.take(right - 1) - totals.take(left)).view(np.uint8)
    return counts.clip(0, 2).reshape(-1, 8).T.copy()
