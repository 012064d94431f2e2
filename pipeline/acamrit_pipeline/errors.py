"""The errors whose messages are written for the user."""

from __future__ import annotations


class AcamritError(Exception):
    """The work failed, for a reason that the message gives. Commands exit with 1."""


class UsageError(AcamritError):
    """The call was wrong: an unknown field, attribute or format, or a bad query. Exit 2."""


class InputError(AcamritError):
    """A user's file cannot be used. The message names the file, the line and the cause."""

    def __init__(self, file: object, cause: str, line: int | None = None) -> None:
        super().__init__(str(file), cause, line)
        self.file, self.cause, self.line = str(file), cause, line

    def __str__(self) -> str:
        return located(self.file, self.cause, self.line)


def located(file: object, message: str, line: int | None = None) -> str:
    """A message with its place in front.

    >>> located("a.txt", "no such tag", 3)
    'a.txt, line 3: no such tag'
    """
    return f"{file}, line {line}: {message}" if line else f"{file}: {message}"
