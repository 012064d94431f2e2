"""Watches a project while the app is open, and starts the pipeline when its files change."""

from __future__ import annotations

import subprocess
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, thread_time

from textual.message import Message

from acamrit_pipeline import sausage
from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.project.folder import CATEGORIES, EDITS, SETTINGS, SHEETS, Project
from acamrit_pipeline.sausage import Progress
from acamrit_pipeline.store import manifest

_BUSY_SECONDS, _IDLE_SECONDS = 0.1, 0.5
_SCAN_SECONDS = 2.0
_SCAN_SHARE = 0.003  # of the time may go on looking for changed files
_RELOAD_SECONDS = 15.0  # while a long run is filling the store


@dataclass
class Progressed(Message):
    """News of how far the pipeline has got."""

    progress: Progress


@dataclass
class StoreChanged(Message):
    """News that the store, the settings or the respondent sheet is not as last opened."""

    project: Project


class JournalChanged(Message):
    """News that someone has added a correction."""


class Monitor(threading.Thread):
    """A thread that watches the project's files, and posts what has changed."""

    def __init__(self, project: Project, post: Callable[[Message], object]) -> None:
        super().__init__(daemon=True)
        self.project, self.post = project, post
        self._stopped = threading.Event()
        self._child: subprocess.Popen[bytes] | None = None
        self._progress: Progress | None = None
        self._seen: dict[str, object] = {}
        self._next_scan = self._next_reload = 0.0
        self._was_running = False

    def stop(self) -> None:
        self._stopped.set()

    def run(self) -> None:
        pause = 0.0
        while not self._stopped.wait(pause):
            try:
                pause = _BUSY_SECONDS if self._look() else _IDLE_SECONDS
            except (AcamritError, OSError) as error:
                self._report(Progress("failed", message=str(error)))
                pause = _SCAN_SECONDS

    def _look(self) -> bool:
        """Post whatever has changed. Returns whether a run is in progress."""
        if self._changed("journal", _stamp(self.project.root / EDITS)):
            self.post(JournalChanged())
        running = self._follow_run()
        stored, settings = store_stamp(self.project), settings_stamp(self.project)
        due = not running or monotonic() >= self._next_reload
        new_settings = self._changed("settings", (settings, categories_stamp(self.project)))
        new_store = due and self._changed("store", stored)
        if new_settings or new_store:
            self._next_reload = monotonic() + _RELOAD_SECONDS if stored else 0.0
            self.post(StoreChanged(self.project))
        return running or self._start_if_needed()

    def _follow_run(self) -> bool:
        """Report on our own run, or on one that was going before, or that another user began."""
        child, store = self._child, self.project.store
        if child and child.poll() is not None:
            self._child, self._was_running = None, False
            self._report(_ending(child, sausage.read_progress(store)))
        elif sausage.is_running(store):
            self._was_running = True
            self._report(sausage.read_progress(store))
        elif self._was_running and not child:
            self._was_running = False
            self._report(sausage.read_progress(store))
        return self._was_running or self._child is not None

    def _start_if_needed(self) -> bool:
        if not self._changed("folder", _stamp(self.project.root)) and monotonic() < self._next_scan:
            return False
        started = thread_time()
        state = self.project.state()
        self._next_scan = monotonic() + max(_SCAN_SECONDS, (thread_time() - started) / _SCAN_SHARE)
        if not self._changed("files", state):
            return False
        self.project = sausage.usable(Project.at(self.project.root))
        self._child = sausage.start_in_background(self.project)
        self._report(Progress())
        return True

    def _changed(self, what: str, now: object) -> bool:
        before, self._seen[what] = self._seen.get(what), now
        return before != now

    def _report(self, progress: Progress) -> None:
        if progress != self._progress:
            self._progress = progress
            self.post(Progressed(progress))


def _ending(child: subprocess.Popen[bytes], stored: Progress) -> Progress:
    last_line = child.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
    if child.returncode == 0:
        return Progress("done", files=stored.files, message=stored.message)
    killed = f"Tagging was killed by signal {-child.returncode}. The next run resumes it."
    return Progress("failed", message=killed if child.returncode < 0 else last_line)


def store_stamp(project: Project) -> object:
    """A value that changes when the store does; None while there is none."""
    return _stamp(project.store / manifest.FILE)


def settings_stamp(project: Project) -> object:
    names = {SETTINGS, *SHEETS, *map(str.capitalize, SHEETS)}
    return [_stamp(project.root / name) for name in sorted(names)]


def categories_stamp(project: Project) -> object:
    return _stamp(project.root / CATEGORIES)


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
