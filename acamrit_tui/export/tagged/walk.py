"""Walks tagged text a document, turn and sentence at a time, for layouts that have structure."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import isnan
from typing import NamedTuple

from acamrit_pipeline.stages.claws.tagset import upos
from acamrit_pipeline.text.columns import Column, Labels
from acamrit_pipeline.text.tables import SENTENCE, Text, Tokens

_SEPARATORS = str.maketrans("\t\n\r", "   ")


class Token(NamedTuple):
    """One token, with its annotations as plain values."""

    gap: str
    form: str
    lemma: str
    c7: str
    c5: str
    upos: str
    sem: str
    sem_others: str
    link: str
    idiom: int  # these four as in `Tokens`
    negated: bool
    head: int
    antecedent: int


class Speaker(NamedTuple):
    """One speaker of a document."""

    label: str
    role: str
    attributes: dict[str, str]


class Turn(NamedTuple):
    """One turn, as sentences of tokens."""

    speaker: int  # among the document's
    start: float | None
    end: float | None
    sentences: list[list[Token]]
    tail: str


class Document(NamedTuple):
    """One file, whose turns are made as they are read."""

    name: str
    speakers: list[Speaker]
    turns: Iterator[Turn]


def in_one_cell(label: str) -> str:
    return label if label.isprintable() else label.translate(_SEPARATORS)


def documents(texts: Iterable[Text]) -> Iterator[Document]:
    for text in texts:
        columns = _columns(text.tokens)
        own = text.speakers
        cells = zip(own.label.tolist(), own.role.tolist(), own.attributes.tolist())
        speakers = [Speaker(in_one_cell(a), role, json.loads(found)) for a, role, found in cells]
        edges = (pairwise(text.first_rows(table).tolist()) for table in ("speakers", "turns"))
        for name, (first, last), turns in zip(text.documents.name.tolist(), *edges):
            walk = _turns(text, columns, range(*turns))
            yield Document(in_one_cell(name), speakers[first:last], walk)


def _columns(tokens: Tokens) -> list[Labels]:
    return [
        *(column.map(in_one_cell) for column in (tokens.gap, tokens.form, tokens.lemma)),
        *(tokens.pos, tokens.c5, tokens.pos.map(upos), tokens.sem, tokens.sem_others, tokens.link),
    ]


def _turns(text: Text, labels: list[Labels], turns: range) -> Iterator[Turn]:
    edges = text.turn_starts[turns.start : turns.stop + 1]
    rows, own = slice(edges[0], edges[-1]), text.tokens
    columns: list[Column] = [*labels, own.idiom, own.negated, own.head, own.antecedent]
    tokens = map(Token, *(column[rows].tolist() for column in columns))
    boundaries = iter(own.boundary[rows].tolist())
    for turn in turns:
        sentences: list[list[Token]] = []
        for _, token, boundary in zip(range(text.turns.length[turn]), tokens, boundaries):
            if boundary >= SENTENCE:
                sentences.append([])
            sentences[-1].append(token)
        start, end = (_time(times[turn]) for times in (text.turns.start, text.turns.end))
        tail = in_one_cell(text.turns.tail.at(turn))
        yield Turn(int(text.turns.speaker[turn]), start, end, sentences, tail)


def _time(seconds: float) -> float | None:
    return None if isnan(seconds) else round(float(seconds), 3)
