"""Says what each passage is about, as a vector. Small talk and the like are about nothing."""

from __future__ import annotations

from functools import cache

import numpy as np
from scipy import sparse

from acamrit_pipeline.stages import vectors
from acamrit_pipeline.stages.vectors import unit_length
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, ranges, starts_run
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import is_word
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.wording import fingerprints, mixed
from acamrit_tui.semstat.counting import CountSpec
from acamrit_tui.semstat.norms import library
from acamrit_tui.semstat.norms.spelling import respelled
from acamrit_tui.semstat.passages.choosing import hashes_of_people, spread
from acamrit_tui.semstat.passages.opinions.subjects import key_of
from acamrit_tui.semstat.passages.similarity.bags import bags_of
from acamrit_tui.semstat.passages.similarity.meanings import Meanings, meanings_of
from acamrit_tui.semstat.passages.themes.lexicon import listed, vague_words
from acamrit_tui.semstat.passages.themes.terms import (
    ADJECTIVE,
    CLASSES,
    IDIOM,
    NAME,
    VERB,
    Terms,
    terms_of,
)
from acamrit_tui.semstat.passages.tone import LEAST_TONE, tones_of_words

_NORM = "conversation"
_RAREST = 3e-6  # the rate taken for a word that the norm lacks
_FULLY_KEY = 30  # times as common as in the norm
_WEIGHT_OF_SHAPE = {VERB: 0.6, ADJECTIVE: 0.8, NAME: 0.7}
_WEIGHT_OF_PHRASE, _WEIGHT_OF_BROAD, _WEIGHT_OF_VAGUE = 0.5, 0.6, 0.15
_WEIGHT_OF_PLACE = 0.4  # or all talk of anywhere would be one theme
_WEIGHT_OF_ASKED = 0.7  # a term in the question, beside one in the answer
_ASKING_TOKENS = 30  # of a long prompt, the end is what is answered
_SHORT_PASSAGE = 45  # words; at this length, its own vector counts as much as its terms'
_SMALL_TALK = 0.6  # as near as this to an example of it
_EVERYWHERE, _NEARLY_ALL = 0.2, 0.7  # of the passages, and of the people
_WEIGHT_OF_COMMONEST = 0.6
_TOO_FEW_TO_TELL = 50
_FEW_PASSAGES = 6
_FOREIGN = 0.4  # of a passage's words
_LEAST_SUBSTANCE, _FULL_SUBSTANCE = 0.5, 2


class Topics:
    """Some passages, their terms, and what they are about. A row is a place in `numbers`."""

    def __init__(self, corpus: Corpus, numbers: Ints) -> None:
        passages, self._meanings, self._corpus = passages_of(corpus), meanings_of(corpus), corpus
        self.numbers, self.person = numbers, passages.person[numbers]
        self.people = passages.people_in(numbers)
        self.fewest_people = 2 if self.people > 2 else 1  # who must use a term for it to be shown
        # Someone who says only a few things, as in a survey, keeps to the point in each.
        self.is_to_the_point = np.bincount(self.person)[self.person] <= _FEW_PASSAGES
        self.tone = tones_of_words(corpus)[numbers]
        self.small_talk = _likeness_to_small_talk(self._meanings)[numbers]

        rows, places = passages.rows(numbers)
        words = corpus.text.tokens.word[rows]
        lengths = np.bincount(places, words.test(is_word), len(numbers))
        is_aside = (self.small_talk > _SMALL_TALK) | _is_foreign(words, places, lengths)
        kept = ~is_aside[places]
        tokens = corpus.text.tokens.take(rows[kept])
        self.terms = terms_of(tokens, places[kept], self.person, self.fewest_people)
        asked = _asked(corpus, numbers, self.terms)
        self._describe_terms(asked, float(lengths.sum()))
        self._describe_passages(asked, is_aside, lengths)
        said = fingerprints(words, np.bincount(places, minlength=len(numbers)))
        self._lots = mixed(said, hashes_of_people(corpus)[self.person]) / 2.0**64

    def _describe_terms(self, asked: sparse.csr_array, words: float) -> None:
        """What each term means, and how much it tells of a passage's subject."""
        terms = self.terms
        self.term_vectors = unit_length(terms.meanings - _damped_mean(terms.meanings))
        with_terms = np.count_nonzero(np.diff(terms.used.indptr))
        shares = terms.used.sum(axis=0) / (with_terms + _TOO_FEW_TO_TELL)  # of passages
        self.gists = _gists(terms, _study_subjects(terms, shares, asked, self.people))
        self.is_vague = np.array([not gist for gist in self.gists], np.bool_)
        broad = {frozenset([key_of(lemma)]) for lemma in listed("broad")}
        self.is_broad = np.array([gist in broad for gist in self.gists], np.bool_)
        self.weights = _weights(self._corpus, terms, self.is_vague, words)
        self.weights[self.is_broad] *= _WEIGHT_OF_BROAD
        self._weighted_vectors = self.term_vectors * self.weights[:, None]

    def _describe_passages(self, asked: sparse.csr_array, is_aside: Mask, lengths: Ints) -> None:
        """Which terms each passage is about, and how much it says."""
        used = self.terms.used
        own = used @ self.weights + _LEAST_SUBSTANCE * (self.is_to_the_point & ~is_aside)
        # "They are very friendly" is about the drivers, if the question was. "No, I don't" is not.
        says_more = (own >= _LEAST_SUBSTANCE) | (np.abs(self.tone) >= LEAST_TONE)
        borrows = says_more & ~is_aside & ~self.is_to_the_point
        lent = sparse.csr_array(asked * borrows[:, None] * ~self.is_vague).maximum(used) - used
        self.about = used + _WEIGHT_OF_ASKED * lent
        self.substance: Floats = own + lent @ self.weights
        self.is_topical = self.substance >= _LEAST_SUBSTANCE
        self._centre = _damped_mean(self._of_terms(spread(np.flatnonzero(self.is_topical), 2000)))
        # A passage's own vector counts for less as it is longer, or leans on its question.
        leaning = (self.substance - own) / np.maximum(self.substance, _LEAST_SUBSTANCE)
        own_share = (1 - _WEIGHT_OF_ASKED * leaning) / (1 + (lengths / _SHORT_PASSAGE) ** 2)
        self._own_share = own_share.astype(np.float32)

    def __getitem__(self, rows: Ints) -> Floats:
        """The vectors of some rows, of length 1."""
        share, of_terms = self._own_share[rows, None], self._of_terms(rows) - self._centre
        own = self._meanings[self.numbers[rows]]
        return unit_length(share * own + (1 - share) * unit_length(of_terms))

    def bags(self, rows: Ints) -> sparse.csr_array | None:
        """Rows as bags of all their words, if most are to the point. In talk, those show style."""
        if self.is_to_the_point[rows].mean() < 0.5:
            return None
        bags = bags_of(self._corpus)[self.numbers[rows]]
        lengths = np.maximum(np.sqrt(bags.power(2).sum(axis=1)), 1e-6)
        return sparse.csr_array(bags / lengths[:, None])

    def _of_terms(self, rows: Ints) -> Floats:
        return unit_length(self.about[rows] @ self._weighted_vectors)

    def sample(self, most: int) -> Ints:
        """Topical rows in a random order that favours those with substance, and quiet people.

        A row's lot comes from its own words and person, so it holds when others are added.
        """
        rows = np.flatnonzero(self.is_topical)
        person = self.person[rows]
        chance = np.minimum(self.substance[rows], _FULL_SUBSTANCE) ** 2
        chance /= np.sqrt(np.bincount(person)[person])
        return rows[np.argsort(-np.log1p(-self._lots[rows]) / chance, kind="stable")[:most]]


def _asked(corpus: Corpus, numbers: Ints, terms: Terms) -> sparse.csr_array:
    """1 where a passage is the first reply to an interviewer who used a one-word term.

    A survey's questions are left out: all the answers to one would seem to have the same subject.
    """
    text, talk, passages = corpus.text, talk_of(corpus), passages_of(corpus)
    prompt = talk.prompt_of[passages.answer[numbers]]
    is_first = starts_run(talk.prompt_of[passages.answer])[numbers] & (prompt >= 0)
    replies = np.flatnonzero(is_first & ~talk.in_survey[passages.turn[numbers]])
    prompts = talk.prompts.first[prompt[replies]], talk.prompts.last[prompt[replies]] + 1
    starts, stops = (text.turn_starts[turns] for turns in prompts)
    lengths = np.minimum(stops - starts, _ASKING_TOKENS)
    rows, reply = ranges(stops - lengths, lengths), replies.repeat(lengths)
    is_single = terms.shapes.isin(CLASSES).tolist()
    term_of = {own[0]: term for term, own in enumerate(terms.lemmas) if is_single[term]}
    term = text.tokens.lemma[rows].lookup(lambda lemma: term_of.get(lemma.lower(), -1), np.int64)
    kept = (term >= 0) & ~hidden(corpus).covers(rows)
    cells = np.ones(np.count_nonzero(kept), np.bool_), (reply[kept], term[kept])
    return sparse.csr_array(cells, shape=terms.used.shape).astype(np.float32)


def _damped_mean(some: Floats) -> Floats:
    """The mean of many vectors; of a few, much less, so that taking it away leaves something."""
    mean: Floats = some.sum(axis=0) / (len(some) + 10)
    return mean


def _weights(corpus: Corpus, terms: Terms, is_vague: Mask, words: float) -> Floats:
    """A term tells more if it is key, is used by several people, and is not in every passage."""
    uses = terms.used.sum(axis=0)
    norm = library.load(corpus, _NORM).part(CountSpec(("lemma",)))
    assert norm is not None
    lemmas = Labels.of([lemma for own in terms.lemmas for lemma in own])
    rates = norm.figures(respelled(lemmas.table)).rate[lemmas.codes].tolist()
    each = iter(rates)
    usual = np.array([min([next(each) for _ in own], default=1) for own in terms.lemmas])
    is_phrase = terms.shapes.test(lambda shape: " " in shape or shape == IDIOM)
    usual[is_phrase] /= 10
    keyness = np.log1p(uses / max(words, 1) / (usual + _RAREST)) / np.log1p(_FULLY_KEY)

    weights = np.minimum(keyness, 1) * terms.shapes.lookup(
        lambda s: _WEIGHT_OF_SHAPE.get(s, 1), float
    )
    weights *= np.where(is_vague, _WEIGHT_OF_VAGUE, np.where(is_phrase, _WEIGHT_OF_PHRASE, 1))
    weights[terms.is_place] *= _WEIGHT_OF_PLACE
    users = terms.people if terms.people.max(initial=0) > 2 else uses  # in a study of one or two
    weights *= users / (users + 2)
    rarity = np.log((terms.used.shape[0] + 20) / (uses + 1)) / np.log(30)
    weights *= np.clip(rarity, _WEIGHT_OF_COMMONEST * ~is_vague, 1)
    result: Floats = weights.astype(np.float32)
    return result


def _likeness_to_small_talk(meanings: Meanings) -> Floats:
    likeness: Floats = meanings.along(meanings.of_texts(list(listed("small talk")))).max(axis=1)
    return likeness


def _study_subjects(terms: Terms, shares: Floats, asked: sparse.csr_array, people: int) -> Mask:
    """The terms that name what the whole study is about.

    Nearly everyone keeps using them, or one leads both the questions and the answers. A word in a
    third of a survey's answers is no such term: it is the main finding.
    """
    tells = np.array([not vague_words().issuperset(own) for own in terms.lemmas], np.bool_)
    in_answers, in_questions = shares * tells, asked.sum(axis=0) * tells
    leads = (in_answers == in_answers.max(initial=0)) & (in_answers > _EVERYWHERE / 2)
    leads &= in_questions == in_questions.max(initial=1)
    subjects: Mask = (leads | (shares > _EVERYWHERE)) & (terms.people >= _NEARLY_ALL * people)
    return subjects


def _gists(terms: Terms, is_subject: Mask) -> list[frozenset[str]]:
    """What each term says: its lemmas with synonyms as one, less vague ones and the study's own."""
    subjects = (lemma for term in np.flatnonzero(is_subject) for lemma in terms.lemmas[term])
    vague = {*vague_words(), *subjects}
    key = cache(key_of)
    vague = set(map(key, vague))
    telling = frozenset(listed("telling"))

    def gist(wording: str, lemmas: tuple[str, ...]) -> frozenset[str]:
        own = frozenset(() if wording in vague_words() else map(key, lemmas))
        return own if wording in telling else own - vague

    return list(map(gist, terms.wordings, terms.lemmas))


def _is_foreign(words: Labels, places: Ints, lengths: Ints) -> Mask:
    vocabulary, foreign = vectors.shipped().vocabulary, frozenset(listed("foreign"))

    def is_strange(word: str) -> bool:
        return word.isalpha() and word not in vocabulary.row_of and not vocabulary.stem(word)

    strange = np.bincount(places, words.test(is_strange), len(lengths))
    marks = np.bincount(places, words.isin(foreign), len(lengths))
    return (marks + strange >= _FOREIGN * lengths) & ((marks > 0) | (strange >= 0.7 * lengths))
