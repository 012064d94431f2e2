"""Changes a store, so that whenever the process dies the last manifest is still whole."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np

from acamrit_pipeline.disk.files import write_atomically
from acamrit_pipeline.store import counts, segments
from acamrit_pipeline.store.manifest import FILE, Entry, Manifest
from acamrit_pipeline.store.segments import Segment
from acamrit_pipeline.text.tables import Text

SMALL_SEGMENT_BYTES = 1_000_000
MOST_SMALL_SEGMENTS = 8


class Writer:
    """What adds to a store and removes from it. Use it only while holding the store's lock."""

    def __init__(self, store: Path, manifest: Manifest, mode: int, group: int) -> None:
        self.store, self.manifest = store, manifest
        self._access = mode, group

    def add(self, entries: Iterable[Entry], segment: bytes) -> None:
        """Record files. Those with talk are the documents of `segment`, in order."""
        name, position = segments.name_of(segment), 0
        for entry in entries:
            if entry.words:
                entry = entry._replace(segment=name, position=position)
                position += 1
            self.manifest.entries[entry.name] = entry
        if position:
            write_atomically(self.store / name, segment, *self._access, durable=False)
            self.manifest.segments[name] = state_of(self.store / name)

    def remove(self, names: Collection[str]) -> None:
        """Take files out, and write again each segment that held their text."""
        if not names:
            return
        touched = {self.manifest.entries.pop(name).segment for name in names} - {""}
        held = self._held()
        for segment in sorted(touched):
            self._rewrite({segment: held[segment]})

    def merge_small_segments(self) -> None:
        small = [n for n, (size, _) in self.manifest.segments.items() if size < SMALL_SEGMENT_BYTES]
        if len(small) > MOST_SMALL_SEGMENTS:
            held = self._held()
            self._rewrite({segment: held[segment] for segment in small})

    def commit(self) -> None:
        write_atomically(self.store / FILE, self.manifest.encode(), *self._access, durable=False)
        for path in self.store.glob("derived-*"):
            path.unlink(missing_ok=True)  # it may quote a file that has gone
        self.sweep()

    def sweep(self) -> None:
        """Delete segments that the manifest does not name, their counts, and dead runs' drafts."""
        for path in [*self.store.glob("segment-*"), *self.store.glob(".*.tmp")]:
            if path.name not in self.manifest.segments:
                path.unlink(missing_ok=True)
        counts.prune(self.store, self.manifest)

    def _held(self) -> dict[str, list[Entry]]:
        held = defaultdict(list)
        for entry in self.manifest.entries.values():
            held[entry.segment].append(entry)
        return held

    def _rewrite(self, kept: dict[str, list[Entry]]) -> None:
        """Replace some segments by one that holds these of their documents."""
        texts = [
            Segment(self.store / name).text().take(np.array([e.position for e in entries]))
            for name, entries in kept.items()
            if entries
        ]
        for name in kept:
            del self.manifest.segments[name]
        if texts:
            entries = [entry for own in kept.values() for entry in own]
            self.add(entries, segments.encode(Text.concatenate(texts)))


def state_of(segment: Path) -> list[int]:
    status = segment.lstat()
    return [status.st_size, status.st_mtime_ns]


def damaged_segments(store: Path, manifest: Manifest) -> set[str]:
    """Those that cannot be read, or have been touched and no longer hold what their name says."""

    def is_whole(path: Path) -> bool:
        if not path.is_file() or path.is_symlink() or not os.access(path, os.R_OK):
            return False
        untouched = state_of(path) == manifest.segments[path.name]
        return untouched or segments.name_of(path.read_bytes()) == path.name

    return {name for name in manifest.segments if not is_whole(store / name)}
