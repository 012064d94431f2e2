"""What is written down to remember a place in a transcript."""

from __future__ import annotations

from typing import NamedTuple

# In place of a token's row, why there is none.
FILE_GONE, SPEAKER_GONE, TEXT_CHANGED, IN_DOUBT, NOT_READ = -1, -2, -3, -4, -5
GONE = (FILE_GONE, SPEAKER_GONE)
REASONS = {
    FILE_GONE: "its file has gone",
    SPEAKER_GONE: "its speaker has gone",
    TEXT_CHANGED: "its text has changed",
    IN_DOUBT: "its speaker is in doubt",
    NOT_READ: "its file is not read",
}
# Values of `Anchor.edge`. A stretch is a FIRST and then a LAST, whose own words may be respelt.
TOKEN, FIRST, LAST = range(3)


class Source(NamedTuple):
    """A transcript, as it was when a place in it was remembered."""

    name: str
    digest: str
    tokens: int
    speakers: int
    sample: str  # hashes of some runs of its words, to know it by if it is renamed and changed
    files: str  # hashes of the name and content of each transcript that there was
    roster: str  # a `rosters.Roster`; empty in version 1 of the journal


class Voice(NamedTuple):
    """A speaker in a source."""

    source: Source
    number: int  # among its speakers
    label: str
    runs: tuple[str, ...]  # all their words as one run or, if they are many, some short runs


class Anchor(NamedTuple):
    """A token, by its place and by the words around it."""

    voice: Voice
    token: int  # in the source, from 0, as the tokeniser cut it
    inside: int  # characters into that token, for part of one that was split
    edge: int
    word: str
    quote: str  # for people
    context: str  # a `contexts.Context`
    near: str  # the speaker's words before, the token, and those after, with tabs between the three
