"""Bars of a fixed height: text at the ends of a line, the keys that work, and a few lines."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.text import Text
from textual.binding import Binding
from textual.strip import Strip
from textual.widget import Widget

from acamrit_tui.tui.widgets.display import plain, strip_of
from acamrit_tui.tui.widgets.themes import inks_of

APP_KEY_CELLS = len("? help  q quit")


class Bar(Widget):
    """A line with text at the left and at the right. The left is cut first."""

    ALLOW_SELECT = False
    left, right = Text(), Text()

    def set(self, left: Text | None = None, right: Text | None = None) -> None:
        ends = (self.left if left is None else left, self.right if right is None else right)
        if [(t, t.style) for t in ends] != [(t, t.style) for t in (self.left, self.right)]:
            self.left, self.right = ends
            self.refresh()

    def render_line(self, y: int) -> Strip:
        left = plain(" ") + self.fitted_left(self.size.width - self.right.cell_len - 3)
        left.truncate(self.size.width - self.right.cell_len - 2, overflow="ellipsis", pad=True)
        return strip_of(self, left + plain(" ") + self.right)

    def fitted_left(self, room: int) -> Text:
        return self.left


class KeyBar(Bar):
    """A bar of keys: as many as fit, and then those that must always show."""

    _keys: tuple[Text, ...] = ()

    def set_keys(self, keys: Iterable[Binding], always: Iterable[Binding] = ()) -> None:
        self._keys = tuple(self._named(keys))
        self.set(plain("  ").join(self._keys), plain("  ").join(self._named(always)))

    def _named(self, keys: Iterable[Binding]) -> list[Text]:
        inks = inks_of(self)
        return [
            Text.assemble(
                (key.key_display or key.key, inks.accent + inks.strong), " ", key.description
            )
            for key in keys
            if key.show
        ]

    def fitted_left(self, room: int) -> Text:
        return plain("  ").join(_fitting(self._keys, room)) if self._keys else self.left


class MoreKeys(KeyBar):
    """A bar of the keys that the key bar has no room for or, until the next key, of a message."""

    _message = Text()

    def __init__(self, reserved: int = 0) -> None:
        """`reserved` is the cells at the right of the key bar."""
        super().__init__()
        self._reserved = reserved

    def say(self, message: Text) -> None:
        if message != self._message:
            self._message = message
            self.refresh()

    def fitted_left(self, room: int) -> Text:
        others = self._keys[len(_fitting(self._keys, room - self._reserved)) :]
        return self._message or plain("  ").join(_fitting(others, room))


def _fitting(keys: Sequence[Text], room: int) -> Sequence[Text]:
    while keys and sum(key.cell_len + 2 for key in keys) - 1 > room:
        keys = keys[:-1]
    return keys


class Paragraph(Widget):
    """A few lines of text at a fixed height, so that changing them moves nothing else.

    If the text wraps to more, each of its paragraphs is cut to a share of them.
    """

    ALLOW_SELECT = False
    _text = Text()

    def __init__(self, height: int) -> None:
        super().__init__()
        self.styles.height = height

    def set(self, text: Text) -> None:
        if (text, text.style) != (self._text, self._text.style):
            self._text = text
            self.refresh()

    def render_line(self, y: int) -> Strip:
        width, parts = max(self.size.width - 2, 1), self._text.split("\n")
        lines: list[Text] = []
        for place, part in enumerate(parts, 1):
            room = max(self.size.height - len(lines) - (len(parts) - place), 1)
            own = list(part[: (room + 1) * width].wrap(self.app.console, width))
            for line in own:
                line.rstrip()
            lines += [*own[: room - 1], Text(" ").join(own[room - 1 :])] if own[room:] else own
        return strip_of(self, plain(" ") + lines[y] if y < len(lines) else Text())
