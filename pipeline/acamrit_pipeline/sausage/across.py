"""Settles what no one file can show: which lines recur, and which files repeat others.

Both follow from the manifest's entries alone, so the order in which files came makes no difference.
"""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from acamrit_pipeline.readers.shared.recurring import digest_of_line
from acamrit_pipeline.sausage.aside import find_aside
from acamrit_pipeline.sausage.copies import find_copies
from acamrit_pipeline.store.manifest import Manifest
from acamrit_pipeline.store.writer import Writer
from acamrit_pipeline.text.arrays import run_owners

_LEAST_FILES, _LEAST_SHARE = 3, 0.1  # of those with loose lines, in which a line must stand


def recurring_lines(manifest: Manifest, counted: Collection[str]) -> dict[str, bytes]:
    """For each file that has any, the digests of its lines that recur in the project."""
    entries = sorted((e for e in manifest.entries.values() if e.loose), key=lambda e: e.name)
    # A file's versions, and its exact copies, count as one file.
    versions = {(e.name.rpartition("/")[0], e.base): e for e in entries}
    distinct = {entry.digest: entry.loose for entry in versions.values()}
    lines, files = np.unique(_numbers(b"".join(distinct.values())), return_counts=True)
    least = max(2, min(_LEAST_FILES, len(distinct)), _LEAST_SHARE * len(distinct))
    recurring = np.setdiff1d(lines[files >= least], [*map(digest_of_line, counted)])
    everyone = _numbers(b"".join(entry.loose for entry in entries))
    owners = run_owners(np.array([len(_numbers(entry.loose)) for entry in entries], np.intp))
    rows = np.flatnonzero(np.isin(everyone, recurring))
    holders, firsts = np.unique(owners[rows], return_index=True)
    found = np.split(everyone[rows], firsts[1:])
    return {entries[n].name: own.tobytes() for n, own in zip(holders.tolist(), found)}


def _numbers(digests: bytes) -> np.typing.NDArray[np.uint32]:
    return np.frombuffer(digests, np.uint32)


def set_copies_aside(writer: Writer, counted: Collection[str]) -> list[str]:
    """Take the text of copies and papers out of the store. Returns files that are so no longer."""
    entries = writer.manifest.entries
    worded = [entry for entry in entries.values() if entry.words]
    copies, near = find_copies(worded, counted)
    aside = find_aside([entry for entry in worded if entry.name not in copies], counted)
    out = {name: entries[name] for name in copies | aside}
    needed = [n for n, e in entries.items() if (e.copy_of or e.set_aside) and n not in out]
    if needed:
        return needed
    writer.remove(out)
    for name, entry in out.items():
        why = aside.get(name) or aside.get(copies[name], "")
        kept = "" if why else copies[name]
        entries[name] = entry._replace(segment="", position=0, copy_of=kept, set_aside=why)
    pairs = (pair for pair in near.items() if aside.keys().isdisjoint(pair))
    writer.manifest.near_copies = dict(sorted(pairs))
    return []
