"""Reads and checks ACAMRIT's raw format: `<person ...>` headers, then `<q>` and `<r>` turns."""

from __future__ import annotations

import re
from collections.abc import Iterator

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.builder import Talk
from acamrit_pipeline.readers.shared.marks import with_marks
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.text.tosgml import normalise
from acamrit_pipeline.text.transcript import Note, Speaker, Transcript

_XML_ROOT = re.compile(r"<(?:\w{1,9}:)?(?:TEI|teiCorpus|bncDoc)\b")
_OPENS = re.compile(r"<(?:person(?![\w-])|[qr]>)", re.IGNORECASE)
_TAG = re.compile(r"<(?:(/?)(person|[qr])(?![\w-])|!--)", re.IGNORECASE)
_MISTYPED = re.compile(r"\n(?!<person\b)[<\[(]? ?p[ersonlp]{4,6} [a-z]{1,30}=", re.IGNORECASE)
_HEADER = re.compile(r"""(?:=\s*+"[^"<]*+"|=\s*+'[^'<]*+'|[^<>])*+>""")
_ATTRIBUTE = re.compile(
    r"""([^\W\d][\w.-]*+)\s*+=(?:\s*+(?:"([^"]*)"|'([^']*)'|[“”]([^“”]*)[“”]|‘([^‘’]*)’)"""
    r"""|(?=\s++[\w.-]++\s*+=)|\s*+(?!["'“‘])([^\s=]*+))[\s,;]*+"""
)


def is_raw(text: str) -> bool:
    """Whether a header or turn tag starts a line."""
    return "<" in text and any(
        not text[max(tag.start() - 40, 0) : tag.start()].rpartition("\n")[2].strip()
        for tag in _OPENS.finditer(text)
    )


def is_other_markup(file: SourceFile) -> bool:
    """Whether this is XML. The raw format may be saved as .xml, and TEI has `<person>` tags too."""
    if not file.head.startswith("<"):
        return False
    if _XML_ROOT.search(file.head):
        return True
    is_declared = file.suffix in (".xml", ".tei") or file.head.startswith("<?xml")
    return is_declared and ("<u " in file.text or not is_raw(file.text))


def read_raw(text: str, name: str) -> Transcript:
    if mistyped := _MISTYPED.search("\n" + text):
        cause = "malformed header: it must start with <person and end with >"
        raise InputError(name, cause, text.count("\n", 0, mistyped.start()) + 1)
    talk = Talk(name, "ACAMRIT raw format")
    asker = respondent = -1
    people: dict[str, int] = {}
    for tag, header, content, line in _elements(text, name):
        if tag == "person":
            person = _person(_attributes(header, name, line), len(people) + 1)
            key = person.declared_id or f"<{len(people)}>"
            if key not in people:
                people[key] = talk.declare(person)
            respondent = people[key]
            talk.speakers[respondent].attributes.update(person.attributes)
        if not content:
            continue
        if tag == "q":
            if asker < 0:
                asker = talk.declare(Speaker("Interviewer", "interviewer", "has the <q> turns"))
            talk.say(asker, with_marks(content), line)
        elif tag in ("r", "person"):
            if respondent < 0:
                respondent = people["<0>"] = talk.declare(_person({}, 1))
            talk.say(respondent, with_marks(content), line)
        else:
            talk.notes.append(Note("left out", f"text outside any turn: “{content[:60]}”", line))
    return talk.finish()


def _elements(text: str, name: str) -> Iterator[tuple[str, str, str, int]]:
    """Each tag's name, the rest of the tag, the text up to the next tag, and its line."""
    tag, header, line, tag_line = "", "", 1, 1
    pieces: list[str] = []
    at = counted = 0
    while found := _TAG.search(text, at):
        pieces.append(text[at : found.start()])
        line += text.count("\n", counted, found.start())
        counted = found.start()
        if not found[2]:
            at = text.find("-->", found.end()) + 3
            if at < 3:
                raise InputError(name, "this comment has no closing -->", line)
            continue
        rest = _HEADER.match(text, found.end())
        if not rest:
            raise InputError(name, f"the <{found[2]}> tag has no closing >", line)
        yield tag, header, "".join(pieces).strip(), tag_line
        tag, header = "" if found[1] else found[2].lower(), rest[0][:-1]
        pieces, at, tag_line = [], rest.end(), line
    yield tag, header, "".join([*pieces, text[at:]]).strip(), tag_line


def _attributes(header: str, name: str, line: int) -> dict[str, str]:
    attributes: dict[str, str] = {}
    at = len(header) - len(header.lstrip())
    while at < len(header) and header[at:] != "/":
        found = _ATTRIBUTE.match(header, at)
        if not found:
            cause = (
                f"malformed <person> header at “{header[at : at + 30].split()[0]}”: write"
                ' name=value, with quotes round a value that has spaces, as in region="North West"'
            )
            raise InputError(name, cause, line + header.count("\n", 0, at))
        key = found[1].lower()
        value = next(filter(None, found.groups()[1:5]), "") or (found[6] or "").rstrip(",;")
        value = " ".join(normalise(value).split())
        if attributes.setdefault(key, value) != value:
            cause = f"the <person> header gives {key} twice"
            raise InputError(name, cause, line + header.count("\n", 0, at))
        at = found.end()
    return {key: value for key, value in attributes.items() if value}


def _person(attributes: dict[str, str], number: int) -> Speaker:
    declared, name = attributes.pop("id", ""), attributes.pop("name", "")
    label = declared or name or ("Respondent" if number == 1 else f"Respondent {number}")
    return Speaker(label, "respondent", "has the <r> turns", declared, name, attributes)
