"""Chooses each theme's telling words, and a label among the phrases that its people used."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import compress

import numpy as np
from scipy import sparse

from acamrit_pipeline.stages.vectors import unit_length
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, pair_keys, split_keys
from acamrit_tui.semstat.passages.themes.lexicon import vague_words
from acamrit_tui.semstat.passages.themes.terms import ADJECTIVE, IDIOM, NAME, NOUN, VERB
from acamrit_tui.semstat.passages.themes.topics import Topics

_CANDIDATES, _CORE = 60, 12
_WHATEVER_IT_MEANS = 0.15  # a term tells this much, and more as it nears the theme in meaning
_USES_TO_TRUST, _PHRASES_TO_TRUST = 5, 7
_BORNE_OUT = 0.28  # of the uses of the theme's commonest term
_OF_ITS_KIND = 0.48  # of the uses of a phrase's last word
_ENGULFED = 0.5  # of a word's uses in a theme, which are in one phrase
_PAIRS = ("N and N", "N or N")
_AS_A_LABEL = {NOUN: 1.0, NAME: 0.8, ADJECTIVE: 0.6, VERB: 0.38, IDIOM: 1.1}
_AS_A_LABEL |= {"J and J": 1.5, "too J": 1.5, "J to V": 1.5} | dict.fromkeys(_PAIRS, 2.4)
_NOUN_PHRASE_AS_A_LABEL, _VAGUE_AS_A_LABEL, _FRAGMENT_AS_A_LABEL = 2.1, 0.5, 0.5
_PADDED_AS_A_LABEL = 0.5  # "good actors", where others may have called them bad
_ONE_SIDED = 0.5  # a theme's tone, from which it may be called "excellent service"
_BROAD_AS_A_LABEL, _BROAD_AS_A_RIVAL = 0.55, 0.5
_TITLE_BORNE_OUT = 0.5  # of the theme's passages
_OWNED = 0.35  # of a term's uses, which are in the theme
_LEAST_CLAIM = 0.3  # to a term, for it to be one of a theme's words
_MOST_REPEATS = 2  # telling words that share a lemma


class Vocabularies:
    """How some themes use the terms. Each table has a row a theme, and a column a term."""

    def __init__(self, topics: Topics, row: Ints, theme: Ints) -> None:
        """Each `row` of the topics is in the `theme` beside it."""
        self._topics, used, themes = topics, topics.terms.used, int(theme.max()) + 1
        voices, voice = np.unique(pair_keys(theme, topics.person[row]), return_inverse=True)
        said = _ones(voice, row, len(voices), used.shape[0]) @ used  # by one person in one theme
        of_theme = _ones(split_keys(voices)[0], np.arange(len(voices)), themes, len(voices))
        uses, people = (of_theme @ said).toarray(), (of_theme @ said.sign()).toarray()
        said.data = np.log2(1 + said.data)  # so that one person's many uses count for little
        self._uses: Floats = (of_theme @ said).toarray()
        self._own_share: Floats = uses / (used.sum(axis=0) + 2)
        sizes = np.maximum(np.bincount(theme), 1)[:, None]
        self.tone: Floats = np.bincount(theme, topics.tone[row]) / sizes[:, 0]  # from -1 to 1
        lift = np.maximum(self._own_share * np.count_nonzero(topics.is_topical) / sizes, 1)
        is_shared = (people >= topics.fewest_people) & (uses > 1)
        telling = (self._uses - 0.5) * np.log(lift) * topics.weights * is_shared
        self.rates: Floats = uses / sizes  # the share of a theme's passages that have a term
        marks = self.rates * np.log(lift) * is_shared
        self.verdict: Floats = marks @ topics.terms.is_verdict / (marks.sum(axis=1) + 1e-9)

        # What the core of each theme's telling terms means, and how far they agree: from 0 to 1.
        cores = [_highest(own, _CORE) for own in telling]
        sums = np.array(
            [own[core] @ topics.term_vectors[core] for own, core in zip(telling, cores)]
        )
        totals = np.array([own[core].sum() + 1e-9 for own, core in zip(telling, cores)])
        self.directions = unit_length(sums.astype(np.float32))
        self.cohesion: Floats = np.linalg.norm(sums, axis=1) / totals
        self._likeness: Floats = np.maximum(self.directions @ topics.term_vectors.T, 0)
        self.telling: Floats = telling * (_WHATEVER_IT_MEANS + self._likeness)
        # How a theme's claim to a term compares with the best claim: from 0 to 1.
        self._claim: Floats = self.telling / (self.telling.max(axis=0) + 1e-9)
        self._best = [_highest(own, _CANDIDATES) for own in self.telling]
        self._people: Floats = people

    def best(self, theme: int, count: int) -> Ints:
        """A theme's most telling terms."""
        return self._best[theme][:count]

    def marks(self, theme: int, count: int) -> Ints:
        """The most telling of the terms that are not vague, nor much more another theme's."""
        own = self._best[theme]
        return own[self._are_own(theme) & ~self._topics.is_vague[own]][:count]

    def _are_own(self, theme: int) -> Mask:
        are_own: Mask = self._claim[theme, self._best[theme]] >= _LEAST_CLAIM
        return are_own

    def coverage(self, theme: int) -> float:
        """How many of its core terms a passage of the theme has, on average, less vague ones."""
        core = self.best(theme, _CORE)
        return float(self.rates[theme, core] @ ~self._topics.is_vague[core])

    def words(self, theme: int, count: int) -> list[str]:
        """The same as they are written, less any that is vague, a fragment, or adds nothing."""
        topics, own = self._topics, self._best[theme]
        is_poor = topics.is_vague[own] | self._are_fragments(theme) | ~self._are_own(theme)
        wordings: dict[frozenset[str], str] = {}
        shown = Counter[str]()
        for term in (own if is_poor.all() else own[~is_poor]).tolist():
            gist = topics.gists[term]
            if (
                gist not in wordings
                and min(map(shown.__getitem__, gist), default=0) < _MOST_REPEATS
            ):
                wordings[gist] = topics.terms.wordings[term]
                shown.update(gist)
        return list(dict.fromkeys(wordings.values()))[:count]

    def labels(self, theme: int) -> list[tuple[float, int]]:
        """The terms that could name a theme, each after its merit.

        A good one is near to all of the theme's words in meaning, is borne out by its passages,
        and reads well.
        """
        own = self._best[theme]
        merit = self._likeness[theme, own] * self._evidence(theme) * self._readability(theme)
        return list(zip(merit.tolist(), own.tolist()))

    def _evidence(self, theme: int) -> Floats:
        """For each of a theme's best terms, how far it is common in the theme and rare outside."""
        topics, own = self._topics, self._best[theme]
        uses, people = self._uses[theme, own], self._people[theme, own]
        own_share, coverage = self._own_share[theme, own], self.rates[theme, own]
        is_phrase = np.array([len(topics.terms.lemmas[term]) > 1 for term in own], np.bool_)
        evidence: Floats = uses / (uses + np.where(is_phrase, _PHRASES_TO_TRUST, _USES_TO_TRUST))
        evidence *= people / (people + 1) * (uses / uses.max(initial=1) * own_share) ** 0.26
        evidence *= np.sqrt(np.minimum(own_share / _OWNED, 1) * self._claim[theme, own])
        # "Romantic comedies" claims more than "comedy", so more of the theme must bear it out.
        is_narrow = is_phrase & ~topics.terms.shapes[own].isin(_PAIRS) & ~self._sum_up(theme)
        best = (coverage * np.where(topics.is_broad[own], _BROAD_AS_A_RIVAL, 1)).max(initial=0)
        evidence[is_narrow] *= np.minimum(coverage[is_narrow] / best / _BORNE_OUT, 1)
        evidence[is_narrow] *= np.minimum(self._shares_of_kind(theme)[is_narrow] / _OF_ITS_KIND, 1)
        # A title claims the most: "Star Wars" is no name for all the talk of space.
        is_title = topics.terms.is_title[own]
        evidence[is_title] *= np.minimum(coverage[is_title] / _TITLE_BORNE_OUT, 1)
        return evidence

    def _shares_of_kind(self, theme: int) -> Floats:
        """For each of a theme's best terms, its uses beside those of its last word.

        "Romantic comedies" are a kind of "comedy". Vague words, such as "time", have no kinds.
        """
        topics, own = self._topics, self._best[theme]
        lemmas, rates = [topics.terms.lemmas[term] for term in own], self.rates[theme, own]
        of_words = dict(compress(zip(lemmas, rates), ~topics.is_vague[own]))
        of_last_words = [of_words.get(words[-1:], rate) for words, rate in zip(lemmas, rates)]
        shares: Floats = rates / np.array(of_last_words)
        return shares

    def _readability(self, theme: int) -> Floats:
        """For each of a theme's best terms, how well it reads as a heading."""
        topics, own = self._topics, self._best[theme]
        shapes, lemmas = topics.terms.shapes[own], [topics.terms.lemmas[term] for term in own]
        merit: Floats = shapes.lookup(_as_a_label, float)
        is_padded = np.array([first in vague_words() for first, *_ in lemmas], np.bool_)
        is_padded |= topics.terms.takes_side[own]
        merit[shapes.isin({"J N"}) & is_padded & ~self._sum_up(theme)] *= _PADDED_AS_A_LABEL
        merit[topics.is_broad[own]] *= _BROAD_AS_A_LABEL
        merit[topics.is_vague[own]] *= _VAGUE_AS_A_LABEL
        merit[self._are_fragments(theme)] *= _FRAGMENT_AS_A_LABEL
        return merit

    def _sum_up(self, theme: int) -> Mask:
        """For each of a theme's best terms, whether it is a verdict that the whole theme shares."""
        is_verdict = self._topics.terms.is_verdict[self._best[theme]]
        return is_verdict & bool(abs(self.tone[theme]) >= _ONE_SIDED)

    def _are_fragments(self, theme: int) -> Mask:
        """For each of a theme's best terms, whether it is mostly part of a longer one."""
        terms, own = self._topics.terms, self._best[theme].tolist()
        in_phrase: dict[str, float] = defaultdict(float)
        for term in own:
            words = terms.wordings[term].lower().split()
            for word in words if len(words) > 1 else ():
                in_phrase[word] = max(in_phrase[word], self.rates[theme, term])
        inside = np.array([in_phrase[terms.wordings[term].lower()] for term in own])
        fragments: Mask = terms.is_fragment[own] | (inside > _ENGULFED * self.rates[theme, own])
        return fragments

    def best_labels(self) -> tuple[Floats, Ints]:
        """For each theme, the merit of its best label, and that term."""
        best = [max(self.labels(theme), default=(0, 0)) for theme in range(len(self._best))]
        merits, terms = map(np.array, zip(*best))
        return merits, terms


def _as_a_label(shape: str) -> float:
    is_noun_phrase = shape.startswith((NOUN, NAME, ADJECTIVE))
    return _AS_A_LABEL.get(shape, _NOUN_PHRASE_AS_A_LABEL if is_noun_phrase else 1)


def _highest(values: Floats, count: int) -> Ints:
    """The places of the highest values above 0, highest first."""
    places = np.flatnonzero(values > 0)
    return places[np.argsort(-values[places], kind="stable")[:count]]


def _ones(rows: Ints, columns: Ints, height: int, width: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (height, width))
