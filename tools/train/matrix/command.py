"""The command line that the trainers of MATRIX and GENESIS share, with its cross-validation."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import pack
from acamrit_pipeline.stages import claws, names, npext, semtag
from acamrit_pipeline.stages.ranking import ranker
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import DOCUMENT, Tokens
from tools import score
from tools.data import TREEBANKS, Data, data_parser
from tools.treebank import Document, forms_of

Train = Callable[[Data, Sequence[Document]], dict[str, Any]]
Stage = Callable[[Tokens, ranker.Ranker], None]
_SPEECH = "gum-spoken"


def run(description: str, train: Train, weights: str, stage: Stage) -> None:
    parser = data_parser(description)
    parser.add_argument("--folds", type=int, help=f"cross-validate on {_SPEECH}; write nothing")
    arguments = parser.parse_args()
    if arguments.folds:
        print(json.dumps(cross_validate(arguments.data, arguments.folds, train, stage)))
        return
    parts = train(arguments.data, arguments.data.documents())
    (resources.LEXICONS / weights).write_bytes(pack(ranker.FORMAT, ranker.VERSION, parts))


def cross_validate(data: Data, folds: int, train: Train, stage: Stage) -> dict[str, float]:
    """The scorer's figures when each spoken document is tagged by a network that never saw it."""
    speech = data.documents(_SPEECH)
    others = data.documents(*(name for name in TREEBANKS if name != _SPEECH))
    rows: list[list[score.Row]] = [[] for _ in speech]
    for fold in range(folds):
        kept = [document for n, document in enumerate(speech) if n % folds != fold]
        network = ranker.Ranker.of(train(data, others + kept))
        tokens = annotated(forms_of(speech[fold::folds]))
        stage(tokens, network)
        rows[fold::folds] = scored_rows(tokens)
    figures = score.treebank_figures(speech, rows)
    return {name: value for name, value in figures.items() if value}  # less the other stage's


def annotated(documents: Sequence[Sequence[Sequence[str]]]) -> Tokens:
    return tagged(from_sentences(documents))


def tagged(tokens: Tokens) -> Tokens:
    """Tagged by the earlier stages, with no links or antecedents yet."""
    claws.tag(tokens)
    npext.mark(tokens)
    names.mark(tokens)
    semtag.tag(tokens, semtag.load_lexicon())
    tokens.link = Labels.constant("", len(tokens))
    tokens.head = tokens.antecedent = np.zeros(len(tokens), np.int16)
    return tokens


def scored_rows(tokens: Tokens) -> list[list[score.Row]]:
    """The rows of each document, as the scorer reads them from `acamrit-tui tag`."""
    documents: list[list[score.Row]] = []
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
