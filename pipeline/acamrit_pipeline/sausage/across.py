"""Settles what no one file can show: which lines recur, and which files repeat others.

Both follow from the manifest's entries alone, so the order in which files came makes no difference.
"""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from acamrit_pipeline.readers.shared.recurring import digest_of_line
from acamrit_pipeline.sausage.copies import find_copies
from acamrit_pipeline.store.manifest import Manifest
from acamrit_pipeline.store.writer import Writer
from acamrit_pipeline.text.arrays import run_owners

_LEAST_FILES, _LEAST_SHARE = 3, 0.1  # of those with loose lines, in which a line must stand


def recurring_lines(manifest: Manifest, counted: Collection[str]) -> dict[str, bytes]:
    """For each file that has any, the digests of its lines that recur in the project."""
    entries = sorted((e for e in manifest.entries.values() if e.loose), key=lambda e: e.name)
    versions = {(e.name.rpartition("/")[0], e.base): e for e in entries}
    distinct = {entry.digest: entry.loose for entry in versions.values()}
    lines, files = np.unique(_numbers(b"".join(distinct.values())), return_counts=True)
    least = max(2, min(_LEAST_FILES, len(distinct)), _LEAST_SHARE * len(distinct))
    recurring = np.setdiff1d(lines[files >= least], [*map(digest_of_line, counted)])
    everyone = _numbers(b"".join(entry.loose for entry in entries))
    owners = run_owners(np.array([len(entry.loose) // 4 for entry in entries], np.intp))
    rows = np.flatnonzero(np.isin(everyone, recurring))
    holders, firsts = np.unique(owners[rows], return_index=True)
    found = np.split(everyone[rows], firsts[1:])
    return {entries[n].name: own.tobytes() for n, own in zip(holders.tolist(), found)}


def _numbers(digests: bytes) -> np.typing.NDArray[np.uint32]:
    return np.frombuffer(digests, np.uint32)


def set_copies_aside(writer: Writer, counted: Collection[str]) -> list[str]:
    """Take the text of copies out of the store. Returns the files that are copies no longer."""
    entries = writer.manifest.entries
    copies, near = find_copies([entry for entry in entries.values() if entry.words], counted)
    needed = [name for name, entry in entries.items() if entry.copy_of and name not in copies]
    if needed:
        return needed
    aside = {name: entries[name] for name in copies}
    writer.remove(copies)
    for name, entry in aside.items():
        entries[name] = entry._replace(segment="", position=0, copy_of=copies[name])
    writer.manifest.near_copies = dict(sorted(near.items()))
    return []
