"""Reads the Rev16 podcasts, with the model-labelled antecedents in `labels/rev16.tsv`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.stages.genesis import agreement
from acamrit_pipeline.stages.ranking.sentences import tagged
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.tables import DOCUMENT, Tokens
from tools.data import Data
from tools.train.genesis.lessons import Passage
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
        yield _passage(command.tagged(tokens), own)


def _passage(tokens: Tokens, labels: list[list[str]]) -> Passage:
    """Nouns with the same lemma count as one entity."""
    lemmas = tokens.lemma.tolist()
    entities: list[set[str] | None] = [{lemma} for lemma in lemmas]
    for row in agreement.series_of(tokens.word).nonzero()[0]:
        entities[row] = None
    for pronoun, _, antecedent in labels:
        entities[int(pronoun)] = set() if antecedent == "-" else {lemmas[int(antecedent)]}
    return Passage(tokens, entities, tagged(tokens.pos, "noun").tolist())
