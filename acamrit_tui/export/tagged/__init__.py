"""Tagged text, in the layouts that linguists' tools read."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Text
from acamrit_tui.export.tagged import conllu, lancaster, tei, tsv, vertical

if TYPE_CHECKING:
    from acamrit_tui.semstat.corpus.corpus import Corpus

_TOKENS_AT_ONCE = 500_000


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
    text, people = corpus.text, corpus.people
    persons = people.of_speaker
    speakers = text.speakers.take(slice(None))
    speakers.label = Labels.of([person.id for person in people.all])[persons]
    speakers.role = Labels.of([person.role for person in people.all])[persons]
    speakers.attributes = Labels.of([json.dumps(people.attributes_of(p)) for p in people.all])[
        persons
    ]
    named = Text(text.documents, speakers, text.turns, text.timings, text.tokens)
    batches = text.first_rows("tokens")[:-1] // _TOKENS_AT_ONCE
    for batch in np.unique(batches):
        yield named.take(np.flatnonzero(batches == batch))
