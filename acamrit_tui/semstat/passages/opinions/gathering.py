"""Gathers the stage's marks into opinions, each with a subject that is named somewhere."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, Rows, following, mask_of, previous, starts_run
from acamrit_pipeline.text.tables import INSIDE, OPINION_SUBJECT, SENTENCE, Tokens
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.passages.bare_answers import bare_answers
from acamrit_tui.semstat.passages.leanings import leanings_of, topics

_LEAST_CONFIDENCE = 60  # percent, in a pronoun's antecedent
_MOST_MODIFIERS = 3
_MOST_VERDICT_TOKENS = 4
_PRONOUNS = ("PP", "DD", "PNQ", "EX", "APP")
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
    return found[~leanings.is_void[found.passage]]


def _named_barely(corpus: Corpus) -> Gathered:
    bare = bare_answers(corpus)
    numbers = passages_of(corpus).of_tokens(bare.name_starts)
    starts = _with_modifiers(corpus.text.tokens, bare.name_starts)
    stops = bare.name_stops
    return Gathered(numbers, leanings_of(corpus).side[numbers], starts, stops, starts, stops)


def _verdicts(corpus: Corpus) -> Gathered:
    """Each yes or no to such a question as "Do you like it?"."""
    leanings = leanings_of(corpus)
    numbers = np.flatnonzero(leanings.is_closed & (leanings.verdict != 0))
    starts, none = passages_of(corpus).starts[numbers], np.zeros_like(numbers)
    stops = np.minimum(passages_of(corpus).stops[numbers], starts + _MOST_VERDICT_TOKENS)
    return Gathered(numbers, leanings.verdict[numbers], starts, stops, none, none)


def _is_pronoun(corpus: Corpus, found: Gathered, tags: tuple[str, ...] = _PRONOUNS) -> Mask:
    pos = corpus.text.tokens.pos[found.subject_stops - 1]
    is_single: Mask = found.subject_stops - found.subject_starts == 1
    return is_single & pos.test(lambda tag: tag.startswith(tags))


def _follow_pronouns(corpus: Corpus, found: Gathered) -> None:
    """Make a pronoun's noun its subject, if that is the speaker's own word or in their question."""
    text, talk, passages = corpus.text, talk_of(corpus), passages_of(corpus)
    tokens, places = text.tokens, np.flatnonzero(_is_pronoun(corpus, found))
    pronouns, numbers = found.subject_starts[places], found.passage[places]
    nouns = pronouns + tokens.antecedent[pronouns]
    turns, prompt = text.turn_of(nouns), leanings_of(corpus).prompt[numbers]
    is_asked = (prompt >= 0) & (turns >= np.r_[talk.prompts.first, 0][prompt])
    is_own = text.turn_speakers[turns] == passages.speaker[numbers]
    is_sure = (nouns != pronouns) & (tokens.antecedent_confidence[pronouns] >= _LEAST_CONFIDENCE)
    taken = is_sure & (is_own | is_asked)
    found.subject_starts[places[taken]] = _with_modifiers(tokens, nouns[taken])
    found.subject_stops[places[taken]] = nouns[taken] + 1


def _ask_questions(corpus: Corpus, found: Gathered) -> None:
    """Where an answer opens with "It was great" or "Very helpful", its topic is the question's."""
    prompt = leanings_of(corpus).prompt[found.passage]
    lacks = (found.subject_stops == 0) | _is_pronoun(corpus, found, _THINGS)
    opens = starts_run(passages_of(corpus).answer)[found.passage]
    places = np.flatnonzero(lacks & opens & (prompt >= 0))
    found.subject_starts[places], found.subject_stops[places] = topics(corpus, prompt[places])


def _with_modifiers(tokens: Tokens, nouns: Ints) -> Ints:
    """Where the compound or idiom that each noun ends begins: "bus pass", "special effects"."""
    starts = nouns.copy()
    for _ in range(_MOST_MODIFIERS):
        follows_noun = tokens.pos[starts - 1].test(lambda tag: tag.startswith("N"))
        is_idiomatic = (tokens.idiom[starts] > 1) & tokens.pos[starts - 1].isin({"JJ"})
        starts -= (tokens.phrase[starts] == INSIDE) & (follows_noun | is_idiomatic)
    return starts
