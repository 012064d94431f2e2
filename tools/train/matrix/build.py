"""Trains MATRIX's network on the treebanks and the teacher's parses, as our stages tag them."""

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
from tools.train.teacher.labels import Taught
from tools.treebank import Document, Word

RECIPE = learning.Recipe(
    width=48,
    second_width=16,
    embedding=32,
    batch=1024,
    rate=0.012,
    dropout=0.1,
    forgetting={"word": 0.15, "tag": 0.04, "ending": 0.15},
    of_words=("word",),
)
TAUGHT = ("ami", "icsi", "primock57", "rev16", "masc", "semcor")
_WRITTEN, _ALTERED, _TAUGHT, _TAUGHT_DICTATED = range(4)
EPOCHS = [[_WRITTEN, _ALTERED, _TAUGHT], [_WRITTEN, _WRITTEN, _TAUGHT, _TAUGHT_DICTATED]] * 4
_DICTATED_EVERY = 5  # of the sentences that the teacher parsed


def vocabularies_of(text: examples.Tagged) -> Vocabularies:
    is_adjective = np.array([word.upos == "ADJ" for word in text.words])
    words, lemmas = text.tokens.word, text.tokens.lemma
    shares = np.bincount(words.codes, is_adjective) / np.maximum(np.bincount(words.codes), 1)
    known = {*learning.frequent(lemmas, 150), *learning.frequent(lemmas[is_adjective], 25)}
    return Vocabularies(
        {
            "word": sorted(known | word_list("negator")),
            "tag": all_tags(),
            "ending": learning.frequent(words[is_adjective].map(questions.ending), 60),
            "often adjectives": sorted(words.table[n] for n in np.flatnonzero(shares >= 0.15)),
        }
    )


def _sentences(documents: Sequence[Document]) -> list[list[Word]]:
    return [sentence.words for document in documents for sentence in document]


def lessons_of(
    data: Data, documents: Sequence[Document]
) -> tuple[list[learning.Lesson], Vocabularies]:
    chance, taught = random.Random(0), Taught(data)
    sentences, parsed = _sentences(documents), _sentences(taught.trees(taught.rows(*TAUGHT)))
    lines = [
        [*map(examples.as_written, sentences)],
        [*examples.as_dictated(sentences, chance), *examples.with_stand_ins(sentences, chance)],
        [*map(examples.as_written, parsed)],
        [*examples.as_dictated(parsed[::_DICTATED_EVERY], chance)],
    ]
    texts = list(map(examples.tag, lines))
    vocabularies = vocabularies_of(texts[_TAUGHT])
    return [examples.links(text, vocabularies) for text in texts], vocabularies


def train(data: Data, documents: Sequence[Document]) -> dict[str, Any]:
    lessons, vocabularies = lessons_of(data, documents)
    return learning.train(lessons, EPOCHS, vocabularies, RECIPE)


if __name__ == "__main__":
    command.run(__doc__, train, linker.WEIGHTS, linker.link_with)
