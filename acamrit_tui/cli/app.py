"""The list of commands."""

from __future__ import annotations

from typing import Annotated

import typer

from acamrit_tui.cli.commands import (
    categories,
    compare,
    concordance,
    edit,
    masking,
    meaning,
    norm,
    opening,
    opinions,
    passages,
    people,
    profile,
    style,
    tag,
)

app = typer.Typer(
    help="Content analysis of interview transcripts.\n\n"
    "acamrit-tui PROJECT opens a folder of transcripts in the app. "
    "Add --headless to tag it in batch, and --out DIR for tables and a report.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # their local variables would show interview text
    rich_markup_mode=None,  # queries are full of square brackets
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("open")(opening.open_project)
app.command()(opening.demo)
app.command()(tag.tag)
app.command()(tag.tagged)
app.command()(people.status)
app.command()(people.people)
app.command()(masking.masking)
app.command(cls=profile.CountingCommand)(profile.profile)
app.command(cls=profile.CountingCommand)(compare.compare)
app.command()(compare.scheme)
app.command()(style.style)
app.command()(norm.norm)
app.command()(concordance.concordance)
app.command()(concordance.collocates)
app.command()(concordance.sketch)
app.command()(concordance.quotes)
app.command()(passages.passages)
app.command()(passages.questions)
app.command()(categories.categories)
app.command()(passages.code)
app.command()(opinions.opinions)
app.command()(meaning.suggest)
app.command()(meaning.themes)
app.command()(categories.exchange)
app.command()(edit.edit)
app.command()(edit.undo)
app.command()(edit.redo)
app.command()(edit.history)
app.command()(edit.quality)
app.command()(edit.forget)

_OWN_OPTIONS = {"-h", "--help", "--version", "--install-completion", "--show-completion"}


def with_default_command(arguments: list[str]) -> list[str]:
    """`acamrit-tui PROJECT` is short for `acamrit-tui open PROJECT`."""
    names = {
        command.name or command.callback.__name__.replace("_", "-")
        for command in app.registered_commands
        if command.callback
    }
    named = not arguments or arguments[0] in names | _OWN_OPTIONS
    return arguments if named else ["open", *arguments]


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"acamrit-tui {version('acamrit-tui')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass
