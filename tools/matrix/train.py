"""Trains MATRIX's network on the tags that the shipped taggers give to the treebanks.

python -m tools.matrix.train TREEBANKS SCORE_PY
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from acamrit_pipeline.claws.tagset import all_tags
from acamrit_pipeline.columns import Labels
from acamrit_pipeline.matrix import linker, questions
from acamrit_pipeline.matrix.lexicon import word_list
from acamrit_pipeline.matrix.ranker import Vocabularies
from tools.matrix import command, examples, learning
from tools.treebank import Document

RECIPE = learning.Recipe(
    width=64,
    second_width=32,
    embedding=24,
    batch=256,
    rate=0.01,
    dropout=0.15,
    forgetting={"word": 0.2, "tag": 0.05, "ending": 0.2},
)
_WRITTEN, _DICTATED, _RELATED = range(3)
EPOCHS = [[_WRITTEN, _RELATED], [_DICTATED], [_WRITTEN]] * 2


def vocabularies_of(text: examples.Tagged) -> Vocabularies:
    in_names = [word.form.lower() for word in text.words if word.upos == "ADJ"]
    return Vocabularies(
        {
            "word": sorted({*learning.frequent(text.tokens.lemma, 25), *word_list("negator")}),
            "tag": all_tags(),
            "ending": learning.frequent(Labels.of(in_names).map(questions.ending), 20),
            "adjectives in names": learning.frequent(Labels.of(in_names), 2),
        }
    )


def lessons_of(
    documents: Sequence[Document], score: ModuleType
) -> tuple[list[learning.Lesson], Vocabularies]:
    chance = random.Random(0)
    sentences = [sentence.words for document in documents for sentence in document]
    lines = [*map(examples.as_written, sentences)]
    plain = examples.tag(lines)
    vocabularies = vocabularies_of(plain)
    written = examples.tag([*lines, *examples.with_stand_ins(sentences, chance)])
    dictated = examples.tag([*examples.as_dictated(sentences, chance)])
    lessons = [examples.links(text, vocabularies, score) for text in (written, dictated)]
    return [*lessons, examples.related_links(plain, vocabularies)], vocabularies


def train(documents: Sequence[Document], score: ModuleType) -> dict[str, Any]:
    lessons, vocabularies = lessons_of(documents, score)
    return learning.train(lessons, EPOCHS, vocabularies, RECIPE)


if __name__ == "__main__":
    command.main(__doc__, train, linker.WEIGHTS, linker.link_with)
