"""The lines of edits.jsonl, which docs/correcting.md describes."""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple

from acamrit_pipeline.anchors.places import Anchor, Source

VERSION = 1
EDIT, ACCEPT, UNDO, REDO = "edit", "accept", "undo", "redo"
TAGS = ("sem", "pos", "lemma", "idiom", "link", "antecedent")
STRUCTURE = ("split", "join", "sentence")
MARKS = ("block", "reviewed")  # the quality check's, which change no tag
DECISIONS = ("code", "quote", "hide", "question", "tone", "opinion", "bounds")
LINKS = ("adjective", "degree", "negation")
CORRECTED, ACCEPTED = "corrected", "accepted"  # as methods, in `pos_method` and `sem_method`
_FIELDS = frozenset((*TAGS, *STRUCTURE, *MARKS, *DECISIONS))
_CONTEXT = re.compile(r"[0-9a-f]{1,8}(?: [0-9a-f]{1,8}){16}")
_SAMPLE = re.compile(r"(?:[0-9a-f]{8})*")


class NewerVersionError(Exception):
    """A record was written by a later version, in a form that this one cannot read."""


class Change(NamedTuple):
    """One field of one token, with its value before and after."""

    field: str
    old: str
    new: str
    at: list[Anchor]  # the token, then any that it points to or goes with


class Record(NamedTuple):
    """An action, or the undoing or redoing of the action with the same id."""

    id: str
    kind: str
    who: str
    when: str
    what: str
    files: str  # hashes of every transcript's name and content; empty if as in the last record
    lexicon: list[str]  # lines added to the project's lexicon
    sources: list[Source]
    changes: list[Change]


def encode(record: Record) -> bytes:
    fields = record._asdict() | {
        "sources": [source._asdict() for source in record.sources],
        "changes": [
            {"field": field, "old": old, "new": new, "at": [anchor._asdict() for anchor in at]}
            for field, old, new, at in record.changes
        ],
    }
    line = {"version": VERSION} | {key: value for key, value in fields.items() if value}
    return json.dumps(line, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Record:
    """A record. Raises ValueError if the line is damaged, or NewerVersionError."""
    try:
        fields = json.loads(line)
        version = fields.pop("version")
        if version > VERSION:
            raise NewerVersionError(version)
        return _record(fields)
    except (TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ValueError("not a record") from error


def _record(fields: dict[str, Any]) -> Record:
    sources = [Source(**source) for source in fields.pop("sources", [])]
    changes = [
        Change(c["field"], c["old"], c["new"], [Anchor(**anchor) for anchor in c["at"]])
        for c in fields.pop("changes", [])
    ]
    defaults: dict[str, Any] = {"what": "", "files": "", "lexicon": []}
    record = Record(**defaults | fields, sources=sources, changes=changes)
    anchors = [anchor for change in changes for anchor in change.at]
    if not (
        _typed([record], str, str, str, str, str, str, list, list, list)
        and _typed(sources, str, str, int, int, str)
        and _typed(changes, str, str, str, list)
        and _typed(anchors, int, int, int, str, str, str, str)
        and record.kind in (EDIT, ACCEPT, UNDO, REDO)
        and all(type(line) is str for line in record.lexicon)
        and all(_SAMPLE.fullmatch(source.sample) for source in sources)
        and all(change.at for change in changes)
        and all(_is_within(anchor, sources) for anchor in anchors)
        and all(_is_value(*pair) for pair in {(change.field, change.new) for change in changes})
    ):
        raise ValueError("not a record")
    return record


def _typed(rows: list[Any], *types: type) -> bool:
    return all(set(map(type, column)) == {kind} for column, kind in zip(zip(*rows), types))


def _is_within(anchor: Anchor, sources: list[Source]) -> bool:
    return (
        0 <= anchor.source < len(sources)
        and 0 <= anchor.token < sources[anchor.source].tokens
        and 0 <= anchor.inside < 1 << 20
        and bool(_CONTEXT.fullmatch(anchor.context))
    )


def _is_value(field: str, value: str) -> bool:
    if field == "sem":
        from acamrit_pipeline.stages.semtag.tagset import parse

        return not value or bool(parse(value))
    if field == "pos":
        from acamrit_pipeline.stages.claws.tagset import describe

        return bool(describe(value))
    if field == "lemma":
        return bool(value) and value.isprintable()
    return value in ("", *LINKS) if field == "link" else field in _FIELDS
