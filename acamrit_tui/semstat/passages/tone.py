"""The tone of each passage, from -1 to 1, and of any set of passages, by people."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, mask_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import TONE, Decision, in_force
from acamrit_tui.semstat.corpus.passages import SHAPED_BY, passages_of
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.bare_answers import bare_answers
from acamrit_tui.semstat.passages.leanings import leanings_of
from acamrit_tui.semstat.tables.wording import plural

LEAST_TONE = 0.4  # a passage that is nearer 0 is neutral
POSITIVE, NEGATIVE, NEUTRAL, AUTO = "positive", "negative", "neutral", "auto"
TONES = {POSITIVE: 1.0, NEGATIVE: -1.0, NEUTRAL: 0.0}
# How far a question moves an answer whose own words are neutral.
_PULL, _BARE_PULL, _VERDICT_PULL = 0.45, 0.7, 0.7


class Tone(NamedTuple):
    """The people behind some passages, each counted once, by the tone of what they said there."""

    positive: int
    negative: int
    mixed: int  # they said something positive and something negative
    neutral: int

    @property
    def people(self) -> int:
        return sum(self)

    @property
    def balance(self) -> float:
        """From -1, if everyone was negative, to 1."""
        return (self.positive - self.negative) / max(self.people, 1)

    def __str__(self) -> str:
        """
        >>> str(Tone(3, 12, 0, 5))
        '3 positive, 12 negative, 5 neutral'
        """
        return ", ".join(f"{count:,} {name}" for name, count in self._asdict().items() if count)


def tones(corpus: Corpus) -> Floats:
    """Each passage's tone: the analyst's, or else that of its words and its question."""
    return corpus.cached("tones", lambda: _decided(corpus), decisions=[*SHAPED_BY, TONE])


def signs(corpus: Corpus) -> Ints:
    """For each passage, 1 if it counts as positive, -1 if as negative, and 0 if as neutral."""
    own = tones(corpus)
    counted: Ints = (own >= LEAST_TONE).astype(np.int8) - (own <= -LEAST_TONE)
    return counted


def tone_of(corpus: Corpus, numbers: Ints | Mask) -> Tone:
    """The tone of some passages, such as a category's or a theme's."""
    _, person = np.unique(passages_of(corpus).person[numbers], return_inverse=True)
    own, torn = tones(corpus)[numbers], _torn(corpus)[numbers]
    is_for, is_against = (
        np.bincount(person, (side * own >= LEAST_TONE) | torn) > 0 for side in (1, -1)
    )
    neutral, positive, negative, mixed = np.bincount(is_for + 2 * is_against, minlength=4).tolist()
    return Tone(positive, negative, mixed, neutral)


def set_tone(editor: Editor, numbers: Sequence[int], tone: str) -> str:
    """Decide that some passages are POSITIVE, NEGATIVE or NEUTRAL. AUTO takes that back."""
    if tone not in (*TONES, AUTO):
        raise UsageError(f"{tone!r} is no tone: give {', '.join(TONES)} or {AUTO}")
    passages, earlier = passages_of(editor.corpus), in_force(editor.corpus, TONE)
    places, decided = passages.overlapping(earlier.starts, earlier.stops)
    if tone == AUTO:
        withdrawn = earlier[places[np.isin(decided, numbers)]]
        stretches = zip(withdrawn.starts.tolist(), withdrawn.stops.tolist())
    else:
        stretches = zip(
            passages.starts[list(numbers)].tolist(), passages.stops[list(numbers)].tolist()
        )
    decisions = [Decision(TONE, *own, value="" if tone == AUTO else tone) for own in stretches]
    if not decisions:
        return "No tone was set there, so nothing was changed"
    return editor.decide(decisions, f"Set the tone of {plural(len(numbers), 'passage')} to {tone}")


def _torn(corpus: Corpus) -> Mask:
    """For each passage, whether it is near 0 only because its praise and its blame cancel out."""

    def find() -> Mask:
        passages, column = passages_of(corpus), corpus.text.tokens.opinion
        torn: Mask = signs(corpus) == 0
        for marked in (column > 0, column < 0):
            numbers = passages.of_tokens(np.flatnonzero(marked))
            torn &= mask_of(numbers[numbers >= 0], len(passages))
        decisions = in_force(corpus, TONE)
        torn[passages.overlapping(decisions.starts, decisions.stops)[1]] = False
        return torn

    return corpus.cached("torn passages", find, decisions=[*SHAPED_BY, TONE])


def _decided(corpus: Corpus) -> Floats:
    found = corpus.cached("found tones", lambda: _found(corpus), decisions=SHAPED_BY).copy()
    decisions = in_force(corpus, TONE)
    places, numbers = passages_of(corpus).overlapping(decisions.starts, decisions.stops)
    found[numbers] = decisions.values[places].lookup(lambda name: TONES.get(name, 0), np.float64)
    return found


def _found(corpus: Corpus) -> Floats:
    leanings, bare = leanings_of(corpus), bare_answers(corpus).passages
    own = tones_of_words(corpus)
    own[bare] = 0
    pull = np.where(leanings.is_closed, 0, _PULL * leanings.side)
    pull[bare] = _BARE_PULL * leanings.side[bare]
    pull = np.where(leanings.verdict, _VERDICT_PULL * leanings.verdict, pull)
    own[leanings.is_settled] = 0
    found: Floats = np.where(leanings.is_void, 0, own + (1 - np.abs(own)) * pull).round(3)
    return found


def tones_of_words(corpus: Corpus) -> Floats:
    """The mean tone of each passage's sentences, in which a sentence weighs as much as its tone."""
    passages, column = passages_of(corpus), corpus.text.tokens.tone
    rows = np.flatnonzero(column)
    numbers = passages.of_tokens(rows)
    each, numbers = column[rows[numbers >= 0]] / 100, numbers[numbers >= 0]
    weights = np.bincount(numbers, np.abs(each), len(passages))
    mean: Floats = np.bincount(numbers, each * np.abs(each), len(passages)) / weights.clip(1e-9)
    return mean
