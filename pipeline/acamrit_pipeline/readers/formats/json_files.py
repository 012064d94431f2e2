"""Reads JSON: a speech recogniser's timed segments or words, or lists of turns."""

from __future__ import annotations

import json
import re
from collections import Counter
from math import nan

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.formats.recognisers import segments_of
from acamrit_pipeline.readers.shared.builder import Talk, left_out
from acamrit_pipeline.readers.shared.json_records import Object, objects, records_of, text_of
from acamrit_pipeline.readers.shared.marks import storable, with_marks
from acamrit_pipeline.readers.shared.papers import has_personal_answers
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.times import seconds
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.readers.sheets.own_output import OWN_OUTPUT, is_own_header
from acamrit_pipeline.text.transcript import Transcript

_FORMAT = "JSON"
_NOT_SPACE = re.compile(r"\S")
_CONVERSATION = keys("headings", "interview")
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
    """Turns, interviews or answers to a survey are read as a table of them would be."""
    from acamrit_pipeline.readers.sheets.sheet import Row, refuse_past_limit
    from acamrit_pipeline.readers.sheets.tables import read_sheets

    records = records_of(document)
    headings = list(dict.fromkeys(key for record in records for key in record))
    refuse_past_limit(len(headings) * len(records), file.name)
    if len(records) > 1 and headings:
        rows = [Row(n, [own.get(key, "") for key in headings]) for n, own in enumerate(records, 1)]
        transcript = read_sheets({"": [Row(0, headings), *rows]}, file)
        if transcript.format == "table of turns" or has_personal_answers(transcript):
            return transcript
    return left_out(file.name, _FORMAT, "JSON with no list of turns, segments or timed words")


def _parse(text: str, name: str) -> object:
    """A JSON value, or the list of them in a file that has one on each line."""
    decoder = json.JSONDecoder(strict=False, parse_int=float)
    values, place = [], 0
    try:
        while start := _NOT_SPACE.search(text, place):
            value, place = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise InputError(name, f"not valid JSON: {error.msg}", error.lineno) from error
    except RecursionError as error:
        raise InputError(name, "JSON nested too deeply") from error
    return values[0] if len(values) == 1 else values


def _segments(document: object) -> list[Object]:
    if not isinstance(document, dict):
        rows = objects(document)
        is_talk = any(_speaker(row) or _times(row, 1)[0] >= 0 for row in rows)
        return rows if is_talk and any(map(_text, rows)) and not _are_of_several(rows) else []
    for key in _SEGMENT_LISTS:
        rows = objects(document.get(key))
        if any(_text(row) or any(map(_text, objects(row.get("words")))) for row in rows):
            return rows
    if segments := segments_of(document):
        return segments
    is_bare = set(document) <= {"text", "language", "duration", "task", "words", "usage"}
    return [document] if is_bare and _text(document) else []


def _are_of_several(rows: list[Object]) -> bool:
    """Whether turns say which conversation they are of, and are not all of one."""
    names = (name for name in rows[0] if key_of(name).removesuffix("id") in _CONVERSATION)
    return any(len({text_of(row.get(name)) for row in rows}) > 1 for name in names)


def _text(item: Object) -> str:
    return text_of(item.get("text", item.get("word")))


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
