"""The student: the stage's reader in PyTorch, and its weights as whole numbers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from acamrit_pipeline.stages.network import UNIT, WEIGHT_UNIT
from acamrit_pipeline.stages.opinions.features import Vocabulary
from acamrit_pipeline.stages.opinions.model import KEY, REACH, ROLES, TONES
from acamrit_pipeline.text.arrays import Floats, Ints, offsets, ranges, run_owners
from tools.train.opinions.lessons import Answers, Sentences

_WIDTH, _STEPS = 48, (1, 2, 4, 8)
_SIGNS = 27  # the numbers that are pooled for a sentence's tone
_LIMIT = 127 / UNIT  # of an entry in a table
_BATCH_TOKENS = 4000
_RATE, _WARM_UP = 4e-3, 0.05
# How often each feature is withheld, so that the network leans on none of the taggers.
_WITHHELD = torch.tensor([0.05, 0.1, 0.25, 0.2, 0.1])
_DISTANCES = torch.arange(-REACH, REACH + 1)
_IMPOSSIBLE = -1e4


class Batch(NamedTuple):
    """Some sentences' tokens, end to end."""

    sentences: Tensor  # their numbers
    rows: Tensor
    owner: Tensor  # for each token, its sentence's place in the batch
    before: Tensor  # how many tokens of its sentence come before it
    after: Tensor

    @classmethod
    def of(cls, sentences: Ints, bounds: Ints) -> Batch:
        lengths = bounds[sentences + 1] - bounds[sentences]
        owner, before = run_owners(lengths), ranges(np.zeros_like(lengths), lengths)
        rows, after = ranges(bounds[sentences], lengths), lengths[owner] - 1 - before
        return cls(*map(torch.from_numpy, (sentences, rows, owner, before, after)))


class Student(nn.Module):
    """`Reader`, in a form that learns.

    A word's row is a function of the teacher's vector for it, plus a change of its own, so that a
    word that is seldom seen is read like its neighbours.
    """

    def __init__(self, vocabulary: Vocabulary, vectors: Floats) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.vectors = nn.functional.pad(torch.from_numpy(vectors), (0, 0, 1, 0))
        self.reduce = nn.Sequential(
            nn.Linear(vectors.shape[1], 384), nn.GELU(), nn.Linear(384, _WIDTH)
        )
        self.tables = nn.ParameterList(torch.zeros(size, _WIDTH) for size in vocabulary.sizes())
        self.layers = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in _STEPS)
        self.head = nn.Linear(_WIDTH, ROLES + 2 * KEY + _SIGNS)
        self.tone = nn.Linear(_SIGNS, TONES)
        self.distances = nn.Parameter(-_DISTANCES.abs() / 4)

    def learn(self, sentences: Sentences, answers: Answers, tokens: int) -> None:
        """Learn from so many tokens."""
        features = torch.from_numpy(np.stack(sentences.features(self.vocabulary), axis=1))
        roles, links, tones = map(torch.from_numpy, answers)
        bounds, steps = offsets(sentences.lengths), tokens // _BATCH_TOKENS
        optimiser = torch.optim.AdamW(self.parameters(), _RATE, weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / steps / _WARM_UP, 1 - step / steps)
        )
        for _, chosen in zip(range(steps), _endless(sentences.lengths)):
            batch = Batch.of(chosen, bounds)
            seen = features[batch.rows]
            outputs = self(seen * (torch.rand(seen.shape) > _WITHHELD), batch)
            _loss(outputs, roles[batch.rows], links[batch.rows], tones[batch.sentences]).backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()

    def forward(self, features: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """The logits of each token's role, of its link at each distance, and of each tone."""
        words, places = features[:, 0].unique(return_inverse=True)
        first, *others = map(
            nn.functional.embedding, [places, *features.T[1:]], self._tables(words)
        )
        states = nn.functional.dropout(sum(others, first), 0.1)
        for step, layer in zip(_STEPS, self.layers):
            left = states.roll(step, 0) * (batch.before >= step)[:, None]
            right = states.roll(-step, 0) * (batch.after >= step)[:, None]
            states = states + layer(torch.cat([left, states, right], dim=1)).relu()

        roles, queries, keys, signs = self.head(states).split([ROLES, KEY, KEY, _SIGNS], dim=1)
        near = nn.functional.pad(keys, (0, 0, REACH, REACH)).unfold(0, len(_DISTANCES), 1)
        links = (queries[:, :, None] * near).sum(1) / KEY**0.5 + self.distances
        outside = (-batch.before[:, None] > _DISTANCES) | (batch.after[:, None] < _DISTANCES)
        pooled = signs.new_zeros(len(batch.sentences), _SIGNS).scatter_reduce(
            0, batch.owner[:, None].expand_as(signs), signs, "amax", include_self=False
        )
        return roles, links.masked_fill(outside, _IMPOSSIBLE), self.tone(pooled)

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
            "tables": [_whole(table, UNIT, np.int8) for table in self._tables(slice(None))],
            "steps": list(_STEPS),
            "layers": list(map(_stored, self.layers)),
            "head": _stored(self.head),
            "tone": _stored(self.tone),
            "distances": _whole(self.distances, UNIT * UNIT * KEY**0.5, np.int32),
        }


def _loss(
    outputs: tuple[Tensor, Tensor, Tensor], roles: Tensor, links: Tensor, tones: Tensor
) -> Tensor:
    role_logits, link_logits, tone_logits = outputs
    first, last = links.T[:, :, None]
    right = link_logits.masked_fill((first > _DISTANCES) | (last < _DISTANCES), _IMPOSSIBLE)
    missed = link_logits.logsumexp(1) - right.logsumexp(1)
    sides = tones[:, 1:] / tones[:, 1:].sum(1, keepdim=True).clamp(min=1e-9)
    cross_entropy = nn.functional.cross_entropy
    return (
        3 * cross_entropy(role_logits, roles)
        + 1.5 * (missed * roles[:, 1:].sum(1)).mean()
        + 0.6 * cross_entropy(tone_logits, tones)
        + 0.3 * cross_entropy(tone_logits[:, 1:], sides)
    )


def _endless(lengths: Ints) -> Iterator[Ints]:
    """Batches of sentences, for ever."""
    draw = np.random.default_rng(0)
    while True:
        order = draw.permutation(np.flatnonzero(lengths))
        yield from np.array_split(order, 1 + lengths.sum() // _BATCH_TOKENS)


def _whole(values: Tensor, unit: float, kind: type[np.integer[Any]]) -> Ints:
    whole: Ints = np.rint(values.detach().numpy() * unit).astype(kind)
    return whole


def _stored(layer: nn.Linear) -> Ints:
    return _whole(torch.cat([layer.weight.T, layer.bias[None]]), WEIGHT_UNIT, np.int16)
