"""Running text with a tag under each word, and a cursor. Only the lines on screen are laid out."""

from __future__ import annotations

from collections.abc import Container, Iterator
from itertools import islice
from typing import NamedTuple

from rich.style import Style
from rich.text import Text as RichText
from textual.strip import Strip
from textual.widget import Widget

from acamrit_pipeline.edits.records import ACCEPTED, CORRECTED
from acamrit_pipeline.stages.semtag.tagset import is_grammatical
from acamrit_pipeline.text.tables import SENTENCE, Text, Tokens
from acamrit_tui.export.tables import cell_width, fit
from acamrit_tui.export.terminal import one_line
from acamrit_tui.semstat.corpus.context import turn_at
from acamrit_tui.tui.widgets.display import plain, strip_of
from acamrit_tui.tui.widgets.themes import Inks, inks_of

_GUTTER = 7  # cells, for the speaker's label
_PIECE = 400  # tokens: a longer turn is wrapped a piece at a time
_WIDEST = 32
_DOUBTFUL = {"sem": 60, "pos": 80}  # percent


class Cell(NamedTuple):
    """A word with its tag under it, or a mark between words."""

    row: int  # -1 for a transcriber's mark or the edge of a sentence
    word: str
    tag: str = ""
    ink: str = "muted"
    in_idiom: bool = False

    @property
    def width(self) -> int:
        return min(max(cell_width(self.word), len(self.tag), 1), _WIDEST)


class Line(NamedTuple):
    """A line of cells, with the speaker's label if it begins a turn."""

    label: str
    cells: list[Cell]

    @property
    def rows(self) -> list[int]:
        return [cell.row for cell in self.cells if cell.row >= 0]

    def columns(self) -> dict[int, int]:
        """The middle of each token on the screen."""
        middles, left = {}, 0
        for cell in self.cells:
            middles[cell.row] = left + cell.width // 2
            left += cell.width + 1
        return {row: middles[row] for row in self.rows}


class RunningText(Widget, can_focus=True):
    """A view of the text around the cursor, with a tag under each word."""

    DEFAULT_CSS = "RunningText { height: 1fr; }"
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._text: Text | None = None
        self._cursor, self._layer = 0, "sem"
        self._marked: Container[int] = ()
        self._top = 0  # a token of the first line
        self._lines: list[Line] = []
        self._pieces: dict[int, list[Line]] = {}

    def show(self, text: Text, cursor: int, layer: str, marked: Container[int]) -> None:
        self._text, self._cursor, self._layer, self._marked = text, cursor, layer, marked
        self._pieces = {}
        height = max(self.size.height // 2, 1)
        first, stop = self._document(cursor)
        if not max(first, cursor - height * self.size.width) <= self._top <= cursor < stop:
            self._top = cursor
        lines = list(islice(self._lines_from(self._top, 1), height + 1))
        at = next((n for n, line in enumerate(lines) if cursor in line.rows), None)
        above = height // 2 if at is None else min(max(at, 1), max(height - 2, 0))
        if above != at:
            self._top = list(islice(self._lines_from(cursor, -1), above + 1))[-1].rows[0]
        self._lines = list(islice(self._lines_from(self._top, 1), height))
        self.refresh()

    def on_resize(self) -> None:
        if self._text:
            self.show(self._text, self._cursor, self._layer, self._marked)

    def row_below(self, lines: int) -> int:
        """The token some lines below the cursor, or above; at an edge, the next file's."""
        assert self._text
        here, *others = islice(
            self._lines_from(self._cursor, 1 if lines > 0 else -1), abs(lines) + 1
        )
        if not others:
            return (
                min(here.rows[-1] + 1, len(self._text.tokens) - 1)
                if lines > 0
                else max(here.rows[0] - 1, 0)
            )
        column, middles = here.columns()[self._cursor], others[-1].columns()
        return min(middles, key=lambda row: abs(middles[row] - column))

    def _document(self, row: int) -> tuple[int, int]:
        assert self._text
        edges = self._text.first_rows("tokens")
        number = int(edges.searchsorted(row, "right"))
        return int(edges[number - 1]), int(edges[number])

    def _lines_from(self, row: int, step: int) -> Iterator[Line]:
        """The line that holds a token, and then the rest of its file, downwards or upwards."""
        first, stop = self._document(row)
        while first <= row < stop:
            lines = self._piece(row)[::step]
            yield from lines[next(n for n, line in enumerate(lines) if row in line.rows) :]
            row = lines[-1].rows[::step][-1] + step

    def _piece(self, row: int) -> list[Line]:
        text = self._text
        assert text
        turn = turn_at(text, row)
        first, stop = text.turn_starts[turn : turn + 2].tolist()
        start = row - (row - first) % _PIECE
        if start not in self._pieces:
            cells = list(_cells(text.tokens, start, min(start + _PIECE, stop), self._layer))
            if start + _PIECE >= stop and (tail := text.turns.at(turn).tail.strip()):
                cells.append(Cell(-1, one_line(tail)))
            label = text.speakers.label.at(text.turn_speakers[turn]) if start == first else ""
            self._pieces[start] = _wrapped(label, cells, self.size.width - _GUTTER - 2)
        return self._pieces[start]

    def render_line(self, y: int) -> Strip:
        number, is_tags = divmod(y, 2)
        if number >= len(self._lines):
            return strip_of(self, RichText())
        inks, (label, cells) = inks_of(self), self._lines[number]
        is_here = not is_tags and any(cell.row == self._cursor for cell in cells)
        label = fit("" if is_tags else one_line(label), _GUTTER - 1, False)
        line = RichText.assemble(
            "›" if is_here else " ", plain(label + " ", inks.accent + inks.strong)
        )
        for cell in cells:
            shown = fit(cell.tag if is_tags else cell.word, cell.width, False).rstrip()
            if is_tags or cell.row < 0:
                style = getattr(inks, cell.ink)
            else:
                style = self._word_style(cell, inks)
            line.append(shown, style + inks.cursor if cell.row == self._cursor else style)
            line.append(" " * (cell.width + 1 - cell_width(shown)))
        line.rstrip()
        return strip_of(self, line)

    def _word_style(self, cell: Cell, inks: Inks) -> Style:
        style = inks.warning + inks.strong if cell.row in self._marked else Style()
        return style + Style(underline=cell.in_idiom)


def _cells(tokens: Tokens, start: int, stop: int, layer: str) -> Iterator[Cell]:
    rows = slice(start, stop)
    names = ["form", "gap", "boundary", "idiom", "negated"]
    names += [layer, f"{layer}_method", f"{layer}_confidence"]
    columns = [tokens.cells(name, rows).tolist() for name in names]
    for row, values in enumerate(zip(*columns, tokens.counts_once(rows).tolist()), start):
        form, gap, boundary, idiom, negated, tag, method, sure, counts_once = values
        if boundary == SENTENCE:
            yield Cell(-1, "│")
        if gap.strip():
            yield Cell(-1, one_line(gap.strip()))
        ink = "muted" if layer == "sem" and is_grammatical(tag) else "accent"
        if layer == "sem" and not counts_once:
            tag, ink = "…", "muted"
        elif method in (CORRECTED, ACCEPTED):
            tag, ink = tag + "✓", "success"
        elif tag and sure < _DOUBTFUL[layer]:
            tag, ink = tag + "?", "warning"
        if negated and layer == "sem" and counts_once:
            tag = f"not {tag}"
        yield Cell(row, one_line(form), tag, ink, idiom > 0)


def _wrapped(label: str, cells: list[Cell], width: int) -> list[Line]:
    """Lines that each hold a token. A mark that ends a turn may run off the edge."""
    lines, used = [Line(label, [])], 0
    last = max(n for n, cell in enumerate(cells) if cell.row >= 0)
    for n, cell in enumerate(cells):
        if used + cell.width > width and n <= last and lines[-1].rows:
            lines.append(Line("", []))
            used = 0
        lines[-1].cells.append(cell)
        used += cell.width + 1
    return lines
