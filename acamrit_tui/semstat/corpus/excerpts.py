"""Reads a project a segment at a time, so that no whole column need be joined or kept."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, Places, count_of, distinct
from acamrit_pipeline.text.columns import Labels, Table, trimmed
from acamrit_pipeline.text.tables import Text
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits


def places_of(corpus: Corpus) -> tuple[Labels, Ints]:
    """Each document's segment, and its position in that."""
    return corpus.cached("places", corpus.manifest.places, lasting=True)


class Excerpt:
    """Some documents of one segment, as corrected, as a text with rows and labels of its own."""

    def __init__(self, whole: Text, segment: str, documents: Ints) -> None:
        self.segment, self.documents, self._whole = segment, documents, whole
        tables = whole.tables().items()
        self.text = Text(**{n: _afresh(own, whole.rows_in(n, documents)) for n, own in tables})

    def in_project(self, table: str, rows: Ints) -> Ints:
        """Some of its rows of one table, as rows of the project's."""
        firsts = self.text.first_rows(table)
        shifts = self._whole.first_rows(table)[self.documents] - firsts[:-1]
        is_one_run = shifts[0] == shifts[-1]
        moved: Ints = rows + shifts[0 if is_one_run else firsts.searchsorted(rows, "right") - 1]
        return moved

    def moved(self, hits: Hits) -> Hits:
        """Hits in its tokens, as hits in the project's."""
        starts = self.in_project("tokens", hits.starts)
        return Hits(starts, starts + (hits.stops - hits.starts))


def excerpts(corpus: Corpus, wanted: Mask | None = None) -> Iterator[Excerpt]:
    """All the documents, or those that are wanted."""
    segments = places_of(corpus)[0]
    documents = np.arange(len(segments)) if wanted is None else np.flatnonzero(wanted)
    codes = segments.codes[documents]
    for code in distinct(codes).tolist():
        yield Excerpt(corpus.text, segments.table[code], documents[codes == code])


def _afresh(table: Table, rows: Places) -> Any:
    """Some rows, with their segment's labels even where the project's column has been loaded."""
    size = count_of(rows, len(table))
    return type(table)(size, lambda name: trimmed(table.read_cells(name, rows)))
