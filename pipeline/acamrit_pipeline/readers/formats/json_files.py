"""Reads JSON: a speech recogniser's timed segments or words, or lists of turns."""

from __future__ import annotations

import json
from collections import Counter
from math import nan

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.formats.recognisers import Object, objects, segments_of
from acamrit_pipeline.readers.shared.builder import Talk, left_out
from acamrit_pipeline.readers.shared.marks import storable, with_marks
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.times import seconds
from acamrit_pipeline.readers.sheets.own_output import OWN_OUTPUT, is_own_header
from acamrit_pipeline.text.transcript import Transcript

_FORMAT = "JSON"
_SEGMENT_LISTS = ("segments", "utterances", "speakers", "transcription", "chunks", "turns")


def read_json(file: SourceFile) -> Transcript:
    text, name = file.text, file.name
    document = _parse(text, name)
    if (rows := objects(document)) and is_own_header(list(rows[0])):
        return left_out(name, _FORMAT, OWN_OUTPUT)
    segments = _segments(document)
    if not segments:
        return _read_records(document, file)
    labels = [_speaker(segment) for segment in segments]
    has_labels = any(labels)
    in_milliseconds = isinstance(document, dict) and "audio_duration" in document  # AssemblyAI
    unit = 0.001 if in_milliseconds else 1.0
    talk = Talk(name, _FORMAT)
    for number, (segment, label) in enumerate(zip(segments, labels), 1):
        words = [(_text(word), *_times(word, unit)) for word in objects(segment.get("words"))]
        said = _text(segment) or " ".join(word for word, _, _ in words)
        start, end = _times(segment, unit)
        speaker = talk.unnamed_cue(start) if has_labels and not label else talk.labelled(label)
        talk.cue(speaker, with_marks(said), number, start, end, words)
    return talk.finish()


def _read_records(document: object, file: SourceFile) -> Transcript:
    """A list of turns, or of interviews that each have one, is read as a table of them would be."""
    from acamrit_pipeline.readers.sheets.sheet import Row, refuse_past_limit
    from acamrit_pipeline.readers.sheets.tables import read_sheets

    records: list[dict[str, str]] = []
    for number, outer in enumerate(objects(document) or objects([document]), 1):
        inner = max(map(objects, outer.values()), key=len, default=[])
        own = {"conversation number": str(number)} | _plain(outer) if inner else {}
        records += [own | _plain(record) for record in inner or [outer]]
    headings = list(dict.fromkeys(key for record in records for key in record))
    refuse_past_limit(len(headings) * len(records), file.name)
    if len(records) > 1 and headings:
        rows = [Row(n, [own.get(key, "") for key in headings]) for n, own in enumerate(records, 1)]
        transcript = read_sheets({"": [Row(0, headings), *rows]}, file)
        if transcript.format == "table of turns":
            return transcript
    return left_out(file.name, _FORMAT, "JSON with no list of turns, segments or timed words")


def _plain(record: Object) -> dict[str, str]:
    """The texts and numbers in an object."""
    values = {storable(key): _text({"text": value}) for key, value in record.items()}
    return {key: value for key, value in values.items() if value}


def _parse(text: str, name: str) -> object:
    try:
        return json.loads(text, strict=False, parse_int=float)
    except json.JSONDecodeError as error:
        raise InputError(name, f"not valid JSON: {error.msg}", error.lineno) from error
    except RecursionError as error:
        raise InputError(name, "JSON nested too deeply") from error


def _segments(document: object) -> list[Object]:
    if not isinstance(document, dict):
        rows = objects(document)
        is_talk = any(_speaker(row) or _times(row, 1)[0] >= 0 for row in rows)
        return rows if is_talk and any(map(_text, rows)) else []
    for key in _SEGMENT_LISTS:
        rows = objects(document.get(key))
        if any(_text(row) or any(map(_text, objects(row.get("words")))) for row in rows):
            return rows
    if segments := segments_of(document):
        return segments
    is_bare = set(document) <= {"text", "language", "duration", "task", "words", "usage"}
    return [document] if is_bare and _text(document) else []


def _text(item: Object) -> str:
    text = item.get("text", item.get("word"))
    if isinstance(text, float):
        return f"{text:.15g}"
    return storable(text).strip() if isinstance(text, str) else ""


def _speaker(segment: Object) -> str:
    """A segment's own speaker, or else that of most of its words."""
    if label := _label(segment):
        return label
    labels = Counter(filter(None, map(_label, objects(segment.get("words")))))
    return labels.most_common(1)[0][0] if labels else ""


def _label(item: Object) -> str:
    speaker = item.get("speaker", item.get("speaker_id"))
    if isinstance(speaker, float):
        return f"Speaker {speaker:g}"
    return storable(speaker).strip() if isinstance(speaker, str) else ""


def _times(item: Object, unit: float) -> tuple[float, float]:
    if isinstance(span := item.get("timestamps"), dict):  # whisper.cpp
        return seconds(span.get("from")), seconds(span.get("to"))
    if isinstance(span := item.get("timestamp"), list):  # Hugging Face
        return (seconds(span[0]), seconds(span[1])) if len(span) == 2 else (nan, nan)
    start, end = item.get("start", item.get("start_time")), item.get("end", item.get("end_time"))
    return seconds(start) * unit, seconds(end) * unit
