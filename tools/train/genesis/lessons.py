"""Turns text whose entities are known into a lesson for GENESIS's network."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages.genesis import agreement, questions
from acamrit_pipeline.stages.ranking.ranker import Choices, Vocabularies
from acamrit_pipeline.stages.ranking.sentences import tagged
from acamrit_pipeline.text.arrays import Mask
from acamrit_pipeline.text.tables import DOCUMENT, Tokens
from tools.train.matrix.learning import Lesson


class Passage(NamedTuple):
    """Some documents, with two lists that have an item a token."""

    tokens: Tokens
    entities: Sequence[set[str] | None]  # those whose mention it heads; None if unlabelled
    is_noun: Sequence[bool]

    @classmethod
    def concatenate(cls, parts: Sequence[Passage]) -> Passage:
        return cls(
            Tokens.concatenate([part.tokens for part in parts]),
            [own for part in parts for own in part.entities],
            [noun for part in parts for noun in part.is_noun],
        )


def by_lemma(tokens: Tokens, answers: Mapping[int, str]) -> Passage:
    """From the lemma that each of some pronouns stands for, or "". A lemma counts as one entity."""
    entities: list[set[str] | None] = [{lemma} for lemma in tokens.lemma.tolist()]
    for row in agreement.series_of(tokens.word).nonzero()[0].tolist():
        entities[row] = {answers[row]} - {""} if row in answers else None
    return Passage(tokens, entities, tagged(tokens.pos, "noun").tolist())


def lesson_of(passage: Passage, vocabularies: Vocabularies) -> Lesson:
    """Any choice is right that leads to the right answer.

    That is any mention of the pronoun's entity; or, if no noun has named the entity, either none
    or another such pronoun.
    """
    asked = questions.ask(passage.tokens, vocabularies)
    rows, choices = asked.mentions.rows, asked.choices
    labelled = np.array([passage.entities[row] is not None for row in rows[asked.pronoun]])
    kept = labelled[choices.question]
    question, option = choices.question[kept], choices.option[kept]
    of_pairs = {name: values[kept] for name, values in choices.of_pairs.items()}

    own = [passage.entities[row] or set() for row in rows.tolist()]
    pronoun = asked.pronoun[question]
    same = np.array([not own[a].isdisjoint(own[b]) for a, b in zip(pronoun, option)])
    nameless = ~_named(passage)[rows] & (asked.mentions.series > 0)
    return Lesson(
        Choices(question, option, choices.of_questions, choices.of_options, of_pairs),
        np.where(nameless[pronoun], nameless[option], same),
        nameless[asked.pronoun],
    )


def _named(passage: Passage) -> Mask:
    """Whether a noun, at or before each token in its document, mentions the token's entity."""
    found = []
    named: set[str] = set()
    boundaries = passage.tokens.boundary.tolist()
    for boundary, own, is_noun in zip(boundaries, passage.entities, passage.is_noun):
        if boundary == DOCUMENT:
            named = set()
        if own and is_noun:
            named |= own
        found.append(not named.isdisjoint(own or ()))
    return np.array(found)
