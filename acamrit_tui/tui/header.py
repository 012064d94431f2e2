"""The lines at the top: the tabs and the pipeline's progress, the subcorpus, and a tab's views."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from rich.style import Style
from rich.text import Text
from textual import events

from acamrit_tui.tui.session.messages import ShowTab
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.widgets.bars import Bar
from acamrit_tui.tui.widgets.display import plain

_BAR_CELLS = 8
_NAME_CELLS = 24
_SLOW_SECONDS = 0.05  # work that takes longer is said to be going on


class TabBar(Bar):
    """The first line: the tabs' titles, and the pipeline's progress or the project's name."""

    def __init__(self, session: Session, tabs: Sequence[Tab]) -> None:
        super().__init__(id="tabs")
        self._session, self._tabs = session, tabs

    def show_tabs(self, current: Tab) -> None:
        titles = []
        for tab in self._tabs:
            if tab.KEY == current.KEY:
                title = plain(f"[{tab.TITLE}]", self._session.inks.cursor)
            else:
                title = plain(f" {tab.TITLE} ")
            letter = tab.TITLE.upper().index(tab.KEY) + 1
            title.stylize(Style(bold=True, underline=True), letter, letter + 1)
            titles.append(title)
        self.set(Text().join(titles))

    def show_progress(self) -> None:
        progress, inks = self._session.progress, self._session.inks
        if progress.state == "failed":
            self.set(right=plain("Tagging failed: see F", inks.error + inks.strong))
        elif progress.state == "running" and progress.files:
            done = round(_BAR_CELLS * progress.share)
            bar = "█" * done + "░" * (_BAR_CELLS - done)
            self.set(right=plain(f"Tagging {bar} {progress.share:4.0%}", inks.warning))
        else:
            self.set(right=plain(self._session.project.root.name[:_NAME_CELLS], inks.strong))

    def on_click(self, event: events.Click) -> None:
        edge = 1
        for tab in self._tabs:
            edge += len(tab.TITLE) + 2
            if event.x < edge:
                self._session.post(ShowTab(tab.KEY))
                return


class ViewBar(Bar):
    """The third line: the views of the tab on screen, each with the digit that opens it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._views: Sequence[Tab] = ()

    def show_views(self, views: Sequence[Tab], current: Tab) -> None:
        inks, self._views, self.display = self._session.inks, views, bool(views)
        names = [
            Text.assemble((f"[{n} {view.NAME}]", inks.cursor))
            if view is current
            else Text.assemble((f" {n}", inks.accent + inks.strong), f" {view.NAME} ")
            for n, view in enumerate(views, 1)
        ]
        self.set(Text().join(names))

    def on_click(self, event: events.Click) -> None:
        edges = accumulate(len(view.NAME) + 4 for view in self._views)
        if view := next((v for v, edge in zip(self._views, edges) if event.x <= edge), None):
            self._session.post(ShowTab(view.KEY, view.NAME))


class ScopeBar(Bar):
    """The second line: who is counted, and whether slow work is going on."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def show_scope(self) -> None:
        session, inks = self._session, self._session.inks
        who = plain(session.scope.describe(), inks.accent + inks.strong)
        self.set(Text.assemble("Counting ", who, f": {session.size}"))

    def follow_jobs(self) -> None:
        if self._session.jobs.pending:
            self.set_timer(_SLOW_SECONDS, self._show_busy)
        else:
            self._show_busy()

    def _show_busy(self) -> None:
        busy = "working… Esc cancels" if self._session.jobs.pending else ""
        self.set(right=plain(busy, self._session.inks.warning))
