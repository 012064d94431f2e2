"""What a table says besides its figures. Each remark has a kind, so that no code reads English."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import Self


class NoteKind(Enum):
    """What a table's note is about, where code has to tell it from the others."""

    SIZES = auto()  # how many words and people are counted
    KEY = auto()  # what the marks on a screen mean
    HIDDEN_ROWS = auto()


class Note(str):
    """A table's note with its kind. Other notes are plain strings."""

    kind: NoteKind

    @classmethod
    def of(cls, kind: NoteKind, text: str) -> Self:
        note = cls(text)
        note.kind = kind
        return note


def without(notes: Iterable[str], *kinds: NoteKind) -> list[str]:
    """The notes that are of none of these kinds.

    >>> without([Note.of(NoteKind.SIZES, "9 words."), "No norm."], NoteKind.SIZES)
    ['No norm.']
    """
    return [note for note in notes if not (isinstance(note, Note) and note.kind in kinds)]


class Caution(Enum):
    """A reason to take a row's figures with care."""

    TOO_FEW_USERS = auto()
    SMALL_EXPECTED = auto()
    RARE_IN_NORM = auto()
    NOT_IN_NORM = auto()
    POOLED_SPELLINGS = auto()


class Cautions(str):
    """The cell that gives a row's cautions in words, with their kinds."""

    kinds: frozenset[Caution]

    @classmethod
    def of(cls, wordings: Mapping[Caution, str]) -> Self:
        cell = cls("; ".join(wordings.values()))
        cell.kinds = frozenset(wordings)
        return cell
