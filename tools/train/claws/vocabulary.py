"""The words that training meets, and the module that turns them into vectors."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from acamrit_pipeline.stages.claws import features, lexicon, profiles, scorer, speech, tagset
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, offsets, ranges
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE
from tools.train.teacher.labels import Taught

UNKNOWN_TAG = -100
RULED_OUT = -100.0  # added to the log odds of a tag that is no candidate


class Vocabulary:
    """The words that training meets, with the counts, evidence and spelling features of each."""

    def __init__(self, words: list[str], labelled: Counter[str], evidence: Floats) -> None:
        """`labelled` counts words in the labelled text; `evidence` has a row for each word."""
        self.words = words
        self.rows = {word: row for row, word in enumerate(words)}
        self.evidence = torch.from_numpy(evidence.astype(np.float32))
        self.counts = torch.tensor([labelled[word] for word in words], dtype=torch.float32)
        has_own = self.counts > 3  # a vector of its own; row 0 stands for none
        self.own_rows = torch.where(has_own, has_own.cumsum(0), 0)
        described = [features.of_word(word) for word in words]
        seen = Counter(f for word, found in zip(words, described) if labelled[word] for f in found)
        self.features = ["", *(name for name, count in seen.items() if count > 5)]
        row_of = {name: row for row, name in enumerate(self.features)}
        rows = [[row_of[name] for name in found if name in row_of] for found in described]
        self.feature_counts = np.array([len(found) for found in rows])
        self.feature_starts = offsets(self.feature_counts)
        self.feature_rows = np.concatenate(rows).astype(np.int64)


@dataclass
class Batch:
    """Fluent tokens, as the tagger's network sees them."""

    words: Ints
    cases: Ints
    candidates: Labels  # C7 tags, split by spaces
    styles: Ints  # (tokens, 2)
    sentences: Ints
    targets: Ints | Floats  # a process tag for each token, or a probability for each tag

    def __getitem__(self, rows: slice | Ints) -> Batch:
        return Batch(*(column[rows] for column in vars(self).values()))

    def ruled_out(self) -> Tensor:
        return torch.from_numpy(~_possible(self.candidates)) * RULED_OUT


def _possible(candidates: Labels) -> Mask:
    """Which process tags each token may have: (tokens, tags)."""
    possible: Mask = np.array(list(map(scorer.allowed, candidates.table)))[candidates.codes]
    return possible


def word_of(form: str) -> str:
    return lexicon.spelling(form).lower()


def batch_of(vocabulary: Vocabulary, text: list[list[str]], tags: Sequence[str]) -> Batch:
    """From sentences, and the process tags of their tokens, end to end."""
    index = {tag: row for row, tag in enumerate(tagset.process_tags())}
    batch = _fluent(vocabulary, text, np.array([index.get(tag, UNKNOWN_TAG) for tag in tags]))
    rows, targets = np.arange(len(batch.targets)), batch.targets.astype(int)
    batch.targets = np.where(
        _possible(batch.candidates)[rows, targets.clip(0)], targets, UNKNOWN_TAG
    )
    return batch


def taught_batch(vocabulary: Vocabulary, taught: Taught, corpus: str, random: Random) -> Batch:
    """A corpus's sentences, shuffled, with the teacher's chances for their possible tags."""
    rows = taught.rows(corpus)
    text = [sentence for document in taught.sentences(rows) for sentence in document]
    sizes, order = np.array(list(map(len, text))), random.sample(range(len(text)), len(text))
    rows = rows[ranges(offsets(sizes)[order], sizes[order])]
    targets = np.zeros((len(rows), len(taught.names("tag"))), np.float16)
    for tags, chances in zip(*taught.best("tag", rows)):
        targets[np.arange(len(rows)), tags] += chances
    batch = _fluent(vocabulary, [text[number] for number in order], targets[:, 1:])
    batch.targets *= _possible(batch.candidates)
    return batch


def _fluent(vocabulary: Vocabulary, text: list[list[str]], targets: Ints | Floats) -> Batch:
    tokens = from_sentences([text])
    sentences = tokens.numbers(SENTENCE)
    fluent = ~speech.disfluencies(tokens.word, sentences).found
    forms, sentences = tokens.form[fluent].compact(), sentences[fluent]
    styles = np.array([profiles.style_of(lexicon.spelling(form)) for form in forms.table])
    return Batch(
        forms.lookup(lambda form: vocabulary.rows[word_of(form)], np.int32),
        forms.lookup(lambda form: features.case_of(lexicon.spelling(form)), np.int32),
        forms.map(lexicon.candidate_list),
        scorer.sentence_styles(styles, forms.codes, sentences)[sentences],
        sentences,
        targets[fluent],
    )


class WordVectors(nn.Module):
    """A layer that sums a word's own vector, its features' and one made from the evidence on it."""

    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.own = nn.Parameter(torch.zeros(int(vocabulary.own_rows.max()) + 1, width))
        self.features = nn.Parameter(0.05 * torch.randn(len(vocabulary.features), width))
        self.cases = nn.Parameter(0.05 * torch.randn(len(features.CASES), width))
        self.evidence = nn.Sequential(
            nn.Linear(vocabulary.evidence.shape[1], 128), nn.ReLU(), nn.Linear(128, width)
        )

    def of_words(self, words: Ints) -> Tensor:
        """In training, a rare word sometimes goes without its own vector, or passes as unknown."""
        vocabulary, rows = self.vocabulary, torch.from_numpy(words).long()
        sizes = vocabulary.feature_counts[words]
        bags = vocabulary.feature_rows[ranges(vocabulary.feature_starts[words], sizes)]
        spelt = nn.functional.embedding_bag(
            torch.from_numpy(bags), self.features, torch.from_numpy(offsets(sizes)[:-1]), mode="sum"
        )
        own_rows = vocabulary.own_rows[rows]
        has_own, is_known = own_rows > 0, torch.ones(len(rows), dtype=torch.bool)
        if self.training:
            luck = torch.rand(len(rows)) * (vocabulary.counts[rows] + 5)
            has_own, is_known = has_own & (luck > 4), luck > 1
        own = self.own.index_select(0, own_rows) * has_own[:, None]
        return spelt + own + self.evidence(vocabulary.evidence[rows]) * is_known[:, None]

    def forward(self, batch: Batch) -> Tensor:
        words, kinds = np.unique(batch.words, return_inverse=True)
        cases = self.cases.index_select(0, torch.from_numpy(batch.cases))
        return self.of_words(words).index_select(0, torch.from_numpy(kinds)) + cases
