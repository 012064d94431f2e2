"""Reads Word documents: with styles and numbering applied, and tracked changes accepted."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from zipfile import ZipFile

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.formats.documents import document
from acamrit_pipeline.readers.formats.documents.document import Look, Run
from acamrit_pipeline.readers.formats.documents.office import (
    HEADING_STYLE,
    KIND,
    OfficeFile,
    attribute,
    nearest,
)
from acamrit_pipeline.readers.formats.documents.opendocument import OpenDocument
from acamrit_pipeline.readers.shared.builder import left_out
from acamrit_pipeline.readers.shared.containers import Element, local, open_zip
from acamrit_pipeline.readers.shared.labels import judge
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.typed.typed import BREAK
from acamrit_pipeline.text.transcript import Transcript

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": BREAK, "cr": BREAK, "noBreakHyphen": "-"}
_DRAWINGS = ("drawing", "pict", "AlternateContent", "object")
_OFF = ("0", "false", "off")
Properties = dict[str, str]  # of a paragraph or a run, by element: `{"b": "", "numId": "2"}`


def read_office(file: SourceFile) -> Transcript:
    """A .docx or .odt, whichever of the two its name says."""
    archive = open_zip(file.data, file.name, KIND)
    for path in archive.namelist():
        if re.fullmatch(r"word/document\d?\.xml|content\.xml", path):
            office = (OpenDocument if path == "content.xml" else Word)(archive, file)
            if _is_own_report(office):
                return left_out(file.name, "Word", "this is a report that acamrit-tui wrote")
            if (root := office.part(path)) is not None:
                return office.read(root)
    raise InputError(file.name, f"damaged, or not {KIND}; open it and save it again")


def _is_own_report(office: OfficeFile) -> bool:
    about = office.part("docProps/core.xml")
    return about is not None and about.findtext("{*}creator") == "acamrit-tui"


class Word(OfficeFile):
    """A .docx file."""

    format = "Word"
    table_parts = ("tbl", "tr", "tc")
    not_text = frozenset({"sdtPr", "sectPr", "tcPr", "Fallback"})

    def __init__(self, archive: ZipFile, file: SourceFile) -> None:
        super().__init__(archive, file)
        styles = self.part("word/styles.xml")
        found = () if styles is None else styles.iter("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in found}
        self._resolved: dict[str, Properties] = {}
        self._lists = _Lists(self.part("word/numbering.xml"))

    def paragraph(self, element: Element) -> str:
        own = _properties(element.find("{*}pPr"))
        style = self._style(own.get("pStyle", ""))
        name = style.get("name") or own.get("pStyle", "")
        if judge(name).kind == "interviewer":  # a style called Question, however it looks
            style = style | {"b": ""}
        wrappers = map(_why_unseen, element.iterancestors("{*}sdt"))
        runs = list(self._runs(element, style, next(filter(None, wrappers), "")))
        marker = self._lists.marker(style | own)
        return self.document.paragraph(runs, marker, bool(HEADING_STYLE.match(name)))

    def _style(self, key: str) -> Properties:
        """A style's properties, with those of the styles on which it is based."""
        if key not in self._resolved:
            found: Properties = {}
            style = self._styles.get(key)
            for _ in range(20):  # styles may be based on each other
                if style is None:
                    break
                own = _properties(style.find("{*}pPr")) | _properties(style.find("{*}rPr"))
                found = {"name": attribute(style.find("{*}name"), "val")} | own | found
                style = self._styles.get(attribute(style.find("{*}basedOn"), "val"))
            self._resolved[key] = found
        return self._resolved[key]

    def _runs(self, parent: Element, style: Properties, unseen: str) -> Iterator[Run]:
        for child in parent:
            kind = local(child)
            if kind == "r":
                own = _properties(child.find("{*}rPr"))
                look = _look(style | self._style(own.get("rStyle", "")) | own, unseen)
                yield self._text(child, is_seen=not look.unseen), look
            elif kind not in ("pPr", "sdtPr", "Fallback", "moveFrom"):
                yield from self._runs(child, style, unseen or _why_unseen(child))

    def _text(self, run: Element, is_seen: bool) -> str:
        pieces = []
        for child in run:
            kind = local(child)
            if kind in ("t", "delText"):
                pieces.append((child.text or "").replace("\n", " "))
            elif kind in _CHARACTERS:
                pieces.append(_CHARACTERS[kind])
            elif kind in _DRAWINGS and is_seen:
                self.boxes += nearest(child, "txbxContent")
        return "".join(pieces)


def _properties(element: Element | None) -> Properties:
    found: Properties = {}
    for child in () if element is None else element:
        kind = local(child)
        if kind == "numPr":
            found |= _properties(child)
        else:
            found[kind] = attribute(child, "val")
    return found


def _why_unseen(wrapper: Element) -> str:
    kind = local(wrapper)
    if kind == "sdt" and wrapper.find("{*}sdtPr/{*}showingPlcHdr") is not None:
        return document.PLACEHOLDER
    return document.DELETED if kind == "del" else ""


def _look(properties: Properties, unseen: str) -> Look:
    is_on = {name for name, value in properties.items() if value not in _OFF}.__contains__
    if is_on("vanish"):
        unseen = unseen or document.HIDDEN
    elif is_on("strike") or is_on("dstrike"):
        unseen = unseen or document.STRUCK
    elif properties.get("highlight") == "black" and properties.get("color", "").upper() != "FFFFFF":
        unseen = unseen or document.BLACKED_OUT
    elif properties.get("rStyle") == "PlaceholderText":
        unseen = unseen or document.PLACEHOLDER
    colour = properties.get("color", "").removeprefix("auto").removeprefix("000000")
    return Look(
        is_on("b"), is_on("i"), unseen, colour + "_" * (properties.get("u", "none") != "none")
    )


class _Lists:
    """A document's automatic numbering, which is counted as its paragraphs are read."""

    def __init__(self, root: Element | None) -> None:
        self._patterns: dict[tuple[str, str], str] = {}  # by list and level: `Q%1.`
        self._counts: Counter[tuple[str, str]] = Counter()
        if root is None:
            return
        designs = {attribute(own, "abstractNumId"): own for own in root.iter("{*}abstractNum")}
        for numbering in root.iter("{*}num"):
            design = designs.get(attribute(numbering.find("{*}abstractNumId"), "val"), numbering)
            for level in (*design.iter("{*}lvl"), *numbering.iter("{*}lvl")):
                own = _properties(level)
                pattern = "" if own.get("numFmt") == "bullet" else own.get("lvlText", "")
                if own.get("numFmt") == "none":
                    pattern = re.sub(r"%\d", "", pattern)
                self._patterns[attribute(numbering, "numId"), attribute(level, "ilvl")] = pattern

    def marker(self, paragraph: Properties) -> str:
        """What stands in front of the next paragraph with these properties."""
        key = paragraph.get("numId", ""), paragraph.get("ilvl", "0")
        self._counts[key] += 1
        return re.sub(r"%\d", str(self._counts[key]), self._patterns.get(key, ""))
