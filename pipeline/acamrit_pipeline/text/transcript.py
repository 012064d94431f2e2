"""What a reader makes of a file: speakers and their turns, as plain text."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import nan
from typing import Literal, NamedTuple

Role = Literal["respondent", "interviewer"]


@dataclass(slots=True)
class Speaker:
    """One label in one file. Whether it is the same person in another file is settled later."""

    label: str
    role: Role = "respondent"
    reason: str = ""  # why the role was chosen, for the user
    declared_id: str = ""  # an id that the file itself gives, which holds across files
    name: str = ""  # the person's name, where the file gives one
    attributes: dict[str, str] = field(default_factory=dict)
    part: str = ""  # which interview they are in, if the file has several
    same_as: str = ""  # their fullest label in this interview, if they have others
    lean: float = 0.0  # how far this file alone shows an interviewer (above 0) or a respondent


class Turn(NamedTuple):
    """What one speaker says before another does."""

    speaker: int  # index into the transcript's speakers
    text: str  # the source's own text; what is not speech stands in [square brackets]
    line: int = 0  # where it starts in the source: a line, paragraph or row, from 1
    start: float = nan  # seconds
    end: float = nan


class Timing(NamedTuple):
    """The finest timed stretch of talk that a file has: a word, a cue or an interval."""

    speaker: int
    start: float
    end: float
    words: int


class Note(NamedTuple):
    """Something about a file that the user should be able to see."""

    kind: Literal["guessed", "left out", "warning"]
    message: str
    line: int = 0


class Doubt(NamedTuple):
    """A guess that may well be wrong, which the user is shown until they settle or accept it.

    A `column` is settled by the entry for its heading in the settings' `[columns]`, and a `role`
    by that for its label in `[roles]`. Lines that are `recurring` may be listed in `count`.
    Any other kind can only be accepted.
    """

    kind: Literal["column", "role", "recurring", "left out", "check"]
    subject: str  # the heading or the label; else a few words that stay as the file is edited
    guess: str  # the value that the setting would have if the guess were right, or empty
    message: str  # what was guessed, and why
    sample: tuple[str, ...] = ()  # a few short lines of the file, by which to judge
    line: int = 0


@dataclass(slots=True)
class Transcript:
    """One file's talk.

    If `tokenised`, a turn's text has single spaces between tokens and a line break between
    sentences, and `given` may hold, for `pos`, `lemma` and `sem`, a value for every token in
    order (empty where the file has none).
    """

    name: str  # the path within the project, with forward slashes
    format: str
    speakers: list[Speaker]
    turns: list[Turn]
    timings: list[Timing] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    tokenised: bool = False
    given: dict[str, list[str]] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    is_typed: bool = False  # laid out in lines, of which some may be a letterhead or small print
