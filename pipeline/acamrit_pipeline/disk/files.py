"""Reading users' text files, and writing files so that a crash never leaves half of one."""

from __future__ import annotations

import os
import secrets
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path

from acamrit_pipeline.errors import InputError

MAX_FILE_BYTES = 512 << 20
_NOT_TEXT = "binary data, not text in UTF-8, UTF-16 or Windows-1252"


def read_bytes(path: Path | str, name: str) -> bytes:
    """A user's file, which messages call `name`."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (pathlib is slow on tiny files)
            if os.fstat(file.fileno()).st_size <= MAX_FILE_BYTES:
                return file.read()
        raise InputError(name, f"over the limit of {MAX_FILE_BYTES >> 20} MB; split the file")
    except OSError as error:
        raise InputError(name, f"cannot be read: {error.strerror}") from error


def decode(data: bytes, name: str) -> str:
    """Text saved as UTF-8, UTF-16 or Windows-1252, with every line ending as a line feed.

    >>> decode("café".encode() + b" at \\xa35", "pasted together.txt")
    'café at £5'
    """
    data = data.removeprefix(BOM_UTF8)
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = _from_other_encoding(data, name)
    if "\0" in text:
        raise InputError(name, _NOT_TEXT, 1)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _from_other_encoding(data: bytes, name: str) -> str:
    """ftfy reads UTF-8 too, but is slow to import and to look through a file."""
    from ftfy import fix_encoding, guess_bytes

    try:
        text, encoding = guess_bytes(data)
    except UnicodeDecodeError as error:
        raise InputError(name, _NOT_TEXT, 1) from error
    # One stray byte makes a file Windows-1252, so restore what was UTF-8.
    return text if encoding.startswith("utf") or "\0" in text else fix_encoding(text)


def read_text(path: Path, name: str) -> str:
    return decode(read_bytes(path, name), name)


def write_atomically(
    path: Path, data: bytes, mode: int = 0o600, group: int = -1, *, durable: bool = True
) -> None:
    """Replace a file in one step. A link is replaced, not followed.

    It is on disk before this returns, unless it need not be `durable` since it is checked when
    read and can be made again.
    """
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            set_access(file.fileno(), mode, group)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def set_access(file: int | Path, mode: int, group: int) -> None:
    """Give a file a group and mode. If the group cannot be set, the group gets no access."""
    try:
        os.chown(file, -1, group)
    except PermissionError:
        mode &= ~0o070
    with suppress(PermissionError):  # another user's file, or a disk without modes
        os.chmod(file, mode)  # noqa: PTH101
