"""`compare` and `scheme`: groups of people side by side, and the attributes that make them."""

from __future__ import annotations

from typing import Annotated

import typer

from acamrit_tui.cli import options, projects
from acamrit_tui.cli.commands import profile
from acamrit_tui.cli.options import Format
from acamrit_tui.cli.output import show


def compare(
    folder: options.ProjectArgument,
    split: Annotated[
        list[str],
        typer.Option(
            metavar="ATTRIBUTE",
            help="sex, or question; two crossed, as in sex,area; bands, as in age:30,50; "
            "or saved subcorpora.",
        ),
    ],
    by: profile.ByOption = None,
    pronouns: profile.PronounsOption = False,
    level: profile.LevelOption = None,
    opened: profile.OpenOption = None,
    polarity: profile.PolarityOption = True,
    within: profile.WithinOption = None,
    grammar: profile.GrammarOption = False,
    sort: profile.SortOption = "",
    contains: profile.ContainsOption = "",
    columns: profile.ColumnsOption = "",
    where: options.WhereOption = None,
    questions: options.QuestionsOption = False,
    limit: options.LimitOption = None,
    form: options.FormatOption = Format.table,
) -> None:
    """Show groups side by side, and test which items differ across people."""
    from acamrit_tui.semstat.profiles.compare import Comparison

    grammar |= form is not Format.table
    spec = profile.spec_of(by, level, opened, polarity, within, grammar, pronouns)
    with projects.opened(folder) as corpus:
        result = Comparison(corpus, projects.scope_of(where, questions), split, spec)
        show(profile.with_columns(result.listing(sort, contains=contains), columns), form, limit)


def scheme(
    folder: options.ProjectArgument,
    where: options.WhereOption = None,
    questions: options.QuestionsOption = False,
    limit: options.LimitOption = 0,
    form: options.FormatOption = Format.table,
) -> None:
    """List each attribute's values, with their people and words."""
    from acamrit_tui.semstat.corpus.groups import scheme_listing

    with projects.opened(folder) as corpus:
        scope = projects.scope_of(where, questions)
        show(scheme_listing(corpus, scope, with_questions=True), form, limit)
