"""What the four tabs have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual.containers import Vertical

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.session.messages import KeysChanged
from acamrit_tui.tui.session.session import Session

T = TypeVar("T")


class Tab(Vertical):
    """One of the app's four views of the session.

    It draws itself again only when it is on screen and something has changed. Its keys are its
    `BINDINGS`, made by `keyboard.key`; they also fill the key bar, the help and the command
    palette. None of them works until there is a corpus.
    """

    TITLE: ClassVar[str]
    KEY: ClassVar[str]  # the capital letter that opens it
    HELP: ClassVar[str]  # a few sentences, above its keys in the help

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.stale = True

    @property
    def corpus(self) -> Corpus:
        """The project as it is now. It is another object after each run of the pipeline."""
        assert self.session.corpus is not None
        return self.session.corpus

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.session.corpus is not None

    def load(self) -> None:
        """Work out what to show, for the session's corpus and scope as they are now."""
        raise NotImplementedError

    def listing(self) -> Listing | None:
        """What is on screen, to export."""
        return None

    def take_focus(self) -> None:
        next((w for w in self.query("*") if w.focusable and w.display), self).focus()

    def keys_changed(self) -> None:
        self.session.post(KeysChanged())

    def work(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Do analysis off the UI thread. Later work of this tab, or Escape, cancels it."""
        self.session.jobs.run(self, work, then, self.failed)

    def cancel_work(self) -> None:
        if self.session.jobs.cancel(self):
            self.session.say("Cancelled.")

    def failed(self, problem: str) -> None:
        self.session.complain(problem)
