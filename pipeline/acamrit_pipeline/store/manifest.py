"""The manifest: what was read from each file, and which segment holds its text."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from acamrit_pipeline.disk.packfile import Pack, PackError, pack
from acamrit_pipeline.store import segments
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Labels

FILE = "manifest.msgpack"
OVERLAY = "overlay.msgpack"  # what the corrections come to, as `edits.cache` keeps it
FORMAT, VERSION = "acamrit-manifest", 2


class Entry(NamedTuple):
    """The store's record of one file. It has no segment if it is refused, silent or a copy."""

    name: str
    size: int
    modified: int
    changed: int
    digest: bytes = b""  # of the file
    talk: bytes = b""  # a digest of its words, unless they are few
    format: str = ""
    segment: str = ""
    position: int = 0  # among the segment's documents
    words: int = 0
    notes: Any = ()  # each [kind, message, line], as in `transcript.Note`
    refusal: str = ""
    refusal_line: int = 0
    doubts: Any = ()  # each as in `transcript.Doubt`
    columns: Any = ()  # the [heading, use] pairs of the settings with which it was read
    loose: bytes = b""  # the digests of its lines that have no label, as in `recurring`
    recurring: bytes = b""  # those of them that recurred in the project when it was read
    base: str = ""  # these four are as in `sausage.copies`
    fingerprint: bytes = b""
    sketch: bytes = b""
    merit: int = 0
    copy_of: str = ""  # the file that is counted in its place
    runs: bytes = b""  # a sample of its runs of words, as in `sausage.aside`
    standing: str = ""  # whether it reads as talk or as a paper, as in `readers.shared.papers`
    set_aside: str = ""  # why it is not counted, if the rest of the project shows that


@dataclass
class Manifest:
    """The store's list of its files and segments, and of what made them."""

    recipe: str = ""  # a digest of the code, lexicons and settings that tagged the text
    entries: dict[str, Entry] = field(default_factory=dict)
    segments: dict[str, list[int]] = field(default_factory=dict)  # name: [size, modified]
    skipped: dict[str, str] = field(default_factory=dict)  # file: why it was not read
    lexicon_problems: list[str] = field(default_factory=list)
    near_copies: dict[str, str] = field(default_factory=dict)  # file: the one that it is like
    # The settings' `count` when the files were last compared, or None if any has changed since.
    compared_with: list[str] | None = None

    @classmethod
    def read(cls, store: Path) -> Manifest:
        """The store's manifest, empty if there is none. Raises PackError if it is unusable."""
        path = store / FILE
        if not path.is_file() or path.is_symlink():
            return cls()
        try:
            parts = Pack(path, FORMAT, VERSION)
            entries = {row[0]: Entry(*row) for row in parts["entries"]}
            others = ("segments", "skipped", "lexicon_problems", "near_copies", "compared_with")
            manifest = cls(parts["recipe"], entries, *(parts[name] for name in others))
            named = {entry.segment for entry in entries.values()} - {""}
            if named <= manifest.segments.keys() and all(map(segments.is_name, manifest.segments)):
                return manifest
        except (TypeError, LookupError, AttributeError, OSError) as error:
            raise PackError(f"{path}: damaged, or not readable") from error
        raise PackError(f"{path}: names a segment that cannot be")

    def places(self) -> tuple[Labels, Ints]:
        """Each document's segment, and its position in that."""
        stored = [entry for entry in self.entries.values() if entry.segment]
        positions = np.array([entry.position for entry in stored], np.int64)
        return Labels.of([entry.segment for entry in stored]), positions

    def encode(self) -> bytes:
        """The manifest's bytes, with files in the order that people sort them: R2 before R10."""
        entries = [self.entries[name] for name in sorted(self.entries, key=natural_order)]
        return pack(FORMAT, VERSION, {**vars(self), "entries": entries})


def digest_of(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


@lru_cache(maxsize=1 << 17)
def natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name.casefold()), name
