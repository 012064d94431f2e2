"""Trains NPEXT's network, on the tags that the tagger gives to the treebanks."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from acamrit_pipeline.stages import claws, npext
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import SENTENCE
from tools.train.claws import fitting
from tools.train.claws.gold import Example

WIDTH, HIDDEN, WORDS = 32, 32, 700


class Batch(NamedTuple):
    """Some whole sentences, as the chunker sees them: a row a token."""

    words: Tensor
    tags: Tensor
    marks: Tensor
    sentences: Ints


class Chunker(nn.Module):
    """NPEXT's network, in the form that can be trained."""

    def __init__(self, words: int, tags: int) -> None:
        super().__init__()
        self.words = nn.Parameter(torch.zeros(words, WIDTH))
        self.tags = nn.Parameter(0.3 * torch.randn(tags, WIDTH))
        self.gap = nn.Parameter(0.3 * torch.randn(WIDTH))
        self.window = nn.Linear((2 * npext.REACH + 1) * WIDTH, HIDDEN)
        self.marks = nn.Linear(HIDDEN, 3)

    def loss(self, batch: Batch) -> Tensor:
        is_kept = torch.rand(len(batch.words)) > 0.15
        words = torch.where(is_kept, batch.words, 0)  # row 0 is for unknown words
        vectors = self.words.index_select(0, words) + self.tags.index_select(0, batch.tags)
        windows = fitting.windows_of(batch.sentences, npext.REACH)
        inputs = fitting.side_by_side(fitting.dropped(vectors, 0.1, True), self.gap, windows)
        return nn.functional.cross_entropy(self.marks(self.window(inputs).relu()), batch.marks)


def train(examples: list[Example]) -> dict[str, Any]:
    """What `npext` reads, after one pass over the examples."""
    tokens = from_sentences([[[token.form for token in example] for example in examples]])
    claws.tag(tokens)
    seen = tokens.pos.map(npext.tag_seen).compact()
    words = ["", *(word for word, _ in Counter(tokens.word.tolist()).most_common(WORDS))]
    row_of = {word: row for row, word in enumerate(words)}
    sentences = tokens.numbers(SENTENCE)
    columns = (
        torch.from_numpy(tokens.word.lookup(lambda word: row_of.get(word, 0), np.int64)),
        torch.from_numpy(seen.codes.astype(np.int64) + 1),
        torch.tensor([token.mark for example in examples for token in example]),
        sentences,
    )
    batches = [
        Batch(*(column[rows] for column in columns)) for rows in fitting.cut(sentences, 1000)
    ]
    net = Chunker(len(words), len(seen.table) + 1)
    fitting.fit(net, net.loss, batches, rate=0.01)
    return {
        "words": words,
        "tags": ["", *seen.table],
        "word_vectors": fitting.stored_vectors(net.words),
        "tag_vectors": fitting.stored_vectors(net.tags),
        "gap_vector": fitting.stored_vectors(net.gap),
        "window": fitting.stored_layer(net.window),
        "marks": fitting.stored_layer(net.marks),
    }
