"""Asks, of each third-person pronoun, which earlier noun or pronoun means the same thing."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.stages.genesis import agreement, features
from acamrit_pipeline.stages.genesis.agreement import SERIES
from acamrit_pipeline.stages.genesis.mentions import OBJECT, SUBJECT, Mentions
from acamrit_pipeline.stages.ranking.ranker import Choices, Vocabularies
from acamrit_pipeline.stages.ranking.sentences import Marks, Sentences
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.tables import Tokens

_MOST_PRONOUNS, _MOST_NOUNS = 3, 9


@dataclass(frozen=True)
class Questions:
    """What GENESIS asks its ranker: for each pronoun, which mention it means."""

    mentions: Mentions  # which are also the options
    pronoun: Ints  # the mention that each question is about
    choices: Choices


def ask(tokens: Tokens, vocabularies: Vocabularies) -> Questions:
    sentences = Sentences(tokens, np.flatnonzero(~tokens.disfluent), vocabularies)
    mentions = Mentions(sentences)
    asking = np.flatnonzero(mentions.series)
    asking = asking[~_is_empty(sentences, mentions, asking)]
    question, option, *rivals = _pairs(mentions, asking)
    field = sentences.of_rows(vocabularies.encode("field", tokens.sem.map(agreement.field_of)))
    choices = Choices(
        question,
        option,
        features.of_pronouns(sentences, mentions, asking, field),
        features.of_mentions(sentences, mentions, field),
        features.of_pairs(sentences, mentions, features.Pairs(asking[question], option, *rivals)),
    )
    return Questions(mentions, asking, choices)


def _is_empty(sentences: Sentences, mentions: Mentions, pronouns: Ints) -> Mask:
    """The plainest cases of an "it" that stands for no noun: "it's raining", "do it"."""
    role, before, after = (c[pronouns] for c in (mentions.role, mentions.before, mentions.after))
    second, third = sentences.skeleton.after(after), sentences.skeleton.after(after, 2)
    verb = sentences.verbs.after(third)
    lemmas = sentences.tokens.lemma

    def listed(at: Ints, place: str) -> Mask:
        found = lemmas[sentences.rows[at]].compact()
        return found.isin(agreement.empty_it()[place]) & ~sentences.empty[at]

    dummy = listed(after, "verb") | listed(second, "predicate")
    extraposed = sentences.has("adjective", second) & sentences.has("to", third)
    dummy |= extraposed & listed(verb, "infinitive")
    deed = listed(before, "object") & (role == OBJECT) & ~sentences.has("verb", after)
    is_it = mentions.series[pronouns] == SERIES.index("it") + 1
    empty: Mask = is_it & (deed | (dummy & (role == SUBJECT)))
    return empty


def _pairs(mentions: Mentions, asking: Ints) -> list[Ints]:
    """The nearest pronouns and nouns that each pronoun might mean.

    Returns the question, the mention, and how many agreeing pronouns and nouns lie between.
    """
    earliest = np.searchsorted(mentions.rows, mentions.earliest[asking])
    found = []
    for number, series in enumerate(SERIES, 1):
        own = np.flatnonzero(mentions.series[asking] == number)
        at = asking[own]
        kinds = Marks(mentions.series == number), Marks(mentions.nouns_for(series))
        for marks, most in zip(kinds, (_MOST_PRONOUNS, _MOST_NOUNS)):
            index, mark = marks.nearest(at, (earliest[own], at + 1), (most, 0))
            option, pronoun = marks.places[mark], at[index]
            kept = np.flatnonzero(mentions.may_corefer(pronoun, option))
            option, pronoun = option[kept], pronoun[kept]
            found.append((own[index[kept]], option, *(k.between(option, pronoun) for k in kinds)))
    columns = [np.concatenate(column) for column in zip(*found)]
    order = np.argsort(columns[0], kind="stable")
    return [column.take(order) for column in columns]
