"""What tabs, screens and the session ask of the app. Send one with `Session.post`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from textual.message import Message

from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.tui.session.passage_search import PassageSearch
from acamrit_tui.tui.session.search import Search


@dataclass
class ShowTab(Message):
    """A request to go to a tab."""

    key: str  # the tab's `KEY`
    name: str = ""  # the `NAME` of one of its views, if not the one that was last on screen


@dataclass
class ShowLines(Message):
    """A request to open a search in Concordance."""

    search: Search
    is_step: bool = True  # whether `Back` returns to the view on screen


@dataclass
class ShowPassages(Message):
    """A request to read some passages in Concordance."""

    search: PassageSearch
    is_step: bool = True


@dataclass
class Check(Message):
    """A request to go through a category's queue in Postedit."""

    category: str
    is_unread: bool = False  # whether some people are in it by guesses alone, which come first


class Back(Message):
    """A request to return to the view that led to this one."""


@dataclass
class Review(Message):
    """A request to go through some hits in Postedit, starting at one."""

    hits: Hits
    title: str
    index: int = 0


@dataclass
class Say(Message):
    """A request to show some text until the next key.

    A notice is news that no key asked for, and is given once. So it outlasts the keys of any
    dialog that is covering the tabs.
    """

    text: str
    kind: Literal["answer", "problem", "notice"] = "answer"


class KeysChanged(Message):
    """News that other keys of the tab work now."""


class JobsChanged(Message):
    """News that a job has been given, done or cancelled."""


class Corrected(Message):
    """News that the corpus has been corrected in place, so that every tab is out of date."""


class Reopened(Message):
    """News that the session has another corpus or scope, which tabs and dialogs must follow."""
