"""Results to stdout; progress and messages to stderr."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from acamrit_tui.cli.options import Format
from acamrit_tui.export import tables
from acamrit_tui.export.terminal import printable
from acamrit_tui.semstat.tables.listing import Listing

if TYPE_CHECKING:
    from acamrit_pipeline.sausage import Progress

TABLE_ROWS = 30
_BAR = 30
_PIPE_WIDTH = 200


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def emit(pieces: Iterable[str]) -> None:
    """Print text exactly or, on a terminal, with its control codes made harmless."""
    sys.stdout.writelines(map(printable, pieces) if sys.stdout.isatty() else pieces)
    sys.stdout.flush()


def show(
    listing: Listing,
    form: Format = Format.table,
    limit: int | None = None,
    layout: Callable[[Listing, int], Iterable[str]] = tables.aligned,
) -> None:
    """Print a listing. `layout` makes its lines for people, given their width."""
    if form is Format.table:
        listing = listing.first(TABLE_ROWS if limit is None else limit)
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPE_WIDTH
        emit(layout(listing, width))
    else:
        listing = listing.first(limit or 0)
        delimiter = "," if form is Format.csv else "\t"
        emit(
            tables.json_lines(listing)
            if form is Format.json
            else tables.delimited(listing, delimiter)
        )
    for note in listing.notes:
        say(note)


def draw_bar(share: float, label: str) -> None:
    """A progress bar, if stderr is a terminal. `clear_bar` takes it away."""
    if sys.stderr.isatty():
        done = round(_BAR * share)
        sys.stderr.write(f"\r\x1b[K{'█' * done}{'░' * (_BAR - done)} {share:4.0%} {label}")
        sys.stderr.flush()


def draw_progress(progress: Progress) -> None:
    draw_bar(progress.share, f"tagging: {progress.files_done} of {progress.files} files")


def clear_bar() -> None:
    if sys.stderr.isatty():
        sys.stderr.write("\r\x1b[K")
        sys.stderr.flush()
