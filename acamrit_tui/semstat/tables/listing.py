"""A result as a table, in the one shape that the commands, the app and the exports all show."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

Row = dict[str, Any]  # plain Python values; None where there is none, never NaN
_PAGE = 5000


@dataclass(frozen=True)
class Column:
    """One column of a listing: its key, its heading, and how its cells are shown."""

    key: str  # in a row, and the heading in CSV and JSON
    heading: str  # for people
    # Exports give people's pseudonyms in person, document and quote columns. A quote is any text
    # that may hold a name.
    kind: Literal["text", "number", "person", "document", "quote"] = "text"
    decimals: int = 0
    brief: bool = True  # shown on a screen unless the user chooses otherwise
    show: Callable[[Row], str] | None = None  # for people, where the bare value will not do
    align_right: bool = False  # numbers always are

    def text(self, row: Row) -> str:
        """The cell, for people."""
        return self.show(row) if self.show else shown(row[self.key], self.decimals)


def shown(value: Any, decimals: int = 0) -> str:
    """A value for people.

    >>> shown(12345.678, 1), shown(None), shown(True), shown({"sex": "f", "age": 59})
    ('12,345.7', '–', 'yes', 'sex=f age=59')
    """
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, int | float):
        return f"{value:,.{decimals}f}"
    if isinstance(value, dict):
        return " ".join(f"{key}={own}" for key, own in value.items())
    return "; ".join(map(str, value)) if isinstance(value, list) else str(value)


@dataclass(frozen=True)
class Listing:
    """A result as a table. Rows are made only when asked for, so it may have millions."""

    title: str
    columns: Sequence[Column]
    size: int
    page: Callable[[int, int], list[Row]]  # the rows from a start up to a stop
    notes: Sequence[str] = field(default=())  # what a reader should know, in words
    find: Callable[[str], int] = lambda _: 0  # the place of an item's row, or else the first

    @classmethod
    def of(
        cls, title: str, columns: Sequence[Column], rows: list[Row], notes: Sequence[str] = ()
    ) -> Listing:
        return cls(title, columns, len(rows), lambda start, stop: rows[start:stop], notes)

    def __iter__(self) -> Iterator[Row]:
        for start in range(0, self.size, _PAGE):
            yield from self.page(start, min(start + _PAGE, self.size))

    def first(self, limit: int) -> Listing:
        """At most `limit` rows; 0 is all."""
        if not 0 < limit < self.size:
            return self
        note = f"The first {limit:,} of {self.size:,} rows."
        return replace(self, size=limit, notes=[*self.notes, note])

    def only(self, *keys: str) -> Listing:
        """The same, with just these columns on show."""
        return replace(self, columns=[replace(c, brief=c.key in keys) for c in self.columns])
