"""A slow tagger that reads whole sentences. It labels speech for the quick one to learn from."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn

from acamrit_pipeline.stages.claws import tagset
from acamrit_pipeline.text.arrays import Floats
from tools.train.claws import fitting
from tools.train.claws.fitting import dropped
from tools.train.claws.vocabulary import Batch, Vocabulary, WordVectors

WIDTH, HIDDEN, LANE = 96, 128, 96


class Teacher(nn.Module):
    """A recurrent network that gives the log odds of each process tag for each token."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vectors = WordVectors(vocabulary, WIDTH)
        self.gap = nn.Parameter(0.1 * torch.randn(WIDTH))
        self.window = nn.Linear(3 * WIDTH + 2, HIDDEN)
        self.recurrent = nn.LSTM(HIDDEN, HIDDEN, batch_first=True, bidirectional=True)
        self.mixed = nn.Linear(3 * HIDDEN, HIDDEN)
        self.scores = nn.Linear(HIDDEN, len(tagset.process_tags()))

    def forward(self, batch: Batch) -> Tensor:
        vectors = dropped(self.vectors(batch), 0.25, self.training)
        near = fitting.side_by_side(vectors, self.gap, fitting.windows_of(batch.sentences, 1))
        local = self.window(torch.cat([near, torch.from_numpy(batch.styles)], dim=1)).relu()
        both = torch.cat([local, self._read(dropped(local, 0.15, self.training))], dim=1)
        hidden = self.mixed(dropped(both, 0.25, self.training)).relu()
        scores: Tensor = self.scores(hidden) + batch.ruled_out()
        return scores

    def _read(self, local: Tensor) -> Tensor:
        """Run along the tokens as a few lanes of equal length, with no padding for sentences."""
        lanes = max(1, len(local) // LANE)
        padded = nn.functional.pad(local, (0, 0, 0, -len(local) % lanes))
        states: Tensor = self.recurrent(padded.view(lanes, -1, HIDDEN))[0]
        return states.flatten(0, 1)[: len(local)]

    def loss(self, batch: Batch) -> Tensor:
        return nn.functional.cross_entropy(self(batch), torch.from_numpy(batch.targets))

    @torch.no_grad()
    def label(self, batch: Batch) -> Floats:
        """The probability of each tag for each token."""
        parts = (self(batch[rows]).softmax(1).half() for rows in fitting.cut(batch.sentences, 4000))
        return np.concatenate([part.numpy() for part in parts])
