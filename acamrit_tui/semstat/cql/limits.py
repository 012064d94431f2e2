"""What a query may cost."""

from __future__ import annotations

from time import thread_time

MAX_LENGTH = 10_000  # characters
MAX_DEPTH = 20  # of brackets
MAX_REPEAT = 1000  # in {least,most}
MAX_REGEX_SIZE = 100_000  # characters, with counted repetitions written out
MAX_HITS = 20_000_000
SECONDS = 3.0  # of processor time, and then more for a large text
SECONDS_PER_MILLION_TOKENS = 0.5


class Budget:
    """The processor time that one search may still use."""

    def __init__(self, tokens: int) -> None:
        self.seconds = SECONDS + SECONDS_PER_MILLION_TOKENS * tokens / 1e6
        self._end = thread_time() + self.seconds

    def left(self) -> float:
        """The seconds that remain, or a TimeoutError."""
        seconds = self._end - thread_time()
        if seconds <= 0:
            raise TimeoutError
        return seconds
