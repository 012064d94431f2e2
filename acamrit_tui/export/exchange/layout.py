"""Lays out a file's turns as a plain text, a label and a turn to a line, through the gate."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.readers.formats.imported import INDENT
from acamrit_pipeline.text.arrays import Ints
from acamrit_tui.export.privacy.gate import Gate
from acamrit_tui.semstat.corpus.hidden import hidden

_NESTED = re.compile(r"\[([^\[\]]*+(?:\[[^\[\]]*+\][^\[\]]*+)++)\]")
_ROUND = str.maketrans("[]", "()")
_HIDDEN_TURNS = "[hidden]\n"


@dataclass(frozen=True)
class Page:
    """One file as it is exported. Places are counted in code points."""

    text: str
    first_token: int
    starts: Ints  # of each of the file's tokens; meaningless in a turn that is wholly hidden
    stops: Ints
    turns: list[int]  # those on show

    def span(self, start: int, stop: int) -> tuple[int, int]:
        """Where the tokens of the project from `start` up to `stop` stand."""
        first, last = start - self.first_token, stop - 1 - self.first_token
        return int(self.starts[first]), int(self.stops[last])


def page_of(gate: Gate, turns: range, labels: list[str]) -> Page:
    """The page of a file's turns, given each of the project's speakers' labels."""
    text = gate.corpus.text
    edges = text.turn_starts[turns.start : turns.stop + 1]
    first, end = int(edges[0]), int(edges[-1])
    stretch = gate.stretch(first, end)
    is_hidden = hidden(gate.corpus).covers(np.arange(first, end))
    starts, stops = stretch.starts.copy(), stretch.stops.copy()
    lines: list[str] = []
    shown, size = [], 0
    for turn, low, high in zip(turns, (edges - first).tolist(), (edges[1:] - first).tolist()):
        label, tail = f"{labels[text.turn_speakers[turn]]}: ", text.turns.tail.at(turn).rstrip()
        if low == high:  # only a transcriber's mark
            is_shown = not is_hidden[max(low - 1, 0) : low + 1].any()
            line = label + _mark(gate, tail.lstrip()) + "\n" if is_shown else ""
        elif is_hidden[low:high].all():
            line = "" if lines[-1:] == [_HIDDEN_TURNS] else _HIDDEN_TURNS
        else:
            if not is_hidden[low]:
                label += _mark(gate, text.tokens.gap.at(first + low).lstrip())
            origin = stretch.starts[low]
            said = stretch.text[origin : stretch.stops[high - 1]]
            said = _unnested(said, stretch.starts[low:high] - origin)
            for places in (starts[low:high], stops[low:high]):
                places += _indents_before(said, places - origin) + (size + len(label) - origin)
            tail = "" if is_hidden[high - 1] else _mark(gate, tail)
            line = label + _indented(said) + tail + "\n"
        if line not in ("", _HIDDEN_TURNS):
            shown.append(turn)
        if line:
            lines.append(line)
            size += len(line)
    return Page("".join(lines), first, starts, stops, shown)


def _mark(gate: Gate, marks: str) -> str:
    """What a transcriber put before or after a turn's words."""
    return marks and _indented(_unnested(gate.text(marks), np.zeros(0, np.int64)))


def _unnested(said: str, token_starts: Ints) -> str:
    """A text with round brackets for each stand-in within a mark, which so stays one mark.

    >>> _unnested("Hi [[name] comes in]", np.array([0]))
    'Hi [(name) comes in]'
    """

    def flattened(mark: re.Match[str]) -> str:
        first, end = token_starts.searchsorted(mark.span())
        return f"[{mark[1].translate(_ROUND)}]" if first == end else mark[0]

    return _NESTED.sub(flattened, said)


def _indented(said: str) -> str:
    """A turn's text, in which no line can be taken for another turn, or is counted in two ways."""
    return said.replace("\r", " ").replace("\u2029", " ").replace("\n", "\n" + INDENT)


def _indents_before(said: str, places: Ints) -> Ints | int:
    """How many characters `_indented` adds before each of some places."""
    if "\n" not in said:
        return 0
    breaks = np.array([place for place, character in enumerate(said) if character == "\n"])
    return breaks.searchsorted(places) * len(INDENT)
