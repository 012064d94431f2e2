"""What the teacher and the student share: their outputs, their loss and their schedule."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from acamrit_pipeline.stages.opinions.model import REACH, ROLES, TONES
from acamrit_pipeline.text.arrays import Ints, offsets, ranges
from tools.train.opinions.lessons import Answers

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_WARM_UP = 0.05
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
        owner = np.repeat(np.arange(len(lengths)), lengths)
        before = ranges(np.zeros_like(lengths), lengths)
        columns = np.stack(
            [bounds[sentences][owner] + before, owner, before, lengths[owner] - 1 - before]
        )
        return cls(tensor(sentences), *tensor(columns))


class Outputs(NamedTuple):
    """A network's logits for a batch."""

    roles: Tensor
    links: Tensor  # (tokens, 2 * REACH + 1); the middle is no link
    tones: Tensor


class Targets(NamedTuple):
    """`Answers` on the device."""

    roles: Tensor
    links: Tensor
    tones: Tensor

    @classmethod
    def of(cls, answers: Answers) -> Targets:
        return cls(tensor(answers.roles), tensor(answers.links), tensor(answers.tones).float())


class Heads(nn.Module):
    """The last layers: from each token's vector to its role, its link and its sentence's tone."""

    def __init__(self, width: int, key: int, signs: int) -> None:
        super().__init__()
        self.parts = [ROLES, key, key, signs]
        self.head, self.tone = nn.Linear(width, sum(self.parts)), nn.Linear(signs, TONES)
        self.distances = nn.Parameter(-torch.arange(-REACH, REACH + 1).abs() / 4)

    def forward(self, states: Tensor, batch: Batch) -> Outputs:
        roles, queries, keys, signs = self.head(states).float().split(self.parts, dim=1)
        near = nn.functional.pad(keys, (0, 0, REACH, REACH)).unfold(0, 2 * REACH + 1, 1)
        links = (queries[:, :, None] * near).sum(1) / keys.shape[1] ** 0.5 + self.distances
        steps = torch.arange(-REACH, REACH + 1, device=DEVICE)
        outside = (steps < -batch.before[:, None]) | (steps > batch.after[:, None])
        pooled = signs.new_zeros(len(batch.sentences), signs.shape[1]).scatter_reduce(
            0, batch.owner[:, None].expand_as(signs), signs, "amax", include_self=False
        )
        return Outputs(roles, links.masked_fill(outside, _IMPOSSIBLE), self.tone(pooled).float())


def loss(outputs: Outputs, batch: Batch, targets: Targets, side_weight: float = 0) -> Tensor:
    """`side_weight` is for the side that a sentence leans to, however neutral it is."""
    roles, tones = targets.roles[batch.rows].float(), targets.tones[batch.sentences]
    first, last = targets.links[batch.rows].T[:, :, None]
    steps = torch.arange(-REACH, REACH + 1, device=DEVICE)
    right = outputs.links.masked_fill((steps < first) | (steps > last), _IMPOSSIBLE)
    missed = outputs.links.logsumexp(1) - right.logsumexp(1)
    sides = tones[:, 1:] / tones[:, 1:].sum(1, keepdim=True).clamp(min=1e-9)
    cross_entropy = nn.functional.cross_entropy
    return (
        3 * cross_entropy(outputs.roles, roles)
        + 1.5 * (missed * (1 - roles[:, 0])).mean()
        + 0.6 * cross_entropy(outputs.tones, tones)
        + side_weight * cross_entropy(outputs.tones[:, 1:], sides)
    )


def tensor(values: np.ndarray) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(values)).to(DEVICE, non_blocking=True)


def half_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda")


def in_batches(sentences: Ints, lengths: Ints, tokens: int) -> list[Ints]:
    """Some sentences, less the empty ones, in order, in parts of about so many tokens."""
    sentences = sentences[lengths[sentences] > 0]
    ends = offsets(lengths[sentences])
    parts = np.split(sentences, ends.searchsorted(np.arange(tokens, ends[-1], tokens)))
    return [part for part in parts if len(part)]


def schedule(optimiser: torch.optim.Optimizer, steps: int) -> Iterator[int]:
    """Counts steps, while the learning rate rises and then falls."""
    rates = [group["lr"] for group in optimiser.param_groups]
    for step in range(steps):
        done = (step + 1) / (steps + 1)
        for group, rate in zip(optimiser.param_groups, rates):
            group["lr"] = rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        yield step
