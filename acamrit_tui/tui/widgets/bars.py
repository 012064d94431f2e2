"""Bars one line high: any text at the two ends of a line, and the keys that work just now."""

from __future__ import annotations

from collections.abc import Iterable

from rich.text import Text
from textual.binding import Binding
from textual.strip import Strip
from textual.widget import Widget

from acamrit_tui.tui.widgets.display import plain, strip_of
from acamrit_tui.tui.widgets.themes import inks_of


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
        if not self._keys:
            return self.left
        keys = list(self._keys)
        while sum(key.cell_len + 2 for key in keys) - 1 > room and keys:
            keys.pop()
        return plain("  ").join(keys)
