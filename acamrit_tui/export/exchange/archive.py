"""Opens a REFI-QDA file within limits. Nothing is unpacked to disk, and no other file is opened."""

from __future__ import annotations

from typing import BinaryIO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.readers.shared.containers import (
    MAX_UNPACKED_BYTES,
    Element,
    parse_xml,
    reading,
)

KIND = "a REFI-QDA project (.qdpx) or codebook (.qdc)"
_MAX_SHRINKAGE = 200  # text packs to a third of its size, and a survey's to about a twentieth
_SMALL = 4 << 20  # bytes that may be unpacked however well they were packed
_TEXT_SUFFIXES = (".qde", ".txt")


class Archive:
    """A project's XML and the texts beside it. A codebook is XML alone."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self._name = name
        self._members: dict[str, ZipInfo] = {}
        self._unpacked = 0
        if file.read(2) == b"PK":
            with reading(name, KIND):
                self._zip = ZipFile(file)
            data = self._unpack(self._listed())
        else:
            file.seek(0)
            data = file.read(MAX_UNPACKED_BYTES + 1)
            self._check_size(len(data))
            if b"<" not in data[:100]:
                raise InputError(name, f"is not {KIND}" if data else "the file is empty")
        self.root: Element = parse_xml(data, name)

    def _listed(self) -> ZipInfo:
        """Notes the texts by their bare names, whatever their folder. Returns the XML's entry."""
        for member in self._zip.infolist():
            name = _bare(member.filename)
            if name.endswith(_TEXT_SUFFIXES) and not name.startswith("._"):  # those are macOS's
                self._members[name] = member
        size = sum(member.file_size for member in self._members.values())
        self._check_size(size)
        packed = sum(member.compress_size for member in self._members.values())
        if size > max(_SMALL, _MAX_SHRINKAGE * packed):
            cause = f"unpacks to over {_MAX_SHRINKAGE} times its size, which no real text does"
            raise InputError(self._name, cause)
        projects = [member for name, member in self._members.items() if name.endswith(".qde")]
        if len(projects) != 1:
            raise InputError(self._name, f"is not {KIND}: it must hold one .qde file")
        return projects[0]

    def _check_size(self, size: int) -> None:
        if size > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES >> 20} MB of text"
            raise InputError(self._name, f"over the limit of {limit}; export it in parts")

    def _unpack(self, member: ZipInfo) -> bytes:
        self._unpacked += member.file_size  # many sources may name one file
        self._check_size(self._unpacked)
        if member.flag_bits & 1:
            raise InputError(self._name, "has a password; export it again with none")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(self._name, f"damaged, or not {KIND} (unknown compression)")
        with reading(self._name, KIND), self._zip.open(member) as file:
            return file.read(member.file_size + 1)  # with no size, it unpacks before it checks

    def text_at(self, path: str) -> str | None:
        """A text exactly as it is, byte-order mark and line endings too, if it is in the file."""
        from ftfy import guess_bytes

        member = self._members.get(_bare(path)) or self._members.get(_bare(unquote(path)))
        if member is None:
            return None
        with reading(f"{self._name}: {member.filename}", "text"):
            return str(guess_bytes(self._unpack(member))[0])


def _bare(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2].lower()
