"""The help page, made from the keys."""

from __future__ import annotations

from rich.console import Group
from rich.table import Table
from textual.dom import DOMNode

from acamrit_tui.tui.widgets.dialogs import Page
from acamrit_tui.tui.widgets.display import paragraphs, plain
from acamrit_tui.tui.widgets.keyboard import keys_of
from acamrit_tui.tui.widgets.themes import inks_of

_TABLE_KEYS = [
    ("↑ ↓", "Move; also PageUp, PageDown, Home and End"),
    ("< >", "Scroll a wide table sideways"),
]


def help_page(title: str, introduction: str, tab: DOMNode, app: DOMNode) -> Page:
    """A few sentences, a tab's keys, and those that work everywhere."""
    inks = inks_of(tab)

    def section(node: DOMNode, extra: list[tuple[str, str]]) -> Table:
        table = Table.grid(padding=(0, 2))
        table.add_column(style=inks.accent + inks.strong, width=9)
        lines = [(key.key_display or key.key, key.tooltip) for key in keys_of(node) if key.tooltip]
        for line in [*lines, *extra]:
            table.add_row(*map(plain, line))
        return table

    everywhere = paragraphs("\nEverywhere\n", inks.strong)
    parts = (section(tab, []), everywhere, section(app, _TABLE_KEYS))
    return Page(f"Help: {title}", Group(paragraphs(introduction + "\n\n"), *parts))
