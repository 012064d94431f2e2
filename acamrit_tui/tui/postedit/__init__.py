"""The Postedit tab: correct tags by keyboard."""

from __future__ import annotations

from acamrit_tui.semstat.hits import Hits
from acamrit_tui.tui.tab import Tab


class PosteditTab(Tab):
    TITLE, KEY = "Postedit", "E"
    HELP = ""

    def load(self) -> None:
        pass

    def review(self, hits: Hits, title: str, index: int = 0) -> None:
        """Make a concordance's hits the queue, starting at one. The caller then shows the tab."""

    def follow_journal(self) -> None:
        """edits.jsonl has changed: take in other analysts' corrections, and call `main.changed`."""
