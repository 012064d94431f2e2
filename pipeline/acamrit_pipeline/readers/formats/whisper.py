"""Reads the JSON of Whisper, WhisperX and other speech recognisers that list timed segments."""

from __future__ import annotations

import json
from collections import Counter
from math import nan
from typing import Any

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.builder import UNKNOWN, Talk, left_out
from acamrit_pipeline.readers.shared.marks import storable, with_marks
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.times import seconds
from acamrit_pipeline.readers.sheets.own_output import OWN_OUTPUT, is_own_header
from acamrit_pipeline.text.transcript import Transcript

_FORMAT = "JSON"
_SEGMENT_LISTS = ("segments", "utterances", "speakers", "transcription", "chunks", "turns")
Object = dict[str, Any]


def read_json(file: SourceFile) -> Transcript:
    text, name = file.text, file.name
    document = _parse(text, name)
    if (rows := _objects(document)) and is_own_header(list(rows[0])):
        return left_out(name, _FORMAT, OWN_OUTPUT)
    segments = _segments(document)
    if not segments:
        return left_out(name, _FORMAT, "JSON with no list of segments that have text")
    labels = [_speaker(segment) for segment in segments]
    nobody = UNKNOWN if any(labels) else ""
    in_milliseconds = isinstance(document, dict) and "audio_duration" in document  # AssemblyAI
    unit = 0.001 if in_milliseconds else 1.0
    talk = Talk(name, _FORMAT)
    for number, (segment, label) in enumerate(zip(segments, labels), 1):
        words = [(_text(word), *_times(word, unit)) for word in _objects(segment.get("words"))]
        said = _text(segment) or " ".join(word for word, _, _ in words)
        start, end = _times(segment, unit)
        talk.cue(talk.labelled(label or nobody), with_marks(said), number, start, end, words)
    return talk.finish()


def _parse(text: str, name: str) -> object:
    try:
        return json.loads(text, strict=False, parse_int=float)
    except json.JSONDecodeError as error:
        raise InputError(name, f"not valid JSON: {error.msg}", error.lineno) from error
    except RecursionError as error:
        raise InputError(name, "JSON nested too deeply") from error


def _objects(value: object) -> list[Object]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _segments(document: object) -> list[Object]:
    if not isinstance(document, dict):
        rows = _objects(document)
        is_talk = any(_speaker(row) or _times(row, 1)[0] >= 0 for row in rows)
        return rows if is_talk and any(map(_text, rows)) else []
    for key in _SEGMENT_LISTS:
        rows = _objects(document.get(key))
        if any(_text(row) or any(map(_text, _objects(row.get("words")))) for row in rows):
            return rows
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
    labels = Counter(filter(None, map(_label, _objects(segment.get("words")))))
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
