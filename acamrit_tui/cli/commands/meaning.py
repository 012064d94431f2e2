"""`suggest` and `themes`: what the product proposes from the passages' meanings."""

from __future__ import annotations

from typing import Annotated

import typer

from acamrit_pipeline.errors import UsageError
from acamrit_tui.cli import projects
from acamrit_tui.cli.options import Format, FormatOption, LimitOption, ProjectArgument, WhereOption
from acamrit_tui.cli.output import emit, show


def suggest(
    folder: ProjectArgument,
    category: Annotated[
        str | None, typer.Argument(help="Every category, unless one is named.", show_default=False)
    ] = None,
    accept: Annotated[
        float | None,
        typer.Option(
            metavar="P", help="Say yes to all that are at least this likely, such as 0.8."
        ),
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="List what to check of N people drawn at random, and estimate the true share.",
        ),
    ] = None,
    where: WhereOption = None,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """List the passages that probably belong in a category and are not in it, likeliest first."""
    from acamrit_tui.semstat.correcting.editor import Editor
    from acamrit_tui.semstat.passages.suggestions import offers

    if accept is not None and sample is not None:
        raise UsageError("give --accept or --sample, not both")
    if category is None and (accept is not None or sample is not None):
        raise UsageError("--accept and --sample need a CATEGORY")
    with projects.opened(folder) as corpus:
        scope = projects.scope_of(where, False)
        if category is not None and accept is not None:
            emit([offers.accept(Editor(corpus), scope, category, accept), "\n"])
        elif category is not None and sample is not None:
            show(offers.sample_listing(corpus, scope, category, sample), form, limit or 0)
        else:
            show(offers.listing(corpus, scope, category), form, limit)


def themes(
    folder: ProjectArgument,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="So many, and not as many as suit the study.")
    ] = None,
    each: Annotated[bool, typer.Option("--each", help="List each passage's themes.")] = False,
    split: Annotated[
        list[str] | None,
        typer.Option(metavar="ATTRIBUTE", help="Compare groups of people, or questions."),
    ] = None,
    adopt: Annotated[
        str | None, typer.Option(metavar="THEME", help="Make a category of this theme.")
    ] = None,
    where: WhereOption = None,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Find what people talked about, in their own words, with how many did and in what tone."""
    from acamrit_tui.semstat.correcting.editor import Editor
    from acamrit_tui.semstat.passages import themes as library

    if sum([each, bool(split), adopt is not None]) > 1:
        raise UsageError("give only one of --each, --split and --adopt")
    with projects.opened(folder) as corpus:
        found = library.themes_of(corpus, projects.scope_of(where, False), count)
        if adopt is not None:
            emit([library.adopt(Editor(corpus), found, found.named(adopt)), "\n"])
        elif each:
            show(found.each(), form, limit)
        else:
            table = library.compare(corpus, found, split) if split else found
            show(table.listing(), form, limit or 0)
