"""Trains GENESIS's network on GUM's coreference, as the shipped stages tag it.

python -m tools.genesis.train TREEBANKS SCORE_PY
"""

from __future__ import annotations

from collections.abc import Sequence
from types import ModuleType
from typing import Any

import numpy as np

from acamrit_pipeline.claws.tagset import all_tags
from acamrit_pipeline.genesis import agreement, questions, resolver
from acamrit_pipeline.matrix.ranker import Vocabularies
from acamrit_pipeline.text import Tokens
from tools.genesis import exchanges
from tools.matrix import command, learning
from tools.treebank import Document

RECIPE = learning.Recipe(
    width=32,
    second_width=16,
    embedding=8,
    batch=64,
    rate=0.004,
    dropout=0.3,
    forgetting={"word": 0.7, "tag": 0.4, "field": 0.4, "": 0.05},
)
EPOCHS = [[0]] * 12
MADE_UP_INTERVIEWS = 120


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


def lesson_of(
    tokens: Tokens, entities: list[set[str]], vocabularies: Vocabularies
) -> learning.Lesson:
    """Any noun of the pronoun's entity is right; a pronoun, only if it is the latest mention."""
    asked = questions.ask(tokens, vocabularies)
    question, option = asked.choices.question, asked.choices.option
    own = [entities[row] for row in asked.mentions.rows.tolist()]
    pairs = zip(asked.pronoun[question].tolist(), option.tolist())
    same = np.array([not own[pronoun].isdisjoint(own[mention]) for pronoun, mention in pairs])
    latest = np.zeros(len(asked.pronoun), np.intp)
    np.maximum.at(latest, question[same], option[same])
    is_noun = asked.mentions.series[option] == 0
    return learning.Lesson(asked.choices, same & (is_noun | (option == latest[question])))


def train(documents: Sequence[Document], score: ModuleType) -> dict[str, Any]:
    marked = [d for d in documents if any("Entity=" in word.misc for s in d for word in s.words)]
    made = exchanges.interviews(MADE_UP_INTERVIEWS)
    forms = command.forms_of(marked) + [[[form for form, _ in s] for s in d] for d in made]
    entities = [own for document in marked for own in entities_of(document, score)]
    entities += [own for document in made for sentence in document for _, own in sentence]
    tokens = command.annotated(forms)
    vocabularies = Vocabularies(
        {
            "word": learning.frequent(tokens.lemma, 40),
            "tag": all_tags(),
            "field": learning.frequent(tokens.sem.map(agreement.field_of), 50),
        }
    )
    return learning.train([lesson_of(tokens, entities, vocabularies)], EPOCHS, vocabularies, RECIPE)


if __name__ == "__main__":
    command.main(__doc__, train, resolver.WEIGHTS, resolver.resolve_with)
