"""Unlabelled text, as sentences of tokens: speech corpora, MASC and WordNet's glosses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path

from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.tables import SENTENCE
from tools.data import Data, nltk_folder

Sentences = list[list[str]]
_SPELT_OUT = re.compile(r"\b(?:[A-Za-z]_)+[A-Za-z]?\b")  # X_M_L_, o_k
_LONGEST = 80


def sentences_of(turns: Iterable[str]) -> Sentences:
    tokens = tokenise([_SPELT_OUT.sub(_run_together, turn) for turn in turns]).tokens
    forms = tokens.form.tolist()
    bounds = pairwise([*tokens.starts(SENTENCE).tolist(), len(forms)])
    return [
        forms[at : min(end, at + _LONGEST)]
        for start, end in bounds
        for at in range(start, end, _LONGEST)
    ]


def _run_together(letters: re.Match[str]) -> str:
    return letters[0].replace("_", "")


def _utterances(table: bytes) -> Iterator[str]:
    """ICSI's, as they stand in its tables, with the marks that the reader would take out."""
    _header, *rows = (line.split("\t") for line in table.decode().splitlines())
    for _, utterance in groupby(rows, lambda row: row[:2]):  # by speaker and number
        yield " ".join(word for *_, word in utterance)


def _masc(path: Path) -> Sentences:
    """MASC's words. Its own tags are a tagger's, and are not used."""
    lines = (line.split() for line in path.read_text(errors="replace").splitlines())
    sentences = ([item.rpartition("_")[0] or item for item in line] for line in lines)
    return [sentence for sentence in sentences if 0 < len(sentence) <= _LONGEST]


def documents(data: Data, corpus: str) -> dict[str, Sentences]:
    """The sentences of each file of MASC or of a speech corpus that has any, by its name."""
    if corpus == "masc":
        found = {str(own): _masc(own) for own in sorted(nltk_folder("masc_tagged").glob("*/*.txt"))}
    elif corpus == "icsi":
        found = {name: sentences_of(_utterances(own)) for name, own in data.files(corpus).items()}
    else:
        found = {name: sentences_of(turns) for name, turns in data.transcripts(corpus).items()}
    return {name: sentences for name, sentences in found.items() if sentences}


def for_self_training(data: Data) -> Sentences:
    """All but CABNC, from which only counts may be derived."""
    names = ("ami", "icsi", "rev16", "primock57", "masc")
    return [s for name in names for own in documents(data, name).values() for s in own]
