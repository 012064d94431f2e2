"""Shares work among forked processes, which inherit it along with whatever is loaded."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from acamrit_pipeline.errors import AcamritError

Item = TypeVar("Item")
Result = TypeVar("Result")


class KilledError(AcamritError):
    """A process of the pool has died."""


def share_out(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int, lot: int = 1
) -> Iterator[Result]:
    """Like `map`, in up to `jobs` processes that take a `lot` of items at a time.

    Only the results are pickled.
    """
    jobs = min(jobs, len(items))
    if jobs <= 1:
        yield from map(work, items)
        return
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    fork = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(jobs, fork, _start_worker, (lambda number: work(items[number]),))
    try:
        yield from pool.map(_do, range(len(items)), chunksize=lot)
    except BrokenProcessPool as error:
        raise KilledError("A tagging process was killed; memory may have run out") from error
    finally:
        pool.shutdown(cancel_futures=True)


_task: list[Callable[[int], Any]] = []


def _start_worker(task: Callable[[int], Any]) -> None:
    import multiprocessing
    import signal

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    _task.append(task)


def _do(number: int) -> Any:
    return _task[0](number)
