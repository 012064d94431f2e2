"""A file that is to be read, as bytes and as text."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property

from acamrit_pipeline.disk.files import decode
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.filenames import suffix_of, why_skipped

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x14\x16-\x19\x1c-\x1e]")
_HEAD = 2000  # characters


class SourceFile:
    """A user's file: its path within the project, its bytes, and what the settings say of it."""

    def __init__(self, data: bytes, name: str, columns: Mapping[str, str] | None = None) -> None:
        self.columns = columns or {}  # a heading, as the user typed it, to its use
        self.data, self.name, self.suffix = data, name, suffix_of(name)

    @property
    def is_zip(self) -> bool:
        return self.data.startswith(b"PK\3\4")

    @property
    def is_rtf(self) -> bool:
        """Word saves RTF under the names of its other formats too."""
        return self.data.startswith(b"{\\rtf")

    @cached_property
    def text(self) -> str:
        """The bytes decoded. Raises `InputError` if they are not text, or are blank."""
        if not self.is_rtf and (why := why_skipped(self.name.rpartition("/")[2])):
            raise InputError(self.name, why)
        text = decode(self.data, self.name)
        start = text[:_HEAD].lstrip()[:200]
        if not start and not text.strip():
            raise InputError(self.name, "the file is empty", 1)
        if len(_CONTROL.findall(start)) * 8 > len(start):
            raise InputError(self.name, "binary data, not text", 1)
        return text

    @cached_property
    def head(self) -> str:
        """The start of the text, less any space before it."""
        return self.text[:_HEAD].lstrip()
