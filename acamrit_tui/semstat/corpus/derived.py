"""Keeps slow results in the store, as private as the text that they come from.

Each is the file derived-NAME.msgpack. Any change to the store deletes them, and so does `forget`.
"""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from acamrit_pipeline.disk.packfile import Pack, PackError, pack
from acamrit_pipeline.store import beside
from acamrit_tui.semstat.corpus.corpus import Corpus

VERSION = 1


def key_of(corpus: Corpus, *sources: str | np.typing.NDArray[Any]) -> str:
    """A digest of the project's words, and of whatever else a result rests on."""
    text = corpus.text
    digest = hashlib.blake2b(digest_size=16)
    stored = repr((sorted(corpus.manifest.segments), list(corpus.manifest.entries)))
    for source in (stored, text.turns.length, *sources):
        digest.update(ascii(source).encode() if isinstance(source, str) else source.tobytes())
    return digest.hexdigest()


def load(corpus: Corpus, name: str, key: str) -> dict[str, Any] | None:
    """The parts that were saved under this name and key, if they are still there and whole."""
    path = corpus.project.store / f"derived-{name}.msgpack"
    if not path.is_symlink():
        with suppress(OSError, PackError):
            parts = Pack(path, f"acamrit-{name}", VERSION)
            if parts["key"] == key:
                return {part: parts[part] for part in parts.names() if part != "key"}
    return None


def save(corpus: Corpus, name: str, key: str, parts: Mapping[str, Any]) -> None:
    """Where the store is read-only, full, or has moved on, nothing is kept."""
    data = pack(f"acamrit-{name}", VERSION, {"key": key, **parts})
    beside.keep(corpus.project.store / f"derived-{name}.msgpack", corpus.manifest, data)
