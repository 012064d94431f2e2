"""Puts the JSON of speech recognisers into one layout, which is Whisper's list of segments.

Deepgram, Amazon Transcribe, Rev AI, AssemblyAI and ElevenLabs each list timed words, and each in
its own way. A function here gives one maker's words, or none if the JSON is not that maker's.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from acamrit_pipeline.readers.shared.json_records import Object, objects
from acamrit_pipeline.readers.shared.marks import mark
from acamrit_pipeline.readers.shared.times import seconds

_PAUSE = 2.0  # seconds of silence that end a segment


def _at(value: object, *path: str) -> Any:
    """What lies at some keys within objects, or None."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def segments_of(document: Object) -> list[Object]:
    """Segments with a `speaker`, times and `words`, in the order of their times."""
    for maker in (_deepgram, _amazon, _rev, _listed):
        if words := [word for word in maker(document) if isinstance(word["text"], str)]:
            runs = groupby(words, key=lambda word: word["speaker"])
            segments = [own for _, run in runs for own in _cut(list(run))]
            is_timed = all(segment["start"] is not None for segment in segments)
            return sorted(segments, key=lambda own: seconds(own["start"])) if is_timed else segments
    return []


def _cut(words: list[Object]) -> Iterator[Object]:
    """One speaker's words, cut at sentence ends and pauses, since channels are yet to be mixed."""
    first = 0
    for index, (word, after) in enumerate(zip(words, [*words[1:], None]), 1):
        is_pause = after and seconds(after["start"]) - seconds(word["end"]) > _PAUSE
        if after is None or is_pause or word["text"].endswith((".", "?", "!")):
            start, speaker = words[first]["start"], word["speaker"]
            yield _word(None, start, word["end"], speaker) | {"words": words[first:index]}
            first = index


def _word(text: object, start: object, end: object, speaker: object) -> Object:
    return {"text": text, "start": start, "end": end, "speaker": speaker}


def _deepgram(document: Object) -> Iterator[Object]:
    channels = objects(_at(document, "results", "channels"))
    for number, channel in enumerate(channels):
        for best in objects(channel.get("alternatives"))[:1]:
            for word in objects(best.get("words")):
                speaker = f"Channel {number}" if len(channels) > 1 else word.get("speaker")
                text = word.get("punctuated_word") or word.get("word")
                yield _word(text, word.get("start"), word.get("end"), speaker)


def _amazon(document: Object) -> list[Object]:
    """An item has its own speaker or channel, or else is listed by its time under one."""
    results = document.get("results")
    groups = objects(_at(results, "speaker_labels", "segments"))
    groups += objects(_at(results, "channel_labels", "channels"))
    speakers = {
        str(item.get("start_time")): group.get("speaker_label") or group.get("channel_label")
        for group in reversed(groups)
        for item in objects(group.get("items"))
    }
    words: list[Object] = []
    for item in objects(_at(results, "items")):
        text = _at(next(iter(objects(item.get("alternatives"))), None), "content")
        start = item.get("start_time")
        if item.get("type") == "punctuation":
            _punctuate(words, text)
        else:
            speaker = item.get("speaker_label") or item.get("channel_label")
            words.append(
                _word(text, start, item.get("end_time"), speaker or speakers.get(str(start)))
            )
    return words


def _rev(document: Object) -> list[Object]:
    words: list[Object] = []
    for monologue in objects(document.get("monologues")):
        speaker = _at(monologue, "speaker_info", "display_name") or monologue.get("speaker_name")
        for element in objects(monologue.get("elements")):
            if element.get("type") == "punct":
                _punctuate(words, element.get("value"))
            else:
                times = element.get("ts"), element.get("end_ts")
                words.append(
                    _word(element.get("value"), *times, speaker or monologue.get("speaker"))
                )
    return words


def _punctuate(words: list[Object], sign: object) -> None:
    if words and isinstance(sign, str) and isinstance(words[-1]["text"], str):
        words[-1]["text"] += sign.strip()


def _listed(document: Object) -> Iterator[Object]:
    """AssemblyAI and ElevenLabs list `words`, at the top or in a part for each channel."""
    parts = objects(document.get("transcripts")) or [document]
    for number, part in enumerate(parts):
        for word in objects(part.get("words")):
            text, speaker = word.get("text"), word.get("speaker", word.get("speaker_id"))
            if word.get("type") == "audio_event" and isinstance(text, str):
                text = mark(text.strip("()[] "))
            speaker = _at(part, "speaker_names", str(speaker)) or speaker
            if speaker is None and (len(parts) > 1 or word.get("channel") is not None):
                speaker = f"Channel {word.get('channel') or number}"
            if word.get("type") != "spacing":
                yield _word(text, word.get("start"), word.get("end"), speaker)
