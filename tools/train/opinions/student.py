"""The student: the stage's two networks in PyTorch, and their weights as whole numbers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from acamrit_pipeline.stages.network import UNIT, WEIGHT_UNIT
from acamrit_pipeline.stages.opinions.features import Vocabulary
from acamrit_pipeline.stages.opinions.model import KEY
from acamrit_pipeline.text.arrays import Floats, Ints, offsets
from tools.train.opinions import heads
from tools.train.opinions.heads import DEVICE, Batch, tensor
from tools.train.opinions.lessons import Answers, Sentences

_WIDTH, _STEPS = 40, (1, 2, 4, 8)
_HIDDEN = 384
_SIGNS = 27  # the numbers that are pooled for a sentence's tone
_LIMIT = 127 / UNIT  # of an entry in a table
_BATCH_TOKENS = 16_000 if DEVICE == "cuda" else 4_000
# How often each feature is withheld, so that the network leans on none of the taggers.
_WITHHELD = (0.03, 0.1, 0.25, 0.2, 0.1)


class Student(nn.Module):
    """`Reader`, and the leaning of `Glance`, in a form that learns.

    A word's row is a function of the teacher's vector for it, plus a change of its own, so that a
    word that is seldom seen is read like its neighbours.
    """

    def __init__(self, vocabulary: Vocabulary, vectors: Floats) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.vectors = nn.functional.pad(tensor(vectors), (0, 0, 1, 0))
        columns = _WIDTH + 1  # the last is the leaning's weight, in the first three tables
        self.reduce = nn.Sequential(
            nn.Linear(vectors.shape[1], _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, columns)
        )
        self.tables = nn.ParameterList(torch.zeros(size, columns) for size in vocabulary.sizes())
        self.leaning_bias = nn.Parameter(torch.zeros(()))
        self.layers = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in _STEPS)
        self.heads = heads.Heads(_WIDTH, KEY, _SIGNS)
        self.to(DEVICE)

    def learn(
        self, sentences: Sentences, answers: Answers, weights: Floats, tokens: int, rate: float
    ) -> None:
        """Learn from so many tokens, drawing each sentence as often as its weight says."""
        features = tensor(np.stack(sentences.features(self.vocabulary), axis=1).astype(np.int32))
        targets, bounds = heads.Targets.of(answers), offsets(sentences.lengths)
        withheld = torch.tensor(_WITHHELD, device=DEVICE)
        optimiser = torch.optim.AdamW(self.parameters(), rate, weight_decay=0.05, fused=True)
        steps = heads.schedule(optimiser, tokens // _BATCH_TOKENS)
        for _, chosen in zip(steps, _endless(sentences.lengths, weights)):
            batch = Batch.of(chosen, bounds)
            seen = features[batch.rows]
            states, leaning = self(seen * (torch.rand(seen.shape, device=DEVICE) > withheld), batch)
            tones = targets.tones[batch.sentences]
            side = (tones[:, 1] / tones[:, 1:].sum(1)).nan_to_num(0.5)
            loss = heads.loss(self.heads(states, batch), batch, targets, side_weight=0.3)
            loss = loss + 0.15 * nn.functional.binary_cross_entropy_with_logits(leaning, side)
            loss.backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()

    def fix_words(self) -> None:
        """Keep the words' rows as they are, whatever is learned from now on."""
        self.reduce.requires_grad_(False)
        self.tables[0].requires_grad_(False)

    def forward(self, features: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each token's vector, and each sentence's leaning."""
        words, places = features[:, 0].unique(return_inverse=True)
        tables = self._tables(words)
        parts = list(map(nn.functional.embedding, [places, *features.T[1:]], tables))
        shares = sum(parts[1:3], parts[0])[:, -1]
        leaning = shares.new_zeros(len(batch.sentences)).index_add(0, batch.owner, shares)
        states = nn.functional.dropout(sum(parts[1:], parts[0])[:, :-1], 0.05)
        for step, layer in zip(_STEPS, self.layers):
            left = states.roll(step, 0) * (batch.before >= step)[:, None]
            right = states.roll(-step, 0) * (batch.after >= step)[:, None]
            states = states + layer(torch.cat([left, states, right], dim=1)).relu()
        return states, leaning + self.leaning_bias

    def _tables(self, words: Tensor | slice) -> list[Tensor]:
        """Each feature's table. The first has only the rows of some words."""
        changes, *others = self.tables
        rows = self.reduce(self.vectors[words]) + changes[words] / 4
        return [table.clamp(-_LIMIT, _LIMIT) for table in (rows, *others)]

    @torch.no_grad()
    def parts(self) -> dict[str, Any]:
        """The weights as `Reader` takes them."""
        return {
            "vocabulary": self.vocabulary.lists,
            "tables": [_whole(own[:, :-1], UNIT, np.int8) for own in self._tables(slice(None))],
            "steps": list(_STEPS),
            "layers": list(map(_stored, self.layers)),
            "head": _stored(self.heads.head),
            "tone": _stored(self.heads.tone),
            "distances": _whole(self.heads.distances, UNIT * UNIT * KEY**0.5, np.int32),
        }

    @torch.no_grad()
    def leanings(self) -> Floats:
        """The leaning's weight for each word, C7 tag and semantic tag, and then its bias."""
        weights = [table[:, -1] for table in self._tables(slice(None))[:3]]
        joined: Floats = torch.cat([*weights, self.leaning_bias[None]]).cpu().numpy()
        return joined


def _endless(lengths: Ints, weights: Floats) -> Iterator[Ints]:
    draw = np.random.default_rng(0)
    while True:
        times = np.floor(weights + draw.random(len(weights))).astype(np.intp)
        order = draw.permutation(np.repeat(np.arange(len(weights)), times))
        yield from heads.in_batches(order, lengths, _BATCH_TOKENS)


def _whole(values: Tensor, unit: float, kind: type[np.integer[Any]]) -> Ints:
    whole: Ints = np.rint(values.detach().cpu().numpy() * unit).astype(kind)
    return whole


def _stored(layer: nn.Linear) -> Ints:
    return _whole(torch.cat([layer.weight.T, layer.bias[None]]), WEIGHT_UNIT, np.int16)
