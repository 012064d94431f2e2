"""Prints a table of timings. Run it on Linux, on a machine that is doing nothing else.

It needs speech/cabnc.tar.xz and speech/films.tar.xz.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from acamrit_pipeline import tune_process

tune_process()

from acamrit_tui.demo import copy_sample  # noqa: E402
from tools.data import data_parser  # noqa: E402
from tools.measure.bench import commands, corpora, keys, peer  # noqa: E402
from tools.measure.bench.commands import report  # noqa: E402

PARTS = ("pipeline", "small", "shapes", "10m", "100m")
_SHAPE_WORDS = 2_000_000


def pipeline(cabnc: Path, work: Path) -> None:
    one = commands.tag_afresh(cabnc, 1)
    segments = commands.stored_segments(cabnc)
    two = commands.tag_afresh(cabnc, 2)
    same = "identical" if segments == commands.stored_segments(cabnc) else "DIFFERENT"
    report("cabnc: two cores against one", f"{two / one:.2f} times, {same} store")
    theirs = peer.tokens_per_second(corpora.turns_of(cabnc), work)
    report("cabnc: PyMUSAS", f"{theirs:,.0f} tokens/s; ours is {one / theirs:.0f} times that")


def project(folder: Path, split: str) -> None:
    commands.tag_afresh(folder, 2)
    commands.time_commands(folder, split)
    keys.time_app(folder)


def shapes(generator: corpora.Generator, work: Path) -> None:
    fillers: dict[str, Callable[..., None]] = {
        "400-files": generator.project,
        "one-file": generator.one_file,
        "50000-files": partial(generator.project, each=40),
        "100000-word-turns": generator.long_turns,
    }
    for name, fill in fillers.items():
        commands.tag_afresh(corpora.made(work / name, partial(fill, words=_SHAPE_WORDS)), 1)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/bench"), help="needs 5 GB")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    work, parts = arguments.work.resolve(), arguments.only
    cabnc = corpora.unpacked(arguments.data, "cabnc", work)
    generator = corpora.Generator(corpora.turns_of(cabnc))

    print("| What | Measured |\n|---|---|")
    commands.run("tag", "-", text=b"This fills the cache of compiled lexicons.")
    report("`tag -` on one sentence", commands.run("tag", "-", text=b"The seats are not good."))
    if "pipeline" in parts:
        pipeline(cabnc, work)
    if "small" in parts:
        project(corpora.made(work / "sample", copy_sample), "area")
        project(corpora.unpacked(arguments.data, "films", work), "length")
        project(cabnc, "sex")
    if "shapes" in parts:
        shapes(generator, work)
    for name in (part for part in ("10m", "100m") if part in parts):
        words = int(name[:-1]) * 1_000_000
        folder = corpora.made(work / name, partial(generator.project, words=words))
        if name == "10m":
            commands.tag_afresh(folder, 1)
            keys.time_keys_while_tagging(folder)
        project(folder, "sex")


if __name__ == "__main__":
    main()
