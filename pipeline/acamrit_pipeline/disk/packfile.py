"""Versioned msgpack files whose parts can be read one at a time.

A pack is one msgpack map, so any unpacker reads it:

    {"format": name, "version": n, "index": {part: [offset, size, crc32]}, "parts": {part: value}}

Offsets count from the first key inside "parts". A NumPy array is the map
{"dtype", "shape", "data"}, with little-endian `data`; a column of labels is {"codes", "table"}.
"""

from __future__ import annotations

import os
import weakref
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgpack
import numpy as np

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.text.columns import Labels

_UNPACK_ERRORS = (ValueError, TypeError, KeyError, msgpack.UnpackException)


class PackError(AcamritError):
    """A pack is damaged, or is of another format or version."""


def pack(format_name: str, version: int, parts: Mapping[str, Any]) -> bytes:
    packer = msgpack.Packer(default=_encode, unicode_errors="surrogateescape")
    body: list[bytes] = []
    index, offset = {}, 0
    for name, value in parts.items():
        key, data = packer.pack(name), packer.pack(value)
        index[name] = [offset + len(key), len(data), zlib.crc32(data)]
        body += [key, data]
        offset += len(key) + len(data)
    head = ["format", format_name, "version", version, "index", index, "parts"]
    opening = [packer.pack_map_header(4), *map(packer.pack, head)]
    return b"".join([*opening, packer.pack_map_header(len(parts)), *body])


class Pack:
    """An open pack. It stays readable even if its file is then replaced or deleted."""

    def __init__(self, path: Path, format_name: str, version: int) -> None:
        self.path = path
        self._descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        weakref.finalize(self, os.close, self._descriptor)
        try:
            with os.fdopen(self._descriptor, "rb", closefd=False) as file:
                unpacker = msgpack.Unpacker(file, read_size=4096)
                unpacker.read_map_header()
                head = {unpacker.unpack(): unpacker.unpack() for _ in range(3)}
                unpacker.skip()
                unpacker.read_map_header()
            self._body = unpacker.tell()
            self._index: dict[str, list[int]] = dict(head["index"])
            found = head["format"], head["version"]
        except _UNPACK_ERRORS as error:
            raise PackError(f"{path}: damaged, or not a file of the kind {format_name}") from error
        if found != (format_name, version):
            raise PackError(
                f"{path}: is {found[0]} version {found[1]}, not {format_name} version {version}"
            )

    def __contains__(self, part: str) -> bool:
        return part in self._index

    def names(self) -> list[str]:
        return list(self._index)

    def __getitem__(self, part: str) -> Any:
        """Read one part afresh. Its arrays are read-only."""
        try:
            offset, size, checksum = self._index[part]
            if not 0 <= offset <= offset + size <= os.fstat(self._descriptor).st_size:
                raise ValueError("out of range")
            data = os.pread(self._descriptor, size, self._body + offset)
            if zlib.crc32(data) != checksum:
                raise ValueError("wrong checksum")
            return msgpack.unpackb(data, object_hook=_decode, unicode_errors="surrogateescape")
        except _UNPACK_ERRORS as error:
            raise PackError(f"{self.path}: the part {part!r} is damaged") from error


def _encode(value: Any) -> dict[str, Any]:
    if isinstance(value, Labels):
        return {"codes": value.codes, "table": value.table}
    if isinstance(value, np.ndarray):
        array = value.astype(value.dtype.newbyteorder("<"), copy=False)
        data = array.ravel().view(np.uint8).data
        return {"dtype": array.dtype.str, "shape": array.shape, "data": data}
    raise TypeError(f"cannot pack {type(value).__name__}")


def _decode(fields: dict[str, Any]) -> Any:
    if isinstance(fields.get("data"), bytes):
        return np.frombuffer(fields["data"], fields["dtype"]).reshape(fields["shape"])
    if isinstance(fields.get("codes"), np.ndarray):
        return Labels(fields["codes"], fields["table"])
    return fields
