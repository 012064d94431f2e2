"""Reads the Rev16 podcasts, with the model-labelled antecedents in `labels/rev16.tsv`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.tables import DOCUMENT
from tools.data import Data
from tools.train.genesis.lessons import Passage, by_lemma
from tools.train.matrix import command

_LABELS = Path(__file__).with_name("labels") / "rev16.tsv"


def read(data: Data) -> Iterator[Passage]:
    labels = defaultdict(list)
    for name, *label in resources.rows(str(_LABELS)):
        labels[name].append(label)
    transcripts = data.transcripts("rev16")
    for name, own in labels.items():
        tokens = tokenise(transcripts[name]).tokens
        tokens.boundary[0] = DOCUMENT
        if any(tokens.form.at(int(row)) != form for row, form, _ in own):
            raise UsageError(f"{name} no longer has the tokens that {_LABELS.name} counts")
        lemmas = command.tagged(tokens).lemma.tolist()
        yield by_lemma(
            tokens, {int(row): "" if to == "-" else lemmas[int(to)] for row, _, to in own}
        )
