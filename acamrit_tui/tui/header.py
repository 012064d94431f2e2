"""The two lines at the top: the tabs with the pipeline's progress, and the subcorpus in force."""

from __future__ import annotations

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual import events

from acamrit_pipeline.sausage import Progress
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.widgets.bars import Bar
from acamrit_tui.tui.widgets.display import app_of, plain

_BAR_CELLS = 8
_NAME_CELLS = 24


class TabBar(Bar):
    def show_tabs(self, tabs: Sequence[Tab], current: Tab) -> None:
        inks, titles = app_of(self).inks, []
        for tab in tabs:
            edges = "[]" if tab is current else "  "
            title = plain(edges[0] + tab.TITLE + edges[1], inks.cursor if tab is current else "")
            letter = tab.TITLE.upper().index(tab.KEY) + 1
            title.stylize(Style(bold=True, underline=True), letter, letter + 1)
            titles.append(title)
        self.set(Text().join(titles))

    def show_progress(self, progress: Progress) -> None:
        app = app_of(self)
        if progress.state == "failed":
            self.set(right=plain("Tagging failed: see F", app.inks.error + app.inks.strong))
        elif progress.state == "running" and progress.files:
            done = round(_BAR_CELLS * progress.share)
            bar = "█" * done + "░" * (_BAR_CELLS - done)
            self.set(right=plain(f"Tagging {bar} {progress.share:4.0%}", app.inks.warning))
        else:
            self.set(right=plain(app.project.root.name[:_NAME_CELLS], app.inks.strong))

    def on_click(self, event: events.Click) -> None:
        app, edge = app_of(self), 1
        for tab in app.tabs:
            edge += len(tab.TITLE) + 2
            if event.x < edge:
                app.show_tab(tab)
                return
