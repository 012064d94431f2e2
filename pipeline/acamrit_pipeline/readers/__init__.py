"""Readers: a file's bytes in, a `Transcript` out. A format's code loads when it is first met."""

from __future__ import annotations

from collections.abc import Mapping

from acamrit_pipeline.readers.registry import is_transcript
from acamrit_pipeline.readers.shared.filenames import why_skipped
from acamrit_pipeline.text.transcript import Transcript

__all__ = ["is_transcript", "read", "read_pretokenized", "why_skipped"]


def read(data: bytes, name: str, columns: Mapping[str, str] | None = None) -> Transcript:
    """The talk in a file. If it holds none, the transcript has no turns and a note says why.

    `columns` gives the use of some of a sheet's columns, by heading.
    Raises `InputError` for a file that is empty, binary, damaged or past a limit.

    >>> [turn.text for turn in read(b"I: And the price?\\nR: Fine.", "ann.txt").turns]
    ['And the price?', 'Fine.']
    """
    from acamrit_pipeline.readers.reading import read_any

    return read_any(data, name, columns)


def read_pretokenized(data: bytes, name: str) -> Transcript:
    """One respondent's text, a sentence a line, with tokens that single spaces separate."""
    from acamrit_pipeline.readers.reading import read_tokens

    return read_tokens(data, name)
