"""Trains a `ranking.ranker.Ranker` on questions whose right options are known."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy.linalg import block_diag
from scipy.sparse import csr_array
from torch import Tensor, nn

from acamrit_pipeline.stages.ranking.ranker import (
    FIRST_LABEL,
    UNKNOWN,
    Choices,
    Features,
    Vocabularies,
)
from acamrit_pipeline.text.arrays import Ints, Mask, offsets, ranges
from acamrit_pipeline.text.columns import Labels
from tools.train.claws import evidence, fitting

_MEANING_WIDTH = 48


@dataclass(frozen=True)
class Recipe:
    """The sizes of a ranker's network, and the settings for training it."""

    width: int
    second_width: int
    embedding: int  # a vocabulary's features all derive from one vector a label, this long
    batch: int  # questions
    rate: float
    dropout: float
    forgetting: dict[str, float]  # the share of values hidden, by vocabulary; "" is for the rest
    of_words: tuple[str, ...]  # the vocabularies whose vectors draw on the shipped word vectors


class Lesson(NamedTuple):
    """Some questions and their answers. One with no right pair has the answer none."""

    choices: Choices
    right: Mask
    or_none: Mask | None = None  # the questions for which none is as good as a right pair


class _Batch(NamedTuple):
    """Some questions of one lesson."""

    lesson: int
    questions: Ints


def frequent(column: Labels, least: int) -> list[str]:
    counts = Counter(column.tolist())
    return sorted(label for label, count in counts.items() if count >= least)


def _meanings(words: list[str]) -> Tensor:
    """A row for each number of a vocabulary."""
    known = evidence.meanings([word.lower() for word in words], _MEANING_WIDTH)
    return nn.functional.pad(torch.from_numpy(known), (0, 0, FIRST_LABEL, 0)) / _MEANING_WIDTH**0.5


class _RowSums(torch.autograd.Function):
    """The sum of some rows of a table for each example; far quicker to train than embedding_bag."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: Ints) -> Tensor:
        starts = np.arange(0, rows.size + 1, rows.shape[1], dtype=np.int32)
        ones = np.ones(rows.size, np.float32)
        context.chosen = csr_array((ones, rows.ravel(), starts), (len(rows), len(table)))
        return torch.from_numpy(context.chosen @ table.detach().numpy())

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return torch.from_numpy(context.chosen.T @ gradient.numpy()), None


class Network(nn.Module):
    """A ranker's network, in the form that can be trained."""

    def __init__(
        self, lessons: Sequence[Lesson], vocabularies: Vocabularies, recipe: Recipe
    ) -> None:
        super().__init__()
        self.recipe, self.vocabularies = recipe, vocabularies
        self.sizes: dict[str, int] = {}
        for choices, *_ in lessons:
            features = choices.of_questions | choices.of_options | choices.of_pairs
            for name, values in features.items():
                self.sizes[name] = max(self.sizes.get(name, 0), int(values.max()) + 1)
        self.families: dict[str, list[str]] = {}
        for name in self.sizes:
            self.families.setdefault(name.rpartition(":")[0], []).append(name)
        self.plain = self.families.pop("")
        self.vectors, self.projections = nn.ParameterDict(), nn.ParameterDict()
        for family, names in self.families.items():
            size = len(vocabularies.numbers[family]) + FIRST_LABEL
            self.sizes |= dict.fromkeys(names, size)
            self.vectors[family] = 0.02 * torch.randn(size, recipe.embedding)
            self.projections[family] = 0.1 * torch.randn(len(names), recipe.embedding, recipe.width)
        self.meanings = {own: _meanings([*vocabularies.numbers[own]]) for own in recipe.of_words}
        self.from_meanings = nn.ParameterDict(
            {own: 0.02 * torch.randn(_MEANING_WIDTH, recipe.embedding) for own in recipe.of_words}
        )
        self.rows = nn.Parameter(
            0.02 * torch.randn(sum(self.sizes[name] for name in self.plain), recipe.width)
        )
        self.order = [*self.plain, *(name for names in self.families.values() for name in names)]
        self.starts = dict(zip(self.order, offsets([self.sizes[name] for name in self.order])))
        self.pair, self.none = (
            nn.Sequential(
                nn.Linear(recipe.width, recipe.second_width),
                nn.ReLU(),
                nn.Linear(recipe.second_width, 1),
            )
            for _ in range(2)
        )

    def _vectors(self, family: str) -> Tensor:
        own: Tensor = self.vectors[family]
        if family in self.meanings:
            own = own + self.meanings[family] @ self.from_meanings[family]
        return own

    def table(self) -> Tensor:
        """The tables of all the features, one under another."""
        derived = [(self._vectors(f) @ self.projections[f]).flatten(0, 1) for f in self.families]
        return torch.cat([self.rows, *derived])

    def rows_of(self, features: Features, chosen: Ints, random: np.random.Generator) -> Ints:
        """The rows of `table` that some examples use: (examples, features)."""
        values = np.stack([column[chosen] for column in features.values()], axis=1, dtype=np.int32)
        shares = [self.recipe.forgetting.get(name.rpartition(":")[0], 0) for name in features]
        values[random.random(values.shape, np.float32) < np.array(shares, np.float32)] = UNKNOWN
        return values + np.array([self.starts[name] for name in features], np.int32)

    def loss(self, lesson: Lesson, questions: Ints, random: np.random.Generator) -> Tensor:
        choices = lesson.choices
        first, stop = (np.searchsorted(choices.question, questions + n) for n in (0, 1))
        pairs = ranges(first, stop - first)
        owner = torch.from_numpy(np.repeat(np.arange(len(questions)), stop - first))
        of_pairs = np.hstack(
            [
                self.rows_of(choices.of_options, choices.option[pairs], random),
                self.rows_of(choices.of_pairs, pairs, random),
            ]
        )
        table = self.table()
        asked = _RowSums.apply(table, self.rows_of(choices.of_questions, questions, random))
        paired = _RowSums.apply(table, of_pairs) + asked.index_select(0, owner)
        none, scores = (
            layers(fitting.dropped(total.relu(), self.recipe.dropout, True))[:, 0]
            for layers, total in ((self.none, asked), (self.pair, paired))
        )
        odds = (scores - none.index_select(0, owner)).clamp(-30, 30).exp()
        total = torch.ones(len(questions)).index_add(0, owner, odds)
        right = torch.zeros(len(questions)).index_add(
            0, owner, odds * torch.from_numpy(lesson.right[pairs])
        )
        is_none = right == 0
        if lesson.or_none is not None:
            is_none |= torch.from_numpy(lesson.or_none[questions])
        return (total.log() - (right + is_none).log()).mean()

    def parts(self) -> dict[str, Any]:
        """What `ranker.load` reads."""
        table = fitting.stored_vectors(self.table(), np.int8)
        return {
            "vocabularies": {name: [*known] for name, known in self.vocabularies.numbers.items()},
            "tables": {
                name: table[start:][: self.sizes[name]] for name, start in self.starts.items()
            },
            "pair_layers": [fitting.stored_layer(layer) for layer in self.pair[::2]],
            "none_layers": [fitting.stored_layer(layer) for layer in self.none[::2]],
        }


def train(
    lessons: Sequence[Lesson],
    epochs: Sequence[Sequence[int]],
    vocabularies: Vocabularies,
    recipe: Recipe,
    seed: int = 0,
) -> dict[str, Any]:
    """A ranker's stored parts. Each epoch lists the lessons that it goes through."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    random = np.random.default_rng(seed)
    network = Network(lessons, vocabularies, recipe)
    batches = [
        batch for epoch in epochs for batch in _shuffled(lessons, epoch, recipe.batch, random)
    ]
    fitting.fit(
        network,
        lambda batch: network.loss(lessons[batch.lesson], batch.questions, random),
        batches,
        recipe.rate,
    )
    return network.parts()


def averaged(rankers: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """The stored parts of some like rankers as those of one, whose score is the mean of theirs."""
    parts = dict(rankers[0])
    parts["tables"] = {n: np.hstack([r["tables"][n] for r in rankers]) for n in parts["tables"]}
    for name in ("pair_layers", "none_layers"):
        hidden, last = zip(*(ranker[name] for ranker in rankers))  # each ends in a row of bias
        apart = np.vstack(
            [block_diag(*(h[:-1] for h in hidden)), np.hstack([h[-1] for h in hidden])]
        )
        summed = np.vstack([*(layer[:-1] for layer in last), sum(layer[-1] for layer in last)])
        parts[name] = [apart, np.rint(summed / len(rankers)).astype(np.int16)]
    return parts


def _shuffled(
    lessons: Sequence[Lesson], epoch: Sequence[int], size: int, random: np.random.Generator
) -> Iterator[_Batch]:
    batches = []
    for number in epoch:
        questions = random.permutation(np.unique(lessons[number].choices.question))
        batches += [
            _Batch(number, part) for part in np.array_split(questions, len(questions) // size + 1)
        ]
    return (batches[n] for n in random.permutation(len(batches)))
