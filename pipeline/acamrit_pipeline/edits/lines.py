"""Writes and reads the lines of edits.jsonl, which docs/develop/file-formats.md describes."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from acamrit_pipeline.anchors.places import FIRST, LAST, TOKEN, Anchor, Source, Voice
from acamrit_pipeline.edits import records
from acamrit_pipeline.edits.records import Change, Record, Ruling

VERSION = 2
VERSION_1_START = b'{"version":1,'
Shared = dict[str, str]  # long texts that are written once, in the first line that needs them
Fields = dict[str, Any]
_LAST_FILES = "files"  # in `Shared`: the list that version 1 gave last
_KINDS = (records.EDIT, records.ACCEPT, records.UNDO, records.REDO)
_FIELDS = frozenset((*records.TAGS, *records.STRUCTURE, *records.MARKS))
_CONTEXT = re.compile(r"[0-9a-f]{1,8}(?: [0-9a-f]{1,8}){16}")
_SAMPLE = re.compile(r"(?:[0-9a-f]{8})+")
_NEAR = re.compile(r"(?:[^\t]*\t[^\t]+\t[^\t]*)?")
_ANCHOR_FIELDS = ("voice", "token", "inside", "word", "quote", "context", "near")


class NewerVersionError(Exception):
    """The error for a record that a later version wrote, in a form that this one cannot read."""


def encode(record: Record, shared: Shared) -> bytes:
    """A record's line. `shared` has the texts of earlier lines, and gains this one's."""
    voices = _numbered(anchor.voice for anchor in record.anchors())
    sources = _numbered(voice.source for voice in voices)
    texts = {_key(text): text for source in sources for text in (source.files, source.roster)}
    new = {key: text for key, text in texts.items() if key and key not in shared}
    shared |= new

    def written(at: Sequence[Anchor]) -> list[Fields]:
        rows = (
            (voices[a.voice], a.token, a.inside, a.word, a.quote, a.context, a.near) for a in at
        )
        return [dict(zip(_ANCHOR_FIELDS, row)) for row in rows]

    fields = record._asdict() | {
        "changes": [change._asdict() | {"at": written(change.at)} for change in record.changes],
        "stretches": list(map(written, record.stretches)),
        "rulings": [ruling._asdict() for ruling in record.rulings],
        "voices": [voice._asdict() | {"source": sources[voice.source]} for voice in voices],
        "sources": [
            s._asdict() | {"files": _key(s.files), "roster": _key(s.roster)} for s in sources
        ],
        "shared": new,
    }
    line = {"version": VERSION} | {key: value for key, value in fields.items() if value}
    return json.dumps(line, separators=(",", ":")).encode() + b"\n"


def _numbered(things: Iterable[Any]) -> dict[Any, int]:
    return {thing: number for number, thing in enumerate(dict.fromkeys(things))}


@lru_cache(maxsize=16)
def _key(text: str) -> str:
    return text and hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def decode(line: bytes, shared: Shared) -> Record:
    """A record. Raises ValueError if the line is damaged, or NewerVersionError."""
    try:
        fields = json.loads(line)
        version = fields.pop("version")
        if version > VERSION:
            raise NewerVersionError(version)
        return _record(fields if version == VERSION else _from_version_1(fields), shared)
    except (TypeError, LookupError, AttributeError, RecursionError) as error:
        raise ValueError("not a record") from error


def _from_version_1(fields: Fields) -> Fields:
    """It named an anchor's source and speaker, and listed the files once for a record."""
    listed = fields.pop("files", "")
    fields["shared"] = {_LAST_FILES: listed} if listed else {}
    for source in fields.get("sources", []):
        source.update(files=_LAST_FILES, roster="")
    voices: dict[tuple[int, int, str], int] = {}
    for anchor in (anchor for change in fields.get("changes", []) for anchor in change["at"]):
        voice = anchor.pop("source"), int(anchor["context"].split()[0], 16), anchor.pop("speaker")
        anchor.update(voice=voices.setdefault(voice, len(voices)), near="")
    fields["voices"] = [dict(zip(Voice._fields, (*voice, []))) for voice in voices]
    return fields


def _record(fields: Fields, shared: Shared) -> Record:
    texts = fields.pop("shared", {})
    _require(_are(str, texts.values()))
    shared |= texts
    sources = [
        Source(**s | {"files": shared.get(s["files"], ""), "roster": shared.get(s["roster"], "")})
        for s in fields.pop("sources", [])
    ]
    voices = [
        Voice(sources[v["source"]], v["number"], v["label"], tuple(v["runs"]))
        for v in fields.pop("voices", [])
    ]

    def anchor(at: Fields, edge: int = TOKEN) -> Anchor:
        voice, token, inside, *texts = map(at.__getitem__, _ANCHOR_FIELDS)
        return Anchor(voices[voice], token, inside, edge, *texts)

    fields["changes"] = [
        Change(change["field"], change["old"], change["new"], list(map(anchor, change["at"])))
        for change in fields.get("changes", [])
    ]
    fields["stretches"] = [
        (anchor(first, FIRST), anchor(last, LAST)) for first, last in fields.get("stretches", [])
    ]
    fields["rulings"] = [Ruling(**ruling) for ruling in fields.get("rulings", [])]
    record = Record(**fields)
    _check_places(sources, voices, record.anchors())
    _check(record)
    return record


def _check_places(sources: list[Source], voices: list[Voice], anchors: list[Anchor]) -> None:
    _require(
        _typed(sources, str, str, int, int, str)
        and _typed(voices, Source, int, str)
        and _typed(anchors, Voice, int, int, int, str, str, str, str)
        and all(_SAMPLE.fullmatch(source.sample) for source in sources)
        and all(0 <= v.number < v.source.speakers and _are(str, v.runs) for v in voices)
        and all(0 <= a.token < a.voice.source.tokens and 0 <= a.inside < 1 << 20 for a in anchors)
        and all(_CONTEXT.fullmatch(a.context) and _NEAR.fullmatch(a.near) for a in anchors)
    )


def _check(record: Record) -> None:
    _require(
        _are(str, chain(record[:5], record.lexicon, record.categories, *record.rulings))
        and record.kind in _KINDS
        and len(record.categories) in (0, 2)
        and _typed(record.changes, str, str, str)
        and all(change.at for change in record.changes)
        and all(_is_value(*pair) for pair in {(c.field, c.new) for c in record.changes})
        and {r.kind for r in record.rulings} <= {*records.DECISIONS, records.SETTING}
    )
    if record.decisions:
        rulings, stretches = zip(*record.decisions, strict=True)
        _require(
            _are(int, rulings + stretches)
            and set(rulings) <= set(range(len(record.rulings)))
            and set(stretches) <= set(range(len(record.stretches)))
        )


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise ValueError("not a record")


def _are(kind: type, values: Iterable[object]) -> bool:
    return set(map(type, values)) <= {kind}


def _typed(rows: Sequence[Any], *types: type) -> bool:
    """Whether the first columns of some rows are of these types."""
    return all(map(_are, types, zip(*rows)))


def _is_value(field: str, value: str) -> bool:
    if field == "sem":
        from acamrit_pipeline.stages.semtag.tagset import parse

        return not value or bool(parse(value))
    if field == "pos":
        from acamrit_pipeline.stages.claws.tagset import describe

        return bool(describe(value))
    if field == "lemma":
        return bool(value) and value.isprintable()
    return value in ("", *records.LINKS) if field == "link" else field in _FIELDS
