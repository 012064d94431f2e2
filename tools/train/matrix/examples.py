"""Makes MATRIX's lessons from treebanks, with the links that tools.reference defines."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages import claws, npext
from acamrit_pipeline.stages.matrix import questions
from acamrit_pipeline.stages.matrix.lexicon import ADJECTIVE, DEGREE
from acamrit_pipeline.stages.ranking.ranker import Vocabularies
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.arrays import Mask
from acamrit_pipeline.text.tables import Tokens
from tools import reference
from tools.train.matrix.learning import Lesson
from tools.treebank import Word

_STAND_INS_EACH = 150
_SUBJECT_NEGATORS = {"nobody", "nothing", "none", "neither"}
_DEGREE_RELATIONS = {"advmod", "obl:unmarked", "obl:npmod"}

Line = list[tuple[str, Word]]  # a sentence as the tagger is to see it: each form, and its source


class Tagged(NamedTuple):
    """Tagged tokens, and the treebank's word behind each."""

    tokens: Tokens
    words: list[Word]


def as_written(sentence: Sequence[Word]) -> Line:
    return [(word.form, word) for word in sentence]


def as_dictated(sentences: Sequence[Sequence[Word]], chance: random.Random) -> Iterator[Line]:
    """With no punctuation or capitals, and some sentences run together."""
    line: Line = []
    for sentence in sentences:
        line += [(word.form.lower(), word) for word in sentence if word.upos != "PUNCT"]
        if line and chance.random() < 0.6:
            yield line
            line = []


def with_stand_ins(sentences: Sequence[Sequence[Word]], chance: random.Random) -> Iterator[Line]:
    for negator, relations, forms in resources.rows(str(Path(__file__).with_name("stand-ins.tsv"))):
        wanted = {(form, relation) for form in forms.split() for relation in relations.split()}
        found = [(s, w) for s in sentences for w in s if (w.form.lower(), w.relation) in wanted]
        for sentence, replaced in chance.sample(found, min(len(found), _STAND_INS_EACH)):
            spelling = negator.title() if replaced.form.istitle() else negator
            yield [(spelling if word is replaced else word.form, word) for word in sentence]


def tag(lines: Sequence[Line]) -> Tagged:
    tokens = from_sentences([[[form for form, _ in line] for line in lines]])
    claws.tag(tokens)
    npext.mark(tokens)
    words = [word for line in lines for _, word in line]
    for word, lemma in zip(words, tokens.lemma.tolist()):
        word.lemma = (lemma if word.lemma == "_" else word.lemma).lower()
    return Tagged(tokens, words)


def links(text: Tagged, vocabularies: Vocabularies) -> Lesson:
    asked = questions.ask(
        text.tokens, questions.dependents(text.tokens, vocabularies), vocabularies
    )
    spellings = text.tokens.word.tolist()
    answers = [
        _head(link, row, spellings[row], text)
        for link, row in zip(asked.link.tolist(), asked.row.tolist())
    ]
    return Lesson(asked.choices, _right(asked, answers, text))


def _right(asked: questions.Questions, answers: list[Word | None], text: Tagged) -> Mask:
    pairs = zip(asked.choices.question.tolist(), asked.head.tolist())
    return np.array([text.words[head] is answers[question] for question, head in pairs])


def _head(link: int, row: int, spelling: str, text: Tagged) -> Word | None:
    word = text.words[row]
    if link == ADJECTIVE:
        noun = reference.described(word) if word.upos == "ADJ" else None
        return noun if noun and noun.upos in reference.NOMINAL and not _grades(word) else None
    if link == DEGREE:
        return word.head if _grades(word) else None
    denied = _denied(word, spelling)
    return reference.negated(denied) if denied else None


def _grades(word: Word) -> bool:
    return word.relation in _DEGREE_RELATIONS and bool(
        word.head and word.head.upos in {"ADJ", "ADV"}
    )


def _denied(word: Word, spelling: str) -> Word | None:
    """What a negator negates, before any transfer. The reference defines this for only a few."""
    if spelling in _SUBJECT_NEGATORS and word.relation not in {"det", "cc:preconj", "advmod"}:
        return word.child("amod") or (
            word.head if word.relation.startswith(("nsubj", "obj")) else None
        )
    return (
        word.head
        if word.relation in {"advmod", "det", "aux", "case", "mark", "cc", "cc:preconj"}
        else None
    )
