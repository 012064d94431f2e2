"""What `forget` deletes because it was made from the transcripts: exports and caches.

Neither is searched. Whatever might hold someone's words goes, and is made again when it is wanted.
"""

from __future__ import annotations

import os
import shutil
from functools import partial
from pathlib import Path

from acamrit_pipeline.disk import resources
from acamrit_pipeline.project.folder import (
    IMPORT_FOLDER,
    NORM_FOLDER,
    OUTPUT_LIST,
    STORE,
    Project,
    outputs_in,
)
from acamrit_pipeline.sausage import progress
from acamrit_pipeline.store import Manifest, manifest
from acamrit_tui.semstat.correcting.forgetting.steps import Plan
from acamrit_tui.semstat.tables.wording import plural

_DRAFT = ".*.tmp"  # what a write that was cut short leaves


def add_steps(plan: Plan, project: Project) -> None:
    """Exports go if anything else does, or if they are older than the last change to a file."""
    tagged = project.store / manifest.FILE
    changed = tagged.stat().st_mtime_ns if tagged.exists() and not plan.losses else None
    exports = _exports(project)
    plan.notes += [
        f"{IMPORT_FOLDER}/{path.name} is yours to change. Read it for anyone who has gone."
        for path in exports.pop(project.root / IMPORT_FOLDER, [])  # memos from another tool
    ]
    for folder, paths in exports.items():
        if old := [p for p in paths if changed is None or p.lstat().st_mtime_ns <= changed]:
            name = folder.relative_to(project.root)
            plan.add(partial(_delete, old), f"{name}/: {plural(len(old), 'exported file')}")
    folders = [project.root, project.root / NORM_FOLDER, *exports]
    plan.add(partial(_delete, [draft for folder in folders for draft in folder.glob(_DRAFT)]))
    plan.add(partial(_empty_caches, project))


def _exports(project: Project) -> dict[Path, list[Path]]:
    """The files that the product wrote, in any folder of the project."""
    exports = {}
    for name, folders, files in os.walk(project.root):
        folders[:] = sorted(own for own in folders if own != STORE)
        if OUTPUT_LIST in files:
            written = outputs_in(Path(name))
            exports[Path(name)] = [Path(name, file) for file in files if file in written]
    return exports


def _empty_caches(project: Project) -> None:
    """All of the store but the tagged text, and all of the user's cache that may be from here."""
    with progress.locked(project.store, lambda _: None):
        kept = {manifest.FILE, progress.RUNS, *Manifest.read(project.store).segments}
        _delete([path for path in project.store.iterdir() if path.name not in kept])
    private = project.with_private_store().store
    others = set(private.parent.glob("store-*")) - {private}
    spared = {*others, project.store, private.parent / resources.SHIPPED_CACHE}
    _delete([path for path in private.parent.iterdir() if path not in spared])


def _delete(paths: list[Path]) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
