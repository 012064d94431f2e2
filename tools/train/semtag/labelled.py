"""Words of modern speech and prose, model-labelled in context, as tokens ready for SEMTAG.

`labels/CORPUS.tsv` holds no text. It places a word by its document, its unit (a turn of a
transcript or a sentence of a treebank) and its occurrence among the same forms in that unit, all
counted from 0, so that a change to the tokeniser moves few labels. One that is lost is left out.
"""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.tokeniser import from_sentences, tokenise
from acamrit_pipeline.text.arrays import starts_run
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import DOCUMENT, Tokens
from tools.data import Data, Split
from tools.train.semtag.corpora import Labelled, prepared

SPEECH = ("rev16", "ami", "primock57", "icsi")
TREEBANKS = ("gum-spoken", "gum-written", "ewt")
_FOLDER = Path(__file__).with_name("labels")
_SEED, _HELD_OUT_EVERY = "1", 5


class Place(NamedTuple):
    """Where a labelled word is in its corpus."""

    document: str
    unit: int
    occurrence: int
    word: str


Unit = tuple[str, int]  # a document, and the number of a turn or sentence in it
Wanted = Collection[tuple[str, int | None]]  # units, or with None whole documents


def labelled(data: Data, held_out: bool) -> Labelled:
    """The labelled turns and sentences of a fifth of the documents, or of all the others."""
    wanted = [
        {
            p: tag
            for p, tag in _rows(corpus)[corpus].items()
            if is_held_out(corpus, p.document) == held_out
        }
        for corpus in SPEECH + TREEBANKS
    ]
    return _located(data, dict(zip(SPEECH + TREEBANKS, wanted)), is_whole=False)


def in_full(data: Data, name: str) -> Labelled:
    """The whole documents that `test.tsv` or `calibration.tsv` points into, with its labels.

    Each label there is all the codes that could be defended, split by spaces.
    """
    return _located(data, _rows(name), is_whole=True)


def is_held_out(corpus: str, document: str) -> bool:
    """The files of one meeting or consultation, a file a speaker, stay together."""
    recording = document.partition(".")[0].removesuffix("_doctor").removesuffix("_patient")
    return zlib.crc32(f"{_SEED} {corpus} {recording}".encode()) % _HELD_OUT_EVERY == 0


def _rows(name: str) -> dict[str, dict[Place, str]]:
    """The labels of one file, by corpus."""
    found: dict[str, dict[Place, str]] = defaultdict(dict)
    for corpus, document, unit, occurrence, word, tag in resources.rows(f"{_FOLDER / name}.tsv"):
        found[corpus][Place(document, int(unit), int(occurrence), word)] = tag
    return found


def _located(data: Data, labels: dict[str, dict[Place, str]], is_whole: bool) -> Labelled:
    parts, gold = [], []
    for corpus, tags in labels.items():
        units = {(place.document, None if is_whole else place.unit) for place in tags}
        tokens, places = read(data, corpus, units)
        parts.append(tokens)
        gold += [tags.get(place, "") for place in places]
    return Labelled(prepared(Tokens.concatenate(parts)), Labels.of(gold))


def read(data: Data, corpus: str, wanted: Wanted) -> tuple[Tokens, list[Place]]:
    """Some units of a corpus, and the place of each token. A treebank's name may end in `-dev`."""
    is_treebank = corpus.removesuffix("-dev") in TREEBANKS
    tokens, places = (_sentences if is_treebank else _turns)(data, corpus, wanted)
    tokens.boundary[starts_run(np.array([place.document for place in places]))] = DOCUMENT
    return tokens, places


def _turns(data: Data, corpus: str, wanted: Wanted) -> tuple[Tokens, list[Place]]:
    texts = {
        (name, number): turn
        for name, turns in data.transcripts(corpus).items()
        for number, turn in enumerate(turns)
        if (name, number) in wanted or (name, None) in wanted
    }
    tokens, lengths, _ = tokenise(list(texts.values()))
    forms = np.split(np.array(tokens.form.tolist(), object), np.cumsum(lengths))
    return tokens, [p for unit, words in zip(texts, forms) for p in _places(unit, words.tolist())]


def _sentences(data: Data, corpus: str, wanted: Wanted) -> tuple[Tokens, list[Place]]:
    documents, places = [], []
    treebank = corpus.removesuffix("-dev")
    split: Split = "train" if treebank == corpus else "dev"
    for number, document in enumerate(data.documents(treebank, split=split)):
        name = str(number)
        kept = {
            (name, n): s.forms
            for n, s in enumerate(document)
            if (name, n) in wanted or (name, None) in wanted
        }
        if kept:
            documents.append(list(kept.values()))
            places += [place for unit, words in kept.items() for place in _places(unit, words)]
    return from_sentences(documents), places


def _places(unit: Unit, words: list[str]) -> Iterator[Place]:
    seen: Counter[str] = Counter()
    for word in words:
        yield Place(*unit, seen[word], word)
        seen[word] += 1
