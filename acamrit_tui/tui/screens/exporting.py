"""The export key: save the view on screen, or every table and the report."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.widgets.dialogs import Option, Picker

if TYPE_CHECKING:
    from acamrit_tui.tui.app import AcamritApp

_EVERYTHING, _REAL = "report", " real"
_KINDS = {
    "csv": "This view as CSV",
    "xlsx": "This view as an Excel workbook",
    "json": "This view as JSON",
    _EVERYTHING: "The report and every table",
}


def offer_export(app: AcamritApp, corpus: Corpus, listing: Listing | None) -> None:
    scope = app.scope

    def write(choice: str) -> Path:
        from acamrit_tui.export import saving

        kind, real = choice.removesuffix(_REAL), choice.endswith(_REAL)
        if listing and kind != _EVERYTHING:
            return saving.save_listing(corpus, listing, kind, real)
        folder = corpus.project.path(f"{saving.EXPORTS}/report{'-real-names' * real}")
        return saving.save_everything(corpus, scope, folder, real)

    def saved(path: Path) -> None:
        app.say(f"Saved {path.relative_to(corpus.project.root)} in the project.")

    options = [
        Option(kind + real, label, "with real names" if real else "with pseudonyms")
        for real in ("", _REAL)
        for kind, label in _KINDS.items()
        if listing or kind == _EVERYTHING
    ]
    app.ask(
        Picker("Export", options),
        lambda choice: app.jobs.run(None, lambda: write(choice), saved, app.complain),
    )
