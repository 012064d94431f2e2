"""The teacher: DistilBERT as fine-tuned for sentiment, which knows far more words than we label."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from acamrit_pipeline.text.arrays import Floats, Ints

PRETRAINED = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
_BATCH = 128
_MEANING, _FEELING, _SIDE = 96, 16, 4  # the widths of a word vector's three parts


class Teacher:
    """The pretrained model, in 8 bits for speed."""

    def __init__(self) -> None:
        self._tokeniser = AutoTokenizer.from_pretrained(PRETRAINED)
        model = AutoModelForSequenceClassification.from_pretrained(PRETRAINED).eval()
        self._model = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear})

    def sides(self, texts: Sequence[str]) -> Floats:
        """For each text, the logit that it is positive and not negative."""
        sides = np.zeros(len(texts), np.float32)
        for places, outputs in self._outputs(texts):
            sides[places] = outputs.logits[:, 1] - outputs.logits[:, 0]
        return sides

    def states(self, words: Sequence[str]) -> Floats:
        """For each word alone: its states in the early layers, the last layer's, and its side."""
        states = np.zeros((len(words), 2 * self._model.config.dim + 1), np.float32)
        for places, outputs in self._outputs(words):
            layers, logits = outputs.hidden_states, outputs.logits
            early = (layers[1] + layers[3])[:, 1:-1].mean(1)
            states[places] = torch.cat([early, layers[-1][:, 0], logits.diff()], dim=1)
        return states

    @torch.no_grad()
    def _outputs(self, texts: Sequence[str]) -> Iterator[tuple[Ints, Any]]:
        """The texts go in batches of one length, which need no padding."""
        pieces = self._tokeniser(list(texts))["input_ids"]
        lengths = np.array(list(map(len, pieces)))
        for length in np.unique(lengths):
            own = np.flatnonzero(lengths == length)
            for places in np.split(own, range(_BATCH, len(own), _BATCH)):
                inputs = torch.tensor([pieces[place] for place in places])
                yield places, self._model(inputs, output_hidden_states=True)


def vectors_of(states: Floats) -> Floats:
    """`Teacher.states` as short vectors."""
    early, last = np.split(states[:, :-1], 2, axis=1)
    side = np.repeat(states[:, -1:] / 4, _SIDE, axis=1)
    return np.hstack([_reduced(early, _MEANING), _reduced(last, _FEELING), side])


def _reduced(states: Floats, width: int) -> Floats:
    """The main components, half whitened."""
    standard = torch.from_numpy((states - states.mean(0)) / states.std(0))
    directions, sizes, _ = torch.pca_lowrank(standard, width, niter=3)
    components = directions * sizes.sqrt()
    reduced: Floats = (components / components.std()).numpy()
    return reduced
