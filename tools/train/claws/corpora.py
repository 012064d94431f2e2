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


def _icsi(data: Data) -> Iterator[str]:
    """Utterances as they stand in the tables, with the marks that the reader would take out."""
    for table in data.files("icsi").values():
        _header, *rows = (line.split("\t") for line in table.decode().splitlines())
        for _, utterance in groupby(rows, lambda row: row[:2]):  # by speaker and number
            yield " ".join(word for *_, word in utterance)


def _masc(folder: Path) -> Sentences:
    """MASC's words. Its own tags are a tagger's, and are not used."""
    texts = (path.read_text(errors="replace") for path in sorted(folder.glob("*/*.txt")))
    lines = (line.split() for text in texts for line in text.splitlines())
    sentences = ([item.rpartition("_")[0] or item for item in line] for line in lines)
    return [sentence for sentence in sentences if 2 < len(sentence) <= _LONGEST]


def for_self_training(data: Data) -> Sentences:
    """All but CABNC, from which only counts may be derived."""
    turns = [*data.turns("ami"), *_icsi(data), *data.turns("rev16", "primock57")]
    return sentences_of(turns) + _masc(nltk_folder("masc_tagged"))
