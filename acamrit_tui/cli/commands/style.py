"""`style`: whether groups can be told apart by their talk, and by what."""

from __future__ import annotations

from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from acamrit_pipeline.errors import UsageError
from acamrit_tui.cli import options, projects
from acamrit_tui.cli.options import Format
from acamrit_tui.cli.output import clear_bar, draw_bar, show


class Classifier(StrEnum):
    """The classifiers that a style analysis can use."""

    linear = "linear"
    network = "network"


def style(
    folders: Annotated[
        list[Path],
        typer.Argument(
            metavar="PROJECT...",
            help="A folder of transcripts, or several to set against each other.",
            show_default=False,
        ),
    ],
    split: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ATTRIBUTE",
            help="The groups, as for compare. For several projects the default is corpus; "
            "an attribute pools their people.",
        ),
    ] = None,
    salient: Annotated[
        bool, typer.Option("--salient", help="List each group's salient words and features.")
    ] = False,
    min_words: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Leave out people who say less. The default is 500, or lower if many do.",
        ),
    ] = None,
    classifier: Annotated[
        Classifier, typer.Option(help="The network is the paper's, and is slower.")
    ] = Classifier.linear,
    where: options.WhereOption = None,
    questions: options.QuestionsOption = False,
    limit: options.LimitOption = 0,
    form: options.FormatOption = Format.table,
) -> None:
    """Test whether groups can be told apart, and whether by topic or by manner."""
    from acamrit_tui.semstat.style import analyse, measure
    from acamrit_tui.semstat.style.salience import salient_listing

    if not split and len(folders) == 1:
        raise UsageError("name the groups with --split ATTRIBUTE, or give several projects")
    with ExitStack() as stack:
        corpora = [stack.enter_context(projects.opened(folder)) for folder in folders]
        task = corpora, projects.scope_of(where, questions), split or []
        try:
            if salient:
                listing = salient_listing(measure(*task, min_words, draw_bar))
            else:
                result = analyse(*task, draw_bar, min_words=min_words, classifier=classifier)
                listing = result.listing()
        finally:
            clear_bar()
        show(listing, form, limit)
