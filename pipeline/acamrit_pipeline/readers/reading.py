"""Reads a file in whichever format it has, and notes what looks wrong with the result."""

from __future__ import annotations

from collections.abc import Mapping

from acamrit_pipeline.disk.files import decode
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.registry import format_of
from acamrit_pipeline.readers.shared import checks
from acamrit_pipeline.readers.shared.builder import left_out, sole_respondent
from acamrit_pipeline.readers.shared.papers import is_paperwork
from acamrit_pipeline.readers.shared.roles import assign_roles
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.text.transcript import Transcript, Turn

# Formats that people transcribe by hand, or in which equal answers follow one another.
_NO_LOOPS = ("CHAT", "survey", "table of timed words")


def read_any(data: bytes, name: str, columns: Mapping[str, str] | None) -> Transcript:
    stem = name.rpartition("/")[2].partition(".")[0]
    if key_of(stem) in keys("matter", "documentation"):
        return left_out(name, "text", "by its name, this describes the folder")
    if not data:
        raise InputError(name, "the file is empty", 1)
    file = SourceFile(data, name, columns)
    transcript = format_of(file).read(file)
    if not any(speaker.lean for speaker in transcript.speakers):  # not built as a `Talk`
        assign_roles(transcript)
    if is_paperwork(transcript):
        return left_out(
            name, transcript.format, "by its name and wording, this is one of the study's papers"
        )
    if transcript.turns:
        transcript.notes += checks.speaker_notes(transcript)
        transcript.doubts += checks.unlabelled_doubts(transcript)
        transcript.notes += checks.language_notes(transcript.turns)
        if transcript.format not in _NO_LOOPS and not transcript.tokenised:
            transcript.notes += checks.loop_notes(transcript.turns)
    return transcript


def read_tokens(data: bytes, name: str) -> Transcript:
    lines = (" ".join(filter(None, line.split(" "))) for line in decode(data, name).split("\n"))
    text = "\n".join(filter(None, lines))
    turns = [Turn(0, text, 1)] if text else []
    return Transcript(name, "tokenised text", [sole_respondent()], turns, tokenised=True)
