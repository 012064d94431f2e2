"""Does a piece of work on another core, while this process does something else."""

from __future__ import annotations

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
_inherited: list[Callable[[], Any]] = []  # a forked process has its work without any pickling


@contextmanager
def meanwhile(work: Callable[[], T], *, may_fork: bool) -> Iterator[Callable[[], T]]:
    """Gives a function that waits for the result. Without a fork, that does the work itself.

    A process that has threads, as the app has, cannot safely fork.
    """
    if not may_fork or threading.active_count() > 1 or (os.cpu_count() or 1) < 2:
        yield cache(work)
        return
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("fork"), _inherited.append, (work,)
    ) as pool:
        yield pool.submit(_do_inherited).result


def _do_inherited() -> Any:
    return _inherited[-1]()
