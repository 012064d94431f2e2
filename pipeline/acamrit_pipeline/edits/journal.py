"""edits.jsonl on disk: read and appended to under a lock, by any number of analysts."""

from __future__ import annotations

import fcntl
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from acamrit_pipeline.disk import files
from acamrit_pipeline.edits import lines
from acamrit_pipeline.edits.records import Record
from acamrit_pipeline.errors import InputError, located
from acamrit_pipeline.project.folder import EDITS, Project


class Journal:
    """edits.jsonl, as far as it has been read. Lines are parsed only when they are asked for."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._state: tuple[int, ...] = ()
        self._restart()

    def _restart(self) -> None:
        self._records: list[Record] = []  # a new list tells a reader that the file was replaced
        self.problems: list[str] = []
        self.is_version_1 = False
        self._damaged: list[bytes] = []
        self._shared: lines.Shared = {}
        self._unparsed, self._lines = b"", 0
        self._size = self._checksum = 0
        self._ends_line = True

    @property
    def stamp(self) -> list[int]:
        """A value that differs whenever the lines read do."""
        return [self._size, self._checksum]

    @property
    def records(self) -> list[Record]:
        self._parse_new_lines()
        return self._records

    def _parse_new_lines(self) -> None:
        if self._unparsed:
            new = self._unparsed.split(b"\n")
            parsed = [_parse(line, n, self._shared) for n, line in enumerate(new, self._lines + 1)]
            for number, (line, record) in enumerate(zip(new, parsed), self._lines + 1):
                if record:
                    self._records.append(record)
                elif line.strip():
                    self._damaged.append(line + b"\n")
                    self.problems.append(located(EDITS, "damaged, so it is not applied", number))
            self._unparsed, self._lines = b"", self._lines + len(new) - 1

    def has_changed(self) -> bool:
        try:
            return _state_of((self.project.root / EDITS).stat()) != self._state
        except FileNotFoundError:
            return bool(self._state)

    def read(self) -> bool:
        """Take in what others have written, and say whether the file exists."""
        try:
            with self._locked(os.O_RDONLY, fcntl.LOCK_SH):
                return True
        except FileNotFoundError:
            if self._state:
                self._state = ()
                self._restart()
            return False
        except OSError as error:
            raise InputError(EDITS, f"cannot be read: {error.strerror}") from error

    def append(self, record: Record) -> None:
        """Put a record on disk. If that fails, the file holds the same records as before."""
        with self._writing() as file:
            shared = dict(self._shared)
            line = (b"" if self._ends_line else b"\n") + lines.encode(record, shared)
            if self._size + len(line) > files.MAX_FILE_BYTES:
                limit = files.MAX_FILE_BYTES >> 20
                raise InputError(EDITS, f"would be over the limit of {limit} MB, so is unchanged")
            try:
                file.truncate(self._size)  # less any torn line, which nobody was told was saved
                rest = memoryview(line)
                while rest:
                    rest = rest[file.write(rest) :]
                os.fsync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(self._size)
                raise
            self._advance(line)
            self._lines += line.count(b"\n")
            self._state = _state_of(os.fstat(file.fileno()))
            self._records.append(record)
            self._shared = shared

    def rewrite(self, change: Callable[[list[Record]], list[Record]], keep_damaged: bool) -> None:
        """Replace the records in one step. Damaged lines, if they are kept, go last."""
        with self._writing():
            shared: lines.Shared = {}
            kept = [lines.encode(record, shared) for record in change(self.records)]
            self.project.write(EDITS, b"".join(kept + self._damaged if keep_damaged else kept))
        self.read()

    def why_read_only(self) -> str:
        """Empty if corrections can be saved."""
        path = self.project.path(EDITS)
        if path.exists():
            return "" if os.access(path, os.W_OK) else f"you may not write to {EDITS}"
        return "" if os.access(path.parent, os.W_OK) else "you may not write to its folder"

    @contextmanager
    def _writing(self) -> Iterator[IO[bytes]]:
        try:
            self._create()
            with self._locked(os.O_RDWR | os.O_APPEND, fcntl.LOCK_EX) as file:
                self._parse_new_lines()  # a newer version is refused here
                yield file
        except OSError as error:
            cause = f"cannot be saved: {error.strerror}. Earlier corrections are safe"
            raise InputError(EDITS, cause) from error

    def _create(self) -> None:
        path = self.project.path(EDITS)
        if not path.exists():
            access = self.project.access()
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)
                files.set_access(path, *access)
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    @contextmanager
    def _locked(self, flags: int, lock: int) -> Iterator[IO[bytes]]:
        """The file, locked, and read up to its end."""
        while True:
            path = self.project.path(EDITS)
            mode = "rb" if flags == os.O_RDONLY else "r+b"
            with os.fdopen(os.open(path, flags | os.O_NOFOLLOW), mode, buffering=0) as file:
                fcntl.flock(file, lock)
                status = os.fstat(file.fileno())
                if not os.path.samestat(status, path.stat()):
                    continue  # it was rewritten while we waited
                if _state_of(status) != self._state:
                    self._take(files.read_bytes(path, EDITS))
                    self._state = _state_of(status)
                yield file
                return

    def _take(self, data: bytes) -> None:
        if len(data) < self._size or zlib.crc32(memoryview(data)[: self._size]) != self._checksum:
            self._restart()
        new = data[self._size :]
        last = new[new.rfind(b"\n") + 1 :]
        self.is_version_1 = data.startswith(lines.VERSION_1_START)
        is_ours = b"\r" not in last  # else an editor has left it so, and it is damaged, not torn
        if last and is_ours and not _parse(last, data.count(b"\n") + 1, {}):
            new = new[: -len(last)]
        self._unparsed += new
        self._advance(new)

    def _advance(self, data: bytes) -> None:
        if data:
            self._size += len(data)
            self._checksum = zlib.crc32(data, self._checksum)
            self._ends_line = data.endswith(b"\n")


def _state_of(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def _parse(line: bytes, number: int, shared: lines.Shared) -> Record | None:
    try:
        return lines.decode(line, shared)
    except ValueError:
        return None
    except lines.NewerVersionError as error:
        cause = (
            f"is version {error}, and this acamrit-tui reads version {lines.VERSION}; upgrade it"
        )
        raise InputError(EDITS, cause, number) from None
