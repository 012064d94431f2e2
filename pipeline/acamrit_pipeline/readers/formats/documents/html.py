"""Reads a web page as a browser shows it, less its menus, and with nothing fetched."""

from __future__ import annotations

import re
from collections import defaultdict

from acamrit_pipeline.readers.formats.documents import document
from acamrit_pipeline.readers.formats.documents.document import Document, Look, Run
from acamrit_pipeline.readers.formats.documents.office import nearest
from acamrit_pipeline.readers.shared.builder import left_out
from acamrit_pipeline.readers.shared.containers import Element, local, parse_html
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.vocabulary import entries
from acamrit_pipeline.readers.typed.typed import BREAK
from acamrit_pipeline.text.transcript import Transcript

_NOT_TEXT = frozenset(
    [
        "head",
        "script",
        "style",
        "noscript",
        "template",
        "svg",
        "nav",
        "aside",
        "footer",
        "button",
        "select",
        "iframe",
        "dialog",
    ]
)
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | frozenset(
    [
        "p",
        "div",
        "li",
        "ul",
        "ol",
        "dl",
        "dt",
        "dd",
        "blockquote",
        "pre",
        "section",
        "article",
        "header",
        "main",
        "figure",
        "figcaption",
        "table",
        "tr",
        "td",
        "th",
        "caption",
        "hr",
        "center",
        "address",
        "details",
        "summary",
    ]
)
_DEFAULT_STYLES = dict.fromkeys(("b", "strong"), "font-weight:bold")
_DEFAULT_STYLES |= dict.fromkeys(("i", "em"), "font-style:italic")
_DEFAULT_STYLES |= dict.fromkeys(("s", "strike", "del"), "text-decoration:line-through")
_CLASS_RULE = re.compile(r"(?<![^\s},])\w{0,9}\.([\w-]{1,60}+)\s*+\{([^{}]{0,2000}+)\}")
_MEDIA_RULES = re.compile(r"@media[^{}]{0,300}+\{(?:[^{}]*+\{[^{}]*+\})*+")
_DECLARATION = re.compile(r"([\w-]{1,30}+)\s*+:\s*+([\w-]{1,30}+)")
_OWN_REPORT = re.compile(r"<title>[^<]{0,500}: content analysis</title>|content=\"acamrit-tui")
_FOOTNOTE = re.compile(
    r"(?<!has-)(?:foot|end)note|noteref|^_?(?:ftn|edn|fn)t?[_:-]?(?:ref)?\d", re.I
)
_FRAME = frozenset(entries("matter", "page_frame"))
_WAY_BACK = re.compile(r"#_?(?:ftn|edn|fn)t?_?ref")
_SPACES = re.compile(r"[ \t\n\f]+")


def read_html(file: SourceFile) -> Transcript:
    if _OWN_REPORT.search(file.head):
        return left_out(file.name, "HTML", "this is a report that acamrit-tui wrote")
    root = parse_html(file.text, file.name)
    page = _Page(Document(file, "HTML"), root)
    lines = page.lines_of(next(root.iter("main"), root), Look())
    if not any(lines):
        return left_out(file.name, "HTML", "a web page with no text")
    return page.document.read(lines)


class _Page:
    """A web page being laid out."""

    def __init__(self, page: Document, root: Element) -> None:
        self.document = page
        self._classes: defaultdict[str, str] = defaultdict(str)
        for sheet in root.iter("style"):
            for name, rules in _CLASS_RULE.findall(_MEDIA_RULES.sub("", sheet.text or "")):
                self._classes[name] += f";{rules}"
        self._lines: list[str] = []
        self._runs: list[Run] = []
        self._marker = ""

    def lines_of(self, element: Element, look: Look) -> list[str]:
        above, self._lines = self._lines, []
        self._walk(element, look)
        self._end_line()
        own, self._lines = self._lines, above
        return own

    def _walk(self, element: Element, outer: Look, is_typed: bool = False) -> None:
        """`is_typed` if the source's own line breaks are shown, as within `<pre>`."""
        tag, look = local(element), self._look(element, outer)
        if tag in _BLOCKS:
            self._end_line()
        if tag == "table" and len(rows := _rows(element)) > 1:
            self._lines += self.document.table([[self.lines_of(c, look) for c in r] for r in rows])
            return
        if tag == "li" and next(element.iterancestors("ol", "ul"), element).tag == "ol":
            self._marker = "1."
        is_typed |= tag == "pre"
        self._add(BREAK if tag == "br" else element.text, look, is_typed)
        for child in element:
            if local(child) and local(child) not in _NOT_TEXT and not _is_beside_text(child):
                self._walk(child, look, is_typed)
            self._add(child.tail, look, is_typed)
        if tag in _BLOCKS:
            self._end_line(is_heading=tag in _HEADINGS)

    def _add(self, text: str | None, look: Look, is_typed: bool) -> None:
        if text and not is_typed:
            text = _SPACES.sub(" ", text)
            follows_space = not self._runs or self._runs[-1][0].endswith((" ", BREAK))
            text = text.lstrip(" ") if follows_space else text
        if text:
            self._runs.append((text.replace("\xa0", " "), look))

    def _end_line(self, is_heading: bool = False) -> None:
        if self._runs:
            self._lines.append(self.document.paragraph(self._runs, self._marker, is_heading))
            self._runs, self._marker = [], ""

    def _look(self, element: Element, look: Look) -> Look:
        rules = [_DEFAULT_STYLES.get(local(element), "")]
        rules += [self._classes[name] for name in element.get("class", "").split()]
        style = dict(_DECLARATION.findall(";".join([*rules, element.get("style", "")]).lower()))
        if weight := style.get("font-weight"):
            look = look._replace(bold=weight in ("bold", "bolder", "600", "700", "800", "900"))
        if slant := style.get("font-style"):
            look = look._replace(italic=slant != "normal")
        if colour := style.get("color"):
            look = look._replace(style=colour)
        is_hidden = style.get("display") == "none" or style.get("visibility") == "hidden"
        if is_hidden or element.get("hidden") is not None:
            return look._replace(unseen=document.HIDDEN)
        is_struck = style.get("text-decoration") == "line-through"
        return look._replace(unseen=document.STRUCK) if is_struck else look


def _is_beside_text(element: Element) -> bool:
    names = f"{element.get('id', '')} {element.get('class', '')}".split()
    return (element.tag == "div" and not _FRAME.isdisjoint(names)) or _is_footnote(element)


def _is_footnote(element: Element) -> bool:
    """Whether this is a footnote, a list of them or a number that points to one."""
    if any(_FOOTNOTE.search(element.get(name, "")) for name in ("class", "id", "name", "role")):
        return True
    link = element[0] if len(element) and not (element.text or "").strip() else element
    if element.tag == "sup":
        return link.tag == "a" and link.get("href", "").startswith("#")
    return element.tag == "p" and link.tag == "a" and bool(_WAY_BACK.match(link.get("href", "")))


def _rows(table: Element) -> list[list[Element]]:
    """A table's cells. One that only arranges the page, with a whole text in a cell, has none."""
    rows = [[cell for cell in row if local(cell) in ("td", "th")] for row in nearest(table, "tr")]
    sizes = [len("".join(map(str, cell.itertext()))) for row in rows for cell in row]
    return [] if max(sizes, default=0) > max(2000, 0.7 * sum(sizes)) else rows
