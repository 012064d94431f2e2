"""The tagger's own network, as `claws.scorer` runs it, in the form that can be trained."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from acamrit_pipeline.stages.claws import scorer, tagset
from acamrit_pipeline.stages.claws.weights import LAYERS
from acamrit_pipeline.text.arrays import Ints
from tools.train.claws import fitting
from tools.train.claws.fitting import dropped, side_by_side
from tools.train.claws.vocabulary import Batch, Vocabulary, WordVectors

WIDTH, HIDDEN, STATE, SECOND_HIDDEN, FIRST_REACH = 64, 128, 24, 128, 2
DROPOUT = 0.2
_CAPITALS, _PUNCTUATION = 0, 1  # the columns of a batch's `styles`


def _without(styles: Ints, column: int) -> Ints:
    styles = styles.copy()
    styles[:, column] = 0
    return styles


def as_recognised(batch: Batch, style: float) -> Batch:
    """The batch, for low values of a `style` from 0 to 1 with no capitals or no punctuation."""
    if style < 0.12:
        batch = replace(
            batch, cases=np.zeros_like(batch.cases), styles=_without(batch.styles, _CAPITALS)
        )
    if 0.04 < style < 0.22:
        marks = batch.candidates.test(lambda tags: tagset.upos(tags.split()[0]) == "PUNCT")
        batch = replace(batch, styles=_without(batch.styles, _PUNCTUATION))[np.flatnonzero(~marks)]
    return batch


class Student(nn.Module):
    """The tagger's network: a first pass over near words, and a wider one where it is in doubt."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.tag_count = len(tagset.process_tags())
        self.vectors = WordVectors(vocabulary, WIDTH)
        self.gap = nn.Parameter(0.1 * torch.randn(WIDTH))
        self.window = nn.Linear((2 * FIRST_REACH + 1) * WIDTH, HIDDEN)
        self.first = nn.Linear(HIDDEN, self.tag_count)
        self.state = nn.Linear(HIDDEN, STATE)
        self.plain = nn.Linear(WIDTH, STATE)
        self.context = nn.Linear((2 * scorer.REACH + 1) * STATE + WIDTH + 2, SECOND_HIDDEN)
        self.second = nn.Linear(SECOND_HIDDEN, self.tag_count)
        self.transitions = nn.Parameter(torch.zeros(self.tag_count, self.tag_count))

    def loss(self, batch: Batch) -> Tensor:
        """Both passes learn at once, from tags or from the teacher's probabilities."""
        windows = fitting.windows_of(batch.sentences, scorer.REACH)
        ruled_out = batch.ruled_out()
        ambiguous = torch.nonzero((ruled_out == 0).sum(dim=1) > 1).flatten()
        targets = torch.from_numpy(batch.targets)[ambiguous]
        is_gold = not targets.is_floating_point()
        targets = targets if is_gold else targets.float()

        vectors = dropped(self.vectors(batch), DROPOUT if is_gold else DROPOUT / 4, True)
        near = windows[ambiguous, scorer.REACH - FIRST_REACH : scorer.REACH + FIRST_REACH + 1]
        hidden = self.window(side_by_side(vectors, self.gap, near)).relu()
        scores = self.first(hidden) + ruled_out[ambiguous]

        top = scores.detach().topk(2).values
        doubtful = torch.nonzero(top[:, 0] - top[:, 1] < scorer.DOUBT + 2.5).flatten()
        rows = ambiguous[doubtful]
        states = self.plain(vectors).index_copy(0, ambiguous, self.state(hidden))
        nearby = side_by_side(states, self.plain(self.gap), windows[rows])
        inputs = torch.cat([nearby, vectors[rows], torch.from_numpy(batch.styles)[rows]], dim=1)
        rescored = scores[doubtful] + self.second(self.context(inputs).relu())

        total = cross_entropy(scores, targets, reduction="sum")
        total = total + 1.5 * cross_entropy(rescored, targets[doubtful], reduction="sum")
        if is_gold:
            total = total + self._pair_loss(rescored.detach(), targets[doubtful], rows, windows)
        return total / len(windows)

    def _pair_loss(self, scores: Tensor, targets: Tensor, rows: Tensor, windows: Tensor) -> Tensor:
        """Transitions learn what the scores of two doubtful neighbours miss about the pair."""
        adjacent = windows[rows[:-1], scorer.REACH + 1] == rows[1:]
        left = torch.nonzero(adjacent & (targets[:-1] >= 0) & (targets[1:] >= 0)).flatten()
        pairs = scores[left, :, None] + scores[left + 1, None] + self.transitions
        wanted = targets[left] * self.tag_count + targets[left + 1]
        return cross_entropy(pairs.flatten(1), wanted, reduction="sum")

    @torch.no_grad()
    def soften(self, temperature: float) -> None:
        """Divide all log odds, which changes confidences but no choice."""
        for weights in (*self.first.parameters(), *self.second.parameters(), self.transitions):
            weights /= temperature

    def parts(self, words: list[str]) -> dict[str, Any]:
        """What `weights.model` reads, with vectors for the given words."""
        vocabulary = self.vectors.vocabulary
        vectors = self.vectors.of_words(np.array([vocabulary.rows[word] for word in words]))
        feature_vectors = fitting.stored_vectors(self.vectors.features, np.int8)
        feature_vectors[0] = 0
        return {
            "tags": tagset.process_tags(),
            "words": "\n".join(words),
            "vectors": fitting.stored_vectors(vectors, np.int8),
            "features": "\n".join(vocabulary.features),
            "feature_vectors": feature_vectors,
            "case_vectors": fitting.stored_vectors(self.vectors.cases),
            "gap_vector": fitting.stored_vectors(self.gap),
            "transitions": fitting.stored_weights(self.transitions),
            **{name: fitting.stored_layer(getattr(self, name)) for name in LAYERS},
        }
