"""Where the shipped lexicons and themes are, and a cache for what is compiled from them."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from acamrit_pipeline.disk.files import write_atomically
from acamrit_pipeline.disk.packfile import Pack, PackError, pack

PACKAGE = Path(__file__).parents[1]
_DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parents[1]  # wheel, checkout
LEXICONS = _DATA / "lexicons"
THEMES = _DATA / "themes"
# In the cache folder: what is compiled from shipped files alone. `forget` empties the rest.
SHIPPED_CACHE = "shipped"
_KEPT_VERSIONS = 4


def rows(name: str) -> Iterator[list[str]]:
    """The cells of a shipped tab-separated file, less its header, comments and blank lines."""
    lines = (LEXICONS / name).read_text(encoding="utf-8").split("\n")
    kept = (line for line in lines if line and not line.startswith("# "))
    next(kept)
    return (line.split("\t") for line in kept)


def stamp(paths: Iterable[Path]) -> str:
    """A short string that changes whenever any of these files does."""
    states = [(str(path), (status := path.stat()).st_size, status.st_mtime_ns) for path in paths]
    return hashlib.blake2b(ascii(sorted(states)).encode(), digest_size=8).hexdigest()


def cache_folder() -> Path:
    """This user's own folder for files that can be made again."""
    folder = user_cache_path("acamrit-tui")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def compiled(
    name: str, sources: Iterable[Path], build: Callable[[], Mapping[str, Any]]
) -> Mapping[str, Any]:
    """The parts that `build` returns, from the cache unless a source file has changed.

    `sources` should include the code that does the building. Parts are whatever a pack holds.
    Where the cache cannot be written, they are built on every run.
    """
    sources = list(sources)
    is_shipped = all(p.is_relative_to(PACKAGE) or p.is_relative_to(LEXICONS) for p in sources)
    file_name = f"{SHIPPED_CACHE if is_shipped else '.'}/{name}-{stamp(sources)}.msgpack"
    with suppress(OSError, PackError):
        cached = Pack(cache_folder() / file_name, name, 1)
        return {part: cached[part] for part in cached.names()}
    parts = build()
    with suppress(OSError):
        path = cache_folder() / file_name
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, pack(name, 1, parts))
        versions = path.parent.glob(f"{name}-{'?' * 16}.msgpack")
        for old in sorted(versions, key=lambda own: own.stat().st_mtime)[:-_KEPT_VERSIONS]:
            old.unlink()
    return parts
