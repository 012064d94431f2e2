"""Lays out any document as if it had been typed in plain text, and reads it as that.

A paragraph is a line, a break within one is `BREAK`, and a heading starts with `# `. A
paragraph that is all in bold or italics stands between `**` and `**`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from acamrit_pipeline.readers.formats.documents.looks import sides_by_look
from acamrit_pipeline.readers.formats.prose import read_prose
from acamrit_pipeline.readers.shared.manner import asks
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.typed.grids import Grids
from acamrit_pipeline.readers.typed.lines import split
from acamrit_pipeline.readers.typed.typed import BREAK
from acamrit_pipeline.text.transcript import Doubt, Note, Transcript

HIDDEN, DELETED, STRUCK = "hidden text", "deleted text", "text that is struck out"
PLACEHOLDER, BLACKED_OUT = "the prompts of empty fields", "text that is blacked out"
_PLAIN = re.compile(r"[^\s*_<][^*<\v\t]{0,3900}")
_ENDS = (".", "?", ".)", "?)")
_NUMBER = re.compile(r"\W*(?:\d+|[A-Za-z]|[ivxIVX]+)(?:\.\d+)*[.)]?")
_PROMPT = "Click or tap here to enter text."  # Word's, which is plain text once it is converted
_MUCH = 0.25  # of a document's words


class Look(NamedTuple):
    """How some text is shown."""

    bold: bool = False
    italic: bool = False
    unseen: str = ""  # why it is not read, if it is not
    style: str = ""  # whatever else sets it off, such as its colour


Run = tuple[str, Look]


class Document:
    """A document being laid out, with a count of what is left out of it."""

    def __init__(self, file: SourceFile, format: str) -> None:
        self._name, self._format = file.name, format
        self._grids = Grids(file.columns)
        self._unseen: Counter[str] = Counter()
        self._looks: dict[str, Look] = {}  # of each paragraph that has one look throughout

    def paragraph(self, runs: Sequence[Run], marker: str = "", is_heading: bool = False) -> str:
        """A paragraph as a line. `marker` is what a list puts in front of it."""
        seen = []
        for text, look in runs:
            if look.unseen:
                self._unseen[look.unseen] += len(text.split())
                text = " [redacted] " if look.unseen == BLACKED_OUT and text.strip() else ""
            seen.append(text)
        shown = "".join(seen)
        self._unseen[PLACEHOLDER] += shown.count(_PROMPT) * len(_PROMPT.split())
        line = _marked(shown.replace(_PROMPT, ""), marker.strip())
        if is_heading and line.strip():
            return "# " + line
        looks = [look for text, look in runs if not look.unseen and any(map(str.isalnum, text))]
        if len(set(looks)) == 1:
            self._looks[line.strip()] = looks[0]
        is_emphasised = looks and all(look.bold or look.italic for look in looks)
        return f"**{line.strip()}**" if is_emphasised and _is_sentence(line.strip()) else line

    def table(self, rows: Sequence[Sequence[Sequence[str]]]) -> list[str]:
        """A table, whose every cell is a list of lines, as lines."""
        if all(len(row) < 2 for row in rows):  # only a frame
            return [line for row in rows for cell in row for line in cell]
        return self._grids.lines([[_cell(lines) for lines in row] for row in rows])

    def read(self, lines: Sequence[str]) -> Transcript:
        sides = sides_by_look(self._looks)
        text = "\n".join(_as_its_side(line, sides) for line in lines) if sides else "\n".join(lines)
        transcript = read_prose(text, self._name, self._format)
        transcript.notes += self._grids.notes
        transcript.doubts += self._grids.doubts
        for why, words in (+self._unseen).items():  # a note never quotes what was hidden
            message = f"{why}: {words} {'word' if words == 1 else 'words'}"
            transcript.notes.append(Note("left out", message))
            if words > 50 and words > _MUCH * text.count(" "):
                transcript.doubts.append(Doubt("left out", why, "", f"{message} are left out"))
        return transcript


def _as_its_side(line: str, sides: Mapping[str, bool]) -> str:
    """A line that is marked as emphasised if it is a question, and is not if it is an answer."""
    plain = _unemphasised(line).strip()
    if plain not in sides:
        return line
    return f"**{plain}**" if sides[plain] and _is_sentence(plain) else plain


def _unemphasised(line: str) -> str:
    return line[2:-2] if line.startswith("**") and line.endswith("**") else line


def _is_sentence(text: str) -> bool:
    """Whether a paragraph may be something said, and its emphasis can be marked."""
    return bool(_PLAIN.fullmatch(text)) and (text.endswith(_ENDS) or not split(0, text).is_turn)


def _marked(text: str, marker: str) -> str:
    """A list's label counts, as `Interviewer:` does. Its number matters only before a question."""
    if not text.strip() or not any(map(str.isalnum, marker)):
        return text
    if marker[0] in "QA" or not _NUMBER.fullmatch(marker):
        return f"{marker} {text}" if marker[-1] in ":.)" else f"{marker}: {text}"
    number = marker.rstrip(".)") if marker.rstrip(".)").isdigit() else "1"
    return f"{number}. {text}" if asks(text) and not split(0, text.strip()).is_turn else text


def _cell(lines: Sequence[str]) -> str:
    return BREAK.join(map(_unemphasised, lines)).strip()
