"""`categories`: lists and builds a project's map of content categories."""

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
from acamrit_tui.cli.output import say, show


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
    """List the project's content categories with their counts, or add to them."""
    from acamrit_tui.semstat.categories import editing, rules
    from acamrit_tui.semstat.profiles import category_tables

    lists = {rules.SEM: sem or [], rules.WORDS: word or [], rules.QUERIES: query or []}
    if (assign is not None) != any(lists.values()):
        raise UsageError("--assign CATEGORY goes with --sem, --word or --query")
    with projects.opened(folder) as corpus:
        if starter:
            editing.install_starter(corpus.project)
        if dic:
            added, notes = editing.import_dic(corpus.project, dic)
            say("\n".join([*notes, f"Entries added: {added:,}."]))
        if assign is not None:
            say(f"Entries added: {editing.add_rules(corpus.project, {assign: lists}):,}.")
        scope = projects.scope_of(where, questions)
        if unmapped:
            show(category_tables.unmapped(corpus, scope, by), form, limit)
        else:
            show(category_tables.listing(corpus, scope), form, limit or 0)
