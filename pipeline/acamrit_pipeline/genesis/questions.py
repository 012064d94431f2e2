"""Asks, of each third-person pronoun, which earlier noun or pronoun means the same thing."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.columns import Ints, Mask
from acamrit_pipeline.genesis import agreement
from acamrit_pipeline.genesis.agreement import SERIES
from acamrit_pipeline.genesis.mentions import OBJECT, ROLES, SUBJECT, Mentions
from acamrit_pipeline.matrix.layout import Layout, Marks, steps
from acamrit_pipeline.matrix.ranker import Choices, Features, Vocabularies
from acamrit_pipeline.text import Tokens

_MOST_PRONOUNS, _MOST_NOUNS = 2, 7
_DISTANCES = (2, 3, 4, 6, 8, 11, 15, 20, 28, 40, 60, 100, 200)


@dataclass(frozen=True)
class Questions:
    mentions: Mentions  # which are also the options
    pronoun: Ints  # the mention that each question is about
    choices: Choices


def ask(tokens: Tokens, vocabularies: Vocabularies) -> Questions:
    layout = Layout(tokens, np.flatnonzero(~tokens.disfluent), vocabularies)
    mentions = Mentions(layout)
    asking = np.flatnonzero(mentions.series)
    asking = asking[~_is_empty(layout, mentions, asking)]
    question, option, *rivals = _pairs(mentions, asking)
    choices = Choices(
        question,
        option,
        _of_pronouns(layout, mentions, asking),
        _of_mentions(layout, mentions, vocabularies),
        _of_pairs(layout, mentions, asking[question], option, rivals),
    )
    return Questions(mentions, asking, choices)


def _is_empty(layout: Layout, mentions: Mentions, pronouns: Ints) -> Mask:
    """The plainest cases of an "it" that stands for no noun: "it's raining", "do it"."""
    role, before, after = (c[pronouns] for c in (mentions.role, mentions.before, mentions.after))
    second, third = layout.skeleton.after(after), layout.skeleton.after(after, 2)
    verb = layout.verbs.after(third)
    lemmas = layout.tokens.lemma

    def listed(at: Ints, place: str) -> Mask:
        return lemmas[layout.rows[at]].isin(agreement.empty_it()[place]) & ~layout.empty[at]

    dummy = listed(after, "verb") | listed(second, "predicate")
    extraposed = layout.has("adjective", second) & layout.has("to", third)
    dummy |= extraposed & listed(verb, "infinitive")
    deed = listed(before, "object") & (role == OBJECT) & ~layout.has("verb", after)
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


def _of_pronouns(layout: Layout, mentions: Mentions, asking: Ints) -> Features:
    """Mostly what shows an empty "it": its verb, what follows, and a clause soon after."""
    at = mentions.at[asking]
    clause = layout.stops(layout.has("clause")).after(at)
    return {
        "series": mentions.series[asking] * len(ROLES) + mentions.role[asking],
        "from start": steps(at - layout.edges.before(at), (2, 3, 4, 6, 10)),
        "to clause": steps(clause - at, (2, 3, 4, 5, 6, 8, 12)) * ~layout.empty[clause],
        "tag:last": layout.tag[layout.edges.after(at) - 1],
        "tag:second in clause": layout.tag.take(clause + 2, mode="clip") * ~layout.empty[clause],
        "word:verb": layout.word[mentions.verb[asking]],
        **layout.look("-1", at - 1),
        **layout.look("+1", at + 1),
        **layout.look("clause", clause),
        **layout.look("second bone after", layout.skeleton.after(at, 2)),
        **layout.look("third bone after", layout.skeleton.after(at, 3)),
    }


def _of_mentions(layout: Layout, mentions: Mentions, vocabularies: Vocabularies) -> Features:
    """Mostly salience: role, determiner, field and repetition."""
    at = mentions.at
    in_idiom = layout.tokens.idiom[mentions.rows] > 0
    place = np.arange(len(at)) - _run_starts(mentions.sentence)
    return {
        "role": mentions.role * 2 + (mentions.series > 0),
        "place in sentence": np.minimum(place, 4),
        "repeats": mentions.earlier,
        "later repeats": mentions.later,
        "shape": np.minimum(at - mentions.opening, 3) * 2 + in_idiom,
        "being": mentions.being * 2 + mentions.name,
        "field:mention": vocabularies.encode("field", mentions.sem.map(agreement.field_of)),
        "tag:mention's last": layout.tag[layout.edges.after(at) - 1],
        "word:mention's verb": layout.word[mentions.verb],
        **layout.look("mention", at),
        **layout.look("opening", mentions.opening),
        **layout.look("before mention", mentions.before),
        **layout.look("after mention", mentions.after),
    }


def _run_starts(rising: Ints) -> Ints:
    """For each value, where its run of equal values starts."""
    return np.maximum.accumulate(np.arange(len(rising)) * (np.diff(rising, prepend=-1) != 0))


def _of_pairs(
    layout: Layout, mentions: Mentions, own: Ints, other: Ints, rivals: list[Ints]
) -> Features:
    def apart(values: Ints) -> Ints:
        difference: Ints = values.take(own) - values.take(other)
        return difference

    is_pronoun = (mentions.series > 0).take(other)
    sort = 2 + (mentions.being.astype(np.int16) * 2 + mentions.plural) * 2 + mentions.name
    sort[mentions.joined & ~mentions.plural & ~mentions.name] = 1
    sentences = steps(apart(mentions.sentence), (1, 2, 3, 4, 6, 10))
    finites = np.minimum(apart(mentions.finites), 3)
    own_role, other_role = mentions.role.take(own), mentions.role.take(other)
    verbs = layout.tokens.lemma.codes[layout.rows[mentions.verb]].astype(np.int32)
    same_verb = apart(np.where(layout.empty[mentions.verb], -1 - mentions.at, verbs)) == 0
    clauses = (finites * 2 + (sentences > 0)) * len(ROLES) + own_role
    return {
        "distance": steps(apart(mentions.at), _DISTANCES) * 2 + is_pronoun,
        "pronouns between": np.minimum(rivals[0], 3) * 2 + is_pronoun,
        "nouns between": steps(rivals[1], (1, 2, 3, 4, 6)) * 2 + is_pronoun,
        "sentences": sentences * 2 + is_pronoun,
        "agreement": sort.take(other) * ~is_pronoun * len(SERIES) + mentions.series.take(own) - 1,
        "clauses": clauses * 2 + (other_role == SUBJECT),
        "roles": own_role * len(ROLES) + other_role,
        "same verb": same_verb * 2 + is_pronoun,
    }
