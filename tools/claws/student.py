"""The tagger's own network, as `claws.scorer` runs it, in the form that can be trained."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from acamrit_pipeline.claws import scorer, tagset
from tools.claws import fitting
from tools.claws.fitting import dropped, side_by_side
from tools.claws.vocabulary import Batch, Vocabulary, WordVectors

WIDTH, HIDDEN, STATE, SECOND_HIDDEN, FIRST_REACH = 64, 128, 32, 192, 2


class Student(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.tag_count = len(tagset.process_tags())
        self.vectors = WordVectors(vocabulary, WIDTH)
        self.gap = nn.Parameter(0.1 * torch.randn(WIDTH))
        self.window = nn.Linear((2 * FIRST_REACH + 1) * WIDTH, HIDDEN)
        self.first = nn.Linear(HIDDEN, self.tag_count + STATE)
        self.context = nn.Linear((2 * scorer.REACH + 1) * STATE + WIDTH + 2, SECOND_HIDDEN)
        self.second = nn.Linear(SECOND_HIDDEN, self.tag_count)
        self.transitions = nn.Parameter(torch.zeros(self.tag_count, self.tag_count))

    def loss(self, batch: Batch) -> Tensor:
        targets = torch.from_numpy(batch.targets)
        windows = fitting.windows_of(batch.sentences, scorer.REACH)
        near = windows[:, scorer.REACH - FIRST_REACH : scorer.REACH + FIRST_REACH + 1]
        vectors = dropped(self.vectors(batch), 0.2, self.training)
        hidden = dropped(
            self.window(side_by_side(vectors, self.gap, near)).relu(), 0.15, self.training
        )
        scores, states = self.first(hidden).split([self.tag_count, STATE], dim=1)
        scores = scores + batch.ruled_out()

        top = scores.detach().topk(2).values
        rows = torch.nonzero(top[:, 0] - top[:, 1] < scorer.DOUBT + 1).flatten()
        nearby = side_by_side(states, torch.zeros(STATE), windows[rows])
        inputs = torch.cat([nearby, vectors[rows], torch.from_numpy(batch.styles)[rows]], dim=1)
        rescored = scores[rows] + self.second(
            dropped(self.context(inputs).relu(), 0.2, self.training)
        )
        total = cross_entropy(scores, targets, reduction="sum")
        total = total + 1.5 * cross_entropy(rescored, targets[rows], reduction="sum")
        return total / len(targets)

    def parts(self) -> dict[str, Any]:
        """What `scorer.model` reads."""
        vocabulary = self.vectors.vocabulary
        vectors = self.vectors.of_words(np.arange(len(vocabulary.words)))
        feature_vectors = fitting.stored_vectors(self.vectors.features, np.int8)
        feature_vectors[0] = 0
        return {
            "tags": tagset.process_tags(),
            "words": "\n".join(vocabulary.words),
            "vectors": fitting.stored_vectors(vectors, np.int8),
            "features": "\n".join(vocabulary.features),
            "feature_vectors": feature_vectors,
            "case_vectors": fitting.stored_vectors(self.vectors.cases),
            "gap_vector": fitting.stored_vectors(self.gap),
            "transitions": fitting.stored_weights(self.transitions),
            **{
                name: fitting.stored_layer(getattr(self, name))
                for name in ("window", "first", "context", "second")
            },
        }
