"""The Processing screen: what was made of each file, and the log of runs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType

from acamrit_pipeline.store import Manifest
from acamrit_tui.semstat.corpus import status
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.widgets.dialogs import Browser, Page
from acamrit_tui.tui.widgets.display import app_of, paragraphs
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.table import VirtualTable

if TYPE_CHECKING:
    from acamrit_tui.tui.app import AcamritApp


def show_processing(app: AcamritApp) -> None:
    def listings() -> tuple[Listing, Listing]:
        files = status.file_listing(Manifest.read(app.project.store))
        return files, status.run_listing(app.project)

    app.jobs.run("files", listings, lambda found: app.push_screen(Processing(*found)), app.complain)


class Processing(Browser):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "notes", "all notes"),
        key("r", "runs", "run log"),
    ]

    def __init__(self, files: Listing, runs: Listing) -> None:
        super().__init__(files.only("document", "outcome", "format", "words"))
        self.heading, self.runs = "Processing", runs

    def details(self, row: Row | None) -> Sequence[str]:
        message = app_of(self).progress.message
        return [
            *([message] if message else []),
            *(row["notes"] if row else []),
            *self.listing.notes,
        ]

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        notes = "\n".join(self.details(event.row)) or "It was read with nothing to report."
        self.app.push_screen(Page(event.row["document"], paragraphs(notes)))

    def action_runs(self) -> None:
        self.app.push_screen(
            RunLog(self.runs.only("started", "result", "tagged", "words", "seconds"))
        )


class RunLog(Browser):
    def details(self, row: Row | None) -> Sequence[str]:
        if row is None:
            return []
        stages = ", ".join(f"{stage} {seconds} s" for stage, seconds in row["stages"].items())
        return [f"{row['refused']} refused, {row['removed']} removed. {stages}"]
