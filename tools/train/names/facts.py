"""What the student is told of each word: by pretrained networks, lists of names, and its capitals.

The facts are only inputs to training. What is shipped is the vector that it makes of them.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws import lexicon, morphology
from acamrit_pipeline.stages.names import clues
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.arrays import Floats, Ints, offsets
from acamrit_pipeline.text.tables import SENTENCE
from acamrit_tui.export.privacy.words import is_in_dictionary
from tools.train.names import pools, teacher

CASED, UNCASED = "dslim/bert-base-NER", "google-bert/bert-base-uncased"
_DIMENSIONS = 64
_KIND_COLUMNS = 2 * teacher.KINDS  # of its description: with a capital, and without


class Vocabulary(NamedTuple):
    """The words that have stored vectors, the commonest first. Row 0 is any other word."""

    words: list[str]
    facts: Floats
    readiness: Ints  # as in `clues`


def _embedded(model: str, words: list[str]) -> Floats:
    """The principal components of the mean of each word's pieces, and whether it has only one."""
    table = AutoModel.from_pretrained(model).get_input_embeddings().weight.detach()
    pieces = AutoTokenizer.from_pretrained(model)(words, add_special_tokens=False)["input_ids"]
    sizes = np.array([*map(len, pieces)])
    is_whole = sizes == 1
    table = table - table.mean(0)
    whole = table[[own[0] for own in pieces if len(own) == 1]]
    table = table @ torch.linalg.eigh(whole.T @ whole)[1][:, -_DIMENSIONS:]
    rows = torch.tensor([row for own in pieces for row in own])
    starts = torch.from_numpy(offsets(sizes)[:-1])
    means = torch.nn.functional.embedding_bag(rows, table / table.std(0), starts).numpy()
    # A whole word's row tells how common it is.
    rank = np.array([own[0] if len(own) == 1 else len(table) for own in pieces]) / len(table)
    return np.column_stack([0.5 * means * np.where(is_whole, 1, 0.5)[:, None], is_whole, rank])


def _lists() -> list[set[str]]:
    """The words of each list of names, then the dictionary's, then the commonest first names."""
    names = [pools.lists()[slot] for slot in ("first", "last", "town", "city", "country", "org")]
    whole = [{name.lower() for name in own} for own in names]
    kinds: dict[str, set[str]] = {}
    for file in ("claws/names.tsv", "claws/names-derived.tsv"):
        for kind, members in resources.rows(file):
            kinds.setdefault(kind, set()).update(members.lower().split())
    first = {name for row in resources.rows("genesis/first-names.tsv") for name in row[1].split()}
    return [*whole, *kinds.values(), *map(set, morphology.dictionary().values()), first]


def vocabulary(words: list[str], text: list[list[str]], described: Ints) -> Vocabulary:
    """`described` is what the teacher made of each word."""
    row_of = {word: row for row, word in enumerate(words)}
    tokens = from_sentences([text])
    rows = tokens.word.lookup(lambda word: row_of.get(word, len(words)), np.intp)
    is_inside, has_capital = tokens.boundary < SENTENCE, tokens.form.test(str.istitle)
    uses, inside, capitals = (
        np.bincount(rows, own, len(words) + 1)[:-1]
        for own in (None, is_inside, is_inside & has_capital)
    )
    share = (capitals + 0.25) / (inside + 0.5)
    listed = np.array([[word in own for word in words] for own in _lists()]).T
    is_grammar = np.array([lexicon.candidates(w).reason == "closed class" for w in words])
    is_ordinary = np.array([is_in_dictionary(word) for word in words]) | is_grammar
    is_alphabetic = np.array([word[0].isalpha() for word in words])

    readiness = np.where(is_grammar | ((share < 0.004) & (uses > 50)), 0, clues.WITH_CAPITAL)
    is_often = np.where(is_ordinary, capitals > 0.2 * (inside + 3), share > 0.08)
    is_first_name = listed[:, -1] & (capitals > 0.002 * uses - 1)
    readiness[is_first_name | (is_often & is_alphabetic & ~is_grammar)] = clues.ALWAYS
    facts = np.column_stack(
        [
            _embedded(CASED, [word.capitalize() for word in words]),
            _embedded(CASED, words)[:, -2:],
            _embedded(UNCASED, words),
            described[:, :_KIND_COLUMNS] * (2 / teacher.LEVELS),
            described[:, _KIND_COLUMNS:] / 8,
            listed,
            is_ordinary,
            2 * share,
            np.log1p(uses) / 4,
            np.ones(len(words)),
        ]
    )
    order = np.argsort(-uses, kind="stable")
    return Vocabulary(
        ["", *(words[row] for row in order.tolist())],
        np.vstack([np.zeros(facts.shape[1]), facts[order]]).astype(np.float32),
        np.r_[0, readiness[order]].astype(np.uint8),
    )
