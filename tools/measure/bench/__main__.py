"""Prints a table of timings. Run it on Linux, on a machine that is doing nothing else.

It needs speech/cabnc.tar.xz and speech/films.tar.xz.
"""

from __future__ import annotations

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from acamrit_pipeline import tune_process

tune_process()

from acamrit_tui.demo import copy_sample  # noqa: E402
from tools.data import data_parser  # noqa: E402
from tools.measure.bench import commands, corpora, keys, peer  # noqa: E402
from tools.measure.bench.commands import report  # noqa: E402

PARTS = ("pipeline", "small", "shapes", "export", "10m", "corrected", "100m")
_SHAPE_WORDS = 2_000_000
_DECISIONS = 10_000


def pipeline(cabnc: Path, work: Path) -> None:
    one = commands.tag_afresh(cabnc, 1)
    segments = commands.stored_segments(cabnc)
    two = commands.tag_afresh(cabnc, 2)
    same = "identical" if segments == commands.stored_segments(cabnc) else "DIFFERENT"
    report("cabnc: two cores against one", f"{two / one:.2f} times, {same} store")
    theirs = peer.tokens_per_second(corpora.turns_of(cabnc), work)
    report("cabnc: PyMUSAS", f"{theirs:,.0f} tokens/s; ours is {one / theirs:.0f} times that")


def project(folder: Path, split: str, *, passages: bool = True) -> dict[str, float]:
    """Time a tagged project through the commands and the app. Returns each command's seconds."""
    commands.time_one_file(corpora.with_categories(folder))
    seconds = commands.time_commands(folder, split, passages=passages)
    corpora.accept_doubts(folder)
    keys.time_app(folder, passages=passages)
    return seconds


def shapes(generator: corpora.Generator, work: Path) -> None:
    fillers: dict[str, Callable[[Path], None]] = {
        "400-files": partial(generator.project, words=_SHAPE_WORDS),
        "one-file": partial(generator.one_file, words=_SHAPE_WORDS),
        "100000-word-turns": partial(generator.long_turns, words=_SHAPE_WORDS),
        "50000-files": partial(generator.project, words=_SHAPE_WORDS, each=40),
        "50000-answers": partial(generator.survey, rows=50_000),
    }
    speeds = {n: commands.tag_afresh(corpora.made(work / n, own), 1) for n, own in fillers.items()}
    for name in ("50000-files", "50000-answers"):
        report(f"{name}: cost of a token", f"{speeds['400-files'] / speeds[name]:.2f} times")


def ten_million(generator: corpora.Generator, work: Path) -> Path:
    folder = corpora.made(work / "10m", partial(generator.project, words=10_000_000))
    commands.run(folder, "--headless")
    return folder


def against_sample(folder: Path, sample: Path) -> None:
    commands.run(sample, "--headless")
    small, large = commands.time_commands(sample, "area"), project(folder, "sex")
    for name, seconds in large.items():
        report(f"{folder.name}: `{name}` against the sample", f"{seconds / small[name]:.2f} times")


def corrected(source: Path, folder: Path) -> None:
    copied(source, folder, 1)
    before = commands.time_one_file(folder)
    corpora.work_on(folder, _DECISIONS)
    more = commands.time_one_file(folder).seconds - before.seconds
    report(f"one file added, with {_DECISIONS:,} corrections and codings", f"{more:+.2f} s")


def copied(source: Path, folder: Path, times: int) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    corpora.multiplied(source, folder, times)
    commands.run(folder, "--headless")
    return folder


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/bench"), help="needs 6 GB")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    work, parts = arguments.work.resolve(), arguments.only
    cabnc, films = (corpora.unpacked(arguments.data, name, work) for name in ("cabnc", "films"))
    sample = corpora.made(work / "sample", copy_sample)
    generator = corpora.Generator(corpora.turns_of(cabnc))

    print("| What | Measured |\n|---|---|")
    commands.run("tag", "-", text=b"This fills the cache of compiled lexicons.")
    report("`tag -` on one sentence", commands.run("tag", "-", text=b"The seats are not good."))
    if "pipeline" in parts:
        pipeline(cabnc, work)
    if "small" in parts:
        for folder, split in ((sample, "area"), (films, "length")):
            commands.tag_afresh(folder, 2)
            project(folder, split)
    if "shapes" in parts:
        shapes(generator, work)
    if "export" in parts:
        closed = partial(generator.survey, rows=500, closed=200)
        for folder in (films, corpora.made(work / "200-closed-questions", closed)):
            commands.time_export(folder, work / "out")
    if "10m" in parts:
        folder = ten_million(generator, work)
        keys.time_keys_while_tagging(folder)
        commands.tag_afresh(folder, 2)
        against_sample(folder, sample)
    if "corrected" in parts:
        corrected(ten_million(generator, work), work / "corrected")
    if "100m" in parts:
        project(copied(ten_million(generator, work), work / "100m", 10), "sex", passages=False)


if __name__ == "__main__":
    main()
