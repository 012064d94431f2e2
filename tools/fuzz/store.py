"""Fuzzes the store: whatever one of its files holds, the next run must end with the right text.

python -m tools.fuzz.store CORPUS_FOLDER -max_total_time=120
"""

from __future__ import annotations

import tempfile
from functools import cache
from pathlib import Path

from tools.fuzz import fuzz

_SCRATCH = tempfile.TemporaryDirectory()
_ROOT = Path(_SCRATCH.name)


def words() -> list[str]:
    from acamrit_pipeline import sausage
    from acamrit_pipeline.project.folder import Project
    from acamrit_pipeline.store import open_store
    from acamrit_tui.semstat.corpus import status

    project = Project.at(_ROOT)
    sausage.read_progress(project.store)
    sausage.update(project, jobs=1)
    list(status.run_listing(project))
    text = open_store(project.store).text
    return text.tokens.word.tolist() if text else []


@cache
def clean_store() -> list[tuple[Path, bytes]]:
    (_ROOT / "a.txt").write_text("Tea is good")
    words()
    return [(path, path.read_bytes()) for path in sorted((_ROOT / ".acamrit").iterdir())]


def check(data: bytes) -> None:
    """The first byte chooses the file that the rest replaces."""
    for number, (path, content) in enumerate(clean_store()):
        chosen = data and number == data[0] % len(clean_store())
        path.write_bytes(data[1:] if chosen else content)
    assert words() == ["tea", "is", "good"]


if __name__ == "__main__":
    fuzz(
        [f"acamrit_pipeline.{name}" for name in ("disk.packfile", "store", "sausage")],
        lambda: [bytes([number]) + content for number, (_, content) in enumerate(clean_store())],
        check,
    )
