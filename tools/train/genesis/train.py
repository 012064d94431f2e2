"""Trains GENESIS's network on GUM's coreference and on podcasts, as the shipped stages tag them.

python -m tools.train.genesis.train TREEBANKS SCORE_PY REV16
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from acamrit_pipeline.stages.claws.tagset import all_tags
from acamrit_pipeline.stages.genesis import agreement, resolver
from acamrit_pipeline.stages.ranking.ranker import Vocabularies
from tools.train.genesis import exchanges, podcasts
from tools.train.genesis.lessons import Passage, lesson_of
from tools.train.matrix import command, learning
from tools.train.treebank import Document

RECIPE = learning.Recipe(
    width=24,
    second_width=12,
    embedding=8,
    batch=128,
    rate=0.006,
    dropout=0.2,
    forgetting={"word": 0.65, "tag": 0.45, "field": 0.55},
)
EPOCHS = [[0]] * 7
SEEDS = 3
MADE_UP_INTERVIEWS = 300


def entities_of(document: Document, score: ModuleType) -> list[set[str]]:
    """For each word, the entities whose mention it heads."""
    words = [word for sentence in document for word in sentence.words]
    twins = {
        word: score.Token(n, word.form, word.lemma, word.upos, word.penn, word.relation, word.misc)
        for n, word in enumerate(words, 1)
    }
    for word, twin in twins.items():
        twin.head, twin.children = twins.get(word.head), [twins[child] for child in word.children]
    entities = score.entities_by_head(list(twins.values()))
    return [entities[twin.id] for twin in twins.values()]


def annotated(documents: Sequence[Document], score: ModuleType) -> Passage:
    marked = [d for d in documents if any("Entity=" in word.misc for s in d for word in s.words)]
    return Passage(
        command.annotated(command.forms_of(marked)),
        [own for document in marked for own in entities_of(document, score)],
        [word.upos in {"NOUN", "PROPN"} for d in marked for s in d for word in s.words],
    )


def made_up() -> Passage:
    interviews = exchanges.interviews(MADE_UP_INTERVIEWS)
    tokens = command.annotated([[[form for form, _ in s] for s in d] for d in interviews])
    entities = [own for document in interviews for sentence in document for _, own in sentence]
    return Passage(tokens, entities, (agreement.series_of(tokens.word) == 0).tolist())


def train(extra: list[Passage], documents: Sequence[Document], score: ModuleType) -> dict[str, Any]:
    passage = Passage.concatenate([annotated(documents, score), *extra])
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


def main() -> None:
    parser = command.parser_of(__doc__)
    parser.add_argument("podcasts", type=Path, help="the folder of Rev16 transcripts")
    arguments = parser.parse_args()
    extra = [*podcasts.read(arguments.podcasts), made_up()]
    command.run(arguments, partial(train, extra), resolver.WEIGHTS, resolver.resolve_with)


if __name__ == "__main__":
    main()
