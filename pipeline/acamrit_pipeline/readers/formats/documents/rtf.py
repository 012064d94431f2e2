"""Reads RTF. striprtf gives the text but not its look or its tables, so those are marked first.

The marks are noncharacters, which no text has: one for each set of switches that are on, and one
each for the end of a cell, of a row and of a paragraph outside a table.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from acamrit_pipeline.readers.formats.documents import document
from acamrit_pipeline.readers.formats.documents.document import Document, Look, Run
from acamrit_pipeline.readers.shared.containers import reading
from acamrit_pipeline.readers.shared.marks import storable
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.typed.typed import BREAK
from acamrit_pipeline.text.transcript import Transcript

_LOOKS = (
    Look(),
    Look(bold=True),
    *(Look(unseen=why) for why in (document.HIDDEN, document.DELETED, document.STRUCK)),
    Look(unseen="a list's marker"),
)
# By switch, its look. The later outranks the earlier.
_SWITCHES = {"b": 1, "i": 1, "v": 2, "deleted": 3, "strike": 4, "striked": 4}
_SWITCHES |= {"listtext": 5, "pntext": 5}
_FIRST_LOOK = 0xFDD0
_END_OF_CELL, _END_OF_ROW, _END_IN_CELL, _END = "\ufde0\ufde1\ufde2\ufde3"
_REPLACED = {"cell": _END_OF_CELL, "nestcell": _END_IN_CELL, "row": _END_OF_ROW, "line": BREAK}
_REPLACED |= {"fldinst": r"\*\instruction "}  # or the library adds each link's address
_REPLACED |= {"shp": "", "shpinst": "", "shptxt": _END}  # or it passes over text boxes
_TOKEN = re.compile(r"\\([a-z]{1,32})(-?\d{1,10})? ?|\\[^a-z]|[{}]")
_MARK = re.compile("([\ufdd0-\ufdd5\ufde0-\ufde3])")


def read_rtf(file: SourceFile) -> Transcript:
    with reading(file.name, "an RTF document"):
        text = rtf_to_text(_marked(file.text), errors="replace")  # type: ignore[no-untyped-call]
    page = Document(file, "RTF")
    lines: list[str] = []
    rows: list[list[list[str]]] = []
    cells: list[list[str]] = [[]]
    for line, end in _paragraphs(storable(text) + _END, page):
        if end == _END_OF_ROW:
            rows.append(cells[:-1])
            cells = [[]]
        elif end == _END:
            lines += [*page.table(rows), *(own for cell in cells for own in cell), line]
            rows, cells = [], [[]]
        else:
            cells[-1].append(line)
            cells += [[]] if end == _END_OF_CELL else []
    return page.read(lines)


def _marked(rtf: str) -> str:
    groups: list[frozenset[str]] = [frozenset()]  # the switches that are on in each open group

    def mark(token: re.Match[str]) -> str:
        word, before, written = token[1], groups[-1], token[0]
        if written == "{":
            groups.append(before)
        elif written == "}" and len(groups) > 1:
            groups.pop()
        elif word in _SWITCHES or word == "intbl":
            groups[-1] = before - {word} if token[2] == "0" else before | {word}
            written = ""
        elif word == "plain":
            groups[-1] = before & {"intbl", "listtext", "pntext"}
        elif word == "pard":
            groups[-1] = before - {"intbl"}
        elif word in ("par", "sect", "page") or written == "\\\n":
            written = _END_IN_CELL if "intbl" in before else _END
        written = _REPLACED.get(word, written)
        if groups[-1] != before:
            written += chr(_FIRST_LOOK + max(_SWITCHES.get(on, 0) for on in (*groups[-1], "")))
        return written if written else "{}"  # nothing may join what follows to a word before it

    return _TOKEN.sub(mark, _MARK.sub("", rtf).replace(r"\*\shpinst", r"\shpinst"))


def _paragraphs(text: str, page: Document) -> Iterator[tuple[str, str]]:
    """Each paragraph as a line, with the mark that ends it."""
    runs: list[Run] = []
    marker, look = "", _LOOKS[0]
    pieces = _MARK.split(text)
    for piece, mark in zip(pieces[::2], pieces[1::2]):
        if look is _LOOKS[-1]:
            marker += piece
        elif piece:
            runs.append((piece, look))
        if mark < _END_OF_CELL:
            look = _LOOKS[ord(mark) - _FIRST_LOOK]
        else:
            yield page.paragraph(runs, marker), mark
            runs, marker = [], ""
