"""Fits text into a slide's boxes. PowerPoint does so only once someone edits the text."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from acamrit_tui.export.report.description import Part
from acamrit_tui.export.tables import cell_width

SMALL = 0.75  # the size of a credit, a note or a link
LINK = "Evidence"
LINE = 1.22  # a line's height, in sizes of its text
_LETTER, _CAPITAL = (
    0.51,
    0.17,
)  # a letter's width and what a capital adds, for fonts as wide as Arial


class Box(NamedTuple):
    """A place on a slide, in points."""

    left: float
    top: float
    width: float
    height: float

    def below(self, height: float) -> Box:
        """What is left under so much of its top."""
        return self._replace(top=self.top + height, height=self.height - height)

    def beside(self, width: float) -> Box:
        """What is left to the right of so much of it."""
        return self._replace(left=self.left + width, width=self.width - width)


@dataclass(frozen=True)
class Paragraph:
    """A paragraph on a slide. Its sizes are relative to that of its box's text."""

    text: str
    scale: float = 1.0
    ink: str = ""  # if it is a quote, that of the mark before it
    credit: str = ""  # a small line under it
    number: int = 0  # in a list
    link: Part | None = None

    @property
    def indent(self) -> float:
        return 1.8 if self.number else 1.2 if self.ink else 0

    @property
    def gap(self) -> float:
        """The space after it."""
        return 1 if self.ink else 0.6

    def height(self, width: float, size: float) -> float:
        width -= self.indent * size
        text = f"{self.text} {LINK}" if self.link else self.text
        own = height_of(text, width, self.scale * size) + self.gap * size
        return own + (height_of(self.credit, width, SMALL * size) if self.credit else 0)


def height_of(text: str, width: float, size: float) -> float:
    return len(_lines(text, width, size)) * LINE * size


def _lines(text: str, width: float, size: float) -> list[str]:
    spread = _LETTER * cell_width(text) + _CAPITAL * sum(map(str.isupper, text))
    letters = width / size * len(text) / spread if spread else 1
    return textwrap.wrap(text, max(int(letters), 1)) or [""]


def fitted(
    paragraphs: Sequence[Paragraph], box: Box, sizes: Sequence[float]
) -> tuple[float, list[Paragraph], list[Paragraph]]:
    """The first size at which they all fit, or else the last; those that fit; and the rest.

    >>> size, taken, rest = fitted([Paragraph("word " * 40)] * 3, Box(0, 0, 300, 150), (18, 12))
    >>> size, len(taken), len(rest)
    (12, 2, 1)
    """
    for size in sizes:
        room, taken = box.height + 0.6 * size, 0
        while (
            taken < len(paragraphs)
            and (room := room - paragraphs[taken].height(box.width, size)) >= 0
        ):
            taken += 1
        if taken == len(paragraphs):
            break
    return size, list(paragraphs[:taken]), list(paragraphs[taken:])


def in_pieces(paragraph: Paragraph, box: Box, size: float) -> list[Paragraph]:
    """A paragraph as several, if it would not fit in a box even by itself."""
    if paragraph.height(box.width, size) <= box.height:
        return [paragraph]
    lines = _lines(paragraph.text, box.width, paragraph.scale * size)
    most = max(int(0.6 * box.height / (LINE * size)), 1)
    texts = [" ".join(lines[first : first + most]) for first in range(0, len(lines), most)]
    pieces = [replace(paragraph, text=text, credit="") for text in texts]
    return [*pieces[:-1], replace(pieces[-1], credit=paragraph.credit)]
