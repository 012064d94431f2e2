"""Trains SEMTAG's network and calibrates it.

A fifth of the recordings and of SemCor are held out.
"""

from __future__ import annotations

from collections import Counter
from typing import Any

import numpy as np
import torch

from acamrit_pipeline.disk.packfile import pack
from acamrit_pipeline.stages.claws.tagset import all_tags
from acamrit_pipeline.stages.ranking.ranker import Vocabularies
from acamrit_pipeline.stages.semtag.choosing import model
from acamrit_pipeline.stages.tokeniser import from_sentences, tokenise
from acamrit_pipeline.text.tables import Tokens
from tools.data import Data, data_parser
from tools.train.claws import fitting
from tools.train.semtag import calibrate, corpora, lessons, made_up, topics
from tools.train.semtag.labelled import is_held_out, labelled
from tools.train.semtag.lessons import Rows, Text
from tools.train.semtag.network import Network
from tools.treebank import forms_of

EPOCHS, BATCH, RATE = 5, 1000, 0.008
LABEL_WEIGHT, MADE_UP_WEIGHT, WORDNET_WEIGHT, SEMCOR_WEIGHT = 6, 12, 0.4, 0.12


def text_of(text: corpora.Labelled, weight: float, is_skewed: bool) -> Text:
    return Text(text.tokens, corpora.codes_of(text.gold), weight, is_skewed)


def _unlabelled(tokens: Tokens) -> Text:
    """Of this, only the words that have one sense are learnt from."""
    return Text(corpora.prepared(tokens), np.zeros(len(tokens), np.intp), 0, is_skewed=False)


def _talk(data: Data, corpus: str) -> Tokens:
    kept = (own for name, own in data.transcripts(corpus).items() if not is_held_out(corpus, name))
    return tokenise([turn for turns in kept for turn in turns]).tokens


def texts_of(data: Data) -> list[Text]:
    return [
        text_of(labelled(data, held_out=False), LABEL_WEIGHT, is_skewed=False),
        text_of(made_up.read(made_up.lines()), MADE_UP_WEIGHT, is_skewed=True),
        text_of(corpora.wordnet_examples(), WORDNET_WEIGHT, is_skewed=True),
        text_of(corpora.semcor(held_out=False), SEMCOR_WEIGHT, is_skewed=True),
        _unlabelled(from_sentences(forms_of(data.documents()))),
        _unlabelled(_talk(data, "rev16")),
        _unlabelled(_talk(data, "icsi")),
    ]


def lessons_of(texts: list[Text]) -> tuple[topics.Topics, list[tuple[Rows, Rows]]]:
    counts = Counter(lemma for text in texts for lemma in text.tokens.lemma.map(str.lower).tolist())
    known = topics.Topics(counts)
    vocabularies, vectors = Vocabularies({"word": known.words, "tag": all_tags()}), known.stored()
    return known, [lessons.rows_of(own, n, vocabularies, vectors) for n, own in enumerate(texts, 1)]


def train(known: topics.Topics, each: list[tuple[Rows, Rows]]) -> dict[str, Any]:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    random = np.random.default_rng(0)
    rows, plain = map(Rows.concatenate, zip(*each))
    rows = rows.take(np.flatnonzero(rows.targets.any(axis=1)))
    size = len(rows.skew)
    batches = [
        (part, random.integers(len(plain.skew), size=len(part) // 2))
        for _ in range(EPOCHS)
        for part in np.array_split(random.permutation(size), size // BATCH)
    ]
    net = Network(known, all_tags(), rows)
    fitting.fit(net, lambda own: net.loss((rows.take(own[0]), plain.take(own[1]))), batches, RATE)
    return net.parts()


if __name__ == "__main__":
    data = data_parser(__doc__).parse_args().data
    model.PATH.write_bytes(pack(*model.FORMAT, train(*lessons_of(texts_of(data)))))
    model.load_model.cache_clear()
    calibrate.write(data)
