"""What is known of each word beforehand: the company it keeps, its meaning, case and classes."""

from __future__ import annotations

from collections import Counter

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from acamrit_pipeline.stages import vectors
from acamrit_pipeline.stages.claws import morphology
from acamrit_pipeline.stages.claws.features import INFLECTIONS
from acamrit_pipeline.text.arrays import Floats, Ints
from acamrit_pipeline.text.columns import Labels
from tools.train.claws.corpora import Sentences
from tools.train.claws.vocabulary import word_of
from tools.train.claws.wordlists import CLASSES

NEIGHBOURS, DIMENSIONS = 1000, 48


def _company(rows: Ints, neighbours: Ints, size: int) -> Floats:
    """The main dimensions of the square roots of each word's shares of its neighbours."""
    counts = sparse.coo_array((np.ones(len(rows)), (rows, neighbours)), (size, NEIGHBOURS + 1))
    counts = counts.tocsr()
    shares = (sparse.diags_array(1 / (counts.sum(axis=1) + 2)) @ counts).sqrt()
    left, strengths, _ = svds(shares, DIMENSIONS, v0=np.ones(NEIGHBOURS + 1))
    company: Floats = left * strengths**0.5
    company /= company.std()
    return company


def meanings(words: list[str], width: int) -> Floats:
    """The main dimensions of the shipped word vectors."""
    full = vectors.shipped().of_words(words)
    full -= full.mean(axis=0)
    main: Floats = full @ np.linalg.eigh(full.T @ full).eigenvectors[:, -width:]
    main /= main.std()
    return main


def _classes(word: str, senses: Counter[tuple[str, str]]) -> list[int]:
    """How common the word is in each class, and as each inflection of another word."""
    rules = [morphology.inflections()[tag] for tag in INFLECTIONS]
    bases = [(morphology.known_base(word, rule) or "", rule.word_class) for rule in rules]
    return [senses[key] for key in (*((word, name) for name in CLASSES), *bases)]


def gather(words: list[str], text: Sentences, senses: Counter[tuple[str, str]]) -> Floats:
    """A row of numbers for each word."""
    row_of, size = {word: row for row, word in enumerate(words)}, len(words) + 2
    other, edge = len(words), len(words) + 1
    forms = Labels.of([form for sentence in text for form in (*sentence, "")])
    rows = forms.lookup(lambda form: row_of.get(word_of(form), other) if form else edge, np.intp)
    counts = np.bincount(rows, minlength=size)
    rank_of = np.argsort(-counts, kind="stable").argsort()  # 0 for the commonest word
    ranks = np.minimum(rank_of, NEIGHBOURS)[rows]

    inner = np.roll(rows, 1) != edge  # a capital says nothing at the start of a sentence
    capitals = np.bincount(rows[inner], forms[inner].test(lambda form: form[:1].isupper()), size)
    lower = np.bincount(rows[inner], minlength=size) - capitals
    classes = np.array([_classes(word, senses) for word in words])
    columns = [
        *(_company(rows, np.roll(ranks, side), size)[:other] * 0.5 for side in (1, -1)),
        meanings(words, DIMENSIONS) * 0.3,
        np.log1p(np.stack([counts, capitals, lower], axis=1)[:other]) / 3,
        (capitals / (capitals + lower + 1))[:other, None] * 2,
        np.log1p(classes) / 2,
        classes / (classes.sum(axis=1, keepdims=True) + 1) * 2,
    ]
    return np.hstack(columns)
