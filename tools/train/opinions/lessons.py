"""Tagged sentences with the answers that a network should give, from marks or from a teacher."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages import order, semtag
from acamrit_pipeline.stages.opinions.features import Features, Vocabulary, features_at
from acamrit_pipeline.stages.opinions.model import REACH, ROLES
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.arrays import Floats, Ints, offsets, run_sums
from acamrit_pipeline.text.tables import DOCUMENT, TURN, Tokens
from tools.train.opinions.markup import BLAME, LOSER, PRAISE, Mark, Sentence

_PIECE = 20_000  # sentences that are tagged at once
_COLUMNS = ("form", "word", "lemma", "pos", "sem", "phrase", "negated", "idiom")


@dataclass(frozen=True)
class Sentences:
    """Tagged sentences, end to end, less the disfluent tokens that the stage passes over."""

    tokens: Tokens
    lengths: Ints
    characters: Ints  # where each token starts in its sentence's text

    def features(self, vocabulary: Vocabulary) -> Features:
        every = np.arange(len(self.tokens))
        return features_at(self.tokens, every, vocabulary.words_and_tags(self.tokens))


class Answers(NamedTuple):
    """What a network should say of some sentences."""

    roles: Floats  # (tokens, ROLES) chances
    links: Ints  # (tokens, 2): the distances to the first and last token that it is linked to
    tones: Floats  # (sentences, TONES) chances


def tagged(texts: Sequence[str]) -> Sentences:
    """Each text is taken as one sentence. One with no fluent token has a length of 0."""
    pieces = [_tagged(texts[start : start + _PIECE]) for start in range(0, len(texts), _PIECE)]
    return joined(pieces)


def joined(parts: Sequence[Sentences]) -> Sentences:
    return Sentences(
        Tokens.concatenate([part.tokens for part in parts]),
        np.concatenate([part.lengths for part in parts]),
        np.concatenate([part.characters for part in parts]),
    )


def _tagged(texts: Sequence[str]) -> Sentences:
    tokens, lengths, _ = tokenise(texts)
    tokens.boundary[tokens.boundary == TURN] = DOCUMENT
    for stage in order.STAGES[: order.STAGES.index(order.owner("negated")) + 1]:
        stage.run(tokens, semtag.load_lexicon)
    sizes = tokens.form.lookup(len, np.int64)
    ends = offsets(sizes + tokens.gap.lookup(len, np.int64))
    characters = ends[1:] - sizes - np.repeat(ends[offsets(lengths)[:-1]], lengths)
    fluent = np.flatnonzero(~tokens.disfluent)
    kept = Tokens(len(fluent), **{name: tokens.column(name)[fluent] for name in _COLUMNS})
    return Sentences(
        kept, run_sums((~tokens.disfluent).view(np.uint8), lengths), characters[fluent]
    )


def marked(examples: Sequence[Sentence]) -> tuple[Sentences, Answers]:
    sentences = tagged([example.text for example in examples])
    bounds = offsets(sentences.lengths)
    ends = sentences.characters + sentences.tokens.form.lookup(len, np.int64)
    roles, links = np.zeros(bounds[-1], np.intp), np.zeros((bounds[-1], 2), np.int8)
    for example, start, stop in zip(examples, bounds, bounds[1:]):
        spans = {
            mark: range(
                start + ends[start:stop].searchsorted(mark.start, side="right"),
                start + sentences.characters[start:stop].searchsorted(mark.stop),
            )
            for mark in example.marks
        }
        spans = {mark: span for mark, span in spans.items() if span}
        for mark, span in spans.items():
            partner = _partner(mark, list(spans))
            roles[span] = _role(mark, partner)
            for row in span if partner else ():
                reach = np.array([spans[partner or mark][0], spans[partner or mark][-1]]) - row
                links[row] = reach.clip(-REACH, REACH)
    tone = np.array([example.tone for example in examples])
    tones = np.c_[1 - np.abs(tone), tone.clip(0, 1), (-tone).clip(0, 1)]
    return sentences, Answers(
        np.eye(ROLES, dtype=np.float32)[roles], links, tones.astype(np.float32)
    )


def _is_words(mark: Mark) -> bool:
    return mark.kind in (PRAISE, BLAME)


def _partner(mark: Mark, marks: list[Mark]) -> Mark | None:
    """The nearest mark of the other sort in the same group."""
    others = [m for m in marks if m.group == mark.group and _is_words(m) != _is_words(mark)]
    return min(others, key=lambda m: (m.kind == LOSER, abs(m.start - mark.start)), default=None)


def _role(mark: Mark, partner: Mark | None) -> int:
    if _is_words(mark):
        return 1 + (mark.kind == BLAME)
    return 3 + ((partner.kind == BLAME) != (mark.kind == LOSER)) if partner else 0
