"""The arguments and options that several commands share."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    """The ways to print a table."""

    table = "table"
    csv = "csv"
    tsv = "tsv"
    json = "json"


ProjectArgument = Annotated[
    Path, typer.Argument(metavar="PROJECT", help="A folder of transcripts.", show_default=False)
]
WhereOption = Annotated[
    list[str] | None,
    typer.Option(
        "--where",
        metavar="ATTRIBUTE=VALUE",
        help="Only this talk: sex=f, age=18-34, question=2, a longer condition, or a saved "
        "subcorpus. "
        "Repeat it for several: values of one attribute are alternatives.",
    ),
]
QuestionsOption = Annotated[bool, typer.Option("--questions", help="Count the interviewer too.")]
LimitOption = Annotated[
    int | None,
    typer.Option(
        min=0, metavar="N", help="At most N rows; 0 is all. A table shows 30 unless told."
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the rows.")]
