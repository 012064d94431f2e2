"""Keeps what is worked out for each word, from one batch to the next."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cache, wraps
from itertools import count
from typing import Any, TypeVar, cast

MOST_KEPT = 1 << 18

Work = TypeVar("Work", bound=Callable[..., Any])


def remembered(work: Work) -> Work:
    """A function that keeps its results, and forgets them all whenever it has `MOST_KEPT`.

    `lru_cache` would reorder its entries at each call, which for many words costs more than the
    look-up itself.
    """
    misses = count(1)

    @cache
    @wraps(work)
    def known(*arguments: Hashable) -> Any:
        if next(misses) % MOST_KEPT == 0:
            known.cache_clear()
        return work(*arguments)

    return cast("Work", known)
