"""Turns the network's answers into the `link` and `head` columns."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.stages.matrix import negation, negation_rules, questions
from acamrit_pipeline.stages.matrix.lexicon import LINKS, NEGATION, NONE, word_list
from acamrit_pipeline.stages.ranking import ranker
from acamrit_pipeline.stages.ranking.sentences import tagged
from acamrit_pipeline.text.arrays import Ints, Mask, following
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import INSIDE, Tokens

WEIGHTS = "matrix/links.msgpack"
_LEAST_CHANCE = 0.42
_LEAST_IF_ATTRIBUTIVE = 0.2
_LEAST_IF_PREDICATIVE = 0.05


def link(tokens: Tokens) -> None:
    """Assign link, head and negated."""
    link_with(tokens, ranker.load(WEIGHTS))


def link_with(tokens: Tokens, network: ranker.Ranker) -> None:
    asking = questions.dependents(tokens, network.vocabularies)
    asked = questions.ask(tokens, asking, network.vocabularies)
    chances = network.chances(asked.choices)
    least = np.where(_attributive(tokens, asked.row), _LEAST_IF_ATTRIBUTIVE, _LEAST_CHANCE)
    least[_predicative(tokens, asked.row)] = _LEAST_IF_PREDICATIVE
    likely = np.flatnonzero(chances > least[asked.choices.question])
    # By row, since a word such as "pretty" is asked about as two kinds of link.
    best = likely[ranker.best_of_each(asked.row[asked.choices.question[likely]], chances[likely])]
    question = asked.choices.question[best]
    rows = asked.row[question]

    links, tokens.head = np.zeros(len(tokens), np.uint8), np.zeros(len(tokens), np.int16)
    links[rows], tokens.head[rows] = asked.link[question], asked.head[best] - rows
    tokens.link = Labels(links, list(LINKS))
    found = negation_rules.find(tokens)
    pointed = found.having(negation_rules.Effect.POINT)
    negators = found.source[pointed]
    links[negators], tokens.head[negators] = NEGATION, found.target[pointed] - negators
    idle = found.sources(negation_rules.Effect.IDLE)
    links[idle], tokens.head[idle] = NONE, 0
    tokens.negated = negation.negated(tokens, found)


def _attributive(tokens: Tokens, rows: Ints) -> Mask:
    """Adjectives before a noun. The treebanks call some of them verbs, as in "a used book"."""
    in_phrase = following(tokens.phrase)[rows] == INSIDE
    attributive: Mask = in_phrase & tagged(tokens.pos[rows], "adjective")
    return attributive


def _predicative(tokens: Tokens, rows: Ints) -> Mask:
    """Adjectives after a verb such as "taste", with at most an adverb between.

    The treebanks have few of them, and take some for adverbs.
    """
    verbs = np.maximum(rows - 1 - tagged(tokens.pos[rows - 1], "adverb"), 0)
    follows = tokens.lemma[verbs].isin(word_list("sense")) & tagged(tokens.pos[verbs], "verb")
    predicative: Mask = follows & tagged(tokens.pos[rows], "adjective")
    return predicative
