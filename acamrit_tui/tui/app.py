"""The app: lays out the tabs around a session, and answers the messages that they post."""

from __future__ import annotations

import asyncio
import os
import signal
import traceback
from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Static

from acamrit_pipeline.project.folder import Project
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.semstat.tables.wording import plural
from acamrit_tui.tui.header import ScopeBar, TabBar, ViewBar
from acamrit_tui.tui.palette import Commands
from acamrit_tui.tui.screens import subcorpora
from acamrit_tui.tui.screens.doubts import DoubtsScreen
from acamrit_tui.tui.screens.exporting import offer_export
from acamrit_tui.tui.screens.help import help_page
from acamrit_tui.tui.screens.people import PeopleScreen
from acamrit_tui.tui.screens.processing import show_processing
from acamrit_tui.tui.session.messages import Check, Review, Say, ShowLines, ShowPassages, ShowTab
from acamrit_tui.tui.session.monitor import Monitor, Progressed, StoreChanged
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.tabs.base import Tab
from acamrit_tui.tui.tabs.classification import (
    CategoryGrid,
    ClassificationTab,
    QuestionGrid,
    ThemeGroupsView,
    TogetherView,
)
from acamrit_tui.tui.tabs.concordance import ConcordanceTab, ReadingView
from acamrit_tui.tui.tabs.postedit import (
    Checked,
    PosteditTab,
    SampleView,
    SuggestedView,
    UnreadView,
)
from acamrit_tui.tui.tabs.profile import CategoriesView, OpinionsView, ProfileTab, ThemesView
from acamrit_tui.tui.widgets import themes
from acamrit_tui.tui.widgets.bars import KeyBar
from acamrit_tui.tui.widgets.dialogs import Browser, Dialog, Option, Picker
from acamrit_tui.tui.widgets.display import paragraphs, plain
from acamrit_tui.tui.widgets.keyboard import key, keys_of
from acamrit_tui.tui.widgets.typeahead import Typeahead

_CLASSIFICATION = ClassificationTab, QuestionGrid, CategoryGrid, TogetherView, ThemeGroupsView
_STEPS_KEPT = 100


class MainScreen(Screen[None], inherit_bindings=False):
    """The screen that holds the tabs. Tab moves between them here, and not between widgets."""

    AUTO_FOCUS = ""


class AcamritApp(App[None]):
    """The app: four tabs on one session, and the keys that work everywhere."""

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
        key("1", "view(1)", "", "Go to one of the views that the third line lists", "1-5"),
        *(key(str(number), f"view({number})", "") for number in range(2, 6)),
        key("u", "undo(False)", "", "Undo your last correction or decision"),
        key("U", "undo(True)", "", "Redo"),
        key("S", "subcorpus", "", "Choose, write or save the subcorpus that is counted"),
        key("I", "questions", "", "Count the interviewer's questions too, or not"),
        key("x", "export", "", "Export this view, or everything with the report"),
        key("W", "people", "", "Who is who: correct a role, merge two labels"),
        key("D", "doubts", "", "Doubts: check and correct what was guessed of the files"),
        key("F", "processing", "", "Processing: what was made of each file, and the run log"),
        key("T", "choose_theme", "", "Change the colour theme"),
        key("escape", "cancel", "", "Cancel slow work"),
        key("colon", "command_palette", "", "Command palette: find any key by name; also Ctrl+P"),
        key("question_mark", "help", "help", "Help"),
        key("q,ctrl+c", "quit", "quit", "Quit; tagging goes on in the background"),
    ]

    def __init__(self, project: Project, scope: Scope | None = None) -> None:
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.animation_level = "none"
        self._themes, theme_problems = themes.load_themes()
        self.session = session = Session(self, project, scope or Scope(), theme_problems)
        self.concordance, self.reading = ConcordanceTab(session), ReadingView(session)
        self.postedit, self._checked = PosteditTab(session), Checked()
        self._queues = [
            own(session, self._checked) for own in (SuggestedView, UnreadView, SampleView)
        ]
        self.views: list[Tab] = [
            *(own(session) for own in (ProfileTab, ThemesView, OpinionsView, CategoriesView)),
            self.concordance,
            self.reading,
            *(own(session) for own in _CLASSIFICATION),
            self.postedit,
            *self._queues,
        ]
        self._latest: dict[str, Tab] = {}  # by each tab's key, its view that was last on screen
        for view in self.views:
            self._latest.setdefault(view.KEY, view)
        self.tab = self.views[0]
        self._trail: deque[tuple[Tab, object]] = deque(maxlen=_STEPS_KEPT)  # with their bookmarks
        self.typeahead = Typeahead(
            self, lambda: session.is_working, lambda: session.is_deciding, self._draw_held_back
        )
        self._has_dropped_a_frame = False
        self._monitor = Monitor(project, self.post_message)
        self._tab_bar = TabBar(session, [*self._latest.values()])
        self._scope_bar, self._view_bar = ScopeBar(session), ViewBar(session)
        self._message, self._key_bar = Static(id="message"), KeyBar(id="keys")
        self._message_is_notice = False
        self._is_untouched = True  # no key has been pressed, and no doubt shown
        self._doubts_told = 0
        for theme in self._themes.values():
            self.register_theme(theme)
        chosen = themes.chosen_theme() if not self.no_color else themes.TERMINAL
        few_colours = self.console.color_system == "standard"
        default = themes.TERMINAL if few_colours else themes.DEFAULT
        self.theme = chosen if chosen in self._themes else default

    def get_default_screen(self) -> Screen[None]:
        return MainScreen(id="_default")

    def compose(self) -> ComposeResult:
        yield from (self._tab_bar, self._scope_bar, self._view_bar)
        yield from (*self.views, self._message, self._key_bar)

    def on_mount(self) -> None:
        self.session.jobs.start()
        self._monitor.start()
        if not self.is_headless:
            for ending in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(ending, self.exit)
        self._tab_bar.show_progress()
        self.show_tab(self.tab)
        self.on_say(Say("Reading the transcripts…"))

    def on_unmount(self) -> None:
        self._monitor.stop()
        self.session.jobs.stop()
        self.session.preparation.close()

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, which would show interview text."""
        self.panic(paragraphs(traceback.format_exc()))

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        """While drawing is held back, Textual throws away the frame of a new layout or dialog."""
        self._has_dropped_a_frame |= bool(self._batch_count) and renderable is not None
        super()._display(screen, renderable)

    def _draw_held_back(self) -> None:
        for screen in self.screen_stack:
            if self._has_dropped_a_frame:
                screen.refresh()
            screen.check_idle()
        self._has_dropped_a_frame = False

    def show_tab(self, tab: Tab) -> None:
        if tab is not self.tab:
            self.tab.remove_class("current")
        self.tab = self._latest[tab.KEY] = tab.add_class("current")
        self._tab_bar.show_tabs(tab)
        self._view_bar.show_views(self._numbered_views(), tab)
        self._show_keys()
        tab.take_focus()
        if tab.is_out_of_date and self.session.corpus:
            tab.stale = False
            tab.load()

    def _numbered_views(self) -> list[Tab]:
        """Those that the digits open now."""
        own = (view for view in self.views if view.KEY == self.tab.KEY and view.IS_NUMBERED)
        return list(own) if self.tab.IS_NUMBERED else []

    def _show_keys(self) -> None:
        self._key_bar.set_keys(self.tab.keys(), keys_of(self))

    def _reload_tabs(self) -> None:
        """Load the tab on screen now, and each other when it is next shown."""
        for tab in self.views:
            tab.stale = True
        self.show_tab(self.tab)

    def _export(self, listing: Listing | None) -> None:
        if corpus := self.session.corpus:
            offer_export(self.session, corpus, listing)

    # Messages from tabs, screens and the session

    def on_show_tab(self, event: ShowTab) -> None:
        named = (view for view in self.views if (event.key, event.name) == (view.KEY, view.NAME))
        self.show_tab(next(named, self._latest[event.key]))

    def _leave_a_trail(self) -> None:
        self._trail.append((self.tab, self.tab.bookmark()))

    def on_show_lines(self, event: ShowLines) -> None:
        if event.is_step:
            self._leave_a_trail()
        self.concordance.open(event.search)
        self.show_tab(self.concordance)

    def on_show_passages(self, event: ShowPassages) -> None:
        if event.is_step:
            self._leave_a_trail()
        self.reading.open(event.search)
        self.show_tab(self.reading)

    def on_check(self, event: Check) -> None:
        if self.tab not in self._queues:
            self._leave_a_trail()
        self._checked.category = event.category
        suggested, unread, _ = self._queues
        first = unread if event.is_unread else suggested
        self.show_tab(self.tab if self.tab in self._queues else first)

    def on_back(self) -> None:
        if self._trail:
            view, bookmark = self._trail.pop()
            view.resume(bookmark)
            self.show_tab(view)

    def on_review(self, event: Review) -> None:
        self.postedit.review(event.hits, event.title, event.index)
        self.show_tab(self.postedit)

    def on_browser_export(self, event: Browser.Export) -> None:
        self._export(event.listing)

    def on_say(self, event: Say) -> None:
        inks = self.session.inks
        ink = inks.error if event.kind == "problem" else inks.warning
        self._message.update(paragraphs(event.text, ink))
        self._message.display = bool(event.text)
        self._message_is_notice = event.kind == "notice"
        if event.text and isinstance(self.screen, Dialog):
            self.screen.say(plain(event.text, ink))

    def on_keys_changed(self) -> None:
        self._show_keys()

    def on_jobs_changed(self) -> None:
        self._scope_bar.follow_jobs()

    def on_corrected(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Dialog):
                screen.follow_correction()
        self._reload_tabs()

    def on_reopened(self) -> None:
        self._scope_bar.show_scope()
        for screen in self.screen_stack:
            if isinstance(screen, Dialog):
                screen.follow()
        self._reload_tabs()
        self._tell_doubts()

    def _tell_doubts(self) -> None:
        """Open on the doubts. Those that come once the user is at work do not take the keys."""
        count = len(self.session.doubts)
        if count and self._is_untouched:
            self._is_untouched = False
            self.action_doubts()
        elif count > self._doubts_told and isinstance(self.screen, MainScreen):
            self.on_say(Say(f"{plural(count, 'guess', 'guesses')} to check: press D.", "notice"))
        self._doubts_told = count

    # Messages from the monitor

    def on_progressed(self, event: Progressed) -> None:
        self.session.progress = progress = event.progress
        self._tab_bar.show_progress()
        if progress.message:
            self.on_say(
                Say(progress.message, "problem" if progress.state == "failed" else "answer")
            )

    def on_store_changed(self, event: StoreChanged) -> None:
        self.session.project = event.project
        self.session.reopen()

    def on_journal_changed(self) -> None:
        self.session.follow_journal()

    # Keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            self._is_untouched = False
            if self.typeahead.holds(event):
                return
            if not self._message_must_stay():
                self._message.display = False
        await super().on_event(event)

    def _message_must_stay(self) -> bool:
        """Whether it is all that there is to see, or is a notice that a dialog may be hiding."""
        is_covered = not isinstance(self.screen, MainScreen)
        return self.session.corpus is None or (self._message_is_notice and is_covered)

    def action_tab(self, letter: str) -> None:
        self.show_tab(self._latest[letter])

    def action_next_tab(self, step: int) -> None:
        letters = list(self._latest)
        self.action_tab(letters[(letters.index(self.tab.KEY) + step) % len(letters)])

    def action_view(self, number: int) -> None:
        if number <= len(views := self._numbered_views()):
            self.show_tab(views[number - 1])

    def action_undo(self, again: bool) -> None:
        if corpus := self.session.corpus:
            self.session.decide(corpus.text, Editor.redo if again else Editor.undo, self.tab.tell)

    def action_cancel(self) -> None:
        self.tab.cancel_work()

    def action_subcorpus(self) -> None:
        if corpus := self.session.corpus:
            subcorpora.choose(self.session, corpus)

    def action_questions(self) -> None:
        scope = self.session.scope
        self.session.set_scope(replace(scope, questions=not scope.questions))

    def action_export(self) -> None:
        if self.session.corpus:
            self.session.run("export", self.tab.listing, self._export)

    def action_people(self) -> None:
        if corpus := self.session.corpus:
            self.push_screen(PeopleScreen(self.session, corpus))

    def action_doubts(self) -> None:
        if self.session.doubts:
            self.push_screen(DoubtsScreen(self.session))
        else:
            self.session.say("Nothing is in doubt. F shows what was made of each file.")

    def action_processing(self) -> None:
        show_processing(self.session)

    def action_help(self) -> None:
        self.push_screen(
            help_page(f"{self.tab.TITLE}, {self.tab.NAME.lower()}", self.tab.HELP, self.tab, self)
        )

    def action_choose_theme(self) -> None:
        def choose(name: str) -> None:
            self.theme = name
            self._tab_bar.show_progress()
            self.session.set_scope(self.session.scope)  # draws everything again
            with suppress(OSError):
                themes.remember_theme(name)

        options = [Option(name, name) for name in self._themes]
        self.session.ask(Picker("Colour theme", options, self.theme), choose)
