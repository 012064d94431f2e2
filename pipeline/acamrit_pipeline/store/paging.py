"""Keeps the columns of a very large project in temporary files, so that memory stays bounded.

A paged column is an ordinary writable array. It takes memory only for the pages touched since the
last `release`, and the system can take even those back.
"""

from __future__ import annotations

import mmap
import tempfile
from typing import Any
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.disk import resources
from acamrit_pipeline.text.columns import Column, Labels

LEAST_ROWS = 30_000_000
_mappings: WeakSet[mmap.mmap] = WeakSet()


def paged(column: Column) -> Column:
    if len(column) < LEAST_ROWS:
        return column
    if isinstance(column, Labels):
        return Labels(_in_file(column.codes), column.table)
    return _in_file(column)


def _in_file(array: NDArray[Any]) -> NDArray[Any]:
    with tempfile.TemporaryFile(dir=resources.cache_folder()) as file:
        file.write(array.data)
        file.flush()
        mapping = mmap.mmap(file.fileno(), array.nbytes)
    _mappings.add(mapping)
    return np.frombuffer(mapping, array.dtype)


def release() -> None:
    """Give back the memory of every paged column. Call it between the steps of a long pass."""
    for mapping in list(_mappings):
        mapping.madvise(mmap.MADV_DONTNEED)
