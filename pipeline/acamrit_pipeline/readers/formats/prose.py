"""Reads plain text, and the text of documents: typed turns, the raw format or subtitles."""

from __future__ import annotations

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.formats import subtitles, tagged
from acamrit_pipeline.readers.formats.raw import is_raw, read_raw
from acamrit_pipeline.readers.shared.source import SourceFile
from acamrit_pipeline.readers.typed.grids import Grids
from acamrit_pipeline.readers.typed.typed import BREAK, read_typed
from acamrit_pipeline.text.transcript import Transcript


def read_text(file: SourceFile) -> Transcript:
    if "|\n" not in file.text:
        return read_prose(file.text, file.name, "text")
    grids = Grids(file.columns)
    transcript = read_prose(grids.in_markdown(file.text), file.name, "text")
    transcript.notes += grids.notes
    transcript.doubts += grids.doubts
    return transcript


def read_prose(text: str, name: str, format: str) -> Transcript:
    """Text from a plain file or a document, in which anything may have been typed or pasted."""
    if format != "text" and not text.strip():
        raise InputError(name, "the document has no text")
    unbroken = text.replace(BREAK, "\n")
    if subtitles.is_subtitles(unbroken):
        return subtitles.read_subtitles(unbroken, name)
    transcript = read_raw(unbroken, name) if is_raw(unbroken) else read_typed(text, name, format)
    return tagged.keep_inline_tags(transcript)
