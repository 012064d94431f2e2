"""The nouns and pronouns of a text, with what grammar says of each."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.stages.genesis import agreement
from acamrit_pipeline.stages.genesis.topics import Topics
from acamrit_pipeline.stages.ranking.sentences import ALONE, Marks, Sentences
from acamrit_pipeline.text.arrays import Ints, Mask, following, previous
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import DOCUMENT, WITHIN

REACH = 600  # tokens
ROLES = OTHER, SUBJECT, OBJECT, OBLIQUE, OWNER, COMPLEMENT = range(6)
NOTHING = -1
_TITLE_WEIGHT = 3  # "Mrs" or "Mary" outweighs the "James" that follows it
_OTHER_SEX = {"he": agreement.FEMALE, "she": agreement.MALE}


class Mentions:
    """What a pronoun may stand for.

    There is a row for each noun that heads a phrase or owns one, and each third-person pronoun.
    """

    def __init__(self, sentences: Sentences) -> None:
        tokens = sentences.tokens
        series = sentences.of_rows(agreement.series_of(tokens.word))
        owns = following(sentences.has("genitive")) | sentences.has("possessive")
        heads = sentences.has("noun") & ((sentences.part >= ALONE) | owns)
        heads &= ~sentences.of_rows(tokens.sem.test(agreement.is_empty)) | sentences.has("name")
        self.at = at = np.flatnonzero(heads | (series > 0))
        self.rows, self.series = sentences.rows[at], series[at]  # series 0 is a noun
        self.lemma = tokens.lemma.codes[self.rows].astype(np.int32)
        self.sem: Labels = tokens.sem[self.rows]
        self.being = self.sem.lookup(agreement.being_of, np.uint8)
        self.plural = sentences.has("plural", at)
        self._either_number = sentences.has("either number", at) & ~self.sem.test(
            lambda sem: "S2" in sem
        )
        capital = tokens.form[self.rows].compact().lookup(str.istitle, np.bool_)
        self.name = sentences.has("name", at) | (capital & (tokens.boundary[self.rows] == WITHIN))

        self.sentence = sentences.numbers[self.rows]
        starts = tokens.starts(DOCUMENT)
        start = np.append(0, starts)[np.searchsorted(starts, self.rows, "right")]
        self.earliest = np.maximum(start, self.rows - REACH)  # the first row that it can look to
        self._read_grammar(sentences, owns[at])
        self.topics = Topics(self.series == 0, self.lemma, self.rows, start, self.earliest)
        self.sex = self._sexes(sentences)

    def _read_grammar(self, sentences: Sentences, owns: Mask) -> None:
        at = self.at
        self.opening = sentences.opening(at)
        self.before, self.after = (
            sentences.skeleton.before(self.opening),
            sentences.skeleton.after(at),
        )
        signs = {
            OWNER: owns,
            OBLIQUE: sentences.has("preposition", self.before),
            SUBJECT: sentences.has("finite", self.after),
            COMPLEMENT: sentences.has("be", self.before),
            OBJECT: sentences.has("verb", self.before),
        }
        self.role = np.select(list(signs.values()), list(signs), OTHER).astype(np.uint8)
        self.verb = np.where(
            self.role == SUBJECT, sentences.verbs.after(at), sentences.verbs.before(at)
        )
        self.joined = sentences.has("and", self.before) & (self.before == previous(self.after))
        self.joined &= (previous(self.series) == 0) & (self.series == 0)
        self.finites = Marks(sentences.has("finite")).earlier[at]
        self._clauses = Marks(sentences.has("finite clause") | sentences.empty).earlier[at]
        self._governed = (self.role == OBJECT) | (self.role == OBLIQUE)
        self._governed &= ~sentences.has("reflexive", at)
        self.owned = np.full(len(at), NOTHING, np.int32)  # the lemma of "mum", on "her"
        owners = np.flatnonzero(owns[:-1] & (self.opening[1:] == self.opening[:-1]))
        self.owned[owners] = self.lemma[owners + 1]

    def _sexes(self, sentences: Sentences) -> Ints:
        """A name takes its sex from a title or first name, wherever in the document that is."""
        signs = self.sem.lookup(agreement.sex_of, np.int8)
        names = np.flatnonzero(self.name & (self.series == 0))
        longer = self.opening[names] < self.at[names]
        rows = sentences.rows[self.at[names] - longer]
        tagged = sentences.tokens.sem[rows].lookup(agreement.sex_of, np.int8)
        words, known = sentences.tokens.word[rows].compact(), agreement.first_names()
        listed = words.lookup(lambda word: known.get(word, 0), np.int8)
        signs[names] += np.where(tagged, tagged, listed) * np.where(longer, _TITLE_WEIGHT, 1)
        sexes: Ints = np.sign(self.topics.total(signs)).astype(np.int8)
        return sexes

    def nouns_for(self, series: str) -> Mask:
        """The nouns that agree with a series of pronouns."""
        agrees: Mask = agreement.table(series)[
            self.name.view(np.uint8), self.plural.view(np.uint8), self.being
        ]
        if series == "they":
            agrees |= self.joined
        if series == "it":
            agrees |= self._either_number
        if series in _OTHER_SEX:
            agrees &= self.sex != _OTHER_SEX[series]
        agrees &= self.series == 0
        return agrees

    def may_corefer(self, pronoun: Ints, option: Ints) -> Mask:
        """False for a noun that has been said again since, and for what grammar rules out.

        In "her mum took her", neither pronoun can be the mum.
        """
        bound = self._governed.take(pronoun) & (self.role.take(option) == SUBJECT)
        bound &= self.finites.take(pronoun) - self.finites.take(option) == 1
        bound &= self._clauses.take(pronoun) == self._clauses.take(option)
        fresh = self.topics.again.take(option) > pronoun
        allowed: Mask = fresh & ~bound & (self.lemma.take(option) != self.owned.take(pronoun))
        return allowed

    def descriptions(self) -> Ints:
        """The nouns that say what the pronoun just before them is, as in "it was a good film"."""
        follows = (self.role[1:] == COMPLEMENT) & (self.before[1:] == self.verb[:-1])
        return 1 + np.flatnonzero(follows & (self.series[:-1] > 0) & (self.series[1:] == 0))
