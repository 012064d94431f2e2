"""The command line that the trainers of MATRIX and GENESIS share, with its cross-validation."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import pack
from acamrit_pipeline.stages import claws, npext, semtag
from acamrit_pipeline.stages.ranking import ranker
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import DOCUMENT, Tokens
from tools.train import treebank
from tools.train.treebank import Document

Train = Callable[[Sequence[Document], ModuleType], dict[str, Any]]
Stage = Callable[[Tokens, ranker.Ranker], None]
_SPEECH = "gum-spoken-train.conllu.gz"


def parser_of(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("treebanks", type=Path, help="the folder of *-train.conllu.gz files")
    parser.add_argument("script", type=Path, help="score.py, which defines the annotations")
    parser.add_argument("--folds", type=int, help=f"cross-validate on {_SPEECH}; write nothing")
    return parser


def run(arguments: argparse.Namespace, train: Train, weights: str, stage: Stage) -> None:
    sys.path.append(str(arguments.script.parent))
    score = import_module(arguments.script.stem)
    if arguments.folds:
        print(json.dumps(cross_validate(arguments.treebanks, arguments.folds, train, stage, score)))
        return
    parts = train(list(treebank.read_split(arguments.treebanks, "train")), score)
    (resources.LEXICONS / weights).write_bytes(pack(ranker.FORMAT, ranker.VERSION, parts))


def cross_validate(
    folder: Path, folds: int, train: Train, stage: Stage, score: ModuleType
) -> dict[str, float]:
    """The script's figures when each spoken document is tagged by a network that never saw it."""
    speech = treebank.read(folder / _SPEECH)
    paths = [path for path in sorted(folder.glob("*-train.conllu.gz")) if path.name != _SPEECH]
    others = [document for path in paths for document in treebank.read(path)]
    rows: list[Any] = [None] * len(speech)
    for fold in range(folds):
        kept = [document for n, document in enumerate(speech) if n % folds != fold]
        network = ranker.Ranker.of(train(others + kept, score))
        tokens = annotated(forms_of(speech[fold::folds]))
        stage(tokens, network)
        rows[fold::folds] = scored_rows(tokens)
    with patch.object(score, "run_tagger", return_value=rows):
        figures = score.score_treebank("", [folder / _SPEECH])
    return {name: value for name, value in figures.items() if value}  # less the other stage's


def forms_of(documents: Sequence[Document]) -> list[list[list[str]]]:
    return [[sentence.forms for sentence in document] for document in documents]


def annotated(documents: Sequence[Sequence[Sequence[str]]]) -> Tokens:
    return tagged(from_sentences(documents))


def tagged(tokens: Tokens) -> Tokens:
    """Tagged by the earlier stages, with no links or antecedents yet."""
    claws.tag(tokens)
    npext.mark(tokens)
    semtag.tag(tokens, semtag.load_lexicon())
    tokens.link = Labels.constant("", len(tokens))
    tokens.head = tokens.antecedent = np.zeros(len(tokens), np.int16)
    return tokens


def scored_rows(tokens: Tokens) -> list[list[dict[str, str]]]:
    """The rows of each document, as the script reads them from `acamrit-tui tag`."""
    documents: list[list[dict[str, str]]] = []
    labels = zip(tokens.form.tolist(), tokens.pos.tolist(), tokens.link.tolist())
    numbers = zip(
        *(c.tolist() for c in (tokens.boundary, tokens.phrase, tokens.head, tokens.antecedent))
    )
    for (form, pos, link), (boundary, phrase, head, antecedent) in zip(labels, numbers):
        if boundary == DOCUMENT:
            documents.append([])
        own = len(documents[-1]) + 1
        row = {"word": form, "c7": pos, "np": "OBI"[phrase], "link": link, "head": str(own + head)}
        documents[-1].append({**row, "antecedent": str(own + antecedent) if antecedent else ""})
    return documents
