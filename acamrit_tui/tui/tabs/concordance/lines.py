"""Concordance lines, with the match in the middle and, if asked, a tag under each word."""

from __future__ import annotations

from rich.style import Style
from rich.text import Text

from acamrit_tui.export.tables import cell_width, fit
from acamrit_tui.export.terminal import one_line
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.search.concordance import Concordance, Stretch
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.widgets.display import plain
from acamrit_tui.tui.widgets.table import VirtualTable
from acamrit_tui.tui.widgets.themes import inks_of

_SPEAKER_CELLS = 8
_KEPT_LINES = 500


class Lines(VirtualTable):
    """A table that draws each hit of a concordance as a line of its context."""

    def __init__(self) -> None:
        super().__init__(heading=False)
        self.concordance: Concordance | None = None
        self.under = ""
        self.marks: dict[str, Hits] = {}  # a line gets the first mark whose stretches it is in
        self._drawn: dict[tuple[int, int], tuple[Text, Text]] = {}

    def show_lines(self, concordance: Concordance, under: str, cursor: int, empty: str) -> None:
        """`under` is the column of tokens to show under the words, if any."""
        self.concordance, self.under, self._drawn = concordance, under, {}
        self.row_height = 2 if under else 1
        self.show(concordance.listing(), cursor, empty)

    def clear(self, text: str) -> None:
        self.concordance = None
        self.show(Listing.of("", [], []), empty_text=text)

    def measure(self, rows: list[Row]) -> None:
        pass

    def draw_row(self, index: int, part: int) -> Text:
        key = index, self.size.width
        if key not in self._drawn:
            if len(self._drawn) > _KEPT_LINES:
                self._drawn.clear()
            self._drawn[key] = self._draw(index)
        assert self.concordance is not None
        start = self.concordance.hits.starts[index : index + 1]
        marks = (mark for mark, own in self.marks.items() if part == 0 and own.covers(start)[0])
        return plain(next(marks, " "), inks_of(self).warning) + self._drawn[key][part]

    def _draw(self, index: int) -> tuple[Text, Text]:
        assert self.concordance is not None
        inks = inks_of(self)
        name_cells = max(_SPEAKER_CELLS, self.size.width // 10)
        side = (self.size.width - name_cells - 10) // 2
        left, match, right, turn = self.concordance.line(index, self.size.width // 2)
        own = range(*self.concordance.corpus.text.turn_starts[turn : turn + 2].tolist())
        before, middle, after = (self._spread(stretch, own) for stretch in (left, match, right))
        middle[0].stylize(inks.accent + inks.strong + Style(underline=True))
        name = plain(fit(one_line(self.row_at(index)["speaker"]), name_cells) + " ", inks.muted)
        excess = max(text.cell_len for text in before) - side
        words, tags = (
            _from_cell(before[part], excess) + middle[part] + after[part] for part in (0, 1)
        )
        return Text.assemble(name, words), Text.assemble(" " * (name_cells + 1), tags)

    def _spread(self, stretch: Stretch, own_turn: range) -> tuple[Text, Text]:
        """Words, and tags under them, each word taking the room of the wider."""
        assert self.concordance is not None
        inks, tokens = inks_of(self), self.concordance.corpus.text.tokens
        words, tags = Text(), Text()
        for row, gap, form in zip(stretch.rows, stretch.gaps, stretch.forms):
            style = Style() if row in own_turn else inks.muted + Style(italic=True)
            tag = one_line(getattr(tokens.at(row), self.under)) if self.under else ""
            gap, form = one_line(gap), one_line(form)
            if self.under and not gap:
                gap = " "  # so that two tags never touch
            width = max(cell_width(form), cell_width(tag))
            words.append(gap, inks.muted).append(fit(form, width), style)
            tags.append(" " * cell_width(gap) + fit(tag, width), inks.muted)
        tail = one_line(stretch.tail)
        return words.append(tail, inks.muted), tags.append(" " * cell_width(tail))


def _from_cell(text: Text, start: int) -> Text:
    """Text less its first `start` cells or, if that is negative, after as many spaces."""
    width = text.cell_len - start
    text = text[max(len(text) - width, 0) :]
    while text.cell_len > width:
        text = text[1:]
    return Text(" " * (width - text.cell_len)) + text
