"""Fits the table and the hidden layer of `stages/vectors.py` to the teacher's vectors."""

from __future__ import annotations

import hashlib
import math
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from scipy import sparse
from torch.nn import functional

from acamrit_pipeline.disk.files import write_atomically
from acamrit_pipeline.disk.packfile import pack
from acamrit_pipeline.stages import vectors
from acamrit_pipeline.stages.vectors import Vocabulary
from acamrit_pipeline.text.columns import Labels
from tools.train.vectors.teacher import DEVICE
from tools.train.vectors.texts import Words

_SHARPNESS = 12  # how far the second loss attends to a text's very nearest neighbours


@dataclass(frozen=True)
class Plan:
    """The student's shape, and how it is fitted."""

    units: int = 52_000
    dimensions: int = 256
    hidden: int = 128  # more would take over a second for a million words of short answers
    epochs: int = 4
    batch: int = 4096
    rate: float = 0.01
    neighbours_weight: float = 0.3


@dataclass
class Lessons:
    """Texts as bags of units, with the teacher's vector for each."""

    bags: sparse.csr_array
    targets: torch.Tensor

    @classmethod
    def of(cls, texts: list[Words], targets: torch.Tensor, vocabulary: Vocabulary) -> Lessons:
        words = Labels.of(list(chain.from_iterable(texts)))
        return cls(vocabulary.bags(words, np.array(list(map(len, texts)))), targets)

    @classmethod
    def joined(cls, parts: list[Lessons]) -> Lessons:
        bags = sparse.vstack([part.bags for part in parts], format="csr")
        return cls(bags, torch.cat([part.targets for part in parts]))


class Student(torch.nn.Module):
    """The network of `Vectors`. Each unit's weight is learnt apart from its direction."""

    def __init__(self, plan: Plan, lessons: Lessons, alone: Lessons) -> None:
        """It starts from the teacher's vector for each word `alone`, weighted by its rarity."""
        super().__init__()
        torch.manual_seed(0)
        self.plan = plan
        sample = lessons.targets[-200_000:].float()
        self.mean = sample.mean(dim=0)
        self.axes = torch.linalg.eigh(torch.cov(sample.T)).eigenvectors[:, -plan.dimensions :]
        table = 0.01 * torch.randn(lessons.bags.shape[1], plan.dimensions, device=DEVICE)
        single = np.flatnonzero(np.diff(alone.bags.indptr) == 1)
        known = alone.targets[single].float()
        rows = torch.from_numpy(alone.bags[single].indices).long().to(DEVICE)
        table[rows] = functional.normalize((known - known.mean(dim=0)) @ self.axes)
        shares = np.bincount(lessons.bags.indices, minlength=len(table)) / lessons.bags.nnz
        self.table = torch.nn.Parameter(table)
        self.log_weight = torch.nn.Parameter(torch.tensor(-0.5 * np.log1p(shares / 3e-4)).float())
        self.into_hidden = torch.nn.Linear(plan.dimensions, plan.hidden)
        self.out_of_hidden = torch.nn.Linear(plan.hidden, plan.dimensions, bias=False)
        torch.nn.init.normal_(self.into_hidden.weight, std=0.2)
        torch.nn.init.zeros_(self.out_of_hidden.weight)
        self.to(DEVICE)

    def forward(self, bags: sparse.csr_array) -> torch.Tensor:
        units, starts, counts = (
            torch.from_numpy(part).to(DEVICE)
            for part in (bags.indices, bags.indptr[:-1], bags.data)
        )
        weights = counts * self.log_weight[units].exp()
        sums = functional.embedding_bag(
            units.long(), self.table, starts.long(), mode="sum", per_sample_weights=weights
        )
        sums = functional.normalize(sums)
        return functional.normalize(sums + self.out_of_hidden(self.into_hidden(sums).relu()))

    def loss(self, bags: sparse.csr_array, targets: torch.Tensor) -> torch.Tensor:
        """How far the vectors are from the teacher's, and each text's neighbours from its own."""
        ours, theirs = self(bags), functional.normalize(targets.float() - self.mean)
        distance = 1 - (ours * functional.normalize(theirs @ self.axes)).sum(dim=1).mean()
        itself = 10 * torch.eye(len(ours), device=DEVICE)
        found, wanted = (
            (_SHARPNESS * (side @ side.T - itself)).log_softmax(dim=1) for side in (ours, theirs)
        )
        neighbours = functional.kl_div(found, wanted, reduction="batchmean", log_target=True)
        return distance + self.plan.neighbours_weight * neighbours

    def fit(self, lessons: Lessons) -> None:
        plan, size = self.plan, len(lessons.targets)
        layers = [*self.into_hidden.parameters(), *self.out_of_hidden.parameters()]
        groups = [{"params": [self.table]}, {"params": [self.log_weight]}, {"params": layers}]
        rates = [plan.rate / 3, plan.rate, plan.rate / 5]
        optimiser = torch.optim.Adam(groups, fused=True)
        steps = math.ceil(size / plan.batch)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, rates, plan.epochs * steps, pct_start=0.15, cycle_momentum=False
        )
        for epoch in range(plan.epochs):
            for rows in np.array_split(np.random.default_rng(epoch).permutation(size), steps):
                targets = lessons.targets[torch.from_numpy(rows).to(DEVICE)]
                loss = self.loss(lessons.bags[rows], targets)
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
                schedule.step()
            print(f"epoch {epoch + 1}: loss {loss.item():.3f}", flush=True)

    def save(self, vocabulary: Vocabulary, folder: Path) -> None:
        def plain(tensor: torch.Tensor) -> np.ndarray:
            return np.ascontiguousarray(tensor.detach().cpu().numpy())

        table, scales = vectors.quantised(plain(self.table * self.log_weight.exp()[:, None]))
        half = len(table) // 2
        common: dict[str, object] = {
            "name": hashlib.blake2b(table.tobytes(), digest_size=8).hexdigest(),
            "words": "\n".join(vocabulary.words),
            "pairs": vocabulary.pairs,
            "table": table[:half],
            "scales": scales,
            "into_hidden": vectors.quantised(plain(self.into_hidden.weight.T)),
            "bias": plain(self.into_hidden.bias),
            "out_of_hidden": vectors.quantised(plain(self.out_of_hidden.weight.T)),
        }
        rare: dict[str, object] = {"table": table[half:]}
        for file, parts in zip(vectors.FILES, [common, rare]):
            write_atomically(folder / file, pack(vectors.FORMAT, vectors.VERSION, parts), 0o644)
