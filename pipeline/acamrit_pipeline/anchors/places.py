"""What is written down to remember a place in a transcript."""

from __future__ import annotations

from typing import NamedTuple


class Source(NamedTuple):
    """A transcript, as it was when it was corrected."""

    name: str
    digest: str
    tokens: int
    speakers: int
    sample: str  # hashes of some runs of its words, to know it by if it is renamed and changed


class Anchor(NamedTuple):
    """A token, by its place and by the words around it."""

    source: int  # among the record's sources
    token: int  # in the source, from 0, as the tokeniser cut it
    inside: int  # characters into that token, for the later part of one that was split
    word: str
    speaker: str
    quote: str  # for people
    context: str  # a `contexts.Context`
