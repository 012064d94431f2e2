"""The command palette, made from the keys."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider

from acamrit_tui.tui.widgets.display import plain
from acamrit_tui.tui.widgets.keyboard import keys_of


class Commands(Provider):
    """The palette's commands: every key of the tab on screen and of the app, by its help line."""

    def _commands(self) -> Iterator[tuple[str, Callable[[], object]]]:
        for node in (self.app.query_one("Tab.current"), self.app):
            for key in keys_of(node):
                if key.tooltip:
                    run = partial(self.app.run_action, key.action, node)
                    yield f"{key.tooltip}  ({key.key_display})", run

    async def discover(self) -> Hits:
        for name, run in self._commands():
            yield DiscoveryHit(plain(name), run, name)

    async def search(self, query: str) -> Hits:
        for name, run in self._commands():
            if all(word in name.casefold() for word in query.casefold().split()):
                yield Hit(1 / len(name), plain(name), run, name)
