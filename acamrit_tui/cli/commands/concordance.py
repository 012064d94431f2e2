"""`concordance`, `collocates`, `sketch` and `quotes`: a query's hits, and what is near them."""

from __future__ import annotations

import re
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

QueryArgument = Annotated[
    str,
    typer.Argument(
        metavar="QUERY",
        help='Words (battery life, holida*), a field ({Happy}) or CQL ([sem="E2.*"] [pos="NN.*"]).',
        show_default=False,
    ),
]


def concordance(
    folder: ProjectArgument,
    query: QueryArgument,
    sort: Annotated[
        str, typer.Option(metavar="KEYS", help="Up to three positions, such as R1,R2 or L1:pos,M.")
    ] = "",
    near: Annotated[
        list[str] | None, typer.Option(metavar="QUERY", help="Only hits with this near them.")
    ] = None,
    not_near: Annotated[
        list[str] | None, typer.Option(metavar="QUERY", help="Only hits without this near them.")
    ] = None,
    sample: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Draw N hits at random.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Which sample.")] = 0,
    width: Annotated[
        int, typer.Option(min=0, max=5000, metavar="N", help="Characters of context on each side.")
    ] = 60,
    plot: Annotated[
        bool, typer.Option("--plot", help="Show where the hits fall for each person instead.")
    ] = False,
    where: WhereOption = None,
    questions: QuestionsOption = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Show each hit of a query in its context."""
    from acamrit_tui.semstat.search.concordance import Concordance
    from acamrit_tui.semstat.search.query import find

    with projects.opened(folder) as corpus:
        lines = Concordance(corpus, find(corpus, query, projects.scope_of(where, questions)), query)
        for others, keep in ((near, True), (not_near, False)):
            for other in others or ():
                lines = lines.filtered(other, keep)
        lines = lines.sampled(sample, seed) if sample else lines
        lines = lines.sorted_by(sort.replace(",", " ").split()) if sort else lines
        show(lines.plot() if plot else lines.listing(width), form, limit)
        if not lines and form is Format.table:
            say(
                "No hits." if questions else "No hits. Add --questions to search the questions too."
            )


def collocates(
    folder: ProjectArgument,
    query: QueryArgument,
    by: Annotated[str, typer.Option(metavar="FIELD", help="word, lemma, sem or pos.")] = "word",
    window: Annotated[
        str, typer.Option(metavar="N", help="Tokens on each side, or LEFT,RIGHT.")
    ] = "5",
    sort: Annotated[
        str, typer.Option(metavar="COLUMN", help="log_dice, mi, ll, count or people.")
    ] = "log_dice",
    least: Annotated[
        int, typer.Option("--min-count", min=1, metavar="N", help="Only those seen N times.")
    ] = 1,
    grammar: Annotated[bool, typer.Option("--grammar", help="Show grammatical words too.")] = False,
    where: WhereOption = None,
    questions: QuestionsOption = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """List the words or fields that are used near a query's hits."""
    from acamrit_tui.semstat.search.collocates import collocates
    from acamrit_tui.semstat.search.query import find

    if not (sides := re.fullmatch(r"([0-9]{1,9})(?:,([0-9]{1,9}))?", window)):
        raise UsageError(f"the window is a number, or two as in 0,3; not {window!r}")
    reach, scope = (int(sides[1]), int(sides[2] or sides[1])), projects.scope_of(where, questions)
    with projects.opened(folder) as corpus:
        found = collocates(corpus, find(corpus, query), scope, by.lower(), reach)
        show(
            found.listing(sort.lower().replace("logdice", "log_dice"), grammar, least), form, limit
        )


def sketch(
    folder: ProjectArgument,
    query: QueryArgument,
    pronouns: Annotated[
        bool, typer.Option("--pronouns", help="Count what is said of it and they too.")
    ] = False,
    where: WhereOption = None,
    questions: QuestionsOption = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Show what a noun or field is called, how strongly, and how often that is negated."""
    from acamrit_tui.semstat.search.query import find
    from acamrit_tui.semstat.search.sketch import sketch

    with projects.opened(folder) as corpus:
        found = sketch(corpus, find(corpus, query), pronouns, projects.scope_of(where, questions))
        show(found.listing(), form, limit)


def quotes(
    folder: ProjectArgument,
    mark: Annotated[
        str | None, typer.Option(metavar="QUERY", help="First mark its hits as quotes.")
    ] = None,
    unmark: Annotated[
        str | None, typer.Option(metavar="QUERY", help="First unmark its hits.")
    ] = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="First delete the quotes whose text has gone.")
    ] = False,
    turns: Annotated[bool, typer.Option("--turns", help="Whole turns, not sentences.")] = False,
    where: WhereOption = None,
    questions: QuestionsOption = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """List the lines marked as quotes, with who said them, where, and to what question."""
    from acamrit_tui.semstat.search import quotes
    from acamrit_tui.semstat.search.query import find

    with projects.opened(folder) as corpus:
        for query, wanted in ((mark, True), (unmark, False)):
            if query is not None:
                hits = find(corpus, query, projects.scope_of(where, questions))
                quotes.set_marked(corpus, hits, wanted)
        if prune:
            say(f"Quotes deleted: {quotes.drop_orphans(corpus):,}.")
        show(quotes.listing(corpus, turns, projects.scope_of(where, True)), form, limit)
