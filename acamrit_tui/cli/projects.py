"""What every command on a project does first and last: bring it up to date, and set the status."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from acamrit_tui.cli.output import clear_bar, draw_progress, say

if TYPE_CHECKING:
    from acamrit_pipeline.project.folder import Project
    from acamrit_pipeline.sausage import Outcome
    from acamrit_pipeline.store import Manifest
    from acamrit_tui.semstat.corpus.corpus import Corpus
    from acamrit_tui.semstat.corpus.scope import Scope

_SHOWN_PROBLEMS = 40


def update(folder: Path, jobs: int | None = None) -> tuple[Project, Outcome]:
    from acamrit_pipeline import sausage
    from acamrit_pipeline.project.folder import Project

    project = sausage.usable(Project.at(folder))
    try:
        outcome = sausage.update(project, jobs, draw_progress)
    finally:
        clear_bar()
    for message in outcome.messages:
        say(message)
    return project, outcome


def open_corpus(project: Project) -> Corpus:
    """Open a project, and say what is wrong with its files."""
    from acamrit_pipeline.store import Manifest
    from acamrit_tui.semstat.corpus.corpus import Corpus, NothingTaggedError

    try:
        corpus = Corpus.open(project)
    except NothingTaggedError:
        _say_problems(Manifest.read(project.store))
        raise
    _say_problems(corpus.manifest)
    say_misplaced(corpus)
    return corpus


def say_misplaced(corpus: Corpus) -> None:
    """Name the corrections and hidden passages that have no place in the text."""
    from acamrit_tui.semstat.corpus import hidden

    for problem in [*corpus.overlay.problems[-_SHOWN_PROBLEMS:], *hidden.problems(corpus)]:
        say(problem)


def _say_problems(manifest: Manifest) -> None:
    from acamrit_tui.semstat.corpus import status

    problems = status.problems(manifest)
    for problem in problems[:_SHOWN_PROBLEMS]:
        say(problem)
    if hidden := len(problems[_SHOWN_PROBLEMS:]):
        say(f"And {hidden:,} more: acamrit-tui status lists them.")


def say_uncompared(corpus: Corpus) -> None:
    from acamrit_tui.semstat.corpus.scope import uncompared

    for note in dict.fromkeys(note for notes in uncompared(corpus).values() for note in notes):
        say(note)


def exit_if_refused(manifest: Manifest) -> None:
    if any(entry.refusal for entry in manifest.entries.values()):
        raise typer.Exit(1)


@contextmanager
def opened(folder: Path) -> Iterator[Corpus]:
    """An up-to-date project to work on. If a file was refused, the command then exits with 1."""
    corpus = open_corpus(update(folder)[0])
    yield corpus
    say_uncompared(corpus)
    exit_if_refused(corpus.manifest)


def scope_of(where: list[str] | None, questions: bool) -> Scope:
    from acamrit_tui.semstat.corpus.scope import Scope

    return Scope.of(where or (), questions)
