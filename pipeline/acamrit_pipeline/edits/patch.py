"""The cells in which the corrected text differs from the tagged one."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Places, Rows
from acamrit_pipeline.text.columns import Column, Labels, compact, concatenate
from acamrit_pipeline.text.tables import TOKENISED, Text, Tokens


@dataclass
class Patch:
    """The cells of `Tokens` that corrections have changed, and their new values."""

    cells: dict[str, tuple[Ints, Column]] = field(default_factory=dict)  # by column: rows, values

    def __post_init__(self) -> None:
        self.cells = {name: _in_order(*own) for name, own in self.cells.items()}

    def add(self, name: str, rows: Ints, values: Column) -> None:
        if name in self.cells:
            old_rows, old_values = self.cells[name]
            rows, values = np.concatenate([old_rows, rows]), concatenate([old_values, values])
        self.cells[name] = _in_order(rows, compact(values))

    def over(self, tagged: Text) -> Text:
        """The corrected text. Its cells are patched as they are read."""

        def load(name: str) -> Column:
            if name in TOKENISED:
                return tagged.tokens.column(name)
            return self.whole(name, tagged.tokens.read(name))

        def cells(name: str, rows: Places) -> Column:
            return self.some(name, rows, tagged.tokens.read_cells(name, rows))

        return replace(tagged, tokens=Tokens(len(tagged.tokens), load, cells))

    def whole(self, name: str, column: Column) -> Column:
        """A whole column, patched in place."""
        if name in self.cells:
            put(column, *self.cells[name])
        return column

    def some(self, name: str, rows: Places, values: Column) -> Column:
        """The values at some rows or, if the patch has any of those, a patched copy."""
        if name not in self.cells:
            return values
        own, new = self.cells[name]
        if isinstance(rows, slice):
            found: Ints = np.arange(*own.searchsorted([rows.start, rows.stop]))
            places = own[found] - rows.start
        else:
            places = np.flatnonzero(own.searchsorted(rows) < own.searchsorted(rows, "right"))
            found = own.searchsorted(rows[places], "right") - 1
        if len(places):
            values = compact(values)
            put(values, places, compact(new[found]))
        return values

    def exchange(self, turns: Ints, new: Patch, tagged: Text, corrected: Tokens) -> None:
        """Replace the cells of some turns, here and in the columns that `over` has loaded."""
        for name, (rows, values) in list(self.cells.items()):
            stale = np.isin(tagged.turn_of(rows), turns)
            if stale.any():
                self.cells[name] = rows[~stale], compact(values[~stale])
                if corrected.is_loaded(name):
                    original = compact(tagged.tokens.cells(name, rows[stale]))
                    put(corrected.column(name), rows[stale], original)
        for name, cells in new.cells.items():
            self.add(name, *cells)
            if corrected.is_loaded(name):
                put(corrected.column(name), *cells)


def _in_order(rows: Ints, values: Column) -> tuple[Ints, Column]:
    order = np.argsort(rows, kind="stable")
    return rows[order], values[order]


def put(column: Column, rows: Rows, values: Any) -> None:
    if isinstance(column, Labels):
        column.assign(rows, values)
    else:
        column[rows] = values


def copy_rows(tokens: Tokens, rows: Ints) -> Tokens:
    """Some rows, with short tables of labels, and columns that are copied when first used."""
    return Tokens(len(rows), lambda name: compact(tokens.cells(name, rows)))


def differing(old: Column, new: Column) -> Ints:
    """The rows at which two columns differ."""
    if isinstance(old, Labels) and isinstance(new, Labels):
        codes = Labels.concatenate([old, new]).codes
        return np.flatnonzero(codes[: len(old)] != codes[len(old) :])
    return np.flatnonzero(old != new)
