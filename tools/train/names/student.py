"""Trains the small network that finds names, on the teacher's labels."""

from __future__ import annotations

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from acamrit_pipeline.stages import claws, network
from acamrit_pipeline.stages.claws.tagset import without_ditto
from acamrit_pipeline.stages.names import KINDS, clues
from acamrit_pipeline.stages.network import Windows
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.arrays import Floats, Ints, offsets, ranges
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE, Tokens
from tools.train.claws import fitting
from tools.train.names.copies import Labelled
from tools.train.names.facts import Vocabulary

WIDTH, HIDDEN = 32, (128, 48)
PASSES, BATCH = 5, 1024
_OWN_VECTORS = 6000  # for the commonest words; the rest are known only by what describes them
_LIMIT = 127 / network.UNIT
_TAGGED_AT_ONCE = 30_000  # sentences


class Windowed(NamedTuple):
    """The training text: a row for each place, gaps included, and which of them to learn from."""

    spellings: list[str]
    words: Ints  # in `spellings`
    tags: Ints
    cases: Ints
    places: Ints
    answers: Floats  # for each of `places`


def windowed(text: list[Labelled], known: Vocabulary) -> tuple[Windowed, list[str]]:
    """The text as CLAWS tags it, and the tags that it has."""
    parts = []
    for start in range(0, len(text), _TAGGED_AT_ONCE):
        parts.append(
            from_sentences([[forms for forms, _ in text[start : start + _TAGGED_AT_ONCE]]])
        )
        claws.tag(parts[-1])
    tokens = Tokens.concatenate(parts)
    readiness_of = dict(zip(known.words, known.readiness.tolist()))
    readiness = tokens.word.lookup(
        lambda word: readiness_of.get(word, clues.readiness_of_unknown(word)), np.uint8
    )
    rows, cases = clues.candidates(tokens, readiness)
    words = Labels.concatenate([Labels.of(known.words), tokens.word])
    tags = tokens.pos.map(without_ditto).compact(in_order=True)
    windows = Windows.over(tokens.numbers(SENTENCE), clues.REACH)
    columns = (words.codes[len(known.words) :], tags.codes.astype(np.intp) + 1, cases)
    word_at, tag_at, case_at = (windows.spread(own, -1).astype(np.int32) for own in columns)
    answers = np.concatenate([chances for _, chances in text])[rows]
    found = Windowed(words.table, word_at, tag_at, case_at, windows.places[rows], answers)
    return found, ["", *tags.table]


class Finder(nn.Module):
    """The network that finds names, in the form that can be trained."""

    def __init__(self, text: Windowed, known: Vocabulary, tags: int) -> None:
        super().__init__()
        self.text, self.facts = text, torch.from_numpy(known.facts)
        pieces = [*map(clues.pieces_of, ["", *text.spellings[1:]])]
        pieces[0] = []
        self.piece_starts = offsets([*map(len, pieces)])
        self.piece_rows = np.array([row for own in pieces for row in own])
        self.from_facts = nn.Sequential(
            nn.Linear(known.facts.shape[1], 96), nn.GELU(), nn.Linear(96, WIDTH)
        )
        self.own = nn.Parameter(torch.zeros(_OWN_VECTORS, WIDTH))
        self.pieces = nn.Parameter(torch.zeros(clues.PIECES, WIDTH))
        self.tags = nn.Parameter(0.1 * torch.randn(tags, WIDTH))
        self.cases = nn.Parameter(0.3 * torch.randn(clues.UNCASED + 1, WIDTH))
        self.gap = nn.Parameter(0.3 * torch.randn(WIDTH))
        sizes = ((2 * clues.REACH + 1) * WIDTH, *HIDDEN, len(KINDS))
        self.layers = nn.ModuleList(nn.Linear(*pair) for pair in pairwise(sizes))

    def word_vectors(self, words: Ints, is_known: Any = True) -> Tensor:
        """A word is what describes it, its pieces, and if it is common a vector of its own."""
        rows = torch.from_numpy(np.where(is_known & (words < len(self.facts)), words, 0)).long()
        starts, sizes = self.piece_starts[words], np.diff(self.piece_starts)[words]
        pieces = self.pieces.index_select(
            0, torch.from_numpy(self.piece_rows[ranges(starts, sizes)])
        )
        owners = torch.from_numpy(np.repeat(np.arange(len(words)), sizes))
        vectors = self.from_facts(fitting.dropped(self.facts[rows], 0.1, self.training))
        vectors = vectors + self.own.index_select(0, torch.where(rows < _OWN_VECTORS, rows, 0))
        return vectors.index_add(0, owners, pieces, alpha=0.25).clamp(-_LIMIT, _LIMIT)

    def loss(self, batch: Ints) -> Tensor:
        text = self.text
        words, tags, cases = (
            network.around(column, text.places[batch], clues.REACH).ravel()
            for column in (text.words, text.tags, text.cases)
        )
        distinct, places = np.unique(words.clip(0), return_inverse=True)
        is_known = torch.rand(len(distinct)).numpy() > np.where(distinct < 2000, 0.01, 0.15)
        tags = tags.clip(0) * (torch.rand(len(tags)).numpy() > 0.1)  # row 0 is for any tag
        vectors = self.word_vectors(distinct, is_known).index_select(0, torch.from_numpy(places))
        vectors = vectors + self.tags.index_select(0, torch.from_numpy(tags))
        vectors = vectors + self.cases.index_select(0, torch.from_numpy(cases.clip(0)))
        vectors = torch.where(torch.from_numpy(words < 0)[:, None], self.gap, vectors)
        state = fitting.dropped(vectors.view(len(batch), -1), 0.05, True)
        *hidden, last = self.layers
        for layer in hidden:
            state = layer(state).relu()
        return nn.functional.cross_entropy(last(state), torch.from_numpy(text.answers[batch]))


def train(text: Windowed, tags: list[str], known: Vocabulary) -> dict[str, Any]:
    """What the stage reads."""
    torch.manual_seed(0)
    chance, net = np.random.default_rng(0), Finder(text, known, len(tags))
    order = np.concatenate([chance.permutation(len(text.places)) for _ in range(PASSES)])
    fitting.fit(net, net.loss, np.array_split(order, len(order) // BATCH), rate=0.005)
    with torch.no_grad():
        word_vectors = net.word_vectors(np.arange(len(known.words)))
    return {
        "words": "\n".join(known.words),
        "tags": tags,
        "readiness": known.readiness,
        "word_vectors": fitting.stored_vectors(word_vectors, np.int8),
        "piece_vectors": fitting.stored_vectors(0.25 * net.pieces, np.int8),
        "tag_vectors": fitting.stored_vectors(net.tags),
        "case_vectors": fitting.stored_vectors(net.cases),
        "gap_vector": fitting.stored_vectors(net.gap),
        "layers": [fitting.stored_layer(layer) for layer in net.layers],
    }
