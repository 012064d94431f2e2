"""Trains the networks of OPINIONS."""

from __future__ import annotations

import re
from collections import Counter
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import pack
from acamrit_pipeline.stages.opinions import model
from acamrit_pipeline.stages.opinions.features import Vocabulary, listings, pos_class, sem_class
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.arrays import Floats
from tools.data import SPEECH, Data, data_parser, nltk_folder
from tools.train.opinions import corpora, glance, lessons, markup
from tools.train.opinions.lessons import Answers, Sentences
from tools.train.opinions.markup import Sentence
from tools.train.opinions.student import Student
from tools.train.opinions.teacher import Teacher, vectors_of
from tools.train.opinions.variations import Variations

_LONGEST = 300  # characters of a sentence
_MOST_OF_A_CORPUS = 30_000  # sentences
_MARKED_COPIES, _VARIATIONS, _NEUTRAL, _SIDED = 3, 100_000, 22_000, 12_000  # sentences
_LEAST_SIDE = 3.0  # the logit at which the teacher is believed
_TRAINING_TOKENS = 12_000_000
_MOST_WORDS, _LEAST_TAG_USES = 24_000, 100
_FOOD = "13"  # WordNet's number for the file of such nouns
_WORD = re.compile("[a-z-]+")
# A sentence with none of these, nor any word of the lexicon but the next, is taken as neutral.
_HINTS = {"too", "enough", "liked", "loved", "wish", "need", "needs"}
_FILLERS = {"okay", "ok", "well", "alright"}


class Material(NamedTuple):
    """All the text that training needs."""

    marked: list[Sentence]
    unmarked: dict[str, list[str]]  # by corpus
    adjectives: list[str]  # these and the foods are to be known, although the text seldom has them
    foods: list[str]

    def texts(self, *corpora: str) -> list[str]:
        return [text for corpus in corpora or self.unmarked for text in self.unmarked[corpus]]


def material_of(data: Data) -> Material:
    marked = [own for path in sorted(markup.WRITTEN.iterdir()) for own in markup.read(path)]
    material = Material(marked, {}, [], [])
    for corpus in corpora.CORPORA:
        texts = corpora.sentences(data, corpus)
        marked += corpora.labelled(corpus, texts)
        short = [text for text in texts if len(text) <= _LONGEST]
        material.unmarked[corpus] = Random(0).sample(short, min(len(short), _MOST_OF_A_CORPUS))
    for part in ("adj", "adv", "verb", "noun"):
        examples = material.unmarked[f"wordnet-{part}"] = []
        lines = (nltk_folder("wordnet") / f"data.{part}").read_text().splitlines()
        for line in (line for line in lines if not line.startswith(" ")):
            own, cells = re.findall(r'"([^"]+)"', line), line.split()
            examples += own
            words = filter(_WORD.fullmatch, cells[4 : 4 + 2 * int(cells[3], 16) : 2])
            if part == "adj" and own:
                material.adjectives.extend(words)
            elif cells[1] == _FOOD:
                material.foods.extend(words)
    return material


def examples_of(material: Material) -> list[Sentence]:
    """The marked sentences, variations on them, and talk that is very likely neutral."""
    variations = Variations(material.marked, material.foods, seed=0)
    telling = (listings().keys() | _HINTS) - _FILLERS
    talk = material.texts(*SPEECH, "gum-spoken")
    plain = [text for text in talk if telling.isdisjoint(_WORD.findall(text.lower()))]
    return [
        *material.marked * _MARKED_COPIES,
        *(variations.another() for _ in range(_VARIATIONS)),
        *(Sentence(text, [], 0) for text in Random(0).sample(plain, _NEUTRAL)),
    ]


def sided(material: Material, teacher: Teacher) -> tuple[Sentences, Answers]:
    """Short sentences of which the teacher says only which side they lean to."""
    texts = material.texts("films", "ewt", "rev16", "wordnet-adj")
    short = [text for text in texts if 4 <= len(text.split()) <= 14 and "?" not in text]
    short = Random(0).sample(short, _SIDED)
    sides = teacher.sides(short)
    sure = np.flatnonzero(np.abs(sides) > _LEAST_SIDE)
    return lessons.sided([short[n] for n in sure], sides[sure])


def vocabulary_of(material: Material, sentences: Sentences) -> Vocabulary:
    counts = Counter(tokenise(material.texts()).tokens.word.tolist())
    marked = tokenise([example.text for example in material.marked]).tokens.word.tolist()
    counts.update([*marked, *material.adjectives, *material.foods] * 2 + [*listings()] * 10)
    words = [word for word, _ in counts.most_common() if not re.search(r"\d\d\d|_|\w-$", word)]
    lists = {"word": sorted(words[:_MOST_WORDS])}
    tags = {"pos": sentences.tokens.pos.map(pos_class), "sem": sentences.tokens.sem.map(sem_class)}
    for name, column in tags.items():
        uses = zip(column.table, column.counts())
        lists[name] = sorted(tag for tag, count in uses if count >= _LEAST_TAG_USES)
    return Vocabulary(lists)


def trained_reader(material: Material, teacher: Teacher) -> tuple[dict[str, Any], Floats]:
    """The reader's weights, and the teacher's vector for each of its words."""
    sentences, answers = lessons.joined(
        lessons.marked(examples_of(material)), sided(material, teacher)
    )
    vocabulary = vocabulary_of(material, sentences)
    vectors = vectors_of(teacher.states(vocabulary.lists["word"]))
    student = Student(vocabulary, vectors)
    student.learn(sentences, answers, _TRAINING_TOKENS)
    return student.parts(), vectors


def with_glance(parts: dict[str, Any], vectors: Floats, material: Material) -> dict[str, Any]:
    texts = [example.text for example in material.marked] * _MARKED_COPIES
    texts += material.texts(*SPEECH, "gum-spoken", "films", "ewt")
    return parts | glance.fitted(model.Reader(parts), lessons.tagged(texts), vectors)


def main() -> None:
    material = material_of(data_parser(__doc__).parse_args().data)
    torch.manual_seed(0)
    parts = with_glance(*trained_reader(material, Teacher()), material)
    (resources.LEXICONS / model.FILE).write_bytes(pack(model.FORMAT, model.VERSION, parts))


if __name__ == "__main__":
    main()
