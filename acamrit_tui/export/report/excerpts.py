"""Finds the run of whole sentences in a passage that makes the best quote."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, starts_run
from acamrit_pipeline.text.tables import SENTENCE
from acamrit_tui.export.report import readability
from acamrit_tui.export.report.study import Study
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.wording import spoken
from acamrit_tui.semstat.passages.opinions import opinions_of

_MOST_FAULTS = 1.4  # an excerpt with more is not quoted, even if there is no other
_TELLING_WORDS = 3
_UNKNOWN_WORD = "Z99"
_CAPITALISED = "NP", "NNB", "PPIS1"  # the tags of names, titles and "I"
_SURE_TAG = 75  # percent


@dataclass(frozen=True, eq=False)
class Cues:
    """What shows that a sentence is on a subject."""

    words: tuple[str, ...] = ()  # the most telling first
    starts: Ints = field(default_factory=lambda: np.zeros(0, np.int64))  # of its rules' hits

    def hits(self, starts: Ints | int, stops: Ints | int) -> Ints:
        """How many of the hits are in each stretch of tokens."""
        return self.starts.searchsorted(stops) - self.starts.searchsorted(starts)

    def are_in(self, text: str, most: int = _TELLING_WORDS) -> bool:
        return any(word.lower() in text.lower() for word in self.words[:most])


class Excerpt(NamedTuple):
    """Some sentences as they go out, with what counts against quoting them."""

    cost: float
    text: str
    is_outright: bool  # it praises or criticises its subject, as was wanted, and does only that


class Excerpts:
    """The sentences of a study's passages."""

    def __init__(self, study: Study) -> None:
        self._study, self._tokens = study, study.corpus.text.tokens
        self._opens_answer = [*starts_run(study.passages.answer).tolist(), True]

    def edges(self, number: int) -> list[int]:
        """Where each sentence of a passage starts, and where the last one stops."""
        passages = self._study.passages
        low, high = int(passages.starts[number]), int(passages.stops[number])
        inner = low + 1 + np.flatnonzero(self._tokens.boundary[low + 1 : high] >= SENTENCE)
        return [low, *inner.tolist(), high]

    def source(self, start: int, stop: int) -> str:
        corpus = self._study.corpus
        return spoken(corpus.text, start, stop, talk_of(corpus).heard)

    def best(self, number: int, sign: int, cues: Cues | None) -> Excerpt | None:
        """It has every sentence that is on the subject, and the tone of the whole passage.

        With no cues the subject is a question, and the excerpt starts where the passage does.
        """
        edges = self.edges(number)
        sentences = [self.source(*own) for own in pairwise(edges)]
        tones = [int(self._tokens.tone[start:stop].sum()) for start, stop in pairwise(edges)]
        count = len(sentences)
        apt = [0]
        if cues:
            apt = [
                n for n in range(count) if cues.hits(*edges[n : n + 2]) or cues.are_in(sentences[n])
            ]
        is_oblique, apt = not apt, apt or [*range(count)]

        found = []
        for first in {0, max(apt[0] - 1, 0), apt[0]}:
            for stop in {apt[-1] + 1, min(apt[-1] + 2, count), count}:
                is_whole = stop - first == count
                if is_whole or sign * sum(tones[first:stop]) > 0:
                    text = " ".join(sentences[first:stop])
                    faults = readability.faults(
                        text,
                        opens_answer=first == 0 and self._opens_answer[number],
                        ends_answer=stop == count and self._opens_answer[number + 1],
                    )
                    cost = faults + readability.misfit(text) + 0.2 * (not is_whole)
                    cost += self._blemishes[edges[first] : edges[stop]].sum()
                    cost += _padding(edges, apt, range(first, stop)) if cues else 0
                    found.append((cost, faults, text))
        cost, faults, text = min(found)
        if faults > _MOST_FAULTS:
            return None

        masked = self._study.gate.text(text)
        stand_ins = masked.count("[") - text.count("[")
        opinions = self._tokens.opinion[edges[apt[0]] : edges[apt[-1] + 1]]
        is_outright = set(np.sign(opinions).tolist()) - {0} == {sign}
        if cues:
            is_outright = is_outright and self._judges(number, sign, cues)
            is_contrary = sign * sum(tones[n] for n in apt) < 0
            lacks_label = [not cues.are_in(text, most) for most in (1, 2) if cues.words]
            cost += 1.5 * (is_oblique + is_contrary) + 0.7 * sum(lacks_label)
        return Excerpt(cost + stand_ins + 0.6 * (not is_outright), masked, is_outright)

    def _judges(self, number: int, sign: int, cues: Cues) -> bool:
        """Whether a passage has an opinion of one side that is of the subject, or in its words."""
        passages, every = self._study.passages, opinions_of(self._study.corpus)
        own = every[slice(*every.passage.searchsorted((number, number + 1)))]
        own = own[own.polarity == sign]
        low, high = cues.starts.searchsorted((passages.starts[number], passages.stops[number]))
        words = (*cues.words[:_TELLING_WORDS], *self._tokens.word[cues.starts[low:high]].tolist())
        named = " ".join(own.wording.tolist())
        return any(cues.hits(own.starts, own.stops)) or Cues(words).are_in(named, len(words))

    @cached_property
    def _blemishes(self) -> Floats:
        """For each token, a cost if it seems misspelt, begins again, or fits its place badly."""
        tokens = self._tokens
        is_lone = tokens.word.counts().take(tokens.word.codes) == 1
        is_unknown = tokens.sem.isin({_UNKNOWN_WORD}) & tokens.form.test(str.islower)
        is_restart = tokens.form.test(str.istitle) & (tokens.boundary < SENTENCE)
        is_restart &= ~tokens.name.test(bool) & ~tokens.pos.test(
            lambda tag: tag.startswith(_CAPITALISED)
        )
        costs: Floats = np.float32(0.6) * (is_lone & is_unknown | is_restart)
        return costs + np.float32(0.2) * (tokens.pos_confidence < _SURE_TAG)


def _padding(edges: list[int], apt: list[int], quoted: range) -> float:
    """The cost of quoted sentences that are not on the subject. Those before it count twice."""
    aside = sum(edges[n + 1] - edges[n] for n in quoted if n not in apt)
    lead_in = edges[apt[0]] - edges[quoted.start]
    return 0.02 * (aside + lead_in)
