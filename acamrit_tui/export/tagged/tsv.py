"""A header, then a row a token with every annotation, unquoted."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE, Text
from acamrit_tui.export.tables import inert
from acamrit_tui.export.tagged.walk import in_one_cell
from acamrit_tui.semstat.tables.listing import Row

_PAGE = 50_000
_NUMBERS = ("sentence", "id", "idiom", "head", "antecedent", "pos_confidence", "sem_confidence")
_FROM_USERS = ("document", "speaker", "word", "lemma")
_HARMLESS = re.compile(r"[-+=@_*]+|[-+@][\w'’.,%-]*")
_HEADER = (
    "document speaker role sentence id word lemma c7 c5 sem sem_others idiom np link head "
    "antecedent negated pos_confidence sem_confidence name\n"
).replace(" ", "\t")


def write(texts: Iterable[Text]) -> Iterator[str]:
    yield _HEADER
    for text in texts:
        columns = [
            column.map(_cell if name in _FROM_USERS else str)
            for name, column in zip(_HEADER.split(), _columns(text))
        ]
        for start in range(0, len(text.tokens), _PAGE):
            cells = (column[start : start + _PAGE].tolist() for column in columns)
            yield "\n".join(map("\t".join, zip(*cells))) + "\n"


def _cell(text: str) -> str:
    """Text that a spreadsheet would run gets an apostrophe, but not a sign or a number."""
    cell = in_one_cell(text)
    return cell if _HARMLESS.fullmatch(cell) else str(inert(cell))


def rows(text: Text) -> list[Row]:
    """The same as dicts, with numbers as numbers."""
    cells = {name: column.tolist() for name, column in zip(_HEADER.split(), _columns(text))}
    typed: dict[str, list[Any]] = {
        **cells,
        **{name: [int(cell) if cell else None for cell in cells[name]] for name in _NUMBERS},
        "negated": text.tokens.negated.tolist(),
    }
    return [dict(zip(typed, values)) for values in zip(*typed.values())]


def _columns(text: Text) -> list[Labels]:
    tokens = text.tokens
    documents = text.owners("tokens")
    speakers = np.repeat(text.turn_speakers, text.turns.length)
    firsts = text.first_rows("tokens")[documents]
    rows = np.arange(len(tokens))
    ids = rows - firsts + 1
    idioms = _count_from(firsts, tokens.idiom == 1)[tokens.idiom_starts(rows)]
    return [
        text.documents.name[documents],
        text.speakers.label[speakers],
        text.speakers.role[speakers],
        _numbers(_count_from(firsts, tokens.boundary >= SENTENCE)),
        _numbers(ids),
        tokens.form,
        tokens.lemma,
        tokens.pos,
        tokens.c5,
        tokens.sem,
        tokens.sem_others,
        _numbers(idioms * (tokens.idiom > 0)),
        Labels(tokens.phrase, ["O", "B", "I"]),
        tokens.link,
        _numbers((ids + tokens.head) * (tokens.head != 0)),
        _numbers((ids + tokens.antecedent) * (tokens.antecedent != 0)),
        Labels(tokens.negated.view(np.uint8), ["", "yes"]),
        _numbers(tokens.pos_confidence, zero="0"),
        _numbers(tokens.sem_confidence, zero="0"),
        tokens.name,
    ]


def _count_from(firsts: Ints, marks: Mask) -> Ints:
    """For each token, the marked tokens so far in its document, whose first row is given."""
    so_far = np.cumsum(marks)
    counts: Ints = so_far - (so_far - marks)[firsts]
    return counts


def _numbers(values: Ints, zero: str = "") -> Labels:
    return Labels(values, [zero, *map(str, range(1, int(values.max(initial=0)) + 1))])
