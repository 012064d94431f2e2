"""A segment: the tagged text of a batch of files, as a pack with a part for each column."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from acamrit_pipeline.disk.packfile import Pack, PackError, pack
from acamrit_pipeline.text.arrays import Places
from acamrit_pipeline.text.columns import Column, Labels
from acamrit_pipeline.text.tables import TABLES, Text

FORMAT, VERSION = "acamrit-segment", 1
_NAME = re.compile(r"segment-[0-9a-f]{16}\.msgpack")


def encode(text: Text) -> bytes:
    """A segment's bytes depend on its rows alone: tables are sorted, with nothing unused."""
    parts: dict[str, object] = {"rows": {name: len(t) for name, t in text.tables().items()}}
    for name, table in text.tables().items():
        for column_name in table.column_names():
            column = table.column(column_name)
            parts[f"{name}.{column_name}"] = (
                column.compact(in_order=True) if isinstance(column, Labels) else column
            )
    return pack(FORMAT, VERSION, parts)


def name_of(data: bytes) -> str:
    return f"segment-{hashlib.sha256(data).hexdigest()[:16]}.msgpack"


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


class Segment:
    """An open segment file, whose columns are read when they are first used."""

    def __init__(self, path: Path) -> None:
        self._pack = Pack(path, FORMAT, VERSION)

    def column(self, table: str, name: str) -> Column:
        try:
            column: Column = self._pack[f"{table}.{name}"]
        except PackError as error:
            with suppress(OSError):
                self._pack.path.unlink()
            raise PackError(f"{error}. The next run will rebuild it") from error
        return column

    def text(self, recent: Callable[[Segment, str, str], Column] = column) -> Text:
        """`recent` stands in for `column` where only some rows are wanted. It may be a cache."""

        def cells(table: str, name: str, rows: Places) -> Column:
            return recent(self, table, name)[rows]

        sizes = self._pack["rows"]
        tables = {
            name: kind(sizes[name], partial(self.column, name), partial(cells, name))
            for name, kind in TABLES.items()
        }
        return Text(**tables)
