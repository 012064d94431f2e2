"""`masking`: what exports mask or leave out, and the user's choices about it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from acamrit_pipeline.errors import UsageError
from acamrit_tui.cli import projects
from acamrit_tui.cli.options import Format, FormatOption, LimitOption, ProjectArgument
from acamrit_tui.cli.output import say, show
from acamrit_tui.semstat.tables.wording import plural

if TYPE_CHECKING:
    from acamrit_tui.semstat.corpus.corpus import Corpus


def masking(
    folder: ProjectArgument,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="WORDS", help="Keep a name, or export an attribute in full."),
    ] = None,
    mask: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Mask a word or phrase.")
    ] = None,
    reset: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Take back a --keep or --mask.")
    ] = None,
    keep_said_by: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Keep each person or place that N or more people now mention, but no speaker.",
        ),
    ] = None,
    limit: LimitOption = 0,
    form: FormatOption = Format.table,
) -> None:
    """List all that exports mask or leave out, and choose what to keep or mask."""
    from acamrit_tui.export.privacy import review
    from acamrit_tui.export.privacy.gate import MaskingGate
    from acamrit_tui.semstat.corpus.corpus import Corpus

    with projects.opened(folder) as corpus:
        names = []
        if keep_said_by:
            rows = (row for row in MaskingGate(corpus).review if row["kind"] in review.MENTIONED)
            names = [row["item"] for row in rows if row["people"] >= keep_said_by]
        if keep or mask or reset or keep_said_by:
            _save(corpus, keep or [], names, mask or [], reset or [])
            corpus = Corpus.open(corpus.project)
        show(MaskingGate(corpus).review, form, limit)


def _save(
    corpus: Corpus, keep: list[str], names: list[str], mask: list[str], reset: list[str]
) -> None:
    from acamrit_pipeline.project.folder import SETTINGS
    from acamrit_tui.export.privacy import review
    from acamrit_tui.export.privacy.words import phrase_of
    from acamrit_tui.semstat.corpus.people.table import value_key

    for text in (*keep, *mask):
        if not phrase_of(text):
            raise UsageError(f"{text!r} has no letter or digit to keep or mask")
    attributes = set(map(value_key, corpus.people.attributes))
    exported = [text for text in keep if value_key(text) in attributes]
    kept = [text for text in keep if text not in exported] + names
    review.choose(corpus.project, kept, mask, reset)
    review.choose_attributes(corpus.project, exported, [*reset, *mask])
    changes = len(keep) + len(names) + len(mask) + len(reset)
    say(f"Saved {plural(changes, 'choice')} in {SETTINGS}.")
