"""The sample project: invented interviews about a town's buses."""

from __future__ import annotations

from pathlib import Path

from acamrit_pipeline.errors import AcamritError

SAMPLE = Path(__file__).parent / "project"
_MARKER = ".acamrit-demo"


def copy_sample(folder: Path) -> None:
    """Copy it to a new or empty folder. An earlier copy is left as the user has changed it."""
    if (folder / _MARKER).exists():
        return
    if folder.exists() and any(folder.iterdir()):
        raise AcamritError(f"{folder} has other files in it; name a new folder for the sample")
    folder.mkdir(parents=True, exist_ok=True)
    for source in SAMPLE.glob("[!.]*.*"):
        (folder / source.name).write_bytes(source.read_bytes())
    (folder / _MARKER).touch()
