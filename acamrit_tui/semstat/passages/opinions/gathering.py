"""Gathers the stage's marks into opinions, each with a subject that is named somewhere."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, Rows, following, mask_of, previous, starts_run
from acamrit_pipeline.text.tables import INSIDE, OPINION_SUBJECT, OPINION_WORDS, SENTENCE, Tokens
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.passages.bare_answers import bare_answers
from acamrit_tui.semstat.passages.leanings import leanings_of, topics

_LEAST_CONFIDENCE = 60  # percent, in a pronoun's antecedent
_MOST_MODIFIERS = 2
_MOST_VERDICT_TOKENS = 4
_BELYING_TONE = 50  # percent: "Yeah, it was terrible" is no yes
_PRONOUNS = ("PP", "DD", "CST", "PNQ", "EX", "APP")
_THINGS = ("PPH1", "PPHS2", "PPHO2", "DD1", "DD2")  # it, they, that: what a question may stand for


@dataclass(frozen=True, eq=False)
class Gathered:
    """Opinions as columns. Starts and stops are tokens; a stretch that is missing is empty."""

    passage: Ints
    polarity: Ints  # 1 or -1
    word_starts: Ints
    word_stops: Ints
    subject_starts: Ints
    subject_stops: Ints

    def __getitem__(self, rows: Rows) -> Gathered:
        return Gathered(*(column[rows] for column in vars(self).values()))

    @classmethod
    def concatenate(cls, *parts: Gathered) -> Gathered:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts))))


def gathered(corpus: Corpus) -> Gathered:
    """Every opinion that has a subject, in the order of the text."""
    found = Gathered.concatenate(_marked(corpus), _named_barely(corpus), _verdicts(corpus))
    _follow_pronouns(corpus, found)
    _take_in_compounds(corpus.text.tokens, found)
    _ask_questions(corpus, found)
    found = found[(found.subject_stops > found.subject_starts) & ~_is_pronoun(corpus, found)]
    shown = ~_touches_hidden(corpus, found.subject_starts, found.subject_stops)
    found = found[shown & ~_touches_hidden(corpus, found.word_starts, found.word_stops)]
    return found[np.lexsort((found.subject_starts, found.word_starts, found.passage))]


def _touches_hidden(corpus: Corpus, starts: Ints, stops: Ints) -> Mask:
    unseen = hidden(corpus)
    return unseen.stops.searchsorted(starts, "right") < unseen.starts.searchsorted(stops)


def _marked(corpus: Corpus) -> Gathered:
    """An opinion for each marked subject, and for each stretch of words that none points to."""
    tokens = corpus.text.tokens
    rows = np.flatnonzero(tokens.opinion)
    begins = starts_run(tokens.opinion[rows]) | starts_run(rows - np.arange(len(rows)))
    begins |= (tokens.boundary[rows] >= SENTENCE) | previous(tokens.opinion_link[rows] != 0)
    starts, last = rows[begins], rows[following(begins)]
    partner = last.searchsorted(last + tokens.opinion_link[last]).clip(max=len(last) - 1)
    is_subject = np.abs(tokens.opinion[last]) == OPINION_SUBJECT
    own = np.flatnonzero(is_subject | ~mask_of(partner[is_subject], len(last)))
    words = np.where(is_subject[own], partner[own], own)
    subject = np.where(is_subject[own], own, partner[own])
    found = Gathered(
        passages_of(corpus).of_tokens(last[words]),
        np.sign(tokens.opinion[last[own]]),
        starts[words],
        last[words] + 1,
        starts[subject] * is_subject[subject],
        (last[subject] + 1) * is_subject[subject],
    )
    found = found[found.passage >= 0]
    bare, leanings = bare_answers(corpus), leanings_of(corpus)
    bare_stops = np.zeros(len(leanings.side), np.int64)
    bare_stops[bare.passages] = bare.stops
    takes_side = found.word_stops <= bare_stops[found.passage]
    found.polarity[takes_side] = leanings.side[found.passage[takes_side]]
    is_settled = leanings.is_settled[found.passage]
    found.polarity[is_settled] = leanings.verdict[found.passage[is_settled]]
    return found[~leanings.is_void[found.passage]]


def _named_barely(corpus: Corpus) -> Gathered:
    bare = bare_answers(corpus)
    numbers = passages_of(corpus).of_tokens(bare.name_starts)
    starts, stops = bare.name_starts, bare.name_stops
    return Gathered(numbers, leanings_of(corpus).side[numbers], starts, stops, starts, stops)


def _verdicts(corpus: Corpus) -> Gathered:
    """Each yes or no to such a question as "Do you like it?"."""
    leanings = leanings_of(corpus)
    opening_tone = corpus.text.tokens.tone[passages_of(corpus).starts]
    is_belied = ~leanings.is_settled & (opening_tone * leanings.verdict < -_BELYING_TONE)
    numbers = np.flatnonzero(leanings.is_closed & (leanings.verdict != 0) & ~is_belied)
    starts, none = passages_of(corpus).starts[numbers], np.zeros_like(numbers)
    stops = np.minimum(passages_of(corpus).stops[numbers], starts + _MOST_VERDICT_TOKENS)
    return Gathered(numbers, leanings.verdict[numbers], starts, stops, none, none)


def _is_pronoun(corpus: Corpus, found: Gathered, tags: tuple[str, ...] = _PRONOUNS) -> Mask:
    pos = corpus.text.tokens.pos[found.subject_stops - 1]
    is_single: Mask = found.subject_stops - found.subject_starts == 1
    return is_single & pos.test(lambda tag: tag.startswith(tags))


def _follow_pronouns(corpus: Corpus, found: Gathered) -> None:
    """Make a pronoun's noun its subject, if the same speaker said that."""
    text, places = corpus.text, np.flatnonzero(_is_pronoun(corpus, found))
    tokens, pronouns = text.tokens, found.subject_starts[places]
    nouns = pronouns + tokens.antecedent[pronouns]
    speakers = passages_of(corpus).speaker[found.passage[places]]
    is_sure = (nouns != pronouns) & (tokens.antecedent_confidence[pronouns] >= _LEAST_CONFIDENCE)
    taken = is_sure & (text.turn_speakers[text.turn_of(nouns)] == speakers)
    found.subject_starts[places[taken]] = nouns[taken]
    found.subject_stops[places[taken]] = nouns[taken] + 1


def _ask_questions(corpus: Corpus, found: Gathered) -> None:
    """Where an answer opens with "It was great" or "Very helpful", its topic is the question's."""
    prompt = leanings_of(corpus).prompt[found.passage]
    lacks = (found.subject_stops == 0) | _is_pronoun(corpus, found, _THINGS)
    opens = starts_run(passages_of(corpus).answer)[found.passage]
    places = np.flatnonzero(lacks & opens & (prompt >= 0))
    found.subject_starts[places], found.subject_stops[places] = topics(corpus, prompt[places])


def _take_in_compounds(tokens: Tokens, found: Gathered) -> None:
    """Stretch each subject over the compound that it is part of: "bus pass", "special effects"."""

    def joins_last(rows: Ints) -> Mask:
        rows = rows.clip(max=len(tokens) - 1)
        before, own = tokens.pos[rows - 1], tokens.pos[rows]
        is_idiom = (tokens.idiom[rows] > 1) & before.isin({"JJ"})
        is_free = np.abs(tokens.opinion[rows - 1]) != OPINION_WORDS
        is_free &= (np.abs(tokens.opinion[rows]) != OPINION_WORDS) & (tokens.phrase[rows] == INSIDE)
        joins: Mask = is_free & own.test(_is_noun) & (before.test(_is_noun) | is_idiom)
        return joins

    starts, stops = found.subject_starts, found.subject_stops
    for _ in range(_MOST_MODIFIERS):
        starts -= joins_last(starts) & (stops > 0)
        stops += joins_last(stops) & (stops > 0) & (stops < len(tokens))


def _is_noun(tag: str) -> bool:
    return tag.startswith("N")
