"""What the four tabs have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual.containers import Vertical
from textual.screen import Screen

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.widgets.display import app_of

if TYPE_CHECKING:
    from acamrit_tui.tui.app import AcamritApp

T = TypeVar("T")


class Tab(Vertical):
    """A tab draws itself again only when it is on screen and something has changed.

    Its keys are its `BINDINGS`, made by `keyboard.key`; they also fill the key bar, the help and
    the command palette. None of them works until there is a corpus.
    """

    TITLE: ClassVar[str]
    KEY: ClassVar[str]  # the capital letter that opens it
    HELP: ClassVar[str]  # a few sentences, above its keys in the help

    stale = True

    @property
    def main(self) -> AcamritApp:
        return app_of(self)

    @property
    def corpus(self) -> Corpus:
        """The project as it is now. It is another object after each run of the pipeline."""
        assert self.main.corpus is not None
        return self.main.corpus

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.main.corpus is not None

    def load(self) -> None:
        """Work out what to show, for the app's corpus and scope as they are now."""
        raise NotImplementedError

    def listing(self) -> Listing | None:
        """What is on screen, to export."""
        return None

    def take_focus(self) -> None:
        next((w for w in self.query("*") if w.focusable and w.display), self).focus()

    def work(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Do analysis off the UI thread. Later work of this tab, or Escape, cancels it."""
        self.main.jobs.run(self, work, then, self.failed)

    def failed(self, problem: str) -> None:
        self.main.complain(problem)

    def ask(self, dialog: Screen[T | None], then: Callable[[T], object]) -> None:
        self.main.ask(dialog, then)
