"""Words of modern speech and prose, model-labelled in context, as tokens ready for SEMTAG.

`labels/CORPUS.tsv` holds no text. It places a word by its document, its unit (a turn of a
transcript or a sentence of a treebank) and its occurrence among the same forms in that unit, all
counted from 0, so that a change to the tokeniser moves few labels. One that is lost is left out.
"""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages.tokeniser import from_sentences, tokenise
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Tokens
from tools.data import Data
from tools.train.semtag.corpora import Labelled, prepared

SPEECH = ("rev16", "ami", "primock57")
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


def labelled(data: Data, held_out: bool, corpora: Collection[str] = SPEECH + TREEBANKS) -> Labelled:
    """The labelled turns and sentences of a fifth of the documents, or of all the others."""
    parts, gold = [], []
    for corpus in corpora:
        tags = {p: tag for p, tag in _rows(corpus) if _is_held_out(corpus, p.document) == held_out}
        read = _turns if corpus in SPEECH else _sentences
        tokens, places = read(data, corpus, {(place.document, place.unit) for place in tags})
        parts.append(tokens)
        gold += [tags.get(place, "") for place in places]
    return Labelled(prepared(Tokens.concatenate(parts)), Labels.of(gold))


def _is_held_out(corpus: str, document: str) -> bool:
    """The files of one meeting or consultation, a file a speaker, stay together."""
    recording = document.partition(".")[0].removesuffix("_doctor").removesuffix("_patient")
    return zlib.crc32(f"{_SEED} {corpus} {recording}".encode()) % _HELD_OUT_EVERY == 0


def _rows(corpus: str) -> Iterator[tuple[Place, str]]:
    lines = (_FOLDER / f"{corpus}.tsv").read_text(encoding="utf-8").splitlines()
    _header, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    for _corpus, document, unit, occurrence, word, tag in rows:
        yield Place(document, int(unit), int(occurrence), word), tag


def _turns(data: Data, corpus: str, wanted: Collection[Unit]) -> tuple[Tokens, list[Place]]:
    texts = {
        (name, number): turn
        for name, turns in data.transcripts(corpus).items()
        for number, turn in enumerate(turns)
        if (name, number) in wanted
    }
    tokens, lengths, _ = tokenise(list(texts.values()))
    forms = np.split(np.array(tokens.form.tolist(), object), np.cumsum(lengths))
    return tokens, [p for unit, words in zip(texts, forms) for p in _places(unit, words.tolist())]


def _sentences(data: Data, corpus: str, wanted: Collection[Unit]) -> tuple[Tokens, list[Place]]:
    documents, places = [], []
    for number, document in enumerate(data.documents(corpus)):
        name = str(number)
        kept = {(name, n): s.forms for n, s in enumerate(document) if (name, n) in wanted}
        if kept:
            documents.append(list(kept.values()))
            places += [place for unit, words in kept.items() for place in _places(unit, words)]
    return from_sentences(documents), places


def _places(unit: Unit, words: list[str]) -> Iterator[Place]:
    seen: Counter[str] = Counter()
    for word in words:
        yield Place(*unit, seen[word], word)
        seen[word] += 1
