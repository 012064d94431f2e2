"""What a report says, with no layout. All its text has been through the gate."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

NEGATIVE, MIXED, NEUTRAL, POSITIVE = TONES = "negative", "mixed", "neutral", "positive"
PLAIN, MUTED = "plain", "muted"  # with the tones, the inks that a bar may have


class Quote(NamedTuple):
    """Someone's words."""

    text: str
    speaker: str = ""
    tone: str = ""  # the one that it illustrates, if any


@dataclass(frozen=True)
class Bar:
    """One bar of a chart."""

    label: str
    values: tuple[float, ...]  # one for each of its chart's series
    figure: str  # its count, in words
    passages: list[Quote] = field(default_factory=list)  # some of those behind the count
    ink: str = PLAIN  # in a chart of one series
    depth: int = 0  # how many categories it is inside


@dataclass(frozen=True)
class Chart:
    """A chart of bars: of one series, or of the four tones end to end."""

    caption: str  # what is counted, and of how many
    bars: list[Bar]
    most: float  # what a bar of the full width stands for
    series: tuple[str, ...] = ("People",)

    @property
    def is_toned(self) -> bool:
        return self.series == TONES

    @property
    def least_labelled(self) -> int:
        """The least value whose piece of a bar has room for its figure."""
        return math.ceil(self.most * (0.015 + 0.012 * len(str(int(self.most)))))

    def pieces(self, bar: Bar) -> list[tuple[str, float, float]]:
        """Each piece of a bar: its ink, its value, and its share of the full width."""
        inks = self.series if self.is_toned else [bar.ink]
        return [(ink, value, value / self.most) for ink, value in zip(inks, bar.values) if value]

    def in_pieces(self, most_bars: int) -> list[Chart]:
        """As few charts as will hold the bars, of like length and on the same scale."""
        size = math.ceil(len(self.bars) / math.ceil(len(self.bars) / most_bars))
        return [replace(self, bars=self.bars[n : n + size]) for n in range(0, len(self.bars), size)]

    def in_words(self) -> str:
        """For those who cannot see it."""
        return f"{self.caption}. " + "; ".join(f"{bar.label}: {bar.figure}" for bar in self.bars)


@dataclass(frozen=True)
class Table:
    """A table whose first columns are text, and whose others are figures."""

    headings: list[str]
    rows: list[list[str]]
    text_columns: int = 1

    def shares(self) -> list[float]:
        """The share of the width that each column should have."""
        lengths = [min(max(map(len, own)), 40) + 4 for own in zip(self.headings, *self.rows)]
        return [length / sum(lengths) for length in lengths]


@dataclass(frozen=True, eq=False)
class Part:
    """One thing that the report says, with its evidence. In the deck it is a slide."""

    heading: str
    statement: str = ""  # one sentence, which may serve as a finding
    notes: list[str] = field(default_factory=list)
    chart: Chart | None = None
    table: Table | None = None
    quotes: list[Quote] = field(default_factory=list)
    comment: list[str] = field(default_factory=list)  # the analyst's paragraphs
    is_minor: bool = False  # it is inside the last part that is not


@dataclass(frozen=True)
class Section:
    """Some parts under a heading."""

    key: str
    heading: str
    parts: list[Part]
    comment: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Report:
    """The whole report. A finding is the statement of one of its parts, so they cannot differ."""

    title: str
    subtitle: str
    summary: list[str]
    findings: list[Part]
    caution: str  # what in it is a program's reading
    sections: list[Section]
    appendix: list[Section]

    def anchors(self) -> dict[Part, str]:
        """A name for each part, for links to it."""
        return {
            part: f"{section.key}-{number}"
            for section in (*self.sections, *self.appendix)
            for number, part in enumerate(section.parts, 1)
        }
