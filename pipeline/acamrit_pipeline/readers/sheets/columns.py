"""A sheet as columns, each with its heading, its cells and what the settings say of it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.respondents import attribute_value
from acamrit_pipeline.readers.sheets.values import Values
from acamrit_pipeline.text.transcript import Doubt

_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LONGEST = 300  # characters in an attribute
_SHORT = 4  # words in a heading that is a name, and not a question


@dataclass(eq=False)
class Column:
    """One column of a sheet, or several that hold the answer to one question."""

    heading: str  # what it is known by; `column 3` if the sheet gives it no heading
    cells: list[str]
    wording: str = ""  # what was asked, in full
    code: str = ""  # a survey tool's name for it: Q2_1
    is_typed: bool | None = None  # whether it was a box to type in, if the survey tool says
    told: str = ""  # its use, if the settings give one

    @cached_property
    def values(self) -> Values:
        return Values(self.cells)

    @cached_property
    def words(self) -> list[str]:
        """The words of a short heading, however they are joined. A question has none."""
        words = _WORDS.findall(self.heading[:100])
        is_name = len(words) <= _SHORT and "?" not in self.heading
        return [word.lower() for word in words] if is_name else []

    def attribute_values(self) -> list[str]:
        """Each cell as the value of an attribute, or empty."""
        values = {c: attribute_value(c) if len(c) <= _LONGEST else "" for c in set(self.cells)}
        return list(map(values.__getitem__, self.cells))

    def is_named(self, *kinds: str) -> bool:
        """Whether the whole heading is in one of the vocabulary's lists of `columns`."""
        return key_of(self.heading[:60]) in keys("columns", *kinds)

    def mentions(self, *kinds: str) -> bool:
        """Whether a word of the heading is in one of the vocabulary's lists of `headings`."""
        return not keys("headings", *kinds).isdisjoint(self.words)

    @property
    def is_system(self) -> bool:
        """Whether a survey tool added this for its own use."""
        return key_of(self.heading[:60]).rstrip("0123456789") in keys("columns", "system")

    @property
    def title(self) -> str:
        """The heading as a message shows it."""
        return f"“{self.heading[:57]}…”" if len(self.heading) > 60 else f"“{self.heading}”"


@dataclass
class Table:
    """The rows of a sheet below its headings, as columns."""

    columns: list[Column]
    lines: list[int]  # each row's line in the file
    doubts: list[Doubt] = field(default_factory=list)

    def tell(self, uses: Mapping[str, str]) -> None:
        """Give the columns their uses from the settings, by heading, wording or code."""
        told = {key_of(heading) or heading: use for heading, use in uses.items()}
        for column in self.columns if told else ():
            names = filter(None, (column.heading, column.wording, column.code))
            found = (told.get(key_of(name) or name) for name in names)
            column.told = next(filter(None, found), "")

    def told(self, *uses: str) -> list[Column]:
        return [column for column in self.columns if column.told in uses]

    @property
    def free(self) -> list[Column]:
        """The columns whose use is left to be guessed."""
        return self.told("")

    def named(self, *kinds: str) -> Column | None:
        """The first free column with a heading of the first of these kinds that the sheet has."""
        return next((c for kind in kinds for c in self.free if c.is_named(kind)), None)

    def keep(self, rows: Iterable[int]) -> None:
        """Keep only these rows, in this order."""
        kept = list(rows)
        for cells in (column.cells for column in self.columns):
            cells[:] = map(cells.__getitem__, kept)
        self.lines[:] = map(self.lines.__getitem__, kept)

    def doubt(self, column: Column, use: str, taken_for: str) -> None:
        """Report a guess, unless the settings have decided it."""
        if not column.told:
            cells = islice(column.values.counts, 4)
            sample = tuple(" ".join(cell[:200].split()) for cell in cells)
            message = f"{column.title} is taken for {taken_for}"
            self.doubts.append(Doubt("column", column.heading, use, message, sample, self.lines[0]))


def filled_down(cells: Sequence[str]) -> list[str]:
    """Cells in which a blank continues the one above."""
    above = ""
    return [above := own or above for own in cells]


def listed(columns: Iterable[Column]) -> str:
    """Some headings, for a message."""
    titles = [column.title for column in columns]
    return ", ".join(titles[:8]) + (f" and {len(titles) - 8} more" if len(titles) > 8 else "")
