"""Columns of labels, and tables of columns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from acamrit_pipeline.text.arrays import (
    BLOCK,
    Ints,
    Mask,
    Places,
    Rows,
    code_type,
    count_of,
    gather,
)

_LARGE_PART = 0.002  # of a table's rows: so many, scattered, are quicker read with all the rest


@dataclass(slots=True, eq=False)
class Labels:
    """A column of strings, held as one code a row and a table of the distinct strings.

    The table is in no set order and may hold strings that no row uses. Codes read from the store
    are as narrow as the table allows: widen them before doing arithmetic.

    >>> words = Labels.of(["Tea", "or", "tea"]).map(str.lower)
    >>> words.table, words.codes.tolist()
    (['tea', 'or'], [0, 1, 0])
    """

    codes: Ints
    table: list[str]

    @classmethod
    def of(cls, strings: Sequence[str]) -> Labels:
        code_of: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(code_of.__getitem__, strings), np.int32, len(strings))
        return cls(codes, list(code_of))

    @classmethod
    def constant(cls, label: str, size: int) -> Labels:
        return cls(np.zeros(size, np.int32), [label])

    @classmethod
    def concatenate(cls, parts: Sequence[Labels]) -> Labels:
        tables = {id(part.table): part.table for part in parts}
        merged = cls.of(list(chain.from_iterable(tables.values())))
        narrow = merged.codes.astype(code_type(len(merged.table)))
        recodings = dict(zip(tables, np.split(narrow, np.cumsum([*map(len, tables.values())]))))
        codes: Ints = np.empty(sum(map(len, parts)), code_type(len(merged.table)))
        start = 0
        for part in parts:
            codes[start : start + len(part)] = gather(recodings[id(part.table)], part.codes)
            start += len(part)
        return cls(codes, merged.table)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Rows) -> Labels:
        return Labels(self.codes[rows], self.table)

    def at(self, row: int) -> str:
        return self.table[int(self.codes[row])]

    def tolist(self) -> list[str]:
        return list(map(self.table.__getitem__, self.codes.tolist()))

    def map(self, change: Callable[[str], str]) -> Labels:
        """A new column, with `change` called once for each distinct label."""
        changed = Labels.of(list(map(change, self.table)))
        return Labels(gather(changed.codes, self.codes), changed.table)

    def lookup(self, value_of: Callable[[str], Any], dtype: DTypeLike) -> NDArray[Any]:
        """A number for each row, with `value_of` called once for each distinct label."""
        return gather(np.array(list(map(value_of, self.table)), dtype), self.codes)

    def test(self, accepts: Callable[[str], object]) -> Mask:
        return gather(np.array(list(map(bool, map(accepts, self.table))), np.bool_), self.codes)

    def isin(self, labels: Collection[str]) -> Mask:
        found = np.fromiter(map(labels.__contains__, self.table), np.bool_, len(self.table))
        return gather(found, self.codes)

    def assign(self, rows: Rows, values: str | Labels) -> None:
        """Change rows in place, to one label or to a label each."""
        new = Labels.constant(values, 1) if isinstance(values, str) else values
        if len(new.table) == 1 and new.table[0] in self.table:
            self.codes[rows] = self.table.index(new.table[0])
            return
        merged = Labels.of(self.table + new.table)
        recoding, self.table = merged.codes[len(self.table) :], merged.table
        if len(self.table) > np.iinfo(self.codes.dtype).max:
            self.codes = self.codes.astype(code_type(len(self.table)))
        self.codes[rows] = recoding[new.codes]

    def counts(self) -> Ints:
        """How many rows have each label of the table."""
        counts = np.zeros(len(self.table), np.int64)
        step = max(BLOCK, 8 * len(self.table))
        for start in range(0, len(self), step):
            counts += np.bincount(self.codes[start : start + step], minlength=len(self.table))
        return counts

    def compact(self, *, in_order: bool = False) -> Labels:
        """The same column with no unused label, and the narrowest codes; sorted if asked."""
        used = np.zeros(len(self.table), np.bool_)
        for start in range(0, len(self), BLOCK):
            used[self.codes[start : start + BLOCK].astype(np.intp)] = True
        kept = np.flatnonzero(used).tolist()
        if in_order:
            kept.sort(key=self.table.__getitem__)
        recoding = np.zeros(len(self.table), code_type(len(kept)))
        recoding[kept] = np.arange(len(kept))
        return Labels(gather(recoding, self.codes), list(map(self.table.__getitem__, kept)))


Column = Labels | NDArray[Any]


def concatenate(parts: Sequence[Any]) -> Column:
    if isinstance(parts[0], Labels):
        return Labels.concatenate(parts)
    return np.concatenate(parts)


def compact(column: Column) -> Column:
    """A copy, with no more labels than it uses."""
    return column.compact() if isinstance(column, Labels) else column.copy()


def trimmed(column: Column) -> Column:
    """The same values, with no table of labels that is longer than the column."""
    is_loose = isinstance(column, Labels) and len(column.table) > len(column)
    return compact(column) if is_loose else column


class Table:
    """Named columns of one length. A subclass declares its columns as annotations.

    A column that is not there yet is fetched from `source` when first used, so that a query on a
    large project reads only the columns it needs. With a `cell_source`, `take`, `cells` and `at`
    read only their own rows, so the labels that they give may have a table of their own: compare
    their strings, never their codes, with those of the whole column.
    """

    def __init__(
        self,
        size: int,
        source: Callable[[str], Column] | None = None,
        cell_source: Callable[[str, Places], Column] | None = None,
        /,
        **columns: Column,
    ) -> None:
        self._size, self._source, self._cell_source = size, source, cell_source
        vars(self).update(columns)

    def __len__(self) -> int:
        return self._size

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Column:
            if name not in self.column_names() or self._source is None:
                raise AttributeError(f"{type(self).__name__} has no column {name!r} yet")
            return vars(self).setdefault(name, self._source(name))

    @classmethod
    def column_names(cls) -> list[str]:
        return list(cls.__annotations__)

    def column(self, name: str) -> Column:
        column: Column = getattr(self, name)
        return column

    def read(self, name: str) -> Column:
        """A column afresh from the source, if there is one. The table does not keep it."""
        return self._source(name) if self._source else self.column(name)

    def read_cells(self, name: str, rows: Places) -> Column:
        """The same for some rows. The result may be shared, so it must not be changed."""
        if not self._cell_source:
            return self.column(name)[rows]
        if isinstance(rows, slice):
            return self._cell_source(name, slice(*rows.indices(self._size)[:2]))
        return self._cell_source(name, rows)

    def is_loaded(self, name: str) -> bool:
        return name in vars(self)

    def cells(self, name: str, rows: Places) -> Column:
        """Some rows of a column, which is loaded whole only for many scattered rows."""
        is_large = not isinstance(rows, slice) and len(rows) > _LARGE_PART * self._size
        if is_large or self.is_loaded(name):
            return self.column(name)[rows]
        return self.read_cells(name, rows)

    def take(self, rows: Places) -> Self:
        """Some rows, as a table whose columns are cut when first used."""
        return type(self)(count_of(rows, self._size), lambda name: self.cells(name, rows))

    def at(self, row: int) -> Any:
        """One row, with an attribute for each column: a string for a label, or else a number."""
        return _Row(self, int(row))

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        """Tables end to end, as a table whose columns are joined when first used."""
        if len(parts) == 1:
            return parts[0]
        return cls(sum(map(len, parts)), lambda name: concatenate([p.column(name) for p in parts]))


class _Row:
    """A row of a table, whose cells are read when they are asked for."""

    def __init__(self, table: Table, row: int) -> None:
        self._table, self._rows = table, slice(row, row + 1)

    def __getattr__(self, name: str) -> Any:
        return self._table.cells(name, self._rows).tolist()[0]


def combine(columns: Iterable[Labels]) -> tuple[Ints, Ints]:
    """Number the distinct combinations of labels, so that work can be done once for each.

    Returns a row that has each combination, and each row's combination.

    >>> examples, kinds = combine([Labels.of(list("aaba")), Labels.of(list("xyxx"))])
    >>> len(examples), kinds.tolist()
    (3, [0, 1, 2, 0])
    """
    first, *others = columns
    kinds, size = first.codes.astype(np.int64), len(first.table)
    for column in others:
        if size * len(column.table) >= 1 << 62:
            kinds, size = _renumber(kinds, size)
        kinds, size = kinds * len(column.table) + column.codes, size * len(column.table)
    kinds, size = _renumber(kinds, size)
    examples = np.empty(size, np.intp)
    examples[kinds] = np.arange(len(kinds))
    return examples, kinds


def _renumber(keys: Ints, limit: int) -> tuple[NDArray[np.int64], int]:
    """Keys under `limit` as 0, 1, 2… in their own order, and how many are distinct."""
    if limit > 16 * len(keys):
        distinct, numbers = np.unique(keys, return_inverse=True)
        return numbers, len(distinct)
    used = np.zeros(limit, np.bool_)
    used[keys] = True
    distinct = np.flatnonzero(used)
    number_of = np.empty(limit, np.int32)
    number_of[distinct] = np.arange(len(distinct))
    return number_of[keys].astype(np.int64), len(distinct)
