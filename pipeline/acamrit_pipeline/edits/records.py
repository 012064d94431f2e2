"""What the journal holds: actions, each with its corrections or its decisions."""

from __future__ import annotations

import getpass
import os
import secrets
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from acamrit_pipeline.anchors.places import Anchor
from acamrit_pipeline.project.folder import SETTINGS

EDIT, ACCEPT, UNDO, REDO = "edit", "accept", "undo", "redo"
TAGS = ("sem", "pos", "lemma", "idiom", "link", "antecedent")
STRUCTURE = ("split", "join", "sentence")
MARKS = ("block", "reviewed")  # the quality check's, which change no tag
DECISIONS = ("code", "quote", "hide", "question", "tone", "opinion", "bounds")
CODE, QUOTE, HIDE, QUESTION, TONE, OPINION, BOUNDS = DECISIONS
SETTING = "setting"  # kept as a decision is: a place that an entry of the settings was found at
YES, NO = "yes", "no"
LINKS = ("adjective", "degree", "negation")
CORRECTED, ACCEPTED = "corrected", "accepted"  # as methods, in `pos_method` and `sem_method`
QUOTES = "quotes.toml"  # where version 1 kept quotes
NOT_ANALYSTS = (SETTINGS, QUOTES)  # as `who`: the file from which the product took an action


class Change(NamedTuple):
    """One field of one token, with its value before and after."""

    field: str
    old: str
    new: str
    at: list[Anchor]  # the token, then any that it points to or goes with


class Ruling(NamedTuple):
    """What a decision says of its stretch."""

    kind: str
    subject: str
    value: str
    note: str


class Record(NamedTuple):
    """An action, or the undoing or redoing of the action with the same id."""

    id: str
    kind: str
    who: str
    when: str = ""
    what: str = ""
    lexicon: Sequence[str] = ()  # lines added to the project's lexicon
    categories: Sequence[str] = ()  # the text of categories.toml before and after, if it changed
    changes: Sequence[Change] = ()
    stretches: Sequence[tuple[Anchor, Anchor]] = ()  # each one's first and last token
    rulings: Sequence[Ruling] = ()
    decisions: Sequence[Sequence[int]] = ()  # each a ruling and a stretch, by their numbers

    @classmethod
    def action(cls, who: str, what: str, kind: str = EDIT) -> Record:
        return cls(secrets.token_hex(8), kind, who, what=what)

    def anchors(self) -> list[Anchor]:
        """Those of its changes, and then those of its stretches."""
        groups = [*(change.at for change in self.changes), *self.stretches]
        return [anchor for group in groups for anchor in group]

    def purposes(self) -> list[Hashable]:
        """What was done at each of its anchors."""
        rulings: list[list[Ruling]] = [[] for _ in self.stretches]
        for ruling, stretch in self.decisions:
            rulings[stretch].append(self.rulings[ruling])
        changes = [(change.field, change.new) for change in self.changes for _ in change.at]
        return [*changes, *(own for own in map(tuple, rulings) for _ in range(2))]


def analyst() -> str:
    """Who is correcting: the login, unless people who share one say otherwise."""
    try:
        return os.environ.get("ACAMRIT_ANALYST") or getpass.getuser()
    except (KeyError, OSError):
        return f"user {os.getuid()}"
