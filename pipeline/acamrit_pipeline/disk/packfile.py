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
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgpack
import numpy as np

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.text.columns import Labels

_UNPACK_ERRORS = (ValueError, TypeError, KeyError, msgpack.UnpackException)
_LONG_BYTES, _LONG_BYTES_MARK = 1 << 16, b"\xc6"  # msgpack's "bin 32"


class PackError(AcamritError):
    """A pack is damaged, or is of another format or version."""


def pack(format_name: str, version: int, parts: Mapping[str, Any]) -> bytes:
    packer = msgpack.Packer(default=_encode, unicode_errors="surrogateescape")
    body: list[bytes | memoryview] = []
    index, offset = {}, 0
    for name, value in parts.items():
        key, pieces = packer.pack(name), list(_pieces(value, packer))
        size, checksum = sum(map(len, pieces)), 0
        for piece in pieces:
            checksum = zlib.crc32(piece, checksum)
        index[name] = [offset + len(key), size, checksum]
        body += [key, *pieces]
        offset += len(key) + size
    head = ["format", format_name, "version", version, "index", index, "parts"]
    opening = [packer.pack_map_header(4), *map(packer.pack, head)]
    return b"".join([*opening, packer.pack_map_header(len(parts)), *body])


def _pieces(value: Any, packer: msgpack.Packer) -> Iterator[bytes | memoryview]:
    """What `packer.pack` would give, but without its two copies of a long array."""
    if isinstance(value, Labels | np.ndarray):
        fields = _encode(value)
        yield packer.pack_map_header(len(fields))
        for name, field in fields.items():
            yield packer.pack(name)
            yield from _pieces(field, packer)
    elif isinstance(value, memoryview) and len(value) >= _LONG_BYTES:
        yield _LONG_BYTES_MARK + len(value).to_bytes(4, "big")
        yield value
    else:
        yield packer.pack(value)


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
                unpacker.skip()  # the key "parts"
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
