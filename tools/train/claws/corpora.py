"""Unlabelled text, as sentences of tokens: speech corpora, MASC and WordNet's glosses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path

from acamrit_pipeline import readers
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.tables import SENTENCE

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


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*.*") if not path.name.startswith(("READ", ".")))


def transcribed(folder: Path) -> Iterator[str]:
    """The turns of a folder of transcripts."""
    for path in _files(folder):
        yield from (turn.text for turn in readers.read(path.read_bytes(), path.name).turns)


def plain(folder: Path) -> Iterator[str]:
    return (line for path in _files(folder) for line in path.read_text().splitlines())


def icsi(folder: Path) -> Iterator[str]:
    """Utterances, from files that have a word a line."""
    rows = (line.split("\t") for line in plain(folder) if not line.startswith("speaker"))
    return (" ".join(row[4] for row in group) for _, group in groupby(rows, lambda row: row[:2]))


def masc(folder: Path) -> Sentences:
    """MASC's words. Its own tags are a tagger's, and are not used."""
    texts = (path.read_text(errors="replace") for path in sorted(folder.glob("*/*.txt")))
    lines = (line.split() for text in texts for line in text.splitlines())
    sentences = ([item.rpartition("_")[0] or item for item in line] for line in lines)
    return [sentence for sentence in sentences if 2 < len(sentence) <= _LONGEST]


def for_self_training(speech: Path, nltk_corpora: Path) -> Sentences:
    """All but CABNC, from which only counts may be derived."""
    turns = [
        *plain(speech / "ami"),
        *icsi(speech / "icsi"),
        *transcribed(speech / "rev16"),
        *transcribed(speech / "primock57"),
    ]
    return sentences_of(turns) + masc(nltk_corpora / "masc_tagged")
