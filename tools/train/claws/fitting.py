"""What the training of every network shares: the loop, and rounding weights for storage."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from acamrit_pipeline.stages.network import UNIT, WEIGHT_UNIT, Windows, around
from acamrit_pipeline.text.arrays import Floats, Ints

Batch = TypeVar("Batch")
_WARM_UP = 0.03


def fit(
    net: nn.Module, loss_of: Callable[[Batch], Tensor], batches: Sequence[Batch], rate: float
) -> None:
    """One step a batch, at a rate that rises briefly and then falls to nothing."""
    optimiser = torch.optim.AdamW(
        net.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True
    )
    torch.set_flush_denormal(True)  # the moments of rare words' vectors decay to such slow numbers
    net.train()
    start = time.process_time()
    for step, batch in enumerate(batches):
        done = (step + 1) / len(batches)
        optimiser.param_groups[0]["lr"] = rate * min(done / _WARM_UP, 1.01 - done)
        optimiser.zero_grad()
        loss_of(batch).backward()
        optimiser.step()
    net.eval()
    seconds = time.process_time() - start
    print(f"{type(net).__name__}: {len(batches)} steps in {seconds:.0f} s", file=sys.stderr)


def cut(sentences: Ints, size: int) -> list[slice]:
    """Rows in batches of about `size`, each of whole sentences."""
    starts = np.unique(np.searchsorted(sentences, sentences[::size])).tolist()
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], len(sentences)])]


def windows_of(sentences: Ints, reach: int) -> Tensor:
    """The rows in each token's window. One past the last row stands for the gap."""
    windows = Windows.over(sentences - sentences[0], reach)
    rows = windows.spread(np.arange(len(sentences)), gap=len(sentences))
    return torch.from_numpy(around(rows, windows.places, reach))


def side_by_side(vectors: Tensor, gap: Tensor, windows: Tensor) -> Tensor:
    """The vectors of each window, as one row."""
    gathered = torch.cat([vectors, gap[None]]).index_select(0, windows.flatten())
    return gathered.view(len(windows), windows.shape[1] * len(gap))


def dropped(values: Tensor, share: float, training: bool) -> Tensor:
    """Dropout, from a small table of masks: drawing a number for each cell costs far more."""
    if not training:
        return values
    masks = (torch.rand(32, values.shape[-1]) > share) / (1 - share)
    return values * masks[torch.randint(32, values.shape[:-1])]


def stored_vectors(vectors: Tensor, dtype: type[np.integer] = np.int16) -> Ints:
    limits = np.iinfo(dtype)
    rounded: Floats = np.rint(vectors.detach().numpy() * UNIT)
    return rounded.clip(limits.min, limits.max).astype(dtype)


def stored_weights(weights: Tensor) -> Ints:
    rounded: Floats = np.rint(weights.detach().numpy() * WEIGHT_UNIT)
    return rounded.astype(np.int16)


def stored_layer(layer: nn.Linear) -> Ints:
    return stored_weights(torch.cat([layer.weight.T, layer.bias[None]]))
