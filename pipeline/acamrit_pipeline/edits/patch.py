"""The cells in which the corrected text differs from the tagged one."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Rows
from acamrit_pipeline.text.columns import Column, Labels, concatenate
from acamrit_pipeline.text.tables import TOKENISED, Text, Tokens


@dataclass
class Patch:
    """The cells of `Tokens` that corrections have changed, and their new values."""

    cells: dict[str, tuple[Ints, Column]] = field(default_factory=dict)  # by column: rows, values

    def add(self, name: str, rows: Ints, values: Column) -> None:
        if name in self.cells:
            old_rows, old_values = self.cells[name]
            rows, values = np.concatenate([old_rows, rows]), concatenate([old_values, values])
        self.cells[name] = rows, compact(values)

    def over(self, tagged: Text) -> Text:
        """The corrected text. A column is patched as it is loaded."""

        def load(name: str) -> Column:
            if name in TOKENISED:
                return tagged.tokens.column(name)
            column = tagged.tokens.read(name)
            if name in self.cells:
                put(column, *self.cells[name])
            return column

        return replace(tagged, tokens=Tokens(len(tagged.tokens), load))

    def exchange(self, turns: Ints, new: Patch, tagged: Text, corrected: Tokens) -> None:
        """Replace the cells of some turns, here and in the columns that `over` has loaded."""
        for name, (rows, values) in list(self.cells.items()):
            stale = np.isin(tagged.turn_of(rows), turns)
            if stale.any():
                self.cells[name] = rows[~stale], compact(values[~stale])
                if corrected.is_loaded(name):
                    original = compact(tagged.tokens.column(name)[rows[stale]])
                    put(corrected.column(name), rows[stale], original)
        for name, cells in new.cells.items():
            self.add(name, *cells)
            if corrected.is_loaded(name):
                put(corrected.column(name), *cells)


def compact(column: Column) -> Column:
    """A copy, with no more labels than it uses."""
    return column.compact() if isinstance(column, Labels) else column.copy()


def put(column: Column, rows: Rows, values: Any) -> None:
    if isinstance(column, Labels):
        column.assign(rows, values)
    else:
        column[rows] = values


def copy_rows(tokens: Tokens, rows: Ints) -> Tokens:
    """Some rows, with short tables of labels, and columns that are copied when first used."""
    return Tokens(len(rows), lambda name: compact(tokens.column(name)[rows]))


def differing(old: Column, new: Column) -> Ints:
    """The rows at which two columns differ."""
    if isinstance(old, Labels) and isinstance(new, Labels):
        codes = Labels.concatenate([old, new]).codes
        return np.flatnonzero(codes[: len(old)] != codes[len(old) :])
    return np.flatnonzero(old != new)
