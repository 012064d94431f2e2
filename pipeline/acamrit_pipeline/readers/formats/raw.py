"""Reads and checks ACAMRIT's raw format: `<person ...>` headers, then `<q>` and `<r>` turns."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.builder import Talk
from acamrit_pipeline.readers.shared.marks import with_marks
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.text.tosgml import normalise
from acamrit_pipeline.text.transcript import Note, Speaker, Transcript

_XML_ROOT = re.compile(r"<(?:\w{1,9}:)?(?:TEI|teiCorpus|bncDoc)\b")
_OPENS = re.compile(r"<(?:person(?![\w-])|[qr]>)", re.IGNORECASE)
# A tag or a comment. One that is not closed has nothing in its last group.
_TAG = re.compile(
    r"""<(/?)(person|[qr])(?![\w-])((?:=\s*+"[^"<]*+"|=\s*+'[^'<]*+'|[^<>=]++|=)*+>)?"""
    r"|<!--(?:(.*?-->)|.*)",
    re.IGNORECASE | re.DOTALL,
)
_MISTYPED = re.compile(r"\n(?!<person\b)[<\[(]? ?p[ersonlp]{4,6} [a-z]{1,30}=", re.IGNORECASE)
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
    parts = iter(_TAG.split(text))
    pieces = [next(parts)]
    tag, header, tag_line, line = "", "", 1, 1 + pieces[0].count("\n")
    for closes, found, rest, comment, after in zip(parts, parts, parts, parts, parts):
        if rest:
            yield tag, header, "".join(pieces).strip(), tag_line
            tag, header, pieces, tag_line = "" if closes else found.lower(), rest[:-1], [], line
        elif found:
            raise InputError(name, f"the <{found}> tag has no closing >", line)
        elif not comment:
            raise InputError(name, "this comment has no closing -->", line)
        pieces.append(after)
        line += (rest or comment).count("\n") + after.count("\n")
    yield tag, header, "".join(pieces).strip(), tag_line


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
        key, value = _attribute(*found.groups(""))
        if attributes.setdefault(key, value) != value:
            cause = f"the <person> header gives {key} twice"
            raise InputError(name, cause, line + header.count("\n", 0, at))
        at = found.end()
    return {key: value for key, value in attributes.items() if value}


@lru_cache(1 << 12)
def _attribute(key: str, *values: str) -> tuple[str, str]:
    """From the groups of `_ATTRIBUTE`. Most recur from person to person."""
    *quoted, bare = values
    return key.lower(), " ".join(normalise("".join(quoted) or bare.rstrip(",;")).split())


def _person(attributes: dict[str, str], number: int) -> Speaker:
    declared, name = attributes.pop("id", ""), attributes.pop("name", "")
    label = declared or name or ("Respondent" if number == 1 else f"Respondent {number}")
    return Speaker(label, "respondent", "has the <r> turns", declared, name, attributes)
