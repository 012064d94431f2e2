"""What a profile and a comparison share: a row an item, to filter, sort and page through."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.tosgml import normalise
from acamrit_tui.semstat.counting import fields, notation
from acamrit_tui.semstat.stats.significance import FEWEST_USERS
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.notes import Caution, Cautions, Note, NoteKind

KEY_TO_MARKS = Note.of(
    NoteKind.KEY,
    f"* differs across people (false-discovery rate 5%); few: under {FEWEST_USERS} people use it, "
    "too few to test; a χ² in brackets has an expected count under 5, so is unreliable.",
)
_WORDINGS = {
    Caution.TOO_FEW_USERS: "too few people to test",
    Caution.SMALL_EXPECTED: "expected count under 5",
    Caution.RARE_IN_NORM: "under {floor} in the norm",
    Caution.NOT_IN_NORM: "the norm has no count for it",
    Caution.POOLED_SPELLINGS: "compared together with its other spellings",
}
_Values = Callable[[Ints], NDArray[Any]]


@dataclass(frozen=True)
class Figure:
    """A column, and how to work out its values for some rows. NaN is a value that is missing."""

    column: Column
    values: _Values
    rank: _Values | None = None  # what it sorts by, if not its values
    smallest_first: bool = False


def number(key: str, heading: str, values: _Values, decimals: int = 0, **options: Any) -> Figure:
    """A figure that is not on show unless `brief` is given."""
    first, brief = options.pop("smallest_first", False), options.pop("brief", False)
    column = Column(key, heading, "number", decimals, brief, **options)
    return Figure(column, values, smallest_first=first)


def chi_squared_cell(row: Row) -> str:
    cell = "–" if row["chi2"] is None else f"{row['chi2']:,.1f}"
    return f"({cell})" if Caution.SMALL_EXPECTED in row["caution"].kinds else cell


def negated_cell(row: Row) -> str:
    return f"{row['negated']:,} ({row['negated_share']:.0f}%)" if row["negated"] else ""


def verdict_figures(
    p: NDArray[Any], q: NDArray[Any], marked: Mask, cautions: _Values
) -> list[Figure]:
    def mark(row: Row) -> str:
        if row["significant"]:
            return "*"
        return "few" if Caution.TOO_FEW_USERS in row["caution"].kinds else ""

    def chance(key: str) -> Callable[[Row], str]:
        return lambda row: (
            "–" if row["p"] is None else "<0.001" if row[key] < 0.001 else f"{row[key]:.3f}"
        )

    return [
        number("p", "p", p.__getitem__, 3, show=chance("p"), smallest_first=True),
        number(
            "q", "q", np.nan_to_num(q, nan=1).__getitem__, 3, show=chance("q"), smallest_first=True
        ),
        Figure(Column("significant", "Sig", show=mark), marked.__getitem__),
        Figure(Column("caution", "Caution", brief=False), cautions),
    ]


def caution_cells(holds: dict[Caution, Mask], floor: int = 1) -> NDArray[Any]:
    """For each row, the cautions that hold. `floor` is the smallest count that the norm keeps."""

    @cache
    def cell(flags: tuple[bool, ...]) -> Cautions:
        kinds = compress(holds, flags)
        return Cautions.of({kind: _WORDINGS[kind].format(floor=floor) for kind in kinds})

    by_row = zip(*(mask.tolist() for mask in holds.values()))
    return np.fromiter(map(cell, by_row), object)


class ItemTable:
    """A table with a row for each item, to filter and sort.

    `order` is the rows' own order. Items are shown without `prefix`, which all of them have.
    """

    def __init__(self, keys: tuple[str, ...], items: list[str], prefix: str, order: Ints) -> None:
        self._keys, self._order = keys, order
        self.items = [item.removeprefix(prefix) for item in items] if prefix else items
        self._is_named = any(fields.FIELDS[key].name_of for key in keys)

    def row_of(self, item: str) -> int | None:
        return self.items.index(item) if item in self.items else None

    @cached_property
    def _names(self) -> list[str]:
        return [fields.item_name(self._keys, item) for item in self.items]

    @cached_property
    def _searched(self) -> list[str]:
        texts = map("\n".join, zip(self.items, self._names)) if self._is_named else self.items
        return [text.lower() for text in texts]

    def _text_figures(self) -> list[Figure]:
        def of(texts: Callable[[], list[str]]) -> _Values:
            return lambda rows: np.array([*map(texts().__getitem__, rows.tolist())], object)

        heading = notation.JOIN.join(fields.FIELDS[key].heading for key in self._keys)
        is_code = len(self._keys) == 1 and self._is_named and self._keys != ("link-sem",)
        quotes_text = any(fields.FIELDS[key].quotes_text for key in self._keys)
        item = Column("item", "Tag" if is_code else heading, "quote" if quotes_text else "text")
        figures = [Figure(item, of(lambda: self.items))]
        if self._is_named:
            name = Column("name", heading if is_code else "Name")
            figures.append(Figure(name, of(lambda: self._names)))
        return figures

    def _shown(self, contains: str, grammar: bool) -> Ints:
        """What is searched for is found, grammatical or not."""
        if wanted := normalise(contains).strip().lower():
            found = np.array([wanted in text for text in self._searched], np.bool_)
            return self._order[found[self._order]]
        if grammar:
            return self._order
        return self._order[_topical(self._keys, tuple(self.items))[self._order]]

    def listing(
        self,
        title: str,
        figures: Sequence[Figure],
        notes: Sequence[str],
        view: tuple[str, bool | None, str, bool],
    ) -> Listing:
        sort, descending, contains, grammar = view
        figures = [*self._text_figures(), *figures]
        rows = _sorted(self._shown(contains, grammar), figures, sort, descending)
        if not contains.strip() and (hidden := len(self.items) - len(rows)):
            notes = [
                *notes,
                Note.of(NoteKind.HIDDEN_ROWS, f"Grammatical items are hidden: {hidden:,}."),
            ]
        keys = [figure.column.key for figure in figures]

        def page(start: int, stop: int) -> list[Row]:
            columns = [_plain(figure, rows[start:stop]) for figure in figures]
            return [dict(zip(keys, values)) for values in zip(*columns)]

        def find(item: str) -> int:
            return int(np.argmax(rows == self.row_of(item))) if len(rows) else 0

        return Listing(title, [figure.column for figure in figures], len(rows), page, notes, find)


@lru_cache(maxsize=4)  # after a correction, a profile has the same items as a rule
def _topical(keys: tuple[str, ...], items: tuple[str, ...]) -> Mask:
    is_grammar = fields.grammar_test(keys) or (lambda _: False)
    return ~np.fromiter(map(is_grammar, items), np.bool_, len(items))


def _plain(figure: Figure, rows: Ints) -> list[Any]:
    """A column's values as Python's own, with None for NaN."""
    values = figure.values(rows)
    if values.dtype.kind != "f":
        return list(values.tolist())
    missing = ~np.isfinite(values)
    plain = values if figure.column.decimals else np.where(missing, 0, values).astype(np.int64)
    return list(np.where(missing, None, plain).tolist())  # type: ignore[call-overload]


def _sorted(rows: Ints, figures: Sequence[Figure], key: str, descending: bool | None) -> Ints:
    """Missing values come last either way, and ties keep their order."""
    if not key:
        return rows[::-1] if descending is False else rows
    by_key = {figure.column.key: figure for figure in figures}
    if key not in by_key:
        raise UsageError(f"no column is called {key!r}; choose from {', '.join(by_key)}")
    figure = by_key[key]
    values = (figure.rank or figure.values)(rows)
    if values.dtype == object:
        texts = values.tolist()
        return rows[sorted(range(len(rows)), key=texts.__getitem__, reverse=bool(descending))]
    descending = not figure.smallest_first if descending is None else descending
    return rows[np.argsort(values * (-1.0 if descending else 1.0), kind="stable")]
