"""Tagged text, in the layouts that linguists' tools read."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Text
from acamrit_tui.export.tagged import conllu, lancaster, tei, tsv, vertical

if TYPE_CHECKING:
    from acamrit_tui.semstat.corpus.corpus import Corpus

_TOKENS_AT_ONCE = 500_000
_HIDDEN = "[hidden]"


class TaggedFormat(NamedTuple):
    """One layout of tagged text: its writer, and its files' suffix."""

    write: Callable[[Iterable[Text]], Iterator[str]]
    suffix: str


LAYOUTS = {
    "tsv": TaggedFormat(tsv.write, ".tsv"),
    "conllu": TaggedFormat(conllu.write, ".conllu"),
    "cwb": TaggedFormat(vertical.write, ".vrt"),
    "usas": TaggedFormat(lancaster.write_horizontal, ".txt"),
    "usas-vertical": TaggedFormat(lancaster.write_vertical, ".txt"),
    "bnc": TaggedFormat(lancaster.write_bnc, ".sgml"),
    "tei": TaggedFormat(tei.write, ".xml"),
}
_ALIASES = {"vertical": "cwb", "vrt": "cwb", "horizontal": "usas", "usas-horizontal": "usas"}


def layout(name: str) -> TaggedFormat:
    if found := LAYOUTS.get(_ALIASES.get(name.lower(), name.lower())):
        return found
    raise UsageError(f"no format is called {name!r}; choose from {', '.join(LAYOUTS)}")


def project_texts(corpus: Corpus) -> Iterator[Text]:
    """A project some documents at a time, with its people as the project knows them."""
    from acamrit_tui.semstat.corpus.hidden import hidden  # too slow to import for `tag`

    text, people = corpus.text, corpus.people
    persons = people.of_speaker
    speakers = text.speakers.take(slice(None))
    speakers.label = Labels.of([person.id for person in people.all])[persons]
    speakers.role = Labels.of([person.role for person in people.all])[persons]
    attributes = [json.dumps(people.attributes_of(person)) for person in people.all]
    speakers.attributes = Labels.of(attributes)[persons]
    named = Text(text.documents, speakers, text.turns, text.timings, text.tokens)
    passages = hidden(corpus)
    batches = text.first_rows("tokens")[:-1] // _TOKENS_AT_ONCE
    for batch in np.unique(batches):
        documents = np.flatnonzero(batches == batch)
        part, first = named.take(documents), text.first_rows("tokens")[documents[0]]
        if len(passages):
            _blank(part, passages.covers(first + np.arange(len(part.tokens))))
        yield part


def _blank(text: Text, is_hidden: Mask) -> None:
    """Take the words and marks out of hidden passages. Their tokens stay, so that ids hold."""
    tokens, turns = text.tokens, text.turns
    ends_hidden = is_hidden[np.maximum(text.turn_starts[1:] - 1, 0)]
    tokens.form = _with_label(tokens.form, is_hidden, _HIDDEN)
    tokens.lemma = _with_label(tokens.lemma, is_hidden, _HIDDEN)
    tokens.gap = _with_label(tokens.gap, is_hidden, " ")
    turns.tail = _with_label(turns.tail, ends_hidden, "")


def _with_label(column: Labels, rows: Mask, label: str) -> Labels:
    copy = column.compact()
    copy.assign(rows, label)
    return copy
