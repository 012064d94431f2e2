"""Trains GENESIS's network on GUM's coreference and on podcasts, as our stages tag them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from acamrit_pipeline.stages.claws.tagset import all_tags
from acamrit_pipeline.stages.genesis import agreement, resolver
from acamrit_pipeline.stages.ranking.ranker import Vocabularies
from tools import reference
from tools.data import Data
from tools.train.genesis import exchanges, podcasts
from tools.train.genesis.lessons import Passage, lesson_of
from tools.train.matrix import command, learning
from tools.treebank import Document, forms_of, words_of

RECIPE = learning.Recipe(
    width=24,
    second_width=12,
    embedding=8,
    batch=128,
    rate=0.006,
    dropout=0.2,
    forgetting={"word": 0.65, "tag": 0.45, "field": 0.55},
    of_words=(),
)
EPOCHS = [[0]] * 7
SEEDS = 3
MADE_UP_INTERVIEWS = 300


def annotated(documents: Sequence[Document]) -> Passage:
    marked = [own for own in documents if any("Entity=" in word.misc for word in words_of(own))]
    return Passage(
        command.annotated(forms_of(marked)),
        [own for document in marked for own in reference.entities(words_of(document))],
        [word.upos in reference.NOUNS for word in words_of(*marked)],
    )


def made_up() -> Passage:
    interviews = exchanges.interviews(MADE_UP_INTERVIEWS)
    tokens = command.annotated([[[form for form, _ in s] for s in d] for d in interviews])
    entities = [own for document in interviews for sentence in document for _, own in sentence]
    return Passage(tokens, entities, (agreement.series_of(tokens.word) == 0).tolist())


def train(data: Data, documents: Sequence[Document]) -> dict[str, Any]:
    passage = Passage.concatenate([annotated(documents), *podcasts.read(data), made_up()])
    vocabularies = Vocabularies(
        {
            "word": learning.frequent(passage.tokens.lemma, 150),
            "tag": all_tags(),
            "field": learning.frequent(passage.tokens.sem.map(agreement.field_of), 50),
        }
    )
    lessons = [lesson_of(passage, vocabularies)]
    return learning.averaged(
        [learning.train(lessons, EPOCHS, vocabularies, RECIPE, seed) for seed in range(SEEDS)]
    )


if __name__ == "__main__":
    command.run(__doc__, train, resolver.WEIGHTS, resolver.resolve_with)
