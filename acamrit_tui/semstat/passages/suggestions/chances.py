"""The probability that each passage belongs in a category, from all that is known so far."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask, Rows, distinct, less
from acamrit_tui.semstat.categories.coding import Coding, coding_of
from acamrit_tui.semstat.categories.paths import last_name
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import QUESTION
from acamrit_tui.semstat.corpus.passages import SHAPED_BY
from acamrit_tui.semstat.passages.choosing import spread
from acamrit_tui.semstat.passages.coding import UNREAD
from acamrit_tui.semstat.passages.similarity.bags import bags_of
from acamrit_tui.semstat.passages.suggestions import calibration
from acamrit_tui.semstat.passages.suggestions.calibration import Checked
from acamrit_tui.semstat.passages.suggestions.learning import Examples, Learner

_MOST_DECIDED = 1000  # examples; any others still count in calibration
_MOST_PRESUMED = 60  # examples that are only a rule's hits, or were accepted unread
_PRESUMED_WORTH = 8  # all of those together count as at most so many yeses
_MOST_WORDINGS, _HITS_READ = 6, 300
_PASSAGES_SAMPLED = 500
_MOST_SHARED = 30_000  # decisions in the fit that all categories share


class Known(NamedTuple):
    """The passages that are known to be in a category or out of it, each in order."""

    yes: Ints  # as checked by an analyst
    no: Ints
    presumed: Ints  # its other members

    @classmethod
    def of(cls, coding: Coding, name: str) -> Known:
        unread = coding.decisions.notes.test(lambda note: note.startswith(UNREAD))
        verdicts = map(coding.verdicts, coding.family(name))
        checked = [own.passages[own.is_yes & ~unread[own.rows]] for own in verdicts]
        yes = distinct(*checked)
        return cls(yes, coding.no(name), less(coding.members(name), yes))


class _Scored(NamedTuple):
    members: Ints  # the very array that the coding gave, which it keeps until they may have changed
    known: Known
    scores: Floats


def probabilities(corpus: Corpus, name: str) -> Floats:
    """For each passage, how likely an analyst is to say yes to it for the category at this path.

    For a passage that has been decided, it is as if that one decision were not known.
    """
    model = corpus.cached("chances", lambda: Model(corpus), decisions=(*SHAPED_BY, QUESTION))
    return model.probabilities(coding_of(corpus), name)


class Model:
    """Every category's scores. After a decision, only those that it touches are made again."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._learner = corpus, Learner(corpus)
        lengths = np.log1p(bags_of(corpus).lengths, dtype=np.float32)
        self._lengths = lengths - lengths.sum() / max(len(lengths), 1)
        self._sample = spread(np.arange(len(lengths)), _PASSAGES_SAMPLED)
        self._scored: dict[str, _Scored] = {}
        self._coding: Coding | None = None

    def probabilities(self, coding: Coding, name: str) -> Floats:
        if not len(coding.passages):
            return np.zeros(0)
        if coding is not self._coding:
            self._follow(coding)
        scores = self._score(coding, name).scores
        fit = calibration.own_fit(self._checked(coding, name), self._shared)
        return calibration.probabilities(self._inputs(name, scores, slice(None)), fit)

    def _follow(self, coding: Coding) -> None:
        """Categories with yeses are each other's rivals, and share what their decisions show."""
        self._coding = coding
        self._rivals = [name for name in coding.names if coding.verdicts(name).is_yes.any()]
        scores = [self._score(coding, name).scores for name in self._rivals]
        self._rival_scores = np.array(scores).reshape(len(scores), len(self._lengths))
        most = _MOST_SHARED // max(len(scores), 1)
        checked = [self._checked(coding, name, most) for name in self._rivals]
        self._shared = calibration.shared_fit(checked)

    def _score(self, coding: Coding, name: str) -> _Scored:
        members = coding.members(name)
        if name not in self._scored or self._scored[name].members is not members:
            known = Known.of(coding, name)
            scores = self._learner.scores(_examples(known, self._texts(coding, name)))
            self._scored[name] = _Scored(members, known, calibration.standardised(scores))
        return self._scored[name]

    def _texts(self, coding: Coding, name: str) -> tuple[str, ...]:
        """A category's name, and the commonest wordings that its rules find."""
        words, wordings = self._corpus.text.tokens.word, Counter[str]()
        if found := coding.rule_hits.get(name):
            read = spread(np.arange(len(found.starts)), _HITS_READ)
            spans = zip(found.starts[read].tolist(), found.stops[read].tolist())
            wordings.update(" ".join(words[start:stop].tolist()) for start, stop in spans)
        return last_name(name), *(own for own, _ in wordings.most_common(_MOST_WORDINGS))

    def _checked(self, coding: Coding, name: str, most: int = _MOST_SHARED) -> Checked:
        _, (yes, no, _), scores = self._score(coding, name)
        kept = spread(np.arange(len(yes) + len(no)), most)
        return Checked(self._inputs(name, scores, np.r_[yes, no][kept]), kept < len(yes))

    def _inputs(self, name: str, scores: Floats, numbers: Rows) -> Floats:
        """What `calibration` needs to know of some passages."""
        own = scores[numbers]
        rival = np.zeros_like(own)
        unrelated: Mask = np.array([not _related(name, other) for other in self._rivals], np.bool_)
        if unrelated.any():
            best, usual = (
                self._rival_scores[:, some].max(axis=0, where=unrelated[:, None], initial=0)
                for some in (numbers, self._sample)
            )
            rival = best - usual.mean()
        return np.column_stack([np.ones_like(own), own, rival, self._lengths[numbers]])


def _related(name: str, other: str) -> bool:
    """Whether one of two categories is the other, or is inside it."""
    return f"{name}/".startswith(f"{other}/") or f"{other}/".startswith(f"{name}/")


def _examples(known: Known, texts: tuple[str, ...]) -> Examples:
    yes = _steady_choice(known.yes, max(_MOST_DECIDED // 2, _MOST_DECIDED - len(known.no)))
    no = _steady_choice(known.no, _MOST_DECIDED - len(yes))
    presumed = _steady_choice(known.presumed, _MOST_PRESUMED)
    sizes = [len(yes), len(no), len(presumed)]
    trust = [1, 1, min(0.5, _PRESUMED_WORTH / max(len(presumed), 1))]
    columns = np.r_[yes, no, presumed], np.repeat([1, 0, 1], sizes), np.repeat(trust, sizes)
    return Examples(*columns, texts)


def _steady_choice(numbers: Ints, most: int) -> Ints:
    """Some numbers, chosen so that one more or less changes at most one of the choice."""
    golden_ratio = (1 + 5**0.5) / 2
    return np.sort(numbers[np.argsort(numbers * golden_ratio % 1)[:most]])
