"""Rebuilds the derived word lists, the weights and the thresholds in lexicons/claws."""

from __future__ import annotations

from collections import Counter
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch

from acamrit_pipeline.disk.files import write_atomically
from acamrit_pipeline.disk.packfile import pack
from acamrit_pipeline.stages import npext
from acamrit_pipeline.stages.claws import morphology, weights
from tools.data import Data, data_parser, nltk_folder
from tools.train.claws import corpora, evidence, fitting, gold, heldout, phrases, student, wordlists
from tools.train.claws.vocabulary import Batch, Vocabulary, batch_of, taught_batch, word_of
from tools.train.teacher.labels import Taught

SEED = 0
VARIANTS, EPOCHS = 3, 2  # ways in which each treebank sentence is written, and passes over them
CHUNKER_EPOCHS, BATCH, RATE = 4, 2000, 0.006
# How many times it goes through each corpus that the teacher labelled. Meetings repeat themselves.
TAUGHT_EPOCHS = {"ami": 2, "icsi": 2, "primock57": 4, "rev16": 7, "masc": 5, "semcor": 2}
CHUNKED = ("primock57", "rev16", "masc")
HELD_OUT = 25  # one sentence in this many tunes the confidences and portmanteaus
MADE_UP_COPIES = 3


class Course(NamedTuple):
    """All that the tagger learns from."""

    vocabulary: Vocabulary
    stored: list[str]  # the words whose vectors are shipped
    labelled: Batch
    taught: dict[str, Batch]  # by corpus
    held_out: list[gold.Example]


def _counts(sentences: corpora.Sentences) -> Counter[str]:
    words: Counter[str] = Counter()
    for form, count in Counter(chain.from_iterable(sentences)).items():
        words[word_of(form)] += count
    return words


def _forms(examples: list[gold.Example]) -> corpora.Sentences:
    return [[token.form for token in example] for example in examples]


def _vocabulary(
    labelled: corpora.Sentences, met: corpora.Sentences, counted: corpora.Sentences, wordnet: Path
) -> tuple[Vocabulary, list[str]]:
    """All the words that training will meet, and those common enough to be stored."""
    counts, in_labelled = _counts(counted + labelled), _counts(labelled)
    dictionary = frozenset().union(*morphology.dictionary().values())
    stored = sorted(w for w in counts if counts[w] > 1 or w in dictionary)
    words = sorted({*stored, *_counts(met)})
    known = evidence.gather(words, counted + labelled, wordlists.sense_counts(wordnet))
    return Vocabulary(words, in_labelled, known), stored


def _in_batches(batch: Batch) -> list[Batch]:
    return [batch[rows] for rows in fitting.cut(batch.sentences, BATCH)]


def train_chunker(sentences: list[gold.Spellings], taught: Taught, random: Random) -> None:
    parsed = gold.from_treebank(taught.trees(taught.rows(*CHUNKED)))
    examples = list(gold.varied(sentences * CHUNKER_EPOCHS + parsed, random))
    write_atomically(npext.WEIGHTS, pack(*npext.FORMAT, phrases.train(examples)), 0o644)


def _store(net: student.Student, words: list[str]) -> None:
    write_atomically(weights.WEIGHTS, pack(*weights.FORMAT, net.parts(words)), 0o644)
    weights.model.cache_clear()


def course_of(data: Data, taught: Taught) -> Course:
    random, wordnet = Random(SEED), nltk_folder("wordnet")
    sentences = gold.from_treebank(data.documents())
    held_out = [joined for _, joined in sentences[::HELD_OUT]]
    del sentences[::HELD_OUT]
    made_up = gold.made_up()
    epoch = sentences + made_up * MADE_UP_COPIES
    examples = [example for _ in range(VARIANTS) for example in gold.varied(epoch, random)]

    unlabelled = list(chain.from_iterable(taught.sentences(taught.rows(*TAUGHT_EPOCHS))))
    counted = corpora.sentences_of([*data.turns("cabnc"), *wordlists.examples(wordnet)])
    labelled = _forms([joined for _, joined in sentences + made_up])
    vocabulary, stored = _vocabulary(
        labelled + unlabelled, _forms(examples) + unlabelled, counted, wordnet
    )
    tags = [token.tag for example in examples for token in example]
    batches = {name: taught_batch(vocabulary, taught, name, random) for name in TAUGHT_EPOCHS}
    return Course(
        vocabulary, stored, batch_of(vocabulary, _forms(examples), tags), batches, held_out
    )


def train_tagger(course: Course) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(SEED)
    random = Random(SEED)
    lessons = [(batch, 1.0) for batch in _in_batches(course.labelled) * EPOCHS]  # varied already
    for corpus, epochs in TAUGHT_EPOCHS.items():
        batches = _in_batches(course.taught[corpus])
        lessons += [(batch, random.random()) for batch in batches * epochs]
    random.shuffle(lessons)
    net = student.Student(course.vocabulary)
    fitting.fit(net, lambda lesson: net.loss(student.as_recognised(*lesson)), lessons, RATE)
    _store(net, course.stored)
    net.soften(heldout.temperature(heldout.tagged(course.held_out)))
    _store(net, course.stored)
    heldout.tune_portmanteaus(course.held_out)


def build(data: Data) -> None:
    taught = Taught(data)
    wordlists.write(nltk_folder("wordnet"), data.documents())
    train_tagger(course_of(data, taught))
    train_chunker(gold.from_treebank(data.documents()), taught, Random(SEED))


if __name__ == "__main__":
    build(data_parser(__doc__).parse_args().data)
