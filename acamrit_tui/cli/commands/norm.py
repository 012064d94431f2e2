"""`norm`: lists the norms that a project can use, or saves some of it as one."""

from __future__ import annotations

from typing import Annotated

import typer

from acamrit_tui.cli import options, projects
from acamrit_tui.cli.options import Format
from acamrit_tui.cli.output import say, show


def norm(
    folder: options.ProjectArgument,
    name: Annotated[
        str, typer.Argument(metavar="[NAME]", help="Save the counts under this name.")
    ] = "",
    where: options.WhereOption = None,
    questions: options.QuestionsOption = False,
    limit: options.LimitOption = 0,
    form: options.FormatOption = Format.table,
) -> None:
    """List the norms on offer or, given a name, save the project or a subcorpus as one."""
    from acamrit_pipeline.project.folder import Project
    from acamrit_tui.semstat import norms
    from acamrit_tui.semstat.tables.listing import Column, Listing

    if name:
        with projects.opened(folder) as corpus:
            path = norms.save(corpus, projects.scope_of(where, questions), name)
            say(f"Saved {path}. Use it by its name here, or by its path from another project.")
    else:
        kinds = norms.available(Project.at(folder))
        rows = [{"name": norm, "kind": kind} for norm, kind in kinds.items()]
        show(
            Listing.of("Norms", [Column("name", "Norm"), Column("kind", "Kind")], rows), form, limit
        )
