"""The files counts-DIGEST.msgpack, each with the counts of one kind of item, segment by segment.

The analysis writes them, and knows what they mean. The store knows only enough to take out a
segment's counts, and any name that only they used, when that segment goes.
"""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.disk.packfile import Pack, PackError, pack
from acamrit_pipeline.store import beside
from acamrit_pipeline.store.manifest import Manifest
from acamrit_pipeline.text.arrays import Ints, code_type, mask_of

FORMAT, VERSION = "acamrit-counts", 1


class Block(NamedTuple):
    """A sparse table of one segment's counts: a row an item, and a column a part of its talk."""

    marks: NDArray[np.uint64]  # for each part, a hash of all that its counts rest on
    items: Ints  # for each row, a place in `Counts.names`
    sizes: Ints  # for each row, its number of cells
    parts: Ints  # for each cell, a place in `marks`
    counts: Ints  # for each cell


class Counts(NamedTuple):
    """The contents of one file."""

    key: str  # a digest of the code and settings that counted them
    names: list[str]  # the first is empty, and stands for no item
    blocks: dict[str, Block]  # by segment


def path_of(store: Path, digest: str) -> Path:
    return store / f"counts-{digest}.msgpack"


def load(path: Path, manifest: Manifest, key: str) -> Counts:
    """The counts of the manifest's segments; none if the file is gone, damaged or outdated."""
    with suppress(OSError, PackError):
        if not path.is_symlink() and (parts := Pack(path, FORMAT, VERSION))["key"] == key:
            kept = (name for name in parts["segments"] if name in manifest.segments)
            return Counts(key, parts["names"], {name: Block(*parts[name]) for name in kept})
    return Counts(key, [""], {})


def save(path: Path, manifest: Manifest, counts: Counts) -> None:
    """Only the names that are used are kept, in order."""
    key, names, blocks = counts
    items = np.concatenate([[0], *(block.items for block in blocks.values())])
    used = sorted(np.flatnonzero(mask_of(items, len(names))).tolist(), key=names.__getitem__)
    numbers = np.zeros(len(names), code_type(len(used)))
    numbers[used] = np.arange(len(used))
    parts = {"key": key, "segments": list(blocks), "names": [names[n] for n in used]}
    tables = {name: own._replace(items=numbers.take(own.items)) for name, own in blocks.items()}
    beside.keep(path, manifest, pack(FORMAT, VERSION, parts | tables))


def prune(store: Path, manifest: Manifest) -> None:
    """Take out whatever was counted in segments that have gone. A file that cannot be read goes."""
    for path in store.glob(path_of(store, "*").name):
        rest = Counts("", [], {})
        with suppress(OSError, PackError):
            parts = Pack(path, FORMAT, VERSION)
            if manifest.segments.keys() >= set(parts["segments"]):
                continue
            rest = load(path, manifest, parts["key"])
        path.unlink(missing_ok=True)
        if rest.blocks:
            save(path, manifest, rest)
