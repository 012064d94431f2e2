"""`acamrit-tui PROJECT` and `demo`: open a project in the app, or tag it in batch."""

from __future__ import annotations

import shutil
import sys
import textwrap
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from acamrit_pipeline.errors import AcamritError
from acamrit_tui.cli import projects
from acamrit_tui.cli.options import ProjectArgument, QuestionsOption, WhereOption
from acamrit_tui.cli.output import emit, say
from acamrit_tui.export.terminal import one_line
from acamrit_tui.semstat.tables.wording import plural

if TYPE_CHECKING:
    from acamrit_tui.semstat.corpus.corpus import Corpus
    from acamrit_tui.semstat.corpus.scope import Scope

HeadlessOption = Annotated[
    bool, typer.Option("--headless", help="Tag what changed and print a summary, with no app.")
]
OutOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write every table and the report here.")
]
RealNamesOption = Annotated[
    bool, typer.Option("--real-names", help="With --out, keep names in place of pseudonyms.")
]
_WATCH_SECONDS = 1.0
_NARROWEST = 40  # columns
_MOST_SUMMARISED = 300_000  # tokens; in a larger project, the findings take longer than the tagging


def open_project(
    folder: ProjectArgument,
    headless: HeadlessOption = False,
    out: OutOption = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Processes to tag with; one a core, up to 4."),
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Stay, and tag files as they are dropped in.")
    ] = False,
    real_names: RealNamesOption = False,
    where: WhereOption = None,
    questions: QuestionsOption = False,
) -> None:
    """Open a project in the app, and tag what changed. The word open may be left out."""
    scope = projects.scope_of(where, questions)
    batch = partial(_run_headless, folder, jobs, scope, out, real_names)
    if watch:
        _watch(folder, batch)
    elif headless or out or not (sys.stdin.isatty() and sys.stdout.isatty()):
        batch()
    else:
        from acamrit_tui.tui import run

        run(folder, scope)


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


def _run_headless(
    folder: Path, jobs: int | None, scope: Scope, out: Path | None, real_names: bool
) -> None:
    from acamrit_tui.semstat.corpus import status
    from acamrit_tui.semstat.profiles import ahead, domain

    project, outcome = projects.update(folder, jobs)
    corpus = projects.open_corpus(project)
    for problem in status.sheet_problems(corpus):
        say(problem)
    changes = f"Tagged {plural(outcome.tagged, 'file')}"
    changes += f", dropped {outcome.removed:,} that had gone" if outcome.removed else ""
    if copies := sum(bool(entry.copy_of) for entry in corpus.manifest.entries.values()):
        changes += f". Left out {plural(copies, 'copy', 'copies')} of others, which `status` names"
    emit(f"{line}\n" for line in status.summary_of_doubts(corpus))
    emit([f"{project.root.name}: {status.overview(corpus)}.\n{changes}.\n"])
    if out:
        from acamrit_tui.export import saving

        saved = saving.save_everything(corpus, scope, out, real_names, may_fork=jobs != 1)
        _show_findings(saved.findings)
        emit([f"Wrote {saved.page}, {saving.DOCUMENT}, {saving.DECK} and the tables.\n"])
        for remark in saved.remarks:
            say(remark)
    elif len(corpus.text.tokens) <= _MOST_SUMMARISED:
        _summarise(corpus, scope)
    elif outcome.tagged:
        say("For the findings of a project this large, add --out DIR.")
    if outcome.words >= ahead.LEAST_WORDS:
        ahead.count_ahead(corpus)
    if outcome.tagged and (advice := domain.advice(corpus)):
        say(advice)
    projects.say_uncompared(corpus)
    projects.exit_if_refused(corpus.manifest)


def _summarise(corpus: Corpus, scope: Scope) -> None:
    from acamrit_tui.export.privacy.gate import MaskingGate
    from acamrit_tui.export.report.describing import Draft
    from acamrit_tui.export.report.study import Study

    _show_findings([part.statement for part in Draft(Study(MaskingGate(corpus), scope)).findings])


def _show_findings(findings: list[str]) -> None:
    """On a terminal they are wrapped to fit. In a pipe each is one line."""
    lines = [f"{number:2}. {one_line(text)}" for number, text in enumerate(findings, 1)]
    if sys.stdout.isatty():
        width = max(shutil.get_terminal_size().columns, _NARROWEST)
        lines = [textwrap.fill(line, width, subsequent_indent="    ") for line in lines]
    emit(f"{line}\n" for line in (["", "Findings", *lines, ""] if lines else []))


def _watch(folder: Path, batch: Callable[[], None]) -> None:
    """The drop directory. A file is taken once it has stopped changing."""
    from acamrit_pipeline.project.folder import Project

    project = Project.at(folder)
    say(f"Watching {folder}. Press Ctrl+C to stop.")
    done, seen = None, project.state()
    while True:
        if (now := project.state()) == seen and now != done:
            done = now
            try:
                batch()
            except AcamritError as error:
                say(str(error))
            except typer.Exit:
                pass  # the refused files have been named
        seen = now
        time.sleep(_WATCH_SECONDS)
