"""Rebuilds the derived word lists, the weights and the thresholds in lexicons/claws."""

from __future__ import annotations

from collections import Counter
from itertools import chain
from pathlib import Path
from random import Random

import torch

from acamrit_pipeline.disk.files import write_atomically
from acamrit_pipeline.disk.packfile import pack
from acamrit_pipeline.stages import npext
from acamrit_pipeline.stages.claws import morphology, weights
from tools.data import Data, data_parser, nltk_folder
from tools.train.claws import corpora, evidence, fitting, gold, heldout, phrases, student, wordlists
from tools.train.claws.teacher import Teacher
from tools.train.claws.vocabulary import Batch, Vocabulary, batch_of, word_of

SEED = 0
EPOCHS, CHUNKER_EPOCHS, BATCH = 8, 5, 1000
TEACHER_RATE, STUDENT_RATE = 0.005, 0.007
HELD_OUT = 25  # one sentence in this many tunes the confidences and portmanteaus
MADE_UP_COPIES = 3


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
    counts, in_treebanks = _counts(counted + labelled), _counts(labelled)
    dictionary = frozenset().union(*morphology.dictionary().values())
    stored = sorted(w for w in counts if counts[w] > 1 or in_treebanks[w] or w in dictionary)
    words = sorted({*stored, *_counts(met)})
    known = evidence.gather(words, counted + labelled, wordlists.sense_counts(wordnet))
    return Vocabulary(words, in_treebanks, known), stored


def _in_batches(batch: Batch) -> list[Batch]:
    return [batch[rows] for rows in fitting.cut(batch.sentences, BATCH)]


def _distil(
    vocabulary: Vocabulary, labelled: Batch, speech: Batch, random: Random
) -> student.Student:
    """Train the teacher, and then the student on the treebanks and on the teacher's tags."""
    teacher, batches = Teacher(vocabulary), _in_batches(labelled)
    fitting.fit(teacher, teacher.loss, batches, TEACHER_RATE)
    speech.targets = teacher.label(speech)
    batches = batches[: len(batches) * 2 // 3]
    batches += [student.as_recognised(batch, random) for batch in _in_batches(speech) * 2]
    net = student.Student(vocabulary)
    fitting.fit(net, net.loss, random.sample(batches, len(batches)), STUDENT_RATE)
    return net


def _store(net: student.Student, words: list[str]) -> None:
    write_atomically(weights.WEIGHTS, pack(*weights.FORMAT, net.parts(words)), 0o644)
    weights.model.cache_clear()


def build(data: Data) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(SEED)
    random, wordnet = Random(SEED), nltk_folder("wordnet")
    documents = data.documents()
    wordlists.write(wordnet, documents)

    sentences = gold.from_treebank(documents)
    held_out = [joined for _, joined in sentences[::HELD_OUT]]
    chunked = [e for _ in range(CHUNKER_EPOCHS) for e in gold.varied(sentences, random)]
    del sentences[::HELD_OUT]
    made_up = gold.made_up()
    epoch = sentences + made_up * MADE_UP_COPIES
    examples = [example for _ in range(EPOCHS) for example in gold.varied(epoch, random)]

    unlabelled = corpora.for_self_training(data)
    random.shuffle(unlabelled)
    counted = corpora.sentences_of([*data.turns("cabnc"), *wordlists.examples(wordnet)])
    labelled = _forms([joined for _, joined in sentences + made_up])
    vocabulary, stored = _vocabulary(
        labelled, _forms(examples) + unlabelled, counted + unlabelled, wordnet
    )

    tags = [token.tag for example in examples for token in example]
    net = _distil(
        vocabulary,
        batch_of(vocabulary, _forms(examples), tags),
        batch_of(vocabulary, unlabelled),
        random,
    )
    _store(net, stored)
    net.soften(heldout.temperature(heldout.tagged(held_out)))
    _store(net, stored)
    write_atomically(npext.WEIGHTS, pack(*npext.FORMAT, phrases.train(chunked)), 0o644)
    heldout.tune_portmanteaus(held_out)


if __name__ == "__main__":
    build(data_parser(__doc__).parse_args().data)
