"""What was said of what, as items such as "seat: not very good".

A link is counted on the word that is said: an adjective with its noun, or any word that has a
degree word or is negated.
"""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat.counting.encoders import Plain, Sem, Term
from acamrit_tui.semstat.counting.notation import FINEST, SAID_OF
from acamrit_tui.semstat.counting.numbering import Pairs
from acamrit_tui.semstat.tables.wording import NOT

_NEGATED, _DEGREE_FOLLOWS = 1, 2
_FLAGS = 4


class Links:
    """An encoder of links by word. With `pronouns`, a pronoun gives way to its antecedent."""

    def __init__(self, tokens: Tokens, pronouns: bool) -> None:
        self._tokens, self._pronouns = tokens, pronouns
        self._kinds = Plain(tokens.link, str)
        self._adjective, self._degree = self._kinds.number(["adjective", "degree"])
        self._links, self._verdicts = Pairs(), Pairs()
        self._nouns, self._said, self._degrees = self._vocabularies()

    def __len__(self) -> int:
        return len(self._links)

    def _vocabularies(self) -> tuple[Term | Sem, Term | Sem, Plain]:
        tokens = self._tokens
        self._lemmas, self._words = Term(tokens, tokens.lemma), Term(tokens, tokens.word)
        self._is_noun = Plain(tokens.pos, lambda tag: "noun" if tag.startswith("N") else "")
        return self._lemmas, self._words, self._words

    def _noun_codes(self, rows: Ints, said: Ints) -> Ints:
        """A compound is named in full, unless the adjective is part of it."""
        apart = self._tokens.idiom_starts(rows) != self._tokens.idiom_starts(said)
        compound = apart & (self._is_noun.codes(rows) != 0)
        return np.where(compound, self._lemmas.whole(rows), self._lemmas.single(rows))

    def _said_codes(self, rows: Ints, qualified: Mask) -> Ints:
        return np.where(qualified, self._words.single(rows), self._words.whole(rows))

    def _degree_codes(self, rows: Ints, heads: Ints) -> Ints:
        """An idiom such as "kind of" is named in full, unless it takes in the head too."""
        own_idiom = self._words.whole(rows)
        return np.where(own_idiom == self._words.whole(heads), self._words.single(rows), own_idiom)

    def codes(self, rows: Ints) -> Ints:
        tokens, kinds = self._tokens, self._kinds.codes(rows)
        described = kinds == self._adjective
        manner = self._manner(rows, np.flatnonzero(kinds == self._degree))
        qualified = described | (manner != 0)
        negated = tokens.negated.take(rows)
        at = np.flatnonzero(qualified | (negated & tokens.counts_once(rows)))
        said = self._said_codes(rows[at], qualified[at])
        at, said = at[said != 0], said[said != 0]
        nouns = rows[at] + tokens.head[rows[at]]
        if self._pronouns:
            nouns += tokens.antecedent[nouns]
        verdicts = self._verdicts.number(said, manner[at] + negated[at] * _NEGATED)
        codes = np.zeros(len(rows), np.int32)
        codes[at] = self._links.number(self._noun_codes(nouns, rows[at]) * described[at], verdicts)
        return codes

    def _manner(self, rows: Ints, degrees: Ints) -> Ints:
        """For each token its degree word, the last if it has several, with room for the flags."""
        steps = self._tokens.head[rows[degrees]]
        codes = self._degree_codes(rows[degrees], rows[degrees] + steps)
        manner = np.zeros(len(rows), np.int32)
        manner.put(degrees + steps, codes * _FLAGS + (steps < 0) * _DEGREE_FOLLOWS, mode="clip")
        return manner

    def names(self, numbers: Ints) -> list[str]:
        nouns, verdicts = self._links.split(numbers)
        said, manner = self._verdicts.split(verdicts)
        parts = self._nouns.names(nouns), self._degrees.names(manner // _FLAGS)
        return [*map(_spelled, *parts, self._said.names(said), (manner % _FLAGS).tolist())]


class FieldLinks(Links):
    """An encoder of links by field and kind of degree word: "H5: not booster A5.1+"."""

    def _vocabularies(self) -> tuple[Term | Sem, Term | Sem, Plain]:
        from acamrit_pipeline.stages.matrix import degree_kind

        self._fields = Sem(self._tokens, FINEST)
        kinds = Plain(self._tokens.word, lambda word: degree_kind(word) or "degree")
        return self._fields, self._fields, kinds

    def _noun_codes(self, rows: Ints, said: Ints) -> Ints:
        return self._fields.unnegated(rows)

    def _said_codes(self, rows: Ints, qualified: Mask) -> Ints:
        return self._fields.unnegated(rows)

    def _degree_codes(self, rows: Ints, heads: Ints) -> Ints:
        return self._degrees.codes(rows)


def _spelled(noun: str, degree: str, said: str, flags: int) -> str:
    phrase = f"{said} {degree}" if flags & _DEGREE_FOLLOWS else f"{degree} {said}"
    verdict = NOT + phrase.strip() if flags & _NEGATED else phrase.strip()
    return noun + SAID_OF + verdict if noun else verdict
