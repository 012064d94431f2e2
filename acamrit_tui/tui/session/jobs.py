"""Runs analysis off the UI thread, so that keys are always answered."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from textual.app import App

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.store import paging

T = TypeVar("T")
_IDLE_SECONDS = 0.03


@dataclass(eq=False)
class Job:
    """A piece of work, and what to call on the UI thread when it ends."""

    key: Hashable
    work: Callable[[], Any]
    then: Callable[[Any], object]
    failed: Callable[[str], object]
    cancelled: bool = False


class Jobs:
    """A queue of jobs, done in order by the one thread that may change or count the corpus."""

    def __init__(self, app: App[None], changed: Callable[[], object]) -> None:
        self._app, self._changed = app, changed
        self._queue: SimpleQueue[Job | None] = SimpleQueue()
        self.pending: list[Job] = []
        self._idle: Iterator[Callable[[], object]] | None = None

    def start(self) -> None:
        threading.Thread(target=self._serve, daemon=True).start()

    def run(
        self,
        key: Hashable,
        work: Callable[[], T],
        then: Callable[[T], object],
        failed: Callable[[str], object],
    ) -> Job:
        """Do `work`, then call `then`, or `failed` with a message, on the UI thread.

        A job cancels any earlier one with its key. One whose key is None is never cancelled.
        """
        if key is not None:
            self.cancel(key)
        job = Job(key, work, then, failed)
        self.pending.append(job)
        self._queue.put(job)
        self._changed()
        return job

    def cancel(self, key: Hashable) -> bool:
        jobs = [job for job in self.pending if job.key == key]
        for job in jobs:
            job.cancelled = True
            self.pending.remove(job)
        self._changed()
        return bool(jobs)

    def run_aside(self, work: Callable[[], object]) -> None:
        """Do long work that needs no corpus in a thread of its own, so that no job waits for it."""
        self._app.run_worker(work, thread=True)

    def call_on_ui(self, call: Callable[[], object]) -> None:
        """For work to report on its way, from any thread."""
        self._app.call_later(call)

    def when_idle(self, steps: Iterator[Callable[[], object]]) -> None:
        """Steps to take, in place of any given before, whenever there is no job to do."""
        self._idle = steps

    def _next(self) -> Job | None:
        while steps := self._idle:
            with suppress(Empty):
                return self._queue.get(timeout=_IDLE_SECONDS)
            with suppress(AcamritError, OSError):  # reported when the user asks for the same
                if step := next(steps, None):
                    step()
                elif self._idle is steps:
                    self._idle = None
        return self._queue.get()

    def stop(self) -> None:
        self._queue.put(None)

    def _serve(self) -> None:
        while job := self._next():
            if job.cancelled:
                continue
            paging.release()
            try:
                outcome = job.then, job.work()
            except AcamritError as error:
                outcome = job.failed, str(error)
            except OSError as error:
                outcome = job.failed, f"{error.filename or 'The disk'}: {error.strerror}"
            except Exception as error:  # a fault of ours: let the app report it and exit
                outcome = _raise, error
            self._app.call_later(self._finish, job, *outcome)

    def _finish(self, job: Job, call: Callable[[Any], object], result: Any) -> None:
        if not job.cancelled:
            self.pending.remove(job)
            call(result)
            self._changed()


def _raise(error: Exception) -> None:
    raise error
