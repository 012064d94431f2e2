"""Reads a discussion guide from a text or Word file: its questions, less headings and probes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import SETTINGS, Project
from acamrit_pipeline.project.settings import VERSION, editing_toml
from acamrit_pipeline.readers.shared.containers import Element, open_zip, parse_xml, reading
from acamrit_tui.semstat.corpus.answers import listed
from acamrit_tui.semstat.corpus.questions.scripted import MAX_QUESTIONS

_MOST_CHARACTERS = 2000  # in one question
_NUMBER = re.compile(
    r"(?:q(?:uestion)? ?\d+[a-z]?[.):]?|\(?\d+(?:(?:\.\d+)+[.)]?|[a-z]?[.):]))\s+", re.I
)
_BULLET = re.compile(r"(?:[-*•◦▪·–—o+]|\(?(?:[a-z]|[ivx]{2,4})[.)])\s+")
_PROBE = re.compile(
    r"[\[(]?(?:probes?|prompts?|follow[- ]?ups?|notes?|if \w+)\b[^:?.]{0,30}:", re.I
)
_ASIDE = re.compile(r"\s*(?:\[[^\]]*\]|\((?:probe|prompt|\d+ ?min)[^)]*\))", re.I)
_OTHER_FORMATS = (".doc", ".odt", ".pdf", ".rtf", ".xlsx", ".pptx")


class Guide(NamedTuple):
    """What was read from a file."""

    wordings: list[str]
    left_out: list[str]  # headings, instructions and probes


class _Line(NamedTuple):
    """A paragraph of the file, with what its layout says of it."""

    text: str
    depth: int  # how far it is indented
    is_numbered: bool
    is_heading: bool = False


def read_guide(path: Path) -> Guide:
    name = str(path)
    if path.suffix.lower() in _OTHER_FORMATS:
        raise InputError(name, "a guide is read from a text or .docx file; save it as one")
    data = files.read_bytes(path, name)
    is_word = path.suffix.lower() == ".docx"
    lines = list(_word_lines(data, name) if is_word else _text_lines(files.decode(data, name)))
    wordings = list(dict.fromkeys(_ASIDE.sub("", line.text).strip() for line in _questions(lines)))
    if not wordings:
        raise InputError(name, "there is no question in it; put each on a line of its own")
    _check_limits(name, wordings)
    others = (line.text for line in lines)
    return Guide(wordings, [own for own in others if _ASIDE.sub("", own).strip() not in wordings])


def typed_guide(text: str) -> list[str]:
    r"""The questions of a guide as it is typed: every line, less its number or bullet.

    >>> typed_guide("1. How was it?\n\n- The  price")
    ['How was it?', 'The price']
    """
    lines = (_marked(" ".join(line.split()), 0, False).text for line in text.split("\n"))
    wordings = list(dict.fromkeys(line for line in lines if any(map(str.isalpha, line))))
    _check_limits("The guide", wordings)
    return wordings


def _check_limits(name: str, wordings: list[str]) -> None:
    if len(wordings) > MAX_QUESTIONS or any(len(own) > _MOST_CHARACTERS for own in wordings):
        limits = f"{MAX_QUESTIONS} questions, or {_MOST_CHARACTERS:,} characters in one"
        raise InputError(name, f"over the limit of {limits}")


def save_guide(project: Project, wordings: list[str]) -> None:
    """Put a guide in the settings, a question a line. It holds once the project is opened again."""
    import tomlkit

    guide = tomlkit.array().multiline(True)
    guide.extend(wordings)
    with editing_toml(project, SETTINGS, VERSION) as document:
        document["guide"] = guide


def _questions(lines: list[_Line]) -> list[_Line]:
    """The outermost lines that ask. If none asks, the guide is a list of topics."""
    body, probing = [], None
    for line in lines:
        if probing and not line.is_numbered and line.depth > probing.depth:
            continue
        probing = line if _PROBE.match(line.text) else None
        if not (probing or line.is_heading) and any(map(str.isalpha, _ASIDE.sub("", line.text))):
            body.append(line)
    if not any(map(_asks, body)):
        return [line for line in body if line.is_numbered] or body
    kept, numbered = [], [line for line in body if line.is_numbered]
    is_listed = 2 * sum(map(_asks, numbered)) > len(numbered)  # the numbers are the questions'
    above: _Line | None = None  # the last question, whose probes are indented below it
    for line, following in zip(body, [*body[1:], None]):
        if above and line.depth > above.depth:
            continue
        heads_others = following is not None and following.depth > line.depth
        is_item = is_listed and line.is_numbered and (line.text[-1] == "." or not heads_others)
        above = line if _asks(line) or is_item else None
        kept += [line] if above else []
    return kept


def _asks(line: _Line) -> bool:
    openers = re.findall(r"(?:^|[.:] +)(\w+)", line.text.lower())
    is_sentence = len(line.text.split()) > 3 and not line.text.endswith(":")
    return "?" in line.text or (is_sentence and not listed("asks").isdisjoint(openers))


def _text_lines(text: str) -> Iterator[_Line]:
    """Lines that were wrapped are joined again."""
    last: _Line | None = None
    for source in [*text.expandtabs(4).split("\n"), ""]:
        said = " ".join(source.replace("**", "").split())
        line = _marked(said.lstrip("#> "), len(source) - len(source.lstrip()), said.startswith("#"))
        is_bare = line.text == said
        goes_on = last and (said[:1].islower() or _is_cut(last.text)) and last.text[-1] not in "?:"
        if last and said and is_bare and goes_on and len(last.text) > 40 and not last.is_heading:
            last = last._replace(text=f"{last.text} {said}")
            continue
        yield from [last] if last else []
        last = line if line.text else None


def _is_cut(text: str) -> bool:
    return text[-1] == "," or text.rpartition(" ")[2] in (
        "the",
        "a",
        "of",
        "to",
        "and",
        "your",
        "in",
    )


def _marked(said: str, indent: int, is_heading: bool) -> _Line:
    """A line less its number or bullet. A bullet, 1a or 1.1 is deeper than a plain number."""
    number, bullet = _NUMBER.match(said), _BULLET.match(said)
    mark = number or bullet
    is_inner = bool(bullet or (number and re.search(r"\d[a-z]|\.\d", number[0])))
    text = said[mark.end() :] if mark else said
    return _Line(text, 2 * indent + is_inner, bool(number), is_heading and "?" not in said)


def _word_lines(data: bytes, name: str) -> Iterator[_Line]:
    kind = "a .docx document"
    archive = open_zip(data, name, kind)
    with reading(name, kind):
        xml = archive.read("word/document.xml")
    for paragraph in parse_xml(xml, name).iter("{*}p"):
        pieces = paragraph.iter("{*}t", "{*}tab", "{*}br")
        said = " ".join("".join(own.text or " " for own in pieces).split())
        style, level = _property(paragraph, "pStyle").lower(), _property(paragraph, "ilvl")
        depth = int(level[:2]) if level.isdecimal() else 0
        depth += ("bullet" in style) + (style.startswith("list") and style[-1] in "2345")
        line = _marked(said, depth, style.startswith(("heading", "title", "subtitle")))
        is_listed = "number" in style or bool(_property(paragraph, "numId"))
        if line.text:
            yield line._replace(is_numbered=line.is_numbered or is_listed)


def _property(paragraph: Element, name: str) -> str:
    found = paragraph.find(f"{{*}}pPr//{{*}}{name}")
    return "" if found is None else str(next(iter(found.attrib.values()), ""))
