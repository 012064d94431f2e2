"""Reads a PDF, in paragraphs or as a table, less its page numbers and running heads."""

from __future__ import annotations

import io
import logging
import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from pypdf import PageObject, PdfReader
from pypdf.errors import DependencyError, PyPdfError

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.formats.documents.document import Document
from acamrit_pipeline.readers.formats.documents.pdf_footnotes import Piece, without_footnotes
from acamrit_pipeline.readers.formats.documents.pdf_tables import rows_of
from acamrit_pipeline.readers.shared.containers import reading
from acamrit_pipeline.readers.shared.labels import STOCK, judge
from acamrit_pipeline.readers.shared.marks import storable
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.typed.lines import split
from acamrit_pipeline.text.transcript import Transcript

MAX_PAGES = 2000
_NUMBER = re.compile(r"(?:page )?[-– ]*\d+(?: ?(?:/|of) ?\d+)?[-– ]*", re.IGNORECASE)
_EMPHATIC = re.compile(r"bold|italic|oblique", re.IGNORECASE)
_PLAIN = str.maketrans({"\t": " ", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_PAGES_TRIED = 3  # for a table, since laying out a page is slow
_LEAST_PAGES, _LONG_FOOTER = 4, 7  # the second, in words
_LONGEST_QUESTION = 6  # lines
_MARGIN = 3  # lines at the top and bottom of a page


def read_pdf(file: SourceFile) -> Transcript:
    name, document = file.name, Document(file, "PDF")
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it logs each flaw that it mends
    with reading(name, "a PDF", PyPdfError, DependencyError):
        reader = PdfReader(io.BytesIO(file.data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError(name, "the PDF has a password; save a copy without one")
        if len(reader.pages) > MAX_PAGES:
            raise InputError(name, f"over the limit of {MAX_PAGES:,} pages; split the file")
        emphasised: set[str] = set()
        pages = [_lines(page, emphasised) for page in reader.pages]
        if not any(pages):
            cause = "the PDF has no text, so it may be a scan; run OCR on it, or use the original"
            raise InputError(name, cause)
        heads = _running_heads(pages)
        lines = [line for page in pages for line in page if _shape(line) not in heads]
        has_labels = _has_labels(lines)
        written = [page for page, own in zip(reader.pages, pages) if own]
        rows = _table(written, heads, has_labels)
    if rows:
        return document.read(document.table([[[cell] for cell in row] for row in rows]))
    return document.read(lines if has_labels else _with_emphasis(lines, emphasised))


def _lines(page: PageObject, emphasised: set[str]) -> list[str]:
    """A page's lines. Those that are all in bold or italics are added to `emphasised`."""
    shown: list[str] = []
    pieces: list[Piece] = []

    def visit(text: str, matrix: Any, text_matrix: Any, font: Any, size: Any) -> None:
        pieces.append((text, round(abs(size * matrix[0] * text_matrix[0]), 1)))
        is_set = font and _EMPHATIC.search(str(font.get("/BaseFont", "")))
        shown.append(text if is_set else re.sub(r"\w", "_", text))

    text = page.extract_text(visitor_text=visit)
    text = without_footnotes(pieces) or text
    emphasised.update(_cleaned("".join(shown)))
    return [line for line in _cleaned(text) if not _is_page_number(line)]


def _cleaned(text: str) -> list[str]:
    lines = storable(text).translate(_PLAIN).splitlines()
    return list(filter(None, map(str.strip, lines)))


def _is_page_number(line: str) -> bool:
    return len(line) < 20 and bool(_NUMBER.fullmatch(line))


def _with_emphasis(lines: Sequence[str], emphasised: set[str]) -> list[str]:
    """Lines in which each question in bold or italics is one line, and is marked."""
    marked: list[str] = []
    for is_set, run in groupby(lines, emphasised.__contains__):
        own = list(run)
        is_title = not own[-1].endswith((".", "?")) and not marked
        if not is_set or is_title or len(own) > _LONGEST_QUESTION:
            marked += own
        else:  # a title may stand just above the first question
            top = len(own) - 1 if not marked else 0
            marked += [*own[:top], f"**{' '.join(own[top:])}**"]
    return marked


def _has_labels(lines: Sequence[str]) -> bool:
    """Whether the speakers are plain without the layout: `Ann: text`, over and over."""
    found = (split(0, line.lstrip("0123456789 ") or line) for line in lines[:500])
    uses = Counter(line.key for line in found if line.is_turn and line.style != "tab")
    return sum(count > 1 for count in uses.values()) > 1


def _table(pages: Sequence[PageObject], heads: set[str], has_labels: bool) -> list[list[str]]:
    """The rows of a table of turns, if the first pages have speakers or notes in a column."""
    rows: list[list[str]] = []
    for number, page in enumerate(pages, 1):
        text = storable(page.extract_text(extraction_mode="layout")).translate(_PLAIN)
        lines = [(line, " ".join(line.split())) for line in text.split("\n")]
        kept = (
            raw for raw, line in lines if _shape(line) not in heads and not _is_page_number(line)
        )
        rows += rows_of("\n".join(kept))
        if number == min(len(pages), _PAGES_TRIED) and not _is_table(rows, has_labels):
            return []
    return rows


def _is_table(rows: Sequence[Sequence[str]], has_labels: bool) -> bool:
    full = [row for row in rows if len(row) > 1]
    for row in full[:10]:
        words = {key_of(word) for cell in row for word in cell.split()}
        if len(words) < 12 and all(
            words & keys("headings", kind) for kind in ("analysis", "speech")
        ):
            return True
    cells = Counter(cell for row in full if row[-1] for cell in row[:-1])
    speakers = [n for cell, n in cells.items() if n > 1 and judge(cell).kind in (*STOCK, "name")]
    return not has_labels and len(speakers) > 1 and sum(speakers) * 3 >= len(full)


def _running_heads(pages: Sequence[list[str]]) -> set[str]:
    """The lines that stand, apart from their numbers, in the margin of most pages."""
    margins = Counter(
        shape for page in pages for shape in set(map(_shape, page[:_MARGIN] + page[-_MARGIN:]))
    )
    bodies = {_shape(line) for page in pages for line in page[_MARGIN:-_MARGIN]}
    heads = {shape for shape, count in margins.items() if count > max(1, len(pages) // 2)}
    is_everywhere = {shape: margins[shape] >= max(2, len(pages) - 1) for shape in heads}
    return {
        shape
        for shape in heads - bodies
        if not _may_be_talk(shape) or (is_everywhere[shape] and _may_be_footer(shape, len(pages)))
    }


def _may_be_footer(sentence: str, pages: int) -> bool:
    """Whether a sentence on every page is there more often, or at more length, than by chance."""
    is_long = sentence.count(" ") >= _LONG_FOOTER
    return (pages >= _LEAST_PAGES or is_long) and ":" not in sentence[:20]


def _shape(line: str) -> str:
    return re.sub(r"\d+", "1", line)


def _may_be_talk(line: str) -> bool:
    return line.endswith((".", "?", "!")) or judge(line.partition(":")[0]).kind in STOCK
