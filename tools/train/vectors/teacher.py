"""The large sentence encoder that the vectors learn from."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from acamrit_pipeline.text.arrays import offsets, ranges, run_sums
from acamrit_pipeline.text.columns import Labels
from tools.train.vectors.texts import Words

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_PIECES_AT_ONCE = 60_000 if DEVICE == "cuda" else 2_000
_MOST_PIECES = 96
# Our tokeniser cuts these off other words, and the teacher knows them only in full.
_IN_FULL = {"n't": "not", "nt": "not", "ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_IN_FULL |= {"gon": "going", "wan": "want", "na": "to", "ta": "to"}


class Teacher:
    """A pretrained encoder whose vector for a text is the mean of its last layer."""

    def __init__(self, name: str) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(name)
        kind = torch.bfloat16 if DEVICE == "cuda" else torch.float32
        self._model = AutoModel.from_pretrained(name).to(DEVICE, kind).eval()
        self._pieces_of: dict[str, list[int]] = {}

    def vocabulary(self) -> list[str]:
        numbers = self._tokenizer.get_vocab()
        return sorted(numbers, key=numbers.get)

    @torch.no_grad()
    def encode(self, texts: Sequence[Words]) -> torch.Tensor:
        """A vector of length 1 for each text. Texts of one length go together, with no padding."""
        pieces, lengths = self._pieces(texts)
        starts, lengths = offsets(lengths), np.minimum(lengths, _MOST_PIECES)
        vectors = torch.zeros(len(texts), self._model.config.hidden_size, device=DEVICE).half()
        marks = (self._tokenizer.cls_token_id, self._tokenizer.sep_token_id)
        for length in np.unique(lengths).tolist():
            alike = np.flatnonzero(lengths == length)
            step = _PIECES_AT_ONCE // (length + 2)
            for some in np.split(alike, range(step, len(alike), step)):
                inner = pieces[starts[some, None] + np.arange(length)]
                marked = np.pad(inner, ((0, 0), (1, 1)), constant_values=((0, 0), marks))
                layer = self._model(torch.from_numpy(marked).to(DEVICE)).last_hidden_state
                mean = torch.nn.functional.normalize(layer.float().mean(dim=1))
                vectors[torch.from_numpy(some).to(DEVICE)] = mean.half()
        return vectors

    def _pieces(self, texts: Sequence[Words]) -> tuple[np.ndarray, np.ndarray]:
        """The teacher's pieces of all the texts, end to end, and how many each text has."""
        words = Labels.of(list(chain.from_iterable(texts)))
        if new := [word for word in words.table if word not in self._pieces_of]:
            spelt = [_IN_FULL.get(word, word) for word in new]
            found = self._tokenizer(spelt, add_special_tokens=False)["input_ids"]
            self._pieces_of.update(zip(new, found))
        own = [self._pieces_of[word] for word in words.table]
        sizes = np.array(list(map(len, own)))
        places = ranges(offsets(sizes)[words.codes], sizes[words.codes])
        flat = np.array(list(chain.from_iterable(own)))
        return flat[places], run_sums(sizes[words.codes], list(map(len, texts)))
