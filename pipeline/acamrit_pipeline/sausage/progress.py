"""What runs share with each other and with the app: a lock, a progress file and the run log."""

from __future__ import annotations

import fcntl
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from acamrit_pipeline.disk.files import write_atomically

PROGRESS, RUNS = "progress.json", "runs.json"
VERSION = 1
_KEPT_RUNS = 200
_WAIT_SECONDS = 0.1


@dataclass(frozen=True)
class Progress:
    """How far a run has got, as other processes see it."""

    state: Literal["running", "done", "failed"] = "running"
    files_done: int = 0
    files: int = 0
    share: float = 0.0  # of the bytes to tag
    message: str = ""  # why it failed, or why everything is tagged again


def open_inside(store: Path, name: str, flags: int) -> int:
    """A file of the store that is never a link to somewhere else."""
    return os.open(store / name, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o600)


@contextmanager
def locked(store: Path, waiting: Callable[[Progress], None]) -> Iterator[None]:
    """Hold the store's lock. While another run has it, `waiting` is told that run's progress."""
    folder = os.open(store, os.O_RDONLY)
    try:
        while not _try_lock(folder, fcntl.LOCK_EX):
            waiting(_stored_progress(store))
            time.sleep(_WAIT_SECONDS)
        yield
    finally:
        os.close(folder)


def _try_lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def is_running(store: Path) -> bool:
    try:
        folder = os.open(store, os.O_RDONLY)
    except OSError:
        return False
    try:
        return not _try_lock(folder, fcntl.LOCK_SH)
    finally:
        os.close(folder)


def read_progress(store: Path) -> Progress:
    """The progress of the current run, or how the last one ended."""
    running = is_running(store)
    progress = _stored_progress(store)
    if running:
        return progress if progress.state == "running" else Progress()
    if progress.state == "running" and not is_running(store):
        return Progress("failed", message="Tagging was killed part way. The next run resumes it.")
    return progress


def write_progress(store: Path, progress: Progress, mode: int, group: int) -> None:
    _write_json(store / PROGRESS, asdict(progress), mode, group)


def read_runs(store: Path) -> list[dict[str, Any]]:
    """The run log, oldest first. It holds times and counts, and no name or text."""
    runs = _read_json(store, RUNS)
    return [run for run in runs if isinstance(run, dict)] if isinstance(runs, list) else []


def log_run(store: Path, run: dict[str, Any], mode: int, group: int) -> None:
    _write_json(store / RUNS, [*read_runs(store)[1 - _KEPT_RUNS :], run], mode, group)


def _stored_progress(store: Path) -> Progress:
    with suppress(TypeError):
        return Progress(**_read_json(store, PROGRESS))
    return Progress("done")


def _read_json(store: Path, name: str) -> Any:
    with (
        suppress(OSError, ValueError, LookupError, TypeError, RecursionError),
        os.fdopen(open_inside(store, name, os.O_RDONLY), "rb") as file,
    ):
        stored = json.load(file)
        return stored["content"] if stored["version"] == VERSION else None
    return None


def _write_json(path: Path, content: Any, mode: int, group: int) -> None:
    data = json.dumps({"version": VERSION, "content": content}).encode()
    write_atomically(path, data, mode, group, durable=False)
