"""Fuzzers for the parsers, run with atheris."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path


def fuzz(
    modules: Sequence[str],
    seeds: Callable[[], Iterable[bytes]],
    check: Callable[[bytes], object],
    options: Sequence[str] | None = None,
) -> None:
    """Feed `check`, guided by what it reaches in some modules, which must not be imported yet.

    The first argument on the command line is a folder for the inputs. The rest go to libFuzzer.
    """
    import atheris

    with atheris.instrument_imports(include=list(modules)):
        for module in modules:
            import_module(module)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (folder / f"seed-{number}").write_bytes(seed)
    atheris.Setup([*sys.argv[:2], *(sys.argv[2:] if options is None else options)], check)
    atheris.Fuzz()
