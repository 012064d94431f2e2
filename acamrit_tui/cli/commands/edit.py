"""`edit`, `undo`, `redo`, `history`, `quality` and `forget`: corrections in batch."""

from __future__ import annotations

import sys
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import typer

from acamrit_pipeline.errors import AcamritError, UsageError
from acamrit_tui.cli import projects
from acamrit_tui.cli.commands.concordance import QueryArgument
from acamrit_tui.cli.options import (
    Format,
    FormatOption,
    LimitOption,
    ProjectArgument,
    QuestionsOption,
    WhereOption,
)
from acamrit_tui.cli.output import emit, say, show


def edit(
    folder: ProjectArgument,
    query: QueryArgument,
    assignments: Annotated[
        list[str],
        typer.Option(
            "--set",
            metavar="FIELD=VALUE",
            help="sem, pos or lemma; a tag by code or name. idiom, link or antecedent can be set "
            "to none. Repeat it to set several.",
        ),
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the matches, and change nothing.")
    ] = False,
    to_lexicon: Annotated[
        bool,
        typer.Option("--lexicon", help="Put sem in the project's lexicon too, for later files."),
    ] = False,
    where: WhereOption = None,
    questions: QuestionsOption = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Correct the first token of every match of a query, as one action that undo takes back."""
    from acamrit_tui.semstat.correcting import entries, preview, values
    from acamrit_tui.semstat.correcting.editor import Editor
    from acamrit_tui.semstat.search.query import find
    from acamrit_tui.semstat.tables.wording import plural

    settings = dict(map(values.setting, assignments))
    if to_lexicon and "sem" not in settings:
        raise UsageError("a lexicon entry gives a semantic tag, so --lexicon needs --set sem=TAG")
    with projects.opened(folder) as corpus:
        hits = find(corpus, query, projects.scope_of(where, questions))
        lines = entries.entries_for(corpus.text.tokens, hits, settings) if to_lexicon else []
        what = f"{plural(len(hits), 'match', 'matches')} of {query}"
        if dry_run:
            listing = preview.listing(corpus, hits, list(settings), query)
            notes = [f"Would set {what}: {values.described(settings)}. Nothing was changed."]
            notes += [f"Would add to {entries.FILE}: {line}" for line in lines]
            show(replace(listing, notes=notes), form, limit)
        elif len(hits):
            emit([Editor(corpus).set(hits.starts, settings, what, lines), "\n"])
        else:
            emit([f"{what}, so nothing was changed\n"])


def undo(folder: ProjectArgument) -> None:
    """Take back your last correction or decision."""
    from acamrit_tui.semstat.correcting.editor import Editor

    with projects.opened(folder) as corpus:
        emit([Editor(corpus).undo(), "\n"])


def redo(folder: ProjectArgument) -> None:
    """Do again what you last took back."""
    from acamrit_tui.semstat.correcting.editor import Editor

    with projects.opened(folder) as corpus:
        emit([Editor(corpus).redo(), "\n"])


def history(
    folder: ProjectArgument,
    unplaced: Annotated[
        bool, typer.Option("--unplaced", help="Only those that are kept but not applied.")
    ] = False,
    limit: LimitOption = None,
    form: FormatOption = Format.table,
) -> None:
    """List corrections and decisions, latest first: who, when, and the old and new values."""
    from acamrit_tui.semstat.correcting import history

    with projects.opened(folder) as corpus:
        listing = history.listing(corpus, unplaced=unplaced)
        if unplaced:
            listing = listing.only("action", "who", "document", "field", "new", "state", "quote")
        show(listing, form, limit)
        say(history.summary(corpus))


def quality(folder: ProjectArgument, form: FormatOption = Format.table) -> None:
    """Show each layer's error rate in the block of sentences reviewed in the Postedit tab."""
    from acamrit_tui.semstat.correcting import quality

    with projects.opened(folder) as corpus:
        if (listing := quality.listing(corpus)) is None:
            raise AcamritError("no sentence has been reviewed; in the Postedit tab, press v")
        show(listing, form)


def forget(
    folder: ProjectArgument,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would go, and remove nothing.")
    ] = False,
    unplaced: Annotated[
        bool, typer.Option("--unplaced", help="Also all other work that cannot be placed.")
    ] = False,
) -> None:
    """Remove for good what is left of people whose transcripts or rows you have deleted."""
    from acamrit_pipeline.project.folder import Project
    from acamrit_tui.export.outline import left_by_forget
    from acamrit_tui.export.privacy.pseudonyms import forget_absent
    from acamrit_tui.semstat.correcting import forgetting

    project = Project.at(folder)
    if project.scan().files:
        project = projects.update(folder)[0]
    else:
        with suppress(AcamritError):  # it empties the store, and then says that nothing is left
            projects.update(folder)
    plan = forgetting.plan(project, unplaced=unplaced)
    plan.notes += left_by_forget(project)
    details = [f"  {loss}\n" for loss in plan.losses] + [f"{note}\n" for note in plan.notes]
    asks = bool(plan.losses) and sys.stdin.isatty() and sys.stdout.isatty()
    if dry_run or asks:
        emit([f"Would drop {plan.counted_work()}, and empty the caches.\n", *details])
        if dry_run or not typer.confirm("This cannot be undone. Go on?"):
            emit(["Nothing was removed.\n"])
            return
    plan.carry_out()
    forget_absent(project)
    emit([f"Dropped {plan.counted_work()}, and emptied the caches.\n", *([] if asks else details)])
