"""What the network is told of each pronoun, each mention that it might mean, and each pair."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages.genesis.agreement import SERIES
from acamrit_pipeline.stages.genesis.mentions import OWNER, ROLES, SUBJECT, Mentions
from acamrit_pipeline.stages.ranking.ranker import Features
from acamrit_pipeline.stages.ranking.sentences import ALONE, Marks, Sentences, steps
from acamrit_pipeline.text.arrays import Ints, following, starts_run

_COUNTS = (1, 2, 3, 5, 8, 14, 25)
_DISTANCES = (2, 3, 4, 6, 8, 11, 15, 20, 28, 40, 60, 100, 200, 400)
_CLOSE = 20  # places
_TIES = ("relative", "preposition", "finite", "comma", "and")  # what may follow a mention


class Pairs(NamedTuple):
    """Pronouns paired with mentions, a row for each mention that a pronoun might mean."""

    pronoun: Ints
    option: Ints
    pronouns_between: Ints  # of those that agree
    nouns_between: Ints


def of_pronouns(sentences: Sentences, mentions: Mentions, asking: Ints, field: Ints) -> Features:
    """Mostly what shows an empty "it": its verb, what follows, and a clause soon after."""
    at = mentions.at[asking]
    clause = sentences.stops(sentences.has("clause")).after(at)
    has_clause = ~sentences.empty[clause]
    return {
        "series": mentions.series[asking] * len(ROLES) + mentions.role[asking],
        "from start": steps(at - sentences.edges.before(at), (2, 3, 4, 6, 10)),
        "to clause": np.where(has_clause, steps(clause - at, (2, 3, 4, 5, 6, 8, 12)), 0),
        "tag:last": sentences.tag[sentences.edges.after(at) - 1],
        "tag:second in clause": np.where(
            has_clause, sentences.tag.take(clause + 2, mode="clip"), 0
        ),
        "word:verb": sentences.word[mentions.verb[asking]],
        "word:pronoun": sentences.word[at],
        "field:verb": field[mentions.verb[asking]],
        "field:second bone after": field[sentences.skeleton.after(at, 2)],
        **sentences.look("bone before", mentions.before[asking]),
        **sentences.look("second bone before", sentences.skeleton.before(at, 2)),
        **sentences.look("bone after", mentions.after[asking]),
        **sentences.look("-1", at - 1),
        **sentences.look("+1", at + 1),
        **sentences.look("clause", clause),
        **sentences.look("second bone after", sentences.skeleton.after(at, 2)),
        **sentences.look("third bone after", sentences.skeleton.after(at, 3)),
    }


def of_mentions(sentences: Sentences, mentions: Mentions, field: Ints) -> Features:
    """Mostly salience: role, determiner, field and repetition."""
    at, topics = mentions.at, mentions.topics
    in_idiom = sentences.tokens.idiom[mentions.rows] > 0
    place = np.arange(len(at)) - _run_starts(mentions.sentence)
    prominent = (mentions.role == SUBJECT) | (mentions.role == OWNER)
    return {
        "role": mentions.role * 2 + (mentions.series > 0),
        "place in sentence": np.minimum(place, 4),
        "repeats": topics.earlier,
        "later repeats": topics.later,
        "uses": steps(topics.total(mentions.series == 0), _COUNTS),
        "prominent uses": steps(topics.total(prominent), _COUNTS),
        "since": steps(topics.since, (1, 10, 30, 100, 300, 1000)),
        "set off": _set_off(sentences, mentions),
        "shape": np.minimum(at - mentions.opening, 3) * 2 + in_idiom,
        "being": mentions.being * 2 + mentions.name,
        "field:mention": field.take(at),
        "tag:mention": sentences.tag.take(at),
        "tag:mention's last": sentences.tag[sentences.edges.after(at) - 1],
        "tag:next to opening": sentences.tag.take(mentions.opening - 1),
        "tag:second before mention": sentences.tag.take(sentences.skeleton.before(mentions.before)),
        "tag:second after mention": sentences.tag.take(sentences.skeleton.after(mentions.after)),
        **sentences.look("opening", mentions.opening),
        **sentences.look("next to mention", at + 1),
        **sentences.look("before mention", mentions.before),
        **sentences.look("after mention", mentions.after),
    }


def _set_off(sentences: Sentences, mentions: Mentions) -> Ints:
    """Whether a pause comes before and after, as round the name of someone spoken to."""
    pause = (
        sentences.has("comma")
        | sentences.has("interjection")
        | sentences.empty
        | following(sentences.empty)
    )
    sides: Ints = pause.take(mentions.opening - 1) * np.uint8(2) + pause.take(mentions.at + 1)
    return sides


def _run_starts(rising: Ints) -> Ints:
    """For each value, where its run of equal values starts."""
    return np.maximum.accumulate(np.where(starts_run(rising), np.arange(len(rising)), 0))


def of_pairs(sentences: Sentences, mentions: Mentions, pairs: Pairs) -> Features:
    own, other = pairs.pronoun, pairs.option

    def apart(values: Ints) -> Ints:
        difference: Ints = values.take(own) - values.take(other)
        return difference

    is_pronoun = (mentions.series > 0).take(other)
    series = mentions.series.take(own) - 1
    sort = 2 + (mentions.being * 2 + mentions.plural) * 2 + mentions.name
    sort[mentions.joined & ~mentions.plural & ~mentions.name] = 1
    sort[mentions.series > 0] = 0
    distance = apart(mentions.at.astype(np.int32))
    sentences_apart = steps(apart(mentions.sentence), (1, 2, 3, 4, 6, 10))
    finites = np.minimum(apart(mentions.finites), 3).astype(np.uint8)
    own_role, other_role = mentions.role.take(own), mentions.role.take(other)
    clauses = (finites * 2 + (sentences_apart > 0)) * len(ROLES) + own_role
    tie = np.select([sentences.has(t, mentions.after) for t in _TIES], range(1, len(_TIES) + 1))
    ties = (tie.astype(np.uint8).take(other) * 2 + finites) * len(ROLES) + own_role + 1
    pointers = Marks(sentences.has("demonstrative") & (sentences.part == ALONE)).earlier[
        mentions.at
    ]
    again = np.append(mentions.rows, np.iinfo(np.int32).max).take(mentions.topics.again)
    by_kind = {
        "distance": steps(distance, _DISTANCES),
        "pronouns between": np.minimum(pairs.pronouns_between, 3),
        "nouns between": steps(pairs.nouns_between, (1, 2, 3, 4, 6)),
        "sentences": sentences_apart,
        "alike": _likeness(sentences, mentions, pairs),
        "demonstratives": np.minimum(apart(pointers), 2) * len(SERIES) + series,
    }
    by_series = {
        "agreement": sort.take(other),
        "sex and role": (
            ((mentions.sex + 1) * len(ROLES) + mentions.role) * 2 + (mentions.series > 0)
        ).take(other),
        "reach": steps(distance, (6, 15, 40, 100, 200, 400)),
        "followed": _times_followed(mentions, pairs, series, distance),
    }
    return {
        **{name: values * 2 + is_pronoun for name, values in by_kind.items()},
        **{name: values * len(SERIES) + series for name, values in by_series.items()},
        "clauses": clauses * 2 + (other_role == SUBJECT),
        "roles": own_role * len(ROLES) + other_role,
        "tie": ties * ((sentences_apart == 0) & (finites < 2)),
        "again": steps(again.take(other) - mentions.rows.take(own), (5, 10, 20, 50, 150, 601)),
    }


def _likeness(sentences: Sentences, mentions: Mentions, pairs: Pairs) -> Ints:
    """A bit for each place at which a pair have the same lemma: the verb, and either side."""
    bits = np.zeros(len(pairs.option), np.uint8)
    lemmas = sentences.of_rows(sentences.tokens.lemma.codes.astype(np.int32) + 1)
    for at in (mentions.verb, mentions.before, sentences.skeleton.after(mentions.after)):
        lemma = lemmas.take(at)
        own = lemma.take(pairs.pronoun)
        bits = bits * 2 + ((own == lemma.take(pairs.option)) & (own > 0))
    return bits


def _times_followed(mentions: Mentions, pairs: Pairs, series: Ints, distance: Ints) -> Ints:
    """How often, elsewhere in the document, a like pronoun closely follows the option's topic."""
    topic = mentions.topics.number.take(pairs.option)
    close = (pairs.pronouns_between == 0) & (pairs.nouns_between <= 1) & (distance <= _CLOSE)
    close &= topic > 0
    claims = topic * len(SERIES) + series
    counts = np.bincount(claims[close], minlength=claims.max(initial=0) + 1)
    return steps(counts.take(claims) - close, _COUNTS)
