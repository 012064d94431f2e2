"""Reads a text that `exchange --import` saved, with what its old project knew of the speakers.

Its header is a JSON object a line, and ends at a blank line.
docs/reference/exchange.md gives the format.
"""

from __future__ import annotations

import json
import re
from collections.abc import Container, Iterable, Mapping
from typing import Any, NamedTuple

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.formats.prose import read_prose
from acamrit_pipeline.readers.shared.builder import Talk
from acamrit_pipeline.readers.shared.labels import judge
from acamrit_pipeline.readers.shared.marks import MARK, storable
from acamrit_pipeline.readers.shared.roles import STATED
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.text.transcript import Speaker, Transcript

VERSION = 1
TYPED, LABELLED, SURVEY = "typed", "labelled", "survey"  # how the text is laid out
ROLES = ("respondent", "interviewer")
INDENT = "\t"  # opens each later line of a labelled turn
BARE_HEADER = 2  # the lines of a header that names no speaker
_KEY = "acamrit-tui import"
_FORMAT = "imported text"
_LONGEST_LABEL = 400
_SOURCE = re.compile(rf'{{"{_KEY}": \d+, "source": "(\w+)"')


class Known(NamedTuple):
    """What is known of one speaker. Any of it may be empty."""

    id: str
    role: str
    attributes: dict[str, str]


def with_header(text: str, source: str, layout: str, speakers: Mapping[str, Known]) -> str:
    """A text as it is saved. `source` is a digest, by which a later import knows it."""
    lines: list[dict[str, Any]] = [{_KEY: VERSION, "source": source, "layout": layout}]
    lines += [{"speaker": label, **known._asdict()} for label, known in speakers.items()]
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines) + "\n" + text


def source_in(head: str) -> str:
    """The digest at the start of a saved text, or nothing if this is another kind of file."""
    return found[1] if (found := _SOURCE.search(head)) else ""


def label_of(line: str, labels: Container[str]) -> str:
    """The longest of some labels that opens a line and has a colon after it, or nothing.

    >>> label_of("Group 1: P2: Well: no", {"Group 1: P2"}), label_of("P3: Yes", {"P2"})
    ('Group 1: P2', '')
    """
    colon = _LONGEST_LABEL
    while (colon := line.rfind(":", 0, colon)) > 0:
        if line[:colon] in labels:
            return line[:colon]
    return ""


def read_imported(file: SourceFile) -> Transcript:
    lines = file.text.split("\n")
    first = next(n for n, line in enumerate(lines) if line.strip())
    end = next((n for n in range(first, len(lines)) if not lines[n].strip()), len(lines))
    layout = _layout(lines[first], file.name, first + 1)
    known = dict(_speaker(lines[n], file.name, n + 1) for n in range(first + 1, end))
    if layout != TYPED:
        return _labelled(enumerate(lines[end:], end + 1), known, file.name, layout)
    transcript = read_prose("\n" * end + "\n".join(lines[end:]), file.name, "text")
    for speaker in transcript.speakers:
        if speaker.label in known:
            _describe(speaker, known[speaker.label])
    return transcript


def _labelled(
    lines: Iterable[tuple[int, str]], known: Mapping[str, Known], name: str, layout: str
) -> Transcript:
    turns: list[tuple[str, int, list[str]]] = []
    for number, line in lines:
        if label := label_of(line, known):
            turns.append((label, number, [line[len(label) + 1 :]]))
        elif turns and line.startswith(INDENT):
            turns[-1][2].append(line.removeprefix(INDENT))
        elif line.strip() and not MARK.fullmatch(line.strip()):
            cause = "start this line with a speaker from the header and a colon, or with a tab"
            raise InputError(name, cause, number)
    talk = Talk(name, SURVEY if layout == SURVEY else _FORMAT)
    speakers = {label: talk.declare(Speaker(label)) for label in known}
    for speaker in talk.speakers:
        _describe(speaker, known[speaker.label])
    for label, number, said in turns:
        talk.say(speakers[label], "\n".join(said).strip(), number)
    return talk.finish()


def _describe(speaker: Speaker, known: Known) -> None:
    speaker.declared_id = known.id or speaker.declared_id
    speaker.name = speaker.name or judge(known.id).name
    speaker.attributes |= known.attributes
    if known.role:
        asks = known.role == "interviewer"
        speaker.role, speaker.lean = ("interviewer", STATED) if asks else ("respondent", -STATED)
        speaker.reason = "the imported project says so"


def _layout(line: str, name: str, number: int) -> str:
    header = _object(line, name, number)
    if header.get(_KEY) != VERSION:
        cause = f"is version {header.get(_KEY)}, and this acamrit-tui reads {VERSION}; upgrade it"
        raise InputError(name, cause, number)
    if header.get("layout") not in (TYPED, LABELLED, SURVEY):
        raise InputError(name, f"the layout must be {TYPED}, {LABELLED} or {SURVEY}", number)
    return str(header["layout"])


def _speaker(line: str, name: str, number: int) -> tuple[str, Known]:
    entry = _object(line, name, number)
    label, id, role = (storable(str(entry.get(key, ""))) for key in ("speaker", "id", "role"))
    attributes = entry.get("attributes", {})
    if not label or role not in ("", *ROLES) or not isinstance(attributes, dict):
        cause = f"give a speaker, a role ({' or '.join(ROLES)}) and an object of attributes"
        raise InputError(name, cause, number)
    return label, Known(id, role, {storable(k): storable(str(v)) for k, v in attributes.items()})


def _object(line: str, name: str, number: int) -> dict[str, Any]:
    try:
        return dict(json.loads(line).items())
    except (ValueError, AttributeError, RecursionError) as error:
        cause = "a line of the header must be a JSON object, and a blank line must end the header"
        raise InputError(name, cause, number) from error
