"""The whole of training: a teacher learns and labels much more text, which a student learns."""

from __future__ import annotations

import re
from collections import Counter
from random import Random
from typing import Any, NamedTuple

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws.tagset import without_ditto
from acamrit_pipeline.stages.opinions.features import Vocabulary, listings, sem_class
from acamrit_pipeline.stages.opinions.model import Reader
from tools.data import SPEECH
from tools.train.opinions import glance, lessons
from tools.train.opinions.lessons import Answers, Sentences
from tools.train.opinions.markup import Sentence
from tools.train.opinions.student import Student
from tools.train.opinions.teacher import Teacher
from tools.train.opinions.variations import Substitutes, Variations

_TEACHER_STEPS = 2200
_VARIATIONS = 250_000  # sentences that the teacher labels
_TOKENS, _RATE = 300_000_000, 4e-3  # of the student's learning
_REVISION_TOKENS, _REVISION_RATE = 1_400_000, 5e-4
_REVISED_VARIATIONS, _REVISED_TALK = 15_000, 12_000  # sentences
_MARKED_COPIES = 3
_NEUTRAL_WEIGHT, _JUDGING_WEIGHT = 0.5, 2  # how often the student sees a sentence of open text
_MOST_WORDS, _LEAST_TAG_USES = 36_000, 100
# Talk is taken as neutral if it has no hint, and no word of the lexicon but a filler.
_HINTS = {"too", "enough", "liked", "loved", "wish", "need", "needs"}
_FILLERS = {"okay", "ok", "well", "alright"}


class Material(NamedTuple):
    """All the text that training needs."""

    marked: list[Sentence]
    unmarked: dict[str, list[str]]  # by corpus
    adjectives: list[str]  # these and the foods are to be known, although the text seldom has them
    foods: list[str]

    def texts(self, *corpora: str) -> list[str]:
        """The unmarked sentences of some corpora, or of all."""
        return [text for corpus in corpora or self.unmarked for text in self.unmarked[corpus]]


def trained(pretrained: str, material: Material, share: float) -> dict[str, Any]:
    """The weights of both networks. `share` scales the three longest parts of the work."""
    variations = Variations(material.marked, material.foods, seed=0)
    examples = material.marked * 2 + [variations.faithful() for _ in material.marked * 3]
    teacher = Teacher(pretrained)
    teacher.learn(*lessons.marked(examples), round(share * _TEACHER_STEPS))
    student = _taught(teacher, material, variations, share)
    leanings = student.leanings()  # the revision's few sentences would make them worse
    _revise(student, material, variations)

    parts: dict[str, Any] = student.parts()
    texts = [example.text for example in material.marked] * _MARKED_COPIES
    texts += material.texts(*SPEECH, "gum-spoken", "films", "ewt")
    rows = parts["tables"][0][1:].astype(np.float32)
    vectors = (rows - rows.mean(axis=0)) / rows.std()
    return parts | glance.fitted(Reader(parts), lessons.tagged(texts), vectors, leanings)


def _taught(teacher: Teacher, material: Material, variations: Variations, share: float) -> Student:
    """A student that has learned the marks, and the teacher's labels for open and varied text."""
    marked, marked_answers = lessons.marked(material.marked)
    texts = material.texts()
    plain = lessons.tagged(texts)
    plain_answers = teacher.label(plain)
    rare_words = material.adjectives + material.foods
    known = lessons.joined([marked, plain, lessons.tagged([f"It was {w}." for w in rare_words])])
    vocabulary = _vocabulary(known, marked, rare_words)
    vectors = teacher.vectors(vocabulary.lists["word"])

    substitutes = Substitutes(known.tokens, vocabulary.lists["word"], vectors, _grammar_words())
    neutral, draw = plain_answers.tones[:, 0], Random(1)
    judging = [texts[number] for number in np.flatnonzero(neutral < 0.5)]
    seeds = [
        draw.choice(judging) if judging and draw.random() < 0.25 else None
        for _ in range(round(share * _VARIATIONS))
    ]
    varied = lessons.tagged([variations.free(seed, substitutes) for seed in seeds])

    columns: Any = zip(marked_answers, plain_answers, teacher.label(varied))
    answers = Answers._make(map(np.concatenate, columns))
    weights = np.r_[
        np.full(len(marked.lengths), _MARKED_COPIES),
        np.where(neutral > 0.9, _NEUTRAL_WEIGHT, _JUDGING_WEIGHT),
        np.ones(len(varied.lengths)),
    ]
    student = Student(vocabulary, vectors)
    sentences = lessons.joined([marked, plain, varied])
    student.learn(sentences, answers, weights, round(share * _TOKENS), _RATE)
    return student


def _revise(student: Student, material: Material, variations: Variations) -> None:
    """A last look at the marks, and at plain talk, where the teacher hears too much blame."""
    telling = (listings().keys() | _HINTS) - _FILLERS
    talk = material.texts(*SPEECH, "gum-spoken")
    plain = [text for text in talk if telling.isdisjoint(re.findall("[a-z-]+", text.lower()))]
    examples = [
        *material.marked * _MARKED_COPIES,
        *(variations.faithful() for _ in range(_REVISED_VARIATIONS)),
        *(
            Sentence(text, [], 0)
            for text in Random(0).sample(plain, min(len(plain), _REVISED_TALK))
        ),
    ]
    student.fix_words()
    student.learn(
        *lessons.marked(examples), np.ones(len(examples)), _REVISION_TOKENS, _REVISION_RATE
    )


def _vocabulary(known: Sentences, marked: Sentences, rare_words: list[str]) -> Vocabulary:
    counts = Counter(known.tokens.word.tolist())
    counts.update([*listings(), *rare_words, *marked.tokens.word.tolist()] + [*listings()] * 9)
    words = [w for w, n in counts.most_common() if n > 1 and not re.search(r"\d\d\d|_|\w-$", w)]
    lists = {"word": sorted(words[:_MOST_WORDS])}
    tags = {"pos": known.tokens.pos.map(without_ditto), "sem": known.tokens.sem.map(sem_class)}
    for name, column in tags.items():
        uses = zip(column.table, column.counts())
        lists[name] = sorted(tag for tag, count in uses if count >= _LEAST_TAG_USES)
    return Vocabulary(lists)


def _grammar_words() -> set[str]:
    rows = resources.rows("semstat/grammar-words.tsv")
    return {word for _, words in rows for word in words.split(", ")}
