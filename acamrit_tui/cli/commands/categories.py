"""`categories` lists and builds a project's categories. `exchange` trades them with other tools."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from acamrit_pipeline.errors import UsageError
from acamrit_tui.cli import projects
from acamrit_tui.cli.options import (
    Format,
    FormatOption,
    LimitOption,
    ProjectArgument,
    QuestionsOption,
    WhereOption,
)
from acamrit_tui.cli.output import clear_bar, draw_progress, emit, say, show


def categories(
    folder: ProjectArgument,
    starter: Annotated[
        bool, typer.Option("--starter", help="Add the starter map for market research.")
    ] = False,
    dic: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Add a LIWC-style .dic.")
    ] = None,
    assign: Annotated[
        str | None,
        typer.Option(metavar="CATEGORY", help="Add each --sem, --word and --query to it."),
    ] = None,
    sem: Annotated[list[str] | None, typer.Option(metavar="FIELD", help="A code or name.")] = None,
    word: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="A word or phrase.")
    ] = None,
    query: Annotated[list[str] | None, typer.Option(metavar="CQL", help="A query.")] = None,
    rename: Annotated[
        tuple[str, str] | None, typer.Option(metavar="CATEGORY NEW", help="With its decisions.")
    ] = None,
    merge: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="CATEGORY INTO", help="Give its rules and decisions to another."),
    ] = None,
    delete: Annotated[
        str | None, typer.Option(metavar="CATEGORY", help="With its rules and decisions.")
    ] = None,
    grid: Annotated[bool, typer.Option("--grid", help="Show people by category.")] = False,
    together: Annotated[
        bool, typer.Option("--together", help="Show which categories share passages.")
    ] = False,
    unmapped: Annotated[
        bool, typer.Option("--unmapped", help="List what is in no category instead.")
    ] = False,
    by: Annotated[
        str, typer.Option(metavar="FIELD", help="With --unmapped: word or sem.")
    ] = "word",
    where: WhereOption = None,
    questions: QuestionsOption = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """List the project's content categories with their counts, or change them."""
    from acamrit_tui.semstat.categories import editing, rules
    from acamrit_tui.semstat.correcting.editor import Editor
    from acamrit_tui.semstat.passages import codeframe, grids
    from acamrit_tui.semstat.profiles import category_tables

    lists = {rules.SEM: sem or [], rules.WORDS: word or [], rules.QUERIES: query or []}
    if (assign is not None) != any(lists.values()):
        raise UsageError("--assign CATEGORY goes with --sem, --word or --query")
    if grid + together + unmapped > 1:
        raise UsageError("give only one of --grid, --together and --unmapped")
    with projects.opened(folder) as corpus:
        if starter:
            editing.install_starter(corpus.project)
        if dic:
            added, notes = editing.import_dic(corpus.project, dic)
            say("\n".join([*notes, f"Entries added: {added:,}."]))
        if assign is not None:
            say(f"Entries added: {editing.add_rules(corpus.project, {assign: lists}):,}.")
        if rename:
            say(codeframe.rename(Editor(corpus), *rename))
        if merge:
            say(codeframe.merge(Editor(corpus), *merge))
        if delete is not None:
            say(codeframe.delete(Editor(corpus), delete))
        scope = projects.scope_of(where, questions)
        if grid:
            show(grids.by_category(corpus, scope).listing(), form, limit)
        elif together:
            show(grids.together(corpus, scope), form, limit)
        elif unmapped:
            show(category_tables.unmapped(corpus, scope, by), form, limit)
        else:
            show(category_tables.listing(corpus, scope), form, limit or 0)


def exchange(
    folder: ProjectArgument,
    export: Annotated[
        Path | None,
        typer.Option(metavar="FILE.qdpx", help="Write the project, or to a .qdc its codebook."),
    ] = None,
    source: Annotated[
        Path | None,
        typer.Option("--import", metavar="FILE", help="Take in a .qdpx project or .qdc codebook."),
    ] = None,
    real_names: Annotated[
        bool, typer.Option("--real-names", help="With --export, keep names in place of pseudonyms.")
    ] = False,
) -> None:
    """Exchange texts, people and codings with NVivo, MAXQDA or ATLAS.ti, as REFI-QDA."""
    from acamrit_tui.export.exchange.exporting import export_project
    from acamrit_tui.export.exchange.importing import import_project

    if export and not source:
        with projects.opened(folder) as corpus:
            emit([export_project(corpus, export, real_names), "\n"])
    elif source and not export and not real_names:
        try:
            account = import_project(folder, source, report=draw_progress)
        finally:
            clear_bar()
        emit([account, "\n"])
    else:
        raise UsageError(
            "give --export FILE.qdpx, perhaps with --real-names, or else --import FILE"
        )
