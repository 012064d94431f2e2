"""`profile`: what was talked about, by how many people, and how that differs from a norm."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, cast

import typer
from typer.core import TyperCommand, TyperOption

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
from acamrit_tui.cli.output import show

if TYPE_CHECKING:
    from acamrit_tui.semstat.profiles.profile import ProfileSpec
    from acamrit_tui.semstat.tables.listing import Listing


class CountingCommand(TyperCommand):
    """A command with `--by`. Its help lists the fields, which are too slow to load at the start."""

    def get_help(self, ctx: Any) -> str:
        from acamrit_tui.semstat.counting.fields import FIELDS

        by = next(option for option in self.params if option.name == "by")
        cast(TyperOption, by).help = f"One or more of {', '.join(FIELDS)}. The default is sem."
        return super().get_help(ctx)


ByOption = Annotated[
    list[str] | None,
    typer.Option("--by", metavar="FIELD[,FIELD]"),
]
LevelOption = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Cut semantic fields to N levels: 1 is A, 2 is A5."),
]
OpenOption = Annotated[
    list[str] | None,
    typer.Option("--open", metavar="CODE", help="Show this field's children, despite --level."),
]
PolarityOption = Annotated[bool, typer.Option(help="Keep a field's + and - apart.")]
WithinOption = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD=ITEM", help="Count only inside one row, such as sem=A5.1+."),
]
GrammarOption = Annotated[
    bool, typer.Option("--grammar", help="Show grammatical items in a table too.")
]
PronounsOption = Annotated[
    bool, typer.Option("--pronouns", help="Count a pronoun as what it stands for too.")
]
SortOption = Annotated[
    str, typer.Option(metavar="COLUMN", help="Sort by a column, named as in CSV.")
]
ContainsOption = Annotated[
    str, typer.Option(metavar="TEXT", help="Only the rows whose item or name has this.")
]
ColumnsOption = Annotated[
    str, typer.Option(metavar="COLUMN,...", help="The columns of a table, named as in CSV.")
]


def profile(
    folder: ProjectArgument,
    by: ByOption = None,
    norm: Annotated[
        str,
        typer.Option(
            metavar="NAME|PATH",
            help="conversation, work, a saved norm or subcorpus, another project, or a word list.",
        ),
    ] = "",
    pronouns: PronounsOption = False,
    level: LevelOption = None,
    opened: OpenOption = None,
    polarity: PolarityOption = True,
    within: WithinOption = None,
    grammar: GrammarOption = False,
    sort: SortOption = "",
    contains: ContainsOption = "",
    columns: ColumnsOption = "",
    where: WhereOption = None,
    questions: QuestionsOption = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Count semantic fields, words or links, and compare them with a norm."""
    from acamrit_tui.semstat.profiles.profile import Profile

    grammar |= form is not Format.table
    spec = spec_of(by, level, opened, polarity, within, grammar, pronouns, norm)
    with projects.opened(folder) as corpus:
        result = Profile(corpus, projects.scope_of(where, questions), spec)
        show(with_columns(result.listing(sort, contains=contains), columns), form, limit)


def spec_of(
    by: list[str] | None,
    level: int | None,
    opened: list[str] | None,
    polarity: bool,
    within: list[str] | None,
    grammar: bool,
    pronouns: bool,
    norm: str = "",
) -> ProfileSpec:
    from acamrit_tui.semstat.counting import fields, notation
    from acamrit_tui.semstat.profiles.profile import ProfileSpec

    keys, codes = fields.field_keys(by or ["sem"]), notation.codes_down_to(opened or ())
    inside = tuple(map(fields.field_and_item, within or ()))
    level = level or (1 if codes else None)
    return ProfileSpec(keys, level, polarity, codes, inside, grammar, pronouns, norm)


def with_columns(listing: Listing, columns: str) -> Listing:
    wanted = [key.strip() for key in columns.split(",") if key.strip()]
    known = [column.key for column in listing.columns]
    for key in wanted:
        if key not in known:
            raise UsageError(f"no column is called {key!r}; choose from {', '.join(known)}")
    return listing.only("item", *wanted) if wanted else listing
