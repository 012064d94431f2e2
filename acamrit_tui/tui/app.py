"""The app: holds the open project and the subcorpus in force, and switches between the tabs."""

from __future__ import annotations

import asyncio
import os
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Static

from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.sausage import Progress
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.header import TabBar
from acamrit_tui.tui.screens import subcorpora
from acamrit_tui.tui.screens.exporting import offer_export
from acamrit_tui.tui.screens.help import Commands, help_page
from acamrit_tui.tui.screens.people import PeopleScreen
from acamrit_tui.tui.screens.processing import show_processing
from acamrit_tui.tui.session import preload
from acamrit_tui.tui.session.jobs import Jobs
from acamrit_tui.tui.session.monitor import JournalChanged, Monitor, Progressed, StoreChanged
from acamrit_tui.tui.session.workspace import State, Workspace
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.tabs.classification import ClassificationTab
from acamrit_tui.tui.tabs.concordance import ConcordanceTab, Search
from acamrit_tui.tui.tabs.postedit import PosteditTab
from acamrit_tui.tui.tabs.profile import ProfileTab
from acamrit_tui.tui.widgets import themes
from acamrit_tui.tui.widgets.bars import Bar, KeyBar
from acamrit_tui.tui.widgets.dialogs import Dialog, Option, Picker
from acamrit_tui.tui.widgets.display import paragraphs, plain
from acamrit_tui.tui.widgets.keyboard import key, keys_of
from acamrit_tui.tui.widgets.typeahead import Typeahead

T = TypeVar("T")
_SLOW_SECONDS = 0.05  # work that takes longer is said to be going on


class MainScreen(Screen[None], inherit_bindings=False):
    """Tab moves between tabs here, and not between widgets."""

    AUTO_FOCUS = ""


class AcamritApp(App[None]):
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    COMMANDS: ClassVar = {Commands}
    BINDINGS: ClassVar[list[BindingType]] = [
        key("tab", "next_tab(1)", "", "Next tab; Shift+Tab goes back"),
        key("shift+tab", "next_tab(-1)", ""),
        key("P", "tab('P')", "", "Go to Profile"),
        key("C", "tab('C')", "", "Go to Concordance"),
        key("L", "tab('L')", "", "Go to Classification"),
        key("E", "tab('E')", "", "Go to Postedit"),
        key("S", "subcorpus", "", "Choose, write or save the subcorpus that is counted"),
        key("I", "questions", "", "Count the interviewer's questions too, or not"),
        key("x", "export", "", "Export this view, or everything with the report"),
        key("W", "people", "", "Who is who: correct a role, merge two labels"),
        key("F", "processing", "", "Processing: what was made of each file, and the run log"),
        key("T", "choose_theme", "", "Change the colour theme"),
        key("escape", "cancel", "", "Cancel slow work"),
        key("colon", "command_palette", "", "Command palette: find any key by name; also Ctrl+P"),
        key("question_mark", "help", "help", "Help"),
        key("q,ctrl+c", "quit", "quit", "Quit; tagging goes on in the background"),
    ]

    def __init__(self, project: Project, scope: Scope | None = None) -> None:
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.project = project
        self.corpus: Corpus | None = None
        self.scope = scope or Scope()
        self._workspace, self._state = Workspace(self.scope), State(self.scope)
        self.progress = Progress()
        self.animation_level = "none"
        self.concordance, self.postedit = ConcordanceTab(), PosteditTab()
        self.tabs: list[Tab] = [ProfileTab(), self.concordance, ClassificationTab(), self.postedit]
        self.tab = self.tabs[0]
        self._tab_bar, self._scope_bar, self._key_bar = TabBar(id="tabs"), Bar(), KeyBar(id="keys")
        self.typeahead = Typeahead(self, lambda: bool(self.jobs.pending))
        self._told: set[str] = set()
        self._message = Static(id="message")
        self._themes, self._theme_problems = themes.load_themes()
        for theme in self._themes.values():
            self.register_theme(theme)
        chosen = themes.chosen_theme() if not self.no_color else themes.TERMINAL
        few_colours = self.console.color_system == "standard"
        default = themes.TERMINAL if few_colours else themes.DEFAULT
        self.use_theme(chosen if chosen in self._themes else default)

    def get_default_screen(self) -> Screen[None]:
        return MainScreen(id="_default")

    def compose(self) -> ComposeResult:
        yield from (self._tab_bar, self._scope_bar, *self.tabs, self._message, self._key_bar)

    def on_mount(self) -> None:
        self.jobs = Jobs(self, self._show_busy)
        self._monitor = Monitor(self.project, self.post_message)
        self._monitor.start()
        if not self.is_headless:
            for ending in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(ending, self.exit)
        self._tab_bar.show_progress(self.progress)
        self.show_tab(self.tab)
        self.say("Reading the transcripts…")

    def on_unmount(self) -> None:
        self._monitor.stop()
        self.jobs.stop()

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, which would show interview text."""
        self.panic(paragraphs(traceback.format_exc()))

    # What tabs call

    def say(self, message: str, *, problem: bool = False) -> None:
        """Show a message until the next key."""
        self._message.update(paragraphs(message, self.inks.error if problem else self.inks.warning))
        self._message.display = bool(message)
        if message and isinstance(self.screen, Dialog):
            self.screen.say(plain(message, self.inks.error if problem else self.inks.warning))

    def complain(self, problem: str) -> None:
        self.say(problem, problem=True)

    def ask(self, dialog: Screen[T | None], then: Callable[[T], object]) -> None:
        """Open a dialog, and call `then` unless it is closed with no answer."""

        def answered(answer: T | None) -> None:
            if answer is not None:
                then(answer)

        self.push_screen(dialog, answered)

    def save(
        self, write: Callable[[], object], message: str = "", scope: Scope | None = None
    ) -> None:
        """Change one of the project's settings files, and open the project again on a scope."""

        def saved(_: object) -> None:
            self.say(message)
            self.reopen()
            if scope:
                self.set_scope(scope)

        self.jobs.run(None, write, saved, self.complain)

    def export(self, listing: Listing | None) -> None:
        if self.corpus:
            offer_export(self, self.corpus, listing)

    def show_lines(self, search: Search) -> None:
        self.concordance.open(search, self.tab)
        self.show_tab(self.concordance)

    def show_tab(self, tab: Tab) -> None:
        self.tab = tab
        for other in self.tabs:
            other.set_class(other is tab, "current")
        self._tab_bar.show_tabs(self.tabs, tab)
        self.show_keys()
        tab.take_focus()
        if tab.stale and self.corpus:
            tab.stale = False
            tab.load()

    def show_keys(self) -> None:
        self._key_bar.set_keys(keys_of(self.tab), keys_of(self))

    def changed(self) -> None:
        """The corpus or scope has changed, so every tab must follow."""
        for tab in self.tabs:
            tab.stale = True
        self.show_tab(self.tab)

    def set_scope(self, scope: Scope) -> None:
        if self.corpus:
            self.jobs.run(None, lambda: self._workspace.count(scope), self._adopt, self.complain)

    def reopen(self) -> None:
        project = self.project
        self.jobs.run("open", lambda: self._workspace.open(project), self._adopt, self.complain)

    def _adopt(self, state: State) -> None:
        problems = [*self._theme_problems, *state.problems]
        if news := [problem for problem in problems if problem not in self._told]:
            self._told.update(news)
            self.say(news[0] + f"\nAnd {len(news) - 1:,} more: see F." * bool(news[1:]))
        elif state.corpus and not self.corpus:
            self.say("")
        if state.corpus is None or state is self._state:
            return
        self._state, self.corpus, self.scope = state, state.corpus, state.scope
        who = plain(self.scope.describe(), self.inks.accent + self.inks.strong)
        self._scope_bar.set(Text.assemble("Counting ", who, f": {state.size}"))
        for screen in self.screen_stack:
            if isinstance(screen, Dialog):
                screen.follow()
        self.jobs.when_idle(preload.steps(self.corpus, self.scope))
        self.changed()

    # The pipeline

    def on_progressed(self, event: Progressed) -> None:
        self.progress = event.progress
        self._tab_bar.show_progress(self.progress)
        if self.progress.message:
            self.say(self.progress.message, problem=self.progress.state == "failed")

    def on_store_changed(self, event: StoreChanged) -> None:
        self.project = event.project
        self.reopen()

    def on_journal_changed(self, _: JournalChanged) -> None:
        if self.corpus:
            self.postedit.follow_journal()

    def _show_busy(self) -> None:
        def show() -> None:
            busy = "working… Esc cancels" if self.jobs.pending else ""
            self._scope_bar.set(right=plain(busy, self.inks.warning))

        if self.jobs.pending:
            self.set_timer(_SLOW_SECONDS, show)
        else:
            show()

    # Keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            if self.typeahead.holds(event):
                return
            self._message.display &= self.corpus is None
        await super().on_event(event)

    def action_tab(self, letter: str) -> None:
        self.show_tab(next(tab for tab in self.tabs if letter == tab.KEY))

    def action_next_tab(self, step: int) -> None:
        self.show_tab(self.tabs[(self.tabs.index(self.tab) + step) % len(self.tabs)])

    def action_cancel(self) -> None:
        if self.jobs.cancel(self.tab):
            self.say("Cancelled.")

    def action_subcorpus(self) -> None:
        if self.corpus:
            subcorpora.choose(self, self.corpus)

    def action_questions(self) -> None:
        self.set_scope(replace(self.scope, questions=not self.scope.questions))

    def action_export(self) -> None:
        if self.corpus:
            self.export(self.tab.listing())

    def action_people(self) -> None:
        if corpus := self.corpus:
            self.push_screen(PeopleScreen(corpus))

    def action_processing(self) -> None:
        show_processing(self)

    def action_help(self) -> None:
        self.push_screen(help_page(self.tab))

    def action_choose_theme(self) -> None:
        def choose(name: str) -> None:
            self.use_theme(name)
            self._tab_bar.show_progress(self.progress)
            self.set_scope(self.scope)
            with suppress(OSError):
                themes.remember_theme(name)

        self.ask(Picker("Theme", [Option(n, n) for n in self._themes], self.theme), choose)

    def use_theme(self, name: str) -> None:
        self.inks = themes.Inks.of(self._themes[name])
        self.theme = name
