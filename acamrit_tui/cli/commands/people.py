"""`people` and `status`: who is in a project, and what was made of each file."""

from __future__ import annotations

from typing import Annotated

import typer

from acamrit_tui.cli import projects
from acamrit_tui.cli.options import (
    Format,
    FormatOption,
    LimitOption,
    ProjectArgument,
    QuestionsOption,
    WhereOption,
)
from acamrit_tui.cli.output import emit, say, show


def people(
    folder: ProjectArgument,
    where: WhereOption = None,
    questions: QuestionsOption = False,
    pseudonyms: Annotated[
        bool, typer.Option("--pseudonyms", help="Add what exports call each person.")
    ] = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """List the respondents and interviewers, with their attributes."""
    from acamrit_tui.export.privacy.pseudonyms import Pseudonyms
    from acamrit_tui.semstat.corpus.status import people_listing

    with projects.opened(folder) as corpus:
        listing = people_listing(corpus, projects.scope_of(where, questions))
        show(Pseudonyms(corpus).with_key(listing) if pseudonyms else listing, form, limit)


def status(
    folder: ProjectArgument,
    runs: Annotated[bool, typer.Option("--runs", help="Show the run log instead.")] = False,
    limit: LimitOption = 0,
    form: FormatOption = Format.table,
) -> None:
    """Show what was read, guessed, left out or refused in each file."""
    from acamrit_pipeline.store import Manifest
    from acamrit_tui.semstat.corpus import status
    from acamrit_tui.semstat.corpus.corpus import Corpus

    project, _ = projects.update(folder)
    manifest = Manifest.read(project.store)
    corpus = Corpus.open(project) if manifest.segments else None
    listing = status.run_listing(project) if runs else status.file_listing(manifest, corpus)
    if runs or form is not Format.table:
        show(listing, form, limit)
    else:
        show(listing.only("document", "outcome", "format", "words"), form, limit)
        emit(f"{remark}\n" for remark in status.remarks(manifest, corpus))
    if corpus:
        for problem in status.sheet_problems(corpus, 0):
            say(problem)
        projects.say_misplaced(corpus)
    projects.exit_if_refused(manifest)
