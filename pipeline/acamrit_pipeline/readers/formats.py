"""Chooses the reader for a file, by its first bytes, its suffix and its text."""

from __future__ import annotations

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.files import decode
from acamrit_pipeline.readers.chat import read_chat
from acamrit_pipeline.readers.filenames import suffix_of
from acamrit_pipeline.readers.raw import is_raw, read_raw
from acamrit_pipeline.readers.talk import sole_respondent
from acamrit_pipeline.readers.typed import read_typed
from acamrit_pipeline.transcript import Transcript, Turn


def read_any(data: bytes, name: str) -> Transcript:
    text = decode(data, name)
    if not text or text.isspace():
        raise InputError(name, "the file is empty", 1)
    if suffix_of(name) == ".cha":
        return read_chat(text, name)
    if is_raw(text):
        return read_raw(text, name)
    return read_typed(enumerate(text.split("\n"), 1), name, "text")


def read_tokens(data: bytes, name: str) -> Transcript:
    lines = (" ".join(filter(None, line.split(" "))) for line in decode(data, name).split("\n"))
    text = "\n".join(filter(None, lines))
    turns = [Turn(0, text, 1)] if text else []
    return Transcript(name, "tokenised text", [sole_respondent()], turns, tokenised=True)
