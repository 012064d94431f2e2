"""The session: all that a tab or a screen knows of the app."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from textual.app import App
from textual.message import Message
from textual.screen import Screen

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.sausage import Progress
from acamrit_pipeline.text.tables import Text
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.doubts import Doubt
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.correcting.queues import has_same_rows
from acamrit_tui.tui.session import preload
from acamrit_tui.tui.session.jobs import Jobs
from acamrit_tui.tui.session.messages import Corrected, JobsChanged, Reopened, Say
from acamrit_tui.tui.session.workspace import State, Workspace
from acamrit_tui.tui.widgets.themes import Inks, inks_of

T = TypeVar("T")


class Session:
    """An open project, as tabs and screens share it: its corpus, scope, jobs and inks.

    They read these, change the project through the methods here, and `post` a message for anything
    that concerns another tab. It belongs to the UI thread.
    """

    def __init__(
        self, app: App[None], project: Project, scope: Scope, problems: Sequence[str] = ()
    ) -> None:
        """`problems` are the app's own, to be reported with the project's."""
        self.project = project
        self.progress = Progress()
        self.jobs = Jobs(app, lambda: self.post(JobsChanged()))
        self._app, self._app_problems = app, problems
        self._workspace, self._state = Workspace(scope), State(scope)
        self._told: set[str] = set()
        self._unhandled = 0  # messages
        self.last_category = ""  # that a passage was put in, to offer first
        self.is_deciding = False  # the screen does not yet show the last decision on a passage
        self.preparation = preload.Preparation()

    @property
    def corpus(self) -> Corpus | None:
        """None until something has been tagged, and another object after each run."""
        return self._state.corpus

    @property
    def scope(self) -> Scope:
        return self._state.scope

    @property
    def size(self) -> str:
        """How many people and words are counted, in words."""
        return self._state.size

    @property
    def doubts(self) -> list[Doubt]:
        """The guesses about the project that the user has yet to settle."""
        return self._state.doubts

    @property
    def inks(self) -> Inks:
        return inks_of(self._app)

    @property
    def is_working(self) -> bool:
        """Whether a job, or a message that may lead to one, is still to be dealt with."""
        return bool(self.jobs.pending or self._unhandled)

    # The screen

    def post(self, message: Message) -> None:
        """Send the app one of the `messages`."""

        def handled() -> None:
            self._unhandled -= 1
            self.is_deciding &= self.is_working

        self._unhandled += 1
        self._app.post_message(message)
        self._app.call_later(handled)

    def say(self, text: str) -> None:
        self.post(Say(text))

    def complain(self, problem: str) -> None:
        self.post(Say(problem, "problem"))

    def show(self, screen: Screen[Any]) -> None:
        """Open a screen over whatever is there."""
        self._app.push_screen(screen)

    def ask(self, dialog: Screen[T | None], then: Callable[[T], object]) -> None:
        """Open a dialog, and call `then` unless it is closed with no answer."""

        def answered(answer: T | None) -> None:
            if answer is not None:
                then(answer)

        self._app.push_screen(dialog, answered)

    # The project

    def run(self, key: Hashable, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Do a job, as `Jobs.run` does, and complain if it fails."""
        self.jobs.run(key, work, then, self.complain)

    def save(
        self, write: Callable[[], object], message: str = "", scope: Scope | None = None
    ) -> None:
        """Change one of the project's settings files, and open the project again on a scope."""

        def saved(_: object) -> None:
            self.say(message)
            self.reopen()
            if scope:
                self.set_scope(scope)

        self.run(None, write, saved)

    def correct(
        self, text: Text, change: Callable[[Editor], T], then: Callable[[T], object]
    ) -> None:
        """Write to the journal, unless rows have moved since the change was chosen in `text`.

        `then` gets the editor's account of it, and every tab follows.
        """
        corpus = self.corpus
        assert corpus is not None

        def work() -> T:
            if not has_same_rows(text, corpus.text):
                raise AcamritError("The text changed just then, so nothing was saved. Try again.")
            return change(Editor(corpus))

        def done(account: T) -> None:
            then(account)
            if self.corpus is corpus:
                self.post(Corrected())
            else:
                self.follow_journal()

        self.run(None, work, done)

    def decide(
        self, text: Text, change: Callable[[Editor], T], then: Callable[[T], object]
    ) -> None:
        """Correct a passage. The next key waits to see it, or it could fall on the same one."""
        self.correct(text, change, then)
        self.is_deciding = True

    def follow_journal(self) -> None:
        """Take in corrections that this corpus has not seen, such as other analysts'."""

        def followed(news: list[str]) -> None:
            if news:
                self.post(Corrected())
                self.say("\n".join(news))

        if self.corpus:
            self.run(None, Editor(self.corpus).poll, followed)

    def set_scope(self, scope: Scope) -> None:
        if self.corpus:
            self.run(None, lambda: self._workspace.count(scope), self._adopt)

    def reopen(self) -> None:
        """Take in a new store or new settings."""
        project = self.project
        self.run("open", lambda: self._workspace.open(project), self._adopt)

    def _adopt(self, state: State) -> None:
        if state.corpus and not self.corpus:
            self.say("")  # whatever explained the wait is over; problems that remain are told anew
            self._told.clear()
        self._tell([*self._app_problems, *state.problems])
        if state.corpus and state is not self._state:
            self._state = state
            self.jobs.when_idle(preload.steps(state.corpus, state.scope, self.preparation))
            self.post(Reopened())

    def _tell(self, problems: list[str]) -> None:
        """Give notice of the first problem that is new."""
        if news := [problem for problem in problems if problem not in self._told]:
            self._told.update(news)
            first, *others = news
            more = f"\nAnd {len(others):,} more: see F." if others else ""
            self.post(Say(first + more, "notice"))
