"""`opinions`: what people praised and blamed, and corrections to that and to tone."""

from __future__ import annotations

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
from acamrit_tui.cli.output import emit, say, show


def opinions(
    folder: ProjectArgument,
    subject: Annotated[
        str,
        typer.Argument(metavar="[SUBJECT]", help="List each opinion of this.", show_default=False),
    ] = "",
    each: Annotated[bool, typer.Option("--each", help="A row for each opinion.")] = False,
    passage_ids: Annotated[
        list[str] | None,
        typer.Option(
            "--passage", metavar="ID", help="A passage to correct. Repeat it for several."
        ),
    ] = None,
    polarity: Annotated[
        str,
        typer.Option(
            "--set",
            metavar="POLARITY",
            help="What the passage says of SUBJECT: positive, negative, both, none or auto.",
        ),
    ] = "",
    tone: Annotated[
        str,
        typer.Option(
            "--tone",
            metavar="TONE",
            help="The passage's tone: positive, negative, neutral or auto.",
        ),
    ] = "",
    where: WhereOption = None,
    questions: QuestionsOption = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Count the people for and against each thing that they judged, or correct a passage."""
    from acamrit_tui.semstat.corpus.passages import passages_of
    from acamrit_tui.semstat.correcting.editor import Editor
    from acamrit_tui.semstat.passages import opinions as core
    from acamrit_tui.semstat.passages.tone import set_tone

    if bool(passage_ids) != bool(polarity or tone) or (polarity and tone):
        raise UsageError("to correct, give --passage ID with either SUBJECT --set or --tone")
    with projects.opened(folder) as corpus:
        if passage_ids:
            numbers = list(dict.fromkeys(map(passages_of(corpus).find, passage_ids)))
            editor = Editor(corpus)
            if tone:
                emit([set_tone(editor, numbers, tone), "\n"])
            else:
                emit([core.set_opinion(editor, numbers, subject, polarity), "\n"])
            return
        found = core.opinions_of(corpus, projects.scope_of(where, questions))
        if subject:
            found = found.about(subject)
            if not len(found):
                say(f"Nobody gave an opinion of {subject!r}.")
        listing = core.each_listing if each or subject else core.subject_listing
        show(listing(corpus, found), form, limit)
