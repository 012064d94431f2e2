"""What every view in the four tabs has in common."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import ClassVar, TypeVar

from textual.binding import Binding
from textual.containers import Vertical

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.session.messages import KeysChanged
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.keyboard import keys_of, renamed

T = TypeVar("T")


class Tab(Vertical):
    """A view of the session, in one of the app's four tabs. The views of a tab share its title.

    It draws itself again only when it is on screen and something has changed. Its keys are its
    `BINDINGS`, made by `keyboard.key`; they also fill the key bar, the help and the command
    palette. None of them works until there is a corpus.
    """

    TITLE: ClassVar[str]
    KEY: ClassVar[str]  # the capital letter that opens it
    NAME: ClassVar[str]  # which of the tab's views it is
    IS_NUMBERED: ClassVar[bool] = False  # whether the header lists it, for a digit to open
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

    @property
    def is_out_of_date(self) -> bool:
        return self.stale

    def load(self) -> None:
        """Work out what to show, for the session's corpus and scope as they are now."""
        raise NotImplementedError

    def listing(self) -> Listing | None:
        """What is on screen, to export. It runs as a job."""
        return None

    def keys(self) -> Iterable[Binding]:
        """The keys that work now, as the key bar names them."""
        return renamed(keys_of(self), self.key_names())

    def key_names(self) -> dict[str, str]:
        """By action, the names that differ from those in `BINDINGS` just now."""
        return {}

    def tell(self, account: str) -> None:
        """Say what a key has just saved."""
        self.session.say(account)

    def bookmark(self) -> object:
        """What `resume` needs to show the same again, once the view has shown something else."""
        return None

    def resume(self, bookmark: object) -> None:
        pass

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
