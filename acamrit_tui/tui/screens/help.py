"""The help page and the command palette, both made from the keys."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from rich.console import Group
from rich.table import Table
from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.dom import DOMNode

from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.widgets.dialogs import Page
from acamrit_tui.tui.widgets.display import app_of, paragraphs, plain
from acamrit_tui.tui.widgets.keyboard import keys_of

_TABLE_KEYS = [
    ("↑ ↓", "Move; also PageUp, PageDown, Home and End"),
    ("< >", "Scroll a wide table sideways"),
]


def help_page(tab: Tab) -> Page:
    inks = tab.main.inks

    def section(node: DOMNode, extra: list[tuple[str, str]]) -> Table:
        table = Table.grid(padding=(0, 2))
        table.add_column(style=inks.accent + inks.strong, width=9)
        lines = [(key.key_display or key.key, key.tooltip) for key in keys_of(node) if key.tooltip]
        for line in [*lines, *extra]:
            table.add_row(*map(plain, line))
        return table

    everywhere = paragraphs("\nEverywhere\n", inks.strong)
    parts = (section(tab, []), everywhere, section(tab.main, _TABLE_KEYS))
    return Page(f"Help: {tab.TITLE}", Group(paragraphs(tab.HELP + "\n\n"), *parts))


class Commands(Provider):
    """Every key of the tab on screen and of the app, by its line of help."""

    def _commands(self) -> Iterator[tuple[str, Callable[[], object]]]:
        app = app_of(self.screen)
        for node in (app.tab, app):
            for key in keys_of(node):
                if key.tooltip:
                    run = partial(app.run_action, key.action, node)
                    yield f"{key.tooltip}  ({key.key_display})", run

    async def discover(self) -> Hits:
        for name, run in self._commands():
            yield DiscoveryHit(plain(name), run, name)

    async def search(self, query: str) -> Hits:
        for name, run in self._commands():
            if all(word in name.casefold() for word in query.casefold().split()):
                yield Hit(1 / len(name), plain(name), run, name)
