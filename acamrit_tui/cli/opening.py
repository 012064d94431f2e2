"""`acamrit-tui PROJECT` and `demo`: open a project in the app, or tag it in batch."""

from __future__ import annotations

import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from acamrit_pipeline.errors import AcamritError
from acamrit_tui.cli import projects
from acamrit_tui.cli.options import ProjectArgument
from acamrit_tui.cli.output import emit, say

HeadlessOption = Annotated[
    bool, typer.Option("--headless", help="Tag what changed and print a summary, with no app.")
]
OutOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write every table and the report here.")
]
_WATCH_SECONDS = 1.0


def open_project(
    folder: ProjectArgument,
    headless: HeadlessOption = False,
    out: OutOption = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes to tag with; one a core.")
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Stay, and tag files as they are dropped in.")
    ] = False,
) -> None:
    """Open a project in the app, and tag what changed. The word open may be left out."""
    if watch:
        _watch(folder, jobs, out)
    elif headless or out or not (sys.stdin.isatty() and sys.stdout.isatty()):
        _run_headless(folder, jobs, out)
    else:
        from acamrit_tui.tui import run

        run(folder)


def demo(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to put it.")] = Path(
        "acamrit-demo"
    ),
    headless: HeadlessOption = False,
    out: OutOption = None,
) -> None:
    """Copy the sample project, of invented interviews about local buses, and open it."""
    from acamrit_tui.demo import copy_sample

    copy_sample(folder)
    open_project(folder, headless, out)


def _run_headless(folder: Path, jobs: int | None, out: Path | None) -> None:
    from acamrit_tui.semstat import status

    project, outcome = projects.update(folder, jobs)
    corpus = projects.open_corpus(project)
    for problem in status.sheet_problems(corpus):
        say(problem)
    changes = f"Tagged {status.plural(outcome.tagged, 'file')}"
    changes += f", dropped {outcome.removed:,} that had gone" if outcome.removed else ""
    emit([f"{project.root.name}: {status.overview(corpus)}.\n{changes}.\n"])
    projects.exit_if_refused(corpus.manifest)


def _watch(folder: Path, jobs: int | None, out: Path | None) -> None:
    """The drop directory. A file is taken once it has stopped changing."""
    from acamrit_pipeline.project import Project

    project = Project.at(folder)
    say(f"Watching {folder}. Press Ctrl+C to stop.")
    done, seen = None, project.state()
    while True:
        if (now := project.state()) == seen and now != done:
            done = now
            try:
                _run_headless(folder, jobs, out)
            except AcamritError as error:
                say(str(error))
            except typer.Exit:
                pass  # the refused files have been named
        seen = now
        time.sleep(_WATCH_SECONDS)
