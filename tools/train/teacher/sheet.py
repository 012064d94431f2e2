"""The teacher's text and its labels, as named columns, and the file that holds such columns."""

from __future__ import annotations

import io
import lzma
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import msgpack
import numpy as np
from numpy.typing import NDArray

Sheet = dict[str, NDArray[Any]]

UNLABELLED = 0  # in each column of labels, whose values otherwise count from 1
# Values of `sense_source`: WordNet's senses, a label given in context, a word's only listed sense.
OLD, MODERN, ONLY_SENSE = 1, 2, 3
# Values of `naming`, on a mention: whether a noun has named its entity before.
NAMED, NAMELESS = 1, 2
# Answers for an antecedent, other than a distance back: none, or one beyond the teacher's sight.
NO_ANTECEDENT, TOO_FAR = 0, -1
LOG_STEP = 0.25  # a probability is stored as its negative logarithm, in these steps
NOT_KEPT = 255  # in place of that, for an answer too unlikely to store


def save(sheet: Sheet, path: Path) -> None:
    def packed(column: NDArray[Any]) -> bytes:
        buffer = io.BytesIO()
        np.save(buffer, column)
        return lzma.compress(buffer.getvalue())

    with ThreadPoolExecutor() as pool:
        path.write_bytes(msgpack.packb(dict(zip(sheet, pool.map(packed, sheet.values())))))


def load(path: Path) -> Sheet:
    columns = msgpack.unpackb(path.read_bytes())
    return {name: np.load(io.BytesIO(lzma.decompress(own))) for name, own in columns.items()}


def as_column(strings: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer(" ".join(strings).encode(), np.uint8)


def as_strings(column: NDArray[np.uint8]) -> list[str]:
    return column.tobytes().decode().split(" ")
