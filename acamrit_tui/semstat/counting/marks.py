"""A mark for each part of the talk: a hash of all that its counts rest on.

A count that was made under the same mark still holds, whatever has happened in other files.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.text.arrays import Ints, ranges, run_owners
from acamrit_pipeline.text.columns import Column, Labels
from acamrit_pipeline.text.tables import TOKENISED
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import BOUNDS, CODE, in_force
from acamrit_tui.semstat.corpus.excerpts import places_of
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.parts import Parts
from acamrit_tui.semstat.corpus.wording import Hashes, hashes_of, mixed

Change = tuple[str, Ints, list[Column]]  # its kind, the tokens that it is at, and their values


def marks_of(corpus: Corpus, parts: Parts, *, coded: bool) -> Hashes:
    """With `coded`, they serve for categories, which rest on roles and decisions too."""
    text = corpus.text
    documents = corpus.cached("marks", lambda: _of_documents(corpus))
    owners = text.owners("speakers")
    if coded:
        documents = documents + _summed(corpus, _decisions(corpus))
        roles = _hashed(_named("role", _within(corpus, "speakers")), corpus.people.is_respondent)
        np.add.at(documents, owners, roles)
    marks = _hashed(documents[owners], _within(corpus, "speakers"))[parts.speaker]
    if parts.questions:
        np.add.at(marks, parts.of_turn, _named("turn", _within(corpus, "turns")))
    return marks


def _of_documents(corpus: Corpus) -> Hashes:
    """A segment is named by a digest of its contents."""
    segments, positions = places_of(corpus)
    return _hashed(hashes_of(segments), positions) + _summed(corpus, _corrections(corpus))


def _corrections(corpus: Corpus) -> Iterator[Change]:
    overlay, unseen = corpus.overlay, hidden(corpus)
    for name, (rows, values) in overlay.patch.cells.items():
        yield name, rows, [values]
    if len((recut := overlay.resegmentation).turns):
        yield "recut", recut.new_rows, [recut.tokens.column(name) for name in TOKENISED]
    edges = corpus.text.first_rows("tokens")  # a hidden stretch may run on into the next file
    first = edges.searchsorted(unseen.starts, "right") - 1
    counts = edges.searchsorted(unseen.stops) - first
    documents, own = ranges(first, counts), unseen[run_owners(counts)]
    starts = np.maximum(own.starts, edges[documents])
    yield "hidden", starts, [np.minimum(own.stops, edges[documents + 1]) - starts]


def _decisions(corpus: Corpus) -> Iterator[Change]:
    """The later of two decisions wins, so each has its place among those of its file."""
    for kind in (CODE, BOUNDS):
        own = in_force(corpus, kind)
        documents = corpus.text.first_rows("tokens").searchsorted(own.starts, "right")
        order = np.argsort(documents, kind="stable")
        own, documents = own[order], documents[order]
        places = np.arange(len(own)) - documents.searchsorted(documents)
        yield kind, own.starts, [own.stops - own.starts, own.subjects, own.values, places]


def _summed(corpus: Corpus, changes: Iterator[Change]) -> Hashes:
    """For each document, one hash of the changes in it."""
    edges = corpus.text.first_rows("tokens")
    sums = np.zeros(len(edges) - 1, np.uint64)
    for kind, rows, columns in changes:
        documents = edges.searchsorted(rows, "right") - 1
        hashes = _named(kind, rows - edges[documents])
        for column in columns:
            hashes = _hashed(hashes, hashes_of(column) if isinstance(column, Labels) else column)
        np.add.at(sums, documents, hashes)
    return sums


def _hashed(first: Hashes, second: NDArray[Any]) -> Hashes:
    """A hash of each pair that is safe to add to others: `mixed` alone keeps 0 + 3 near 1 + 2."""
    return mixed(mixed(first, second), first)


def _named(kind: str, numbers: Ints) -> Hashes:
    return _hashed(hashes_of(Labels.of([kind])), numbers)


def _within(corpus: Corpus, table: str) -> Ints:
    """For each row of a table, its place in its own document."""
    sizes = getattr(corpus.text.documents, table)
    return ranges(np.zeros_like(sizes), sizes)
