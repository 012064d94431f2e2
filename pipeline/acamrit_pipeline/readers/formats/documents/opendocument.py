"""Reads OpenDocument text: with styles and numbering applied, and tracked changes accepted."""

from __future__ import annotations

from collections.abc import Iterator

from acamrit_pipeline.readers.formats.documents import document
from acamrit_pipeline.readers.formats.documents.document import Look, Run
from acamrit_pipeline.readers.formats.documents.office import (
    HEADING_STYLE,
    OfficeFile,
    attribute,
    nearest,
)
from acamrit_pipeline.readers.shared.containers import Element, local
from acamrit_pipeline.readers.typed.typed import BREAK
from acamrit_pipeline.text.transcript import Transcript

_CHARACTERS = {"tab": "\t", "line-break": BREAK, "s": " "}
_UNSEEN = {"hidden-text": document.HIDDEN, "placeholder": document.PLACEHOLDER}


class OpenDocument(OfficeFile):
    """An .odt file."""

    format = "OpenDocument"
    table_parts = ("table", "table-row", "table-cell")
    not_text = frozenset({"tracked-changes", "annotation", "note", "table-of-content"})

    def read(self, root: Element) -> Transcript:
        parts = [part for part in (self.part("styles.xml"), root) if part is not None]
        found = (style for part in parts for style in part.iter("{*}style", "{*}list-style"))
        self._styles = {attribute(style, "name"): style for style in found}
        return super().read(root)

    def paragraph(self, element: Element) -> str:
        styles = list(self._lineage(element))
        names = [attribute(element, "style-name"), *(attribute(own, "name") for own in styles)]
        is_heading = local(element) == "h" or any(map(HEADING_STYLE.match, names))
        sections = element.iterancestors("{*}section")
        is_hidden = any(attribute(section, "display") == "none" for section in sections)
        runs = self._runs(element, Look(unseen=document.HIDDEN if is_hidden else ""))
        return self.document.paragraph(list(runs), self._marker(element), is_heading)

    def _lineage(self, element: Element) -> Iterator[Element]:
        """An element's style, then those on which it is based."""
        name = attribute(element, "style-name")
        for _ in range(20):  # styles may be based on each other
            if not name or (style := self._styles.get(name)) is None:
                return
            yield style
            name = attribute(style, "parent-style-name")

    def _runs(self, element: Element, outer: Look) -> Iterator[Run]:
        look = outer._replace(unseen=outer.unseen or _UNSEEN.get(local(element), ""))
        for style in reversed(list(self._lineage(element))):
            look = _styled(look, style.find("{*}text-properties"))
        yield (element.text or "").replace("\n", " "), look
        for child in element:
            kind = local(child)
            if kind in _CHARACTERS:
                yield _CHARACTERS[kind], look
            elif kind in ("frame", "custom-shape"):
                self.boxes += nearest(child, "text-box") if kind == "frame" else [child]
            elif kind and kind not in self.not_text:
                yield from self._runs(child, look)
            yield (child.tail or "").replace("\n", " "), look

    def _marker(self, paragraph: Element) -> str:
        """What a list puts in front of the first paragraph of an item. Its number is not kept."""
        lists = list(paragraph.iterancestors("{*}list"))
        if not lists or paragraph.getprevious() is not None:
            return ""
        levels = (own for style in self._lineage(lists[-1]) for own in style)
        level = next((own for own in levels if attribute(own, "level") == str(len(lists))), None)
        number = "1" if attribute(level, "num-format") else ""
        return attribute(level, "num-prefix") + number + attribute(level, "num-suffix")


def _styled(look: Look, properties: Element | None) -> Look:
    if weight := attribute(properties, "font-weight"):
        look = look._replace(bold=weight in ("bold", "600", "700", "800", "900"))
    if slant := attribute(properties, "font-style"):
        look = look._replace(italic=slant != "normal")
    if colour := attribute(properties, "color"):
        look = look._replace(style=colour.removeprefix("#000000"))
    if attribute(properties, "display") == "none":
        return look._replace(unseen=document.HIDDEN)
    is_struck = attribute(properties, "text-line-through-style") not in ("", "none")
    return look._replace(unseen=document.STRUCK) if is_struck else look
