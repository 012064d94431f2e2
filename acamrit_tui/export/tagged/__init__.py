"""Tagged text, in the layouts that linguists' tools read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from acamrit_pipeline.text import Text
from acamrit_tui.export.tagged import tsv

WRITERS: dict[str, Callable[[Iterable[Text]], Iterator[str]]] = {"tsv": tsv.write}
