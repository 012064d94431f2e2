"""Keeps a file beside the segments, as private as they are, for what can be made again."""

from __future__ import annotations

import stat
from contextlib import suppress
from pathlib import Path

from acamrit_pipeline.disk.files import write_atomically
from acamrit_pipeline.store.manifest import FILE, Manifest


def keep(path: Path, manifest: Manifest, data: bytes) -> None:
    """Where the store is read-only, full, or has moved on from `manifest`, nothing is kept."""
    store = path.parent
    with suppress(OSError):
        if all((store / name).exists() for name in manifest.segments):
            like = (store / FILE).stat()
            access = stat.S_IMODE(like.st_mode), like.st_gid
            write_atomically(path, data, *access, durable=False)
