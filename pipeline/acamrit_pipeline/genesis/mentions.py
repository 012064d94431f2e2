"""The nouns and pronouns of a text, with what grammar says of each."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.columns import Ints, Labels, Mask
from acamrit_pipeline.genesis import agreement
from acamrit_pipeline.matrix.layout import ALONE, Layout, Marks
from acamrit_pipeline.text import DOCUMENT, WITHIN

REACH = 600  # tokens
ROLES = OTHER, SUBJECT, OBJECT, OBLIQUE, OWNER, COMPLEMENT = range(6)
NOTHING = -1
_MOST_REPEATS = 4


class Mentions:
    """A row for each noun that heads a phrase or owns one, and each third-person pronoun."""

    def __init__(self, layout: Layout) -> None:
        tokens = layout.tokens
        series = layout.of_rows(agreement.series_of(tokens.word))
        owns = np.roll(layout.has("genitive"), -1) | layout.has("possessive")
        heads = layout.has("noun") & ((layout.part >= ALONE) | owns)
        heads &= ~layout.of_rows(tokens.sem.test(agreement.is_empty))
        self.at = at = np.flatnonzero(heads | (series > 0))
        self.rows, self.series = layout.rows[at], series[at]  # series 0 is a noun
        self.lemma = tokens.lemma.codes[self.rows].astype(np.int32)
        self.sem: Labels = tokens.sem[self.rows]
        self.being = self.sem.lookup(agreement.being_of, np.uint8)
        self.plural = layout.has("plural", at)
        capital = tokens.form[self.rows].compact().lookup(str.istitle, np.bool_)
        self.name = layout.has("name", at) | (capital & (tokens.boundary[self.rows] == WITHIN))

        self.sentence = layout.sentences[self.rows]
        starts = tokens.starts(DOCUMENT)
        start = np.append(0, starts)[np.searchsorted(starts, self.rows, "right")]
        self.earliest = np.maximum(start, self.rows - REACH)  # the first row that it can look to
        self._read_grammar(layout, owns[at])
        self._count_repeats()

    def _read_grammar(self, layout: Layout, owns: Mask) -> None:
        at = self.at
        self.opening = layout.opening(at)
        self.before, self.after = layout.skeleton.before(self.opening), layout.skeleton.after(at)
        signs = {
            OWNER: owns,
            OBLIQUE: layout.has("preposition", self.before),
            SUBJECT: layout.has("finite", self.after),
            COMPLEMENT: layout.has("be", self.before),
            OBJECT: layout.has("verb", self.before),
        }
        self.role = np.select(list(signs.values()), list(signs), OTHER).astype(np.uint8)
        self.verb = np.where(self.role == SUBJECT, layout.verbs.after(at), layout.verbs.before(at))
        self.joined = layout.has("and", self.before) & (self.before == np.roll(self.after, 1))
        self.joined &= (np.roll(self.series, 1) == 0) & (self.series == 0)
        self.finites = Marks(layout.has("finite")).earlier[at]
        self._clauses = Marks(layout.has("finite clause") | layout.empty).earlier[at]
        self._governed = (self.role == OBJECT) | (self.role == OBLIQUE)
        self._governed &= ~layout.has("reflexive", at)
        self.owned = np.full(len(at), NOTHING, np.int32)  # the lemma of "mum", on "her"
        owners = np.flatnonzero(owns[:-1] & (self.opening[1:] == self.opening[:-1]))
        self.owned[owners] = self.lemma[owners + 1]

    def _count_repeats(self) -> None:
        """How often each noun's lemma comes up shortly before and after, and where it next does."""
        nouns = np.flatnonzero(self.series == 0)
        order = np.sort((self.lemma[nouns].astype(np.int64) << 32) + nouns) & 0xFFFFFFFF
        lemma, rows, earliest = self.lemma[order], self.rows[order], self.earliest[order]
        self.earlier, self.later = np.zeros((2, len(self.at)), np.uint8)
        self._again = np.full(len(self.at), len(self.at))
        for step in range(_MOST_REPEATS, 0, -1):
            same = np.flatnonzero(
                (lemma[step:] == lemma[:-step]) & (rows[:-step] >= earliest[step:])
            )
            self.earlier[order[same + step]] += 1
            self.later[order[same]] += 1
            self._again[order[same]] = order[same + step]

    def nouns_for(self, series: str) -> Mask:
        """The nouns that agree with a series of pronouns."""
        agrees: Mask = agreement.table(series)[
            self.name.view(np.uint8), self.plural.view(np.uint8), self.being
        ]
        if series == "they":
            agrees |= self.joined
        agrees &= self.series == 0
        return agrees

    def may_corefer(self, pronoun: Ints, option: Ints) -> Mask:
        """False for a noun that has been said again since, and for what grammar rules out.

        In "her mum took her", neither pronoun can be the mum.
        """
        bound = self._governed.take(pronoun) & (self.role.take(option) == SUBJECT)
        bound &= self.finites.take(pronoun) - self.finites.take(option) == 1
        bound &= self._clauses.take(pronoun) == self._clauses.take(option)
        fresh = self._again.take(option) > pronoun
        allowed: Mask = fresh & ~bound & (self.lemma.take(option) != self.owned.take(pronoun))
        return allowed

    def descriptions(self) -> Ints:
        """The nouns that say what the pronoun just before them is, as in "it was a good film"."""
        follows = (self.role[1:] == COMPLEMENT) & (self.before[1:] == self.verb[:-1])
        return 1 + np.flatnonzero(follows & (self.series[:-1] > 0) & (self.series[1:] == 0))
