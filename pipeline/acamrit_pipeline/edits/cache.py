"""Keeps in the store what the corrections come to, so that opening a project runs no tagger."""

from __future__ import annotations

import stat
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from acamrit_pipeline.disk.files import write_atomically
from acamrit_pipeline.disk.packfile import Pack, PackError, pack
from acamrit_pipeline.edits.patch import Patch, compact
from acamrit_pipeline.edits.resegment import Resegmentation
from acamrit_pipeline.store import Manifest
from acamrit_pipeline.store.manifest import FILE, OVERLAY
from acamrit_pipeline.text.tables import Text, Tokens

FORMAT, VERSION = "acamrit-overlay", 1


class Outcome(NamedTuple):
    """What the corrections in force come to: recut turns, changed cells, and any problems."""

    resegmentation: Resegmentation
    patch: Patch
    problems: list[str]


def _key(manifest: Manifest, stamp: list[int]) -> list[Any]:
    return [manifest.recipe, sorted(manifest.segments), stamp]


def load(store: Path, manifest: Manifest, stamp: list[int], stored: Text) -> Outcome | None:
    """The outcome for this store and this journal, if it has been kept."""
    if not (store / OVERLAY).is_symlink():
        with suppress(OSError, PackError):
            parts = Pack(store / OVERLAY, FORMAT, VERSION)
            if parts["key"] == _key(manifest, stamp):
                turns, lengths, origins, columns = parts["layout"]
                tokens = Tokens(len(origins), **columns)
                patch = Patch({name: tuple(cells) for name, cells in parts["patch"].items()})
                resegmentation = Resegmentation(stored, turns, lengths, origins, tokens)
                return Outcome(resegmentation, patch, parts["problems"])
    return None


def save(store: Path, manifest: Manifest, stamp: list[int], outcome: Outcome) -> None:
    """Where the store is read-only, full, or has moved on, nothing is kept."""
    recut, patch, problems = outcome
    names = Tokens.column_names() if len(recut.turns) else []
    columns = {name: compact(recut.tokens.column(name)) for name in names}
    parts = {
        "key": _key(manifest, stamp),
        "layout": [recut.turns, recut.lengths, recut.origins, columns],
        "patch": patch.cells,
        "problems": problems,
    }
    with suppress(OSError):
        if all((store / name).exists() for name in manifest.segments):
            like = (store / FILE).stat()
            data = pack(FORMAT, VERSION, parts)
            write_atomically(store / OVERLAY, data, stat.S_IMODE(like.st_mode), like.st_gid)
