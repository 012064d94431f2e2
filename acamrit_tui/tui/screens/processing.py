"""The Processing screen: what was made of each file, and the log of runs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from acamrit_pipeline.store import Manifest
from acamrit_tui.semstat.corpus import status
from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Browser, Page
from acamrit_tui.tui.widgets.display import paragraphs
from acamrit_tui.tui.widgets.keyboard import key
from acamrit_tui.tui.widgets.table import VirtualTable


def show_processing(session: Session) -> None:
    corpus = session.corpus

    def listings() -> tuple[Listing, Listing]:
        files = status.file_listing(Manifest.read(session.project.store), corpus)
        return files, status.run_listing(session.project)

    session.run("files", listings, lambda found: session.show(Processing(session, *found)))


class Processing(Browser):
    """A browser of the project's files, with the notes on each."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "notes", "all notes"),
        key("r", "runs", "run log"),
    ]

    def __init__(self, session: Session, files: Listing, runs: Listing) -> None:
        super().__init__(files.only("document", "outcome", "format", "words"))
        self.session, self.heading, self.runs = session, "Processing", runs

    def details(self, row: Row | None) -> Sequence[str]:
        message = self.session.progress.message
        return [
            *([message] if message else []),
            *(row["notes"] if row else []),
            *self.listing.notes,
        ]

    def on_virtual_table_chosen(self, event: VirtualTable.Chosen) -> None:
        notes = "\n".join(self.details(event.row)) or "It was read with nothing to report."
        self.session.show(Page(event.row["document"], paragraphs(notes)))

    def action_runs(self) -> None:
        self.session.show(RunLog(self.runs.only("started", "result", "tagged", "words", "seconds")))


class RunLog(Browser):
    """A browser of the pipeline's runs, with the time that each stage took."""

    def details(self, row: Row | None) -> Sequence[str]:
        if row is None:
            return []
        stages = ", ".join(f"{stage} {seconds} s" for stage, seconds in row["stages"].items())
        return [f"{row['refused']} refused, {row['removed']} removed. {stages}"]
