"""Whole passages under a cursor, each with its person, its question and what was made of it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import BindingType
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from acamrit_tui.export.tables import cell_width, fit
from acamrit_tui.export.terminal import one_line
from acamrit_tui.tui.widgets.display import plain, strip_of
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.themes import Inks, inks_of

_ABOVE, _BELOW = 10, 20  # cards to have ready on each side of the cursor, at least
_WIDEST = 110  # longer lines are hard to read


class Mark(NamedTuple):
    """A few words on a passage, such as a category that it is in."""

    text: str
    ink: Literal["accent", "muted", "success", "warning", "error"] = "muted"


@dataclass(frozen=True)
class Card:
    """A passage as it is shown."""

    start: int  # its first token
    person: str
    question: int  # or 0
    asked: str
    pieces: Sequence[tuple[str, bool]]  # its text, and whether each run is a hit
    tone: Mark
    marks: Sequence[Mark]


def marks_line(marks: Sequence[Mark], inks: Inks) -> Text:
    return plain("  ").join(plain(text, getattr(inks, ink)) for text, ink in marks if text)


def places_around(cursor: int, count: int) -> range:
    """The cards to fetch for a cursor."""
    return range(max(cursor - _ABOVE - 4, 0), min(cursor + _BELOW + 4, count))


class Cards(Widget, can_focus=True):
    """A list of any number of passages. It holds only those near the cursor, and asks for more."""

    DEFAULT_CSS = "Cards { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("up", "move(-1)", ""),
        key("down", "move(1)", ""),
        key("pageup", "page(-1)", ""),
        key("pagedown,space", "page(1)", ""),
        key("home", "end(False)", ""),
        key("end", "end(True)", ""),
    ]
    ALLOW_SELECT = False

    class Moved(Message):
        """News that the user has moved the cursor."""

    def __init__(self) -> None:
        super().__init__()
        self.count = self.cursor = self._top = 0
        self._cards: Mapping[int, Card] = {}
        self._words: Sequence[str] = ()
        self._empty_text = ""
        self._drawn: dict[int, list[Text]] = {}
        self._lines: list[tuple[int, Text]] = []  # those on screen, each with its card's place

    def show(
        self, count: int, cards: Mapping[int, Card], cursor: int, words: Sequence[str] = ()
    ) -> None:
        """`cards` are by place in the list. `words` are picked out wherever they stand."""
        self.count, self._cards, self._words, self._drawn = count, cards, words, {}
        self._lay_out(cursor)

    def clear(self, text: str) -> None:
        self._empty_text = text
        self.show(0, {}, 0)

    def supply(self, cards: Mapping[int, Card]) -> None:
        self.show(self.count, cards, self.cursor, self._words)

    @property
    def card(self) -> Card | None:
        return self._cards.get(self.cursor)

    @property
    def needs_cards(self) -> bool:
        ends = max(self.cursor - _ABOVE, 0), min(self.cursor + _BELOW, self.count - 1)
        return bool(self.count) and not all(place in self._cards for place in ends)

    def starts_above(self) -> list[int]:
        """The first tokens of the passages that the cursor has gone past."""
        return [card.start for place, card in self._cards.items() if place < self.cursor]

    def move_to(self, cursor: int) -> None:
        self._lay_out(cursor)
        self.post_message(self.Moved())

    def _lay_out(self, cursor: int) -> None:
        """Scroll no further than shows the whole of the cursor's card, and the next if it fits."""
        self.cursor, height = max(0, min(cursor, self.count - 1)), self.size.height
        self._lines = []
        if self.count and height:
            top, last = self.cursor, min(self.cursor + 1, self.count - 1)
            used = sum(len(self._lines_of(place)) for place in range(top, last + 1))
            while top > self._top and (used := used + len(self._lines_of(top - 1))) <= height:
                top -= 1
            self._top = place = top
            while place < self.count and len(self._lines) < height:
                self._lines += [(place, line) for line in self._lines_of(place)]
                place += 1
        self.refresh()

    def _lines_of(self, place: int) -> list[Text]:
        if place not in self._cards:
            return [plain("…"), Text(), Text()]
        if place not in self._drawn:
            self._drawn[place] = self._draw(self._cards[place])
        return self._drawn[place]

    def _draw(self, card: Card) -> list[Text]:
        inks, width = inks_of(self), max(min(self.size.width - 2, _WIDEST), 10)
        hit = inks.accent + inks.strong + Style(underline=True)
        said = Text().join(plain(text, hit if is_hit else "") for text, is_hit in card.pieces)
        if self._words:
            words = "|".join(map(re.escape, self._words))
            said.highlight_regex(rf"(?i)\b(?:{words})(?:e?s|e?d|ing)?\b", hit)
        text = list(said.wrap(self.app.console, width))
        marks = marks_line(card.marks, inks)
        below = list(marks.wrap(self.app.console, width))[:3] if marks else []
        if len(text) > (room := max(self.size.height - len(below) - 1, 2)):
            text[room - 1 :] = [plain("… Enter shows the rest.", inks.muted)]
        return [_heading(card, width, inks), *text, *below, Text()]

    def render_line(self, y: int) -> Strip:
        inks = inks_of(self)
        if not self.count:
            lines = plain(self._empty_text, inks.muted).wrap(self.app.console, self.size.width - 2)
            return strip_of(self, plain(" ") + lines[y - 1] if 0 < y <= len(lines) else Text())
        if y >= len(self._lines):
            return strip_of(self, Text())
        place, line = self._lines[y]
        if place != self.cursor or not line:
            return strip_of(self, plain(" ") + line)
        if y and self._lines[y - 1][0] == place:
            return strip_of(self, Text.assemble(("▌", inks.accent), line))
        return strip_of(self, plain("›") + line, Style(color=self.rich_style.color) + inks.cursor)

    def action_move(self, cards: int) -> None:
        self.move_to(self.cursor + cards)

    def action_page(self, pages: int) -> None:
        shown = max(len({place for place, _ in self._lines}) - 1, 1)
        self._top = max(min(self._top + pages * shown, self.count - 1), 0)
        self.move_to(self._top if pages > 0 else self.cursor - shown)

    def action_end(self, last: bool) -> None:
        self.move_to(self.count if last else 0)

    def on_resize(self) -> None:
        self.supply(self._cards)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def on_click(self, event: events.Click) -> None:
        if event.y < len(self._lines):
            self.move_to(self._lines[event.y][0])


def _heading(card: Card, width: int, inks: Inks) -> Text:
    """Who said it, the end of what they were asked, where the question usually is, and its tone."""
    name = one_line(card.person)
    name = fit(name, min(cell_width(name), width // 2))
    question = f" Q{card.question}" if card.question else ""
    left = plain(name, inks.strong) + plain(f"{question} ", inks.accent)
    tone = marks_line([card.tone], inks)
    room = max(width - left.cell_len - tone.cell_len - 1, 0)
    asked = one_line(card.asked)
    asked = fit(asked, room, right=cell_width(asked) > room)
    return Text.assemble(left, plain(asked, inks.muted + Style(italic=True)), " ", tone)
