"""Chooses each theme's telling words, and a label among the phrases that its people used."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from acamrit_pipeline.stages.vectors import unit_length
from acamrit_pipeline.text.arrays import Floats, Ints
from acamrit_tui.semstat.passages.themes.terms import ADJECTIVE, IDIOM, NAME, NOUN, VERB
from acamrit_tui.semstat.passages.themes.topics import Topics

_CANDIDATES = 60
_AS_A_LABEL = {NOUN: 1.0, NAME: 0.8, ADJECTIVE: 0.6, VERB: 0.45, IDIOM: 1.1}
_PHRASE_AS_A_LABEL, _VAGUE_AS_A_LABEL = 1.45, 0.4


class Vocabularies:
    """How some themes use the terms. Each table has a row a theme, and a column a term."""

    def __init__(self, topics: Topics, members: sparse.csr_array) -> None:
        """`members` has a 1 where a theme (a row) holds one of the topics' rows (a column)."""
        self._topics, used = topics, topics.terms.used
        theme, row = members.nonzero()
        people = int(topics.person.max()) + 1
        voices, voice = np.unique(
            theme * np.int64(people) + topics.person[row], return_inverse=True
        )
        said = _ones(voice, row, len(voices), used.shape[0]) @ used
        said.data = np.log2(1 + said.data)  # so that one person's many uses count for little
        of_theme = _ones(voices // people, np.arange(len(voices)), members.shape[0], len(voices))
        self.people: Floats = (of_theme @ said.sign()).toarray()
        self.uses: Floats = (members @ used).toarray()
        self.sizes: Floats = np.maximum(members.sum(axis=1), 1)
        self._spread_uses: Floats = (of_theme @ said).toarray()
        self._own_share: Floats = self.uses / (used.sum(axis=0) + 2)
        usual_share = (self.sizes / np.count_nonzero(topics.is_topical))[:, None]
        lift = np.log(np.maximum(self._own_share / usual_share, 1))
        shared = self.people >= topics.fewest_people
        self.telling: Floats = self._spread_uses * lift * topics.weights * shared
        self._directions = unit_length(self.telling.astype(np.float32) @ topics.term_vectors)

    def best(self, theme: int, count: int) -> Ints:
        """A theme's most telling terms."""
        own = np.flatnonzero(self.telling[theme])
        return own[np.argsort(-self.telling[theme, own], kind="stable")[:count]]

    def words(self, theme: int, count: int) -> list[str]:
        terms = self._topics.terms
        wordings = (terms.wordings[t] for t in self.best(theme, 3 * count) if not terms.is_vague[t])
        return list(dict.fromkeys(wordings))[:count]

    def labels(self, theme: int) -> list[tuple[float, int]]:
        """The terms that could name a theme, best first, each with its merit.

        A good one is common in the theme, rare outside it, and near to all of its words in meaning.
        """
        terms, own = self._topics.terms, self.best(theme, _CANDIDATES)
        likeness = np.maximum(self._topics.term_vectors[own] @ self._directions[theme], 0)
        merit = likeness * (self._spread_uses[theme, own] / self._spread_uses[theme].max()) ** 0.25
        merit *= self._own_share[theme, own] ** 0.25
        merit *= terms.shapes[own].lookup(lambda s: _AS_A_LABEL.get(s, _PHRASE_AS_A_LABEL), float)
        merit *= np.where(terms.is_vague[own], _VAGUE_AS_A_LABEL, 1)
        return sorted(zip(merit.tolist(), own.tolist()), reverse=True)


def _ones(rows: Ints, columns: Ints, height: int, width: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (height, width))
