"""Decides which words count as negated, given what each negator is linked to."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.stages.matrix import negation_rules
from acamrit_pipeline.stages.matrix.lexicon import word_list
from acamrit_pipeline.stages.matrix.negation_rules import Effect, Found
from acamrit_pipeline.stages.ranking.sentences import tagged
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import Ints, Mask, mask_of
from acamrit_pipeline.text.tables import INSIDE, Tokens

_MOST_STEPS = 5  # "would n't SAY it IS GOING to BE a good FILM"
_LONGEST_PHRASE = 8


def mark_negated(tokens: Tokens) -> None:
    """Assign `negated` from the links as they stand, as after a correction."""
    tokens.negated = negated(tokens, negation_rules.find(tokens))


def negated(tokens: Tokens, found: Found) -> Mask:
    heads = _phrase_heads(tokens, found.target)
    found = found._replace(target=np.where(found.having(Effect.CANCEL), found.target, heads))
    denied = mask_of(_first_denied(tokens, found), len(tokens))
    _pass_on(denied, found)
    _pass_to_adjectives(denied, tokens)
    return _countable(denied, tokens)


def _phrase_heads(tokens: Tokens, rows: Ints) -> Ints:
    """The last word of the noun phrase at each row, or the row itself."""
    for _ in range(_LONGEST_PHRASE):
        goes_on = (tokens.phrase.take(rows + 1, mode="clip") == INSIDE) & (rows + 1 < len(tokens))
        rows = rows + goes_on
    return rows


def _first_denied(tokens: Tokens, found: Found) -> Ints:
    """The heads of the negators that are in force, and what a rule aims them at."""
    active = tokens.link.isin({"negation"})
    active[found.sources(Effect.IDLE, Effect.VOID)] = False
    cancelled = found.having(Effect.CANCEL) & active[found.source]
    active[found.source[cancelled]] = active[found.target[cancelled]] = False
    aimed = found.having(Effect.AIM) & active[found.source]
    negators = np.flatnonzero(active & (tokens.idiom == 0))
    return np.concatenate([negators + tokens.head[negators], found.target[aimed]])


def _pass_on(denied: Mask, found: Found) -> None:
    passing = found.having(Effect.MOVE, Effect.SHARE)
    source, target = found.source[passing], found.target[passing]
    for _ in range(_MOST_STEPS):
        denied[target[denied[source]]] = True
    denied[found.sources(Effect.MOVE)] = False


def _pass_to_adjectives(denied: Mask, tokens: Tokens) -> None:
    """Negate the adjectives of a negated noun.

    In "not a good film" the verdict is denied and the topic is not, so the noun is let off. A
    noun that is a verdict itself, as in "not a big fan", stays negated.
    """
    adjectives = np.flatnonzero(tokens.link.isin({"adjective"}))
    nouns = adjectives + tokens.head[adjectives]
    reached = denied[nouns] & ~tagged(tokens.pos[nouns], "verb")
    adjectives, nouns = adjectives[reached], nouns[reached]
    denied[adjectives] = True
    judges = tokens.sem[adjectives].compact().test(_has_pole)
    judged = nouns[judges & ~tokens.word[adjectives].compact().isin(word_list("emphatic"))]
    is_verdict = tokens.sem[judged].compact().test(_is_verdict)
    is_verdict |= tokens.lemma[judged].compact().isin(word_list("verdict"))
    denied[judged[~is_verdict]] = False


def _has_pole(tag: str) -> bool:
    return bool(tag and tagset.parse(tag).pole)


def _is_verdict(tag: str) -> bool:
    return _has_pole(tag) and not word_list("attitude").isdisjoint(
        tagset.lineage(tagset.parse(tag).code)
    )


def _countable(denied: Mask, tokens: Tokens) -> Mask:
    """Whole idioms, but none with a negator of its own, and no word that is only grammar."""
    members = np.flatnonzero(tokens.idiom)
    firsts = tokens.idiom_starts(members)
    denied[firsts[denied[members]]] = True
    denied[firsts[tokens.word[members].isin(word_list("negator"))]] = False
    denied[members] = denied[firsts]
    rows = np.flatnonzero(denied)
    denied[rows] = (
        tokens.sem[rows].compact().test(lambda tag: tag and not tagset.is_grammatical(tag))
    )
    return denied
