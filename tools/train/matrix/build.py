"""Trains MATRIX's network on the tags that the shipped taggers give to the treebanks."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from acamrit_pipeline.stages.claws.tagset import all_tags
from acamrit_pipeline.stages.matrix import linker, questions
from acamrit_pipeline.stages.matrix.lexicon import word_list
from acamrit_pipeline.stages.ranking.ranker import Vocabularies
from tools.data import Data
from tools.train.matrix import command, examples, learning
from tools.treebank import Document

RECIPE = learning.Recipe(
    width=48,
    second_width=16,
    embedding=32,
    batch=384,
    rate=0.012,
    dropout=0.3,
    forgetting={"word": 0.35, "tag": 0.08, "ending": 0.3},
)
_WRITTEN, _ALTERED, _RELATED = range(3)
EPOCHS = [[_WRITTEN, _RELATED], [_WRITTEN, _ALTERED]] * 5


def vocabularies_of(text: examples.Tagged) -> Vocabularies:
    is_adjective = np.array([word.upos == "ADJ" for word in text.words])
    words, lemmas = text.tokens.word, text.tokens.lemma
    shares = np.bincount(words.codes, is_adjective) / np.maximum(np.bincount(words.codes), 1)
    known = {*learning.frequent(lemmas, 25), *learning.frequent(lemmas[is_adjective], 5)}
    return Vocabularies(
        {
            "word": sorted(known | word_list("negator")),
            "tag": all_tags(),
            "ending": learning.frequent(words[is_adjective].map(questions.ending), 20),
            "often adjectives": sorted(words.table[n] for n in np.flatnonzero(shares >= 0.15)),
        }
    )


def lessons_of(documents: Sequence[Document]) -> tuple[list[learning.Lesson], Vocabularies]:
    chance = random.Random(0)
    sentences = [sentence.words for document in documents for sentence in document]
    written = examples.tag([*map(examples.as_written, sentences)])
    vocabularies = vocabularies_of(written)
    lines = [*examples.as_dictated(sentences, chance), *examples.with_stand_ins(sentences, chance)]
    lessons = [examples.links(text, vocabularies) for text in (written, examples.tag(lines))]
    return [*lessons, examples.related_links(written, vocabularies)], vocabularies


def train(_: Data, documents: Sequence[Document]) -> dict[str, Any]:
    lessons, vocabularies = lessons_of(documents)
    return learning.train(lessons, EPOCHS, vocabularies, RECIPE)


if __name__ == "__main__":
    command.run(__doc__, train, linker.WEIGHTS, linker.link_with)
