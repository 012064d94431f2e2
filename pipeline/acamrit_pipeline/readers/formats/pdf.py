"""The text of a PDF, less its page numbers, line numbers and running heads."""

from __future__ import annotations

import io
import logging
import re
from collections import Counter

from pypdf import PdfReader
from pypdf.errors import DependencyError, PyPdfError

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.formats.prose import read_prose
from acamrit_pipeline.readers.shared.containers import reading
from acamrit_pipeline.readers.shared.labels import STOCK, judge
from acamrit_pipeline.readers.shared.marks import storable
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.text.transcript import Transcript

MAX_PAGES = 2000
_NUMBER = re.compile(r"(?:page )?[-– ]*\d+(?: ?(?:/|of) ?\d+)?[-– ]*", re.IGNORECASE)
_MARGIN = 2  # lines at the top and bottom of a page


def read_pdf(file: SourceFile) -> Transcript:
    return read_prose(_pdf_text(file.data, file.name), file.name, "PDF")


def _pdf_text(data: bytes, name: str) -> str:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it logs each flaw that it mends
    with reading(name, "a PDF", PyPdfError, DependencyError):
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError(name, "the PDF has a password; save a copy without one")
        if len(reader.pages) > MAX_PAGES:
            raise InputError(name, f"over the limit of {MAX_PAGES:,} pages; split the file")
        pages = [_lines(page.extract_text()) for page in reader.pages]
    if not any(pages):
        cause = "the PDF has no text, so it may be a scan; run OCR on it, or use the original"
        raise InputError(name, cause)
    return "\n".join(_without_running_heads(pages))


def _lines(page: str) -> list[str]:
    lines = (line.strip() for line in storable(page).replace("\t", " ").splitlines())
    return [line for line in lines if line and not (len(line) < 20 and _NUMBER.fullmatch(line))]


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """All lines but those that stand, apart from their numbers, in the margin of most pages."""
    margins = Counter(
        shape for page in pages for shape in set(map(_shape, page[:_MARGIN] + page[-_MARGIN:]))
    )
    bodies = {_shape(line) for page in pages for line in page[_MARGIN:-_MARGIN]}
    heads = {shape for shape, count in margins.items() if count > max(1, len(pages) // 2)}
    heads = {shape for shape in heads - bodies if not _may_be_talk(shape)}
    return [line for page in pages for line in page if _shape(line) not in heads]


def _shape(line: str) -> str:
    return re.sub(r"\d+", "1", line)


def _may_be_talk(line: str) -> bool:
    return line.endswith((".", "?", "!")) or judge(line.partition(":")[0]).kind in STOCK
