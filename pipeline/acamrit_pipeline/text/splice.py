"""Reads a table that is made of runs of other tables' rows, whole or a few rows at a time."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Places, distinct, offsets
from acamrit_pipeline.text.columns import Column, Table, concatenate, trimmed


class Splice:
    """Runs of rows end to end. Each has a table among `sources`, a start in that, and a length.

    >>> from acamrit_pipeline.text.tables import Turns
    >>> sources = Turns(3, line=np.array([1, 2, 3])), Turns(1, line=np.array([9]))
    >>> splice = Splice(sources, *np.array([[0, 1, 0], [0, 0, 2], [2, 1, 1]]))
    >>> splice.column("line").tolist(), splice.cells("line", np.array([3, 2, 0])).tolist()
    ([1, 2, 9, 3], [3, 9, 1])
    """

    def __init__(self, sources: Sequence[Table], owners: Ints, starts: Ints, lengths: Ints) -> None:
        self._sources, self._owners, self._edges = sources, owners, offsets(lengths)
        self._shifts = starts - self._edges[:-1]

    def __len__(self) -> int:
        return int(self._edges[-1])

    def column(self, name: str) -> Column:
        columns = [source.read(name) for source in self._sources]
        return concatenate([columns[n][rows] for n, rows in self._runs(0, len(self))])

    def cells(self, name: str, rows: Places) -> Column:
        """Only the sources that hold these rows are read."""
        if not isinstance(rows, slice):
            return self._scattered(name, rows)
        runs = self._runs(rows.start, rows.stop)
        parts = [self._sources[n].read_cells(name, own) for n, own in runs]
        return parts[0] if len(parts) == 1 else concatenate([*map(trimmed, parts)])

    def _runs(self, start: int, stop: int) -> list[tuple[int, slice]]:
        """The source, and its rows, of each run between two rows; or else of an empty run."""
        edges = self._edges
        first, last = edges.searchsorted(start, "right") - 1, edges.searchsorted(stop)
        found = []
        for run in range(first, last):
            low, high, shift = max(edges[run], start), min(edges[run + 1], stop), self._shifts[run]
            found.append((int(self._owners[run]), slice(int(low + shift), int(high + shift))))
        return found or [(0, slice(0, 0))]

    def _scattered(self, name: str, rows: Ints) -> Column:
        runs = self._edges.searchsorted(rows, "right") - 1
        owners, own_rows = self._owners[runs], rows + self._shifts[runs]
        used: list[int] = distinct(owners).tolist() or [0]
        if len(used) == 1:
            return self._sources[used[0]].read_cells(name, own_rows)
        order = np.argsort(owners, kind="stable")
        groups = np.split(own_rows[order], owners[order].searchsorted(used[1:]))
        parts = [trimmed(self._sources[n].read_cells(name, own)) for n, own in zip(used, groups)]
        cells: Column = concatenate(parts)[np.argsort(order, kind="stable")]
        return cells
