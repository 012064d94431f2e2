"""`tag`: tags files and prints them, with no project and no store."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from acamrit_pipeline.errors import InputError, located
from acamrit_tui.cli import projects
from acamrit_tui.cli.options import ProjectArgument
from acamrit_tui.cli.output import emit, say

LayoutOption = Annotated[
    str,
    typer.Option(
        "--format", metavar="F", help="tsv, conllu, cwb, usas, usas-vertical, bnc or tei."
    ),
]

if TYPE_CHECKING:
    from acamrit_pipeline.text.transcript import Transcript


def tag(
    paths: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Transcripts, or - for standard input.")
    ],
    pretokenized: Annotated[
        bool, typer.Option("--pretokenized", help="A line is a sentence; spaces part the tokens.")
    ] = False,
    lexicons: Annotated[
        list[Path] | None,
        typer.Option("--lexicon", metavar="FILE", help="Words or idioms that outrank ours."),
    ] = None,
    domain: Annotated[
        list[str] | None, typer.Option(metavar="CODE", help="A semantic field to promote.")
    ] = None,
    form: LayoutOption = "tsv",
) -> None:
    """Tag files for grammar and meaning, and print them."""
    from acamrit_pipeline.stages import semtag
    from acamrit_pipeline.stages.annotate import Annotator
    from acamrit_tui.export.tagged import layout

    write = layout(form).write
    lexicon = semtag.load_lexicon(lexicons or (), domain or ())
    for problem in lexicon.problems:
        say(problem)
    refused: list[Path] = []
    emit(write(map(Annotator(lexicon).annotate, _batches(paths, pretokenized, refused))))
    if refused:
        raise typer.Exit(1)


def tagged(folder: ProjectArgument, form: LayoutOption = "tsv") -> None:
    """Print a project's tagged text, with its corrections applied."""
    from acamrit_tui.export.tagged import layout, project_texts
    from acamrit_tui.semstat.corpus.hidden import require_found

    write = layout(form).write
    with projects.opened(folder) as corpus:
        require_found(corpus)
        emit(write(project_texts(corpus)))


def _batches(
    paths: list[Path], pretokenized: bool, refused: list[Path]
) -> Iterator[list[Transcript]]:
    from acamrit_pipeline import readers
    from acamrit_pipeline.disk import files
    from acamrit_pipeline.stages.annotate import PIECE_CHARACTERS

    read = readers.read_pretokenized if pretokenized else readers.read
    batch: list[Transcript] = []
    size = 0
    for path in paths:
        name = str(path)
        try:
            data = sys.stdin.buffer.read() if name == "-" else files.read_bytes(path, name)
            batch.append(read(data, name))
        except InputError as error:
            say(str(error))
            refused.append(path)
            continue
        for note in batch[-1].notes:
            say(located(name, f"{note.kind}: {note.message}", note.line))
        size += len(data)
        if size >= PIECE_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
