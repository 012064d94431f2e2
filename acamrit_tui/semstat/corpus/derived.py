"""Keeps slow results in the store, as private as the text that they come from.

Each is the file derived-NAME.msgpack. Any change to the store deletes them, and so does `forget`.
Arrays that come from the store are read-only.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import Pack, PackError, pack
from acamrit_pipeline.store import beside
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import TOKENISED
from acamrit_tui.semstat.corpus.corpus import Corpus

VERSION = 1
LEAST_STORED = 200_000  # tokens: with fewer, most results are made as quickly as they are read
Source = str | Labels | NDArray[Any]


def is_large(corpus: Corpus) -> bool:
    return len(corpus.text.tokens) >= LEAST_STORED


def kept(
    corpus: Corpus, name: str, build: Callable[[], dict[str, Any]], *sources: Source
) -> dict[str, Any]:
    """The parts that `build` gives, which a large project keeps in its store.

    They may rest on the project's words, on the code of the analysis and on `sources` alone.
    """
    if not is_large(corpus):
        return build()
    key = key_of(corpus, code_digest(), *sources)
    parts = load(corpus, name, key)
    if parts is None:
        parts = build()
        save(corpus, name, key, parts)
    return parts


def key_of(corpus: Corpus, *sources: Source) -> str:
    """A digest of the project's words, and of whatever else a result rests on."""
    words = corpus.cached("digest of the words", lambda: _of_words(corpus), lasting=True)
    return _digest([words, *sources])


def _of_words(corpus: Corpus) -> str:
    """The store's, with the tokens and sentences that analysts have split or joined."""
    manifest, recut = corpus.manifest, corpus.overlay.resegmentation
    sources: list[Source] = [repr((sorted(manifest.segments), list(manifest.entries)))]
    if len(recut.turns):
        sources += [recut.new_rows, *map(recut.tokens.column, TOKENISED)]
    return _digest(sources)


def corrections(corpus: Corpus) -> str:
    """A digest of the corrected tags: a source of any result that rests on tags."""

    def build() -> str:
        cells = sorted(corpus.overlay.patch.cells.items())
        changed = [(name, rows, values) for name, (rows, values) in cells if len(rows)]
        return _digest(source for column in changed for source in column)

    return corpus.cached("digest of the corrections", build)


@cache
def code_digest() -> str:
    """A digest of the code and word lists of the analysis, which may count otherwise if changed."""
    sources = [*Path(__file__).parents[1].rglob("*.py"), *resources.LEXICONS.glob("semstat/*.*")]

    def build() -> dict[str, str]:
        contents = sorted(path.read_bytes() for path in sources)
        return {"digest": hashlib.blake2b(b"".join(contents), digest_size=16).hexdigest()}

    return str(resources.compiled("analysis", sources, build)["digest"])


def _digest(sources: Iterable[Source]) -> str:
    digest = hashlib.sha256()
    for source in sources:
        plain = repr(source.tolist()) if isinstance(source, Labels) else source
        data = ascii(plain).encode() if isinstance(plain, str) else plain.tobytes()
        digest.update(len(data).to_bytes(8))
        digest.update(data)
    return digest.hexdigest()[:32]


def load(corpus: Corpus, name: str, key: str) -> dict[str, Any] | None:
    """The parts that were saved under this name and key, if they are still there and whole."""
    path = corpus.project.store / f"derived-{name}.msgpack"
    if not path.is_symlink():
        with suppress(OSError, PackError):
            parts = Pack(path, f"acamrit-{name}", VERSION)
            if parts["key"] == key:
                return {part: parts[part] for part in parts.names() if part != "key"}
    return None


def save(corpus: Corpus, name: str, key: str, parts: Mapping[str, Any]) -> None:
    """Where the store is read-only, full, or has moved on, nothing is kept."""
    data = pack(f"acamrit-{name}", VERSION, {"key": key, **parts})
    beside.keep(corpus.project.store / f"derived-{name}.msgpack", corpus.manifest, data)
