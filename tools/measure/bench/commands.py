"""Times whole processes, from start to exit."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.store import open_store

QUERY = '[pos="JJ"] []{0,2} [sem="F1"]'
CATEGORY = "Drivers"  # one of the sample project's, whose categories every project is given
MEANING = "too costly"
_ON_WORDS = [
    ("profile",),
    ("profile", "--by", "word"),
    ("profile", "--by", "link"),
    ("profile", "--by", "category"),
    ("compare", "--split"),
    ("concordance", "good"),
    ("concordance", QUERY),
]
_ON_PASSAGES = [
    ("questions",),
    ("passages", "good"),
    ("passages", "--like", MEANING),
    ("suggest", CATEGORY),
    ("themes",),
    ("opinions",),
]


class Timed(NamedTuple):
    """The time and memory that a command took."""

    seconds: float
    processor: float  # seconds, which other work on the machine disturbs less
    megabytes: float  # the most memory of any one process

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.processor:.2f} of CPU), {self.megabytes:,.0f} MB"


def report(what: str, figure: object) -> None:
    print(f"| {what} | {figure} |", flush=True)


def run(*arguments: object, cores: int = 0, text: bytes = b"") -> Timed:
    """Run acamrit-tui, held to some cores if `cores` is given."""
    command = [sys.executable, "-m", "acamrit_tui", *map(str, arguments)]
    if cores and shutil.which("taskset"):
        chosen = sorted(os.sched_getaffinity(0))[:cores]
        command = ["taskset", "-c", ",".join(map(str, chosen)), *command]
    started, quiet = time.perf_counter(), subprocess.DEVNULL
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as child:
        assert child.stdin
        child.stdin.write(text)
        child.stdin.close()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(command)}")
    seconds = time.perf_counter() - started
    return Timed(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def tag_afresh(folder: Path, cores: int, name: str = "") -> float:
    """Report a whole run, and return its tokens a second."""
    shutil.rmtree(folder / ".acamrit", ignore_errors=True)
    timed = run(folder, "--headless", "--jobs", cores, cores=cores)
    text = open_store(Project.at(folder).store).text
    assert text
    speed = len(text.tokens) / timed.seconds
    report(f"{name or folder.name}: tag on {cores} core(s)", f"{timed}, {speed:,.0f} tokens/s")
    return speed


def stored_segments(folder: Path) -> set[str]:
    """Segments are named by a digest of their bytes."""
    return {path.name for path in (folder / ".acamrit").glob("segment-*")}


def time_one_file(folder: Path) -> Timed:
    """Report a run with nothing to do, a file added and a file deleted. Returns the second."""
    added = folder / "added.txt"
    report(f"{folder.name}: nothing changed", run(folder, "--headless"))
    added.write_text("<person>\n<q> And you?\n<r> The buses are not very clean.\n" * 100)
    report(f"{folder.name}: one file added", timed := run(folder, "--headless"))
    added.unlink()
    report(f"{folder.name}: one file deleted", run(folder, "--headless"))
    return timed


def time_commands(folder: Path, split: str, *, passages: bool = True) -> dict[str, float]:
    """Report each command twice, since the first run fills the store. Returns the second's time."""
    seconds = {}
    for command, *options in _ON_WORDS + _ON_PASSAGES * passages:
        name = " ".join([command, *options])
        arguments = command, folder, *options, *[split] * (command == "compare")
        first, again = run(*arguments), run(*arguments)
        report(f"{folder.name}: `{name}`", f"{again}; the first time {first}")
        seconds[name] = again.seconds
    return seconds


def time_export(folder: Path, out: Path) -> None:
    """From nothing, so the tagging is counted too."""
    for made in (folder / ".acamrit", out):
        shutil.rmtree(made, ignore_errors=True)
    report(f"{folder.name}: `--headless --out`", run(folder, "--headless", "--out", out))
