"""The text of Word, OpenDocument and RTF files, laid out as if it had been typed in plain text.

A paragraph is a line, a break within one is `BREAK`, and a heading starts with `# `. A
sentence or more that is a paragraph in bold or italics stands between `**` and `**`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from acamrit_pipeline.readers.formats.prose import read_prose
from acamrit_pipeline.readers.shared.containers import Element, local, open_zip, parse_xml, reading
from acamrit_pipeline.readers.shared.marks import storable
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.typed.pipe_tables import table_lines, with_pipe_tables
from acamrit_pipeline.readers.typed.typed import BREAK
from acamrit_pipeline.text.transcript import Transcript

# Word's names, then OpenDocument's.
_PARAGRAPHS, _TABLES = ("p", "h"), ("tbl", "table")
_ROWS, _CELLS = ("tr", "table-row"), ("tc", "table-cell")
_CHARACTERS = {"tab": "\t", "br": BREAK, "cr": BREAK, "noBreakHyphen": "-"}
_CHARACTERS |= {"line-break": BREAK, "s": " "}
_NOT_TEXT = frozenset(
    {"pPr", "rPr", "del", "moveFrom", "instrText", "drawing", "pict", "AlternateContent", "sdtPr"}
    | {"tracked-changes", "annotation", "note", "frame", "table-of-content"}
)
_HEADING_STYLE = re.compile(r"heading|title|subtitle|toc", re.IGNORECASE)
_SENTENCES = re.compile(r"[^\s*_<][^*<\v\t]{0,490}[.?]")


def read_office(file: SourceFile) -> Transcript:
    format = "Word" if file.suffix == ".docx" else "OpenDocument"
    return read_prose(_office_text(file.data, file.name), file.name, format)


def read_rtf(file: SourceFile) -> Transcript:
    return read_prose(_rtf_text(file.text, file.name), file.name, "RTF")


def _office_text(data: bytes, name: str) -> str:
    """The body of a .docx or .odt, as it reads with tracked changes accepted."""
    kind = "a .docx or .odt document"
    archive = open_zip(data, name, kind)
    parts = (
        p for p in archive.namelist() if re.fullmatch(r"word/document\d?\.xml|content\.xml", p)
    )
    with reading(name, kind):
        xml = archive.read(next(parts, "word/document.xml"))
    bodies = parse_xml(xml, name).iter("{*}body")
    return "\n".join(line for body in list(bodies)[:1] for line in _blocks(body))


def _blocks(parent: Element) -> Iterator[str]:
    for element in parent:
        kind = local(element)
        if kind in _PARAGRAPHS:
            text = "".join(_inline(element, is_word="wordprocessingml" in element.tag))
            if text.strip() and _is_heading(element):
                text = "# " + text
            elif local(parent) == "body" and _is_emphasised(element, text.strip()):
                text = f"**{text.strip()}**"
            yield text
        elif kind in _TABLES:
            rows = [_parts(row, _CELLS) for row in _parts(element, _ROWS)]
            yield from table_lines([[BREAK.join(_blocks(c)).strip() for c in r] for r in rows])
        elif kind not in _NOT_TEXT:
            yield from _blocks(element)


def _parts(parent: Element, kinds: Sequence[str]) -> list[Element]:
    """The nearest descendants of some kinds, through any wrappers."""
    return [p for c in parent for p in ([c] if local(c) in kinds else _parts(c, kinds))]


def _inline(element: Element, is_word: bool) -> Iterator[str]:
    """Word keeps text only in `t` elements; OpenDocument mixes it with its markup."""
    if element.text and (not is_word or local(element) == "t"):
        yield element.text.replace("\n", " ")
    for child in element:
        kind = local(child)
        if kind in _CHARACTERS:
            yield _CHARACTERS[kind]
        elif kind and kind not in _NOT_TEXT:
            yield from _inline(child, is_word)
        if child.tail and not is_word:
            yield child.tail.replace("\n", " ")


def _is_heading(paragraph: Element) -> bool:
    style = paragraph.find("{*}pPr/{*}pStyle")
    names = (paragraph if style is None else style).values()
    return local(paragraph) == "h" or any(_HEADING_STYLE.match(str(name)) for name in names)


def _is_emphasised(paragraph: Element, text: str) -> bool:
    """Whether a Word paragraph is sentences whose every word is bold or italic."""
    runs = (
        run for run in paragraph.iter("{*}r") if any(map(str.isalnum, run.findtext("{*}t", "")))
    )
    faces = ([*run.iterfind("{*}rPr/{*}b"), *run.iterfind("{*}rPr/{*}i")] for run in runs)
    is_set = (any({"0", "false"}.isdisjoint(face.values()) for face in own) for own in faces)
    return all(is_set) and bool(_SENTENCES.fullmatch(text))


def _rtf_text(text: str, name: str) -> str:
    from striprtf.striprtf import rtf_to_text

    with reading(name, "an RTF document"):
        plain = storable(rtf_to_text(text, errors="replace"))  # type: ignore[no-untyped-call]
    return with_pipe_tables(re.sub(r"(?m)^(?=.*\|$)", "|", plain))  # it ends each cell with |
