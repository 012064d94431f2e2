"""What Word and OpenDocument files share: a zip of XML, with paragraphs, tables and text boxes."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar
from zipfile import ZipFile

from acamrit_pipeline.readers.formats.documents.document import Document
from acamrit_pipeline.readers.shared.containers import Element, local, parse_xml, reading
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.text.transcript import Transcript

KIND = "a .docx or .odt document"
HEADING_STYLE = re.compile(r"heading|title|subtitle|toc", re.IGNORECASE)


class OfficeFile(ABC):
    """A word processor's file. A subclass knows its names for things, and its styles."""

    format: ClassVar[str]
    table_parts: ClassVar[tuple[str, str, str]]  # the elements for a table, a row and a cell
    not_text: ClassVar[frozenset[str]]

    def __init__(self, archive: ZipFile, file: SourceFile) -> None:
        self._archive, self._name = archive, file.name
        self.document = Document(file, self.format)
        self.boxes: list[Element] = []  # the text boxes of the paragraph in hand
        self._boxed: list[str] = []

    def part(self, path: str) -> Element | None:
        if path not in self._archive.namelist():
            return None
        with reading(self._name, KIND):
            return parse_xml(self._archive.read(path), self._name)

    @abstractmethod
    def paragraph(self, element: Element) -> str:
        """A paragraph as a line. Its text boxes are added to `boxes`."""

    def read(self, root: Element) -> Transcript:
        body = next(root.iter("{*}body"), None)
        lines = [] if body is None else list(self._blocks(body))
        text = "\n".join(lines) if self._boxed else ""
        for line in self._boxed[:200]:  # a box that quotes the text does not say it again
            if len(line) > 30 and text.count(line.strip("*“”‘’\"' .…")) > 1 and line in lines:
                lines[lines.index(line)] = ""
        return self.document.read(lines)

    def _blocks(self, parent: Element) -> Iterator[str]:
        table, row, cell = self.table_parts
        for element in parent:
            kind = local(element)
            if kind in ("p", "h"):
                yield self.paragraph(element)
                boxes, self.boxes = self.boxes, []
                lines = [line for box in boxes for line in self._blocks(box)]
                self._boxed += lines
                yield from lines
            elif kind == table:
                rows = [nearest(own, cell) for own in nearest(element, row)]
                yield from self.document.table([[list(self._blocks(c)) for c in r] for r in rows])
            elif kind not in self.not_text:
                yield from self._blocks(element)


def nearest(parent: Element, kind: str) -> list[Element]:
    """The nearest descendants of a kind, through any wrappers, less any `Fallback` for old Word."""
    children = (child for child in parent if local(child) != "Fallback")
    return [own for c in children for own in ([c] if local(c) == kind else nearest(c, kind))]


def attribute(element: Element | None, name: str) -> str:
    """An attribute in any namespace, or empty."""
    items = () if element is None else element.items()
    return next((str(value) for key, value in items if str(key).rpartition("}")[2] == name), "")
