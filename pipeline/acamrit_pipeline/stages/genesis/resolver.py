"""Follows chains of pronouns back to a noun, and keeps the answers that are likely enough."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages.genesis import questions
from acamrit_pipeline.stages.genesis.mentions import Mentions
from acamrit_pipeline.stages.ranking import ranker
from acamrit_pipeline.text.arrays import Floats, Ints, offsets, pair_keys, ranges, starts_run
from acamrit_pipeline.text.tables import Tokens

WEIGHTS = "genesis/pronouns.msgpack"
_LEAST_CONFIDENCE = 0.46  # in cross-validation, over 70% of the answers above this are right
_LEAST_VOTE = 0.05
_LONGEST_CHAIN = 40  # with mentions.REACH, this keeps an antecedent within an int16
_TRUST = 0.85  # a power: doubts along a chain are not independent, so they do not simply multiply


class _Votes(NamedTuple):
    """The ranker's answers that are worth counting: a pronoun, a mention and its chance."""

    pronoun: Ints  # rising
    mention: Ints
    chance: Floats

    def take(self, rows: Ints) -> _Votes:
        return _Votes._make(column.take(rows) for column in self)


def resolve(tokens: Tokens) -> None:
    """Assign antecedent and antecedent_confidence."""
    resolve_with(tokens, ranker.load(WEIGHTS))


def resolve_with(tokens: Tokens, network: ranker.Ranker) -> None:
    asked = questions.ask(tokens, network.vocabularies)
    chances = network.chances(asked.choices)
    kept = np.flatnonzero(chances > _LEAST_VOTE)
    pronouns = asked.pronoun[asked.choices.question[kept]]
    votes = _Votes(pronouns, asked.choices.option[kept], chances[kept])
    nouns, confidence = _follow(votes, asked.mentions)

    sure = asked.pronoun[confidence[asked.pronoun] >= _LEAST_CONFIDENCE]
    rows = asked.mentions.rows[sure]
    tokens.antecedent = np.zeros(len(tokens), np.int16)
    tokens.antecedent[rows] = asked.mentions.rows[nouns[sure]] - rows
    tokens.antecedent_confidence = np.zeros(len(tokens), np.uint8)
    tokens.antecedent_confidence[rows] = np.rint(100 * confidence[sure])


def _follow(votes: _Votes, mentions: Mentions) -> tuple[Ints, Floats]:
    """For each mention, the noun that it stands for, and how surely.

    Each round counts again for the pronouns that voted for a mention whose answer has changed.
    A noun stands for itself, but after "I saw Thor. It was a good film", "film" stands for Thor.
    """
    nouns, confidence = np.arange(len(mentions.at)), (mentions.series == 0).astype(np.float64)
    descriptions = mentions.descriptions()
    trust = confidence**_TRUST
    may_change = mentions.series > 0
    may_change[descriptions] = True
    unsettled = votes.take(np.flatnonzero(may_change.take(votes.mention)))
    cast = np.bincount(votes.pronoun, minlength=len(nouns))  # how many votes, by voter
    first_vote = offsets(cast)
    counted = votes
    for _ in range(_LONGEST_CHAIN):
        if not len(counted.pronoun):
            break
        pronoun, noun, total = _count(counted, nouns, trust, mentions)
        changed, stale = np.zeros((2, len(nouns)), np.bool_)
        changed[pronoun] = (nouns[pronoun] != noun) | (total > confidence[pronoun] + 0.04)
        nouns[pronoun], confidence[pronoun], trust[pronoun] = noun, total, total**_TRUST

        fresh = descriptions[changed[descriptions - 1]]
        named = mentions.name[nouns[fresh - 1]] & (confidence[fresh - 1] >= _LEAST_CONFIDENCE)
        nouns[fresh], changed[fresh] = np.where(named, nouns[fresh - 1], fresh), True

        stale[unsettled.pronoun.compress(changed.take(unsettled.mention))] = True
        again = np.flatnonzero(stale)
        counted = votes.take(ranges(first_vote[again], cast[again]))
    return nouns, confidence


def _count(
    votes: _Votes, nouns: Ints, trust: Floats, mentions: Mentions
) -> tuple[Ints, Ints, Floats]:
    """Each voter, its best noun and that noun's share.

    A vote for a pronoun is a vote for its noun, and votes for the same lemma add up.
    """
    noun = nouns.take(votes.mention)
    lemma = mentions.lemma.take(noun)
    weights = votes.chance * trust.take(votes.mention)
    weights *= lemma != mentions.owned.take(votes.pronoun)
    keys = pair_keys(votes.pronoun, lemma)
    order = np.argsort(keys, kind="stable")  # far quicker than np.unique on keys so nearly in order
    same = np.empty_like(order)
    same[order] = _run_numbers(keys.take(order))
    totals = np.bincount(same, weights).astype(np.float64).take(same)
    best = ranker.best_of_each(_run_numbers(votes.pronoun), totals)
    return votes.pronoun[best], noun[best], totals[best]


def _run_numbers(rising: Ints) -> Ints:
    """A number for each run of equal values."""
    numbers: Ints = starts_run(rising).cumsum() - 1
    return numbers
