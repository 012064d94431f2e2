"""Turns the network's answers into the `link` and `head` columns."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.columns import Labels
from acamrit_pipeline.matrix import negation, questions, ranker, scope
from acamrit_pipeline.matrix.lexicon import LINKS, NEGATION, NONE
from acamrit_pipeline.text import Tokens

WEIGHTS = "matrix/links.msgpack"
_LEAST_CHANCE = 0.42


def link(tokens: Tokens) -> None:
    """Assign link, head and negated."""
    link_with(tokens, ranker.load(WEIGHTS))


def link_with(tokens: Tokens, network: ranker.Ranker) -> None:
    asking = questions.dependents(tokens, network.vocabularies)
    asked = questions.ask(tokens, asking, network.vocabularies)
    chances = network.chances(asked.choices)
    likely = np.flatnonzero(chances > _LEAST_CHANCE)
    # By row, since a word such as "pretty" is asked about as two kinds of link.
    best = likely[ranker.best_of_each(asked.row[asked.choices.question[likely]], chances[likely])]
    question = asked.choices.question[best]
    rows = asked.row[question]

    links, tokens.head = np.zeros(len(tokens), np.uint8), np.zeros(len(tokens), np.int16)
    links[rows], tokens.head[rows] = asked.link[question], asked.head[best] - rows
    tokens.link = Labels(links, list(LINKS))
    found = scope.find(tokens)
    pointed = found.having(scope.Effect.POINT)
    negators = found.source[pointed]
    links[negators], tokens.head[negators] = NEGATION, found.target[pointed] - negators
    idle = found.sources(scope.Effect.IDLE)
    links[idle], tokens.head[idle] = NONE, 0
    tokens.negated = negation.negated(tokens, found)
