"""The export key: save the view on screen, or every table and the report; or review the masking."""

from __future__ import annotations

from pathlib import Path

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Option, Picker

_EVERYTHING, _REAL, _MASKING = "report", " real", "masking"
_KINDS = {
    "csv": "This view as CSV",
    "xlsx": "This view as an Excel workbook",
    "json": "This view as JSON",
    _EVERYTHING: "The report and every table",
}


def offer_export(session: Session, corpus: Corpus, listing: Listing | None) -> None:
    scope = session.scope

    def write(choice: str) -> Path:
        from acamrit_tui.export import saving
        from acamrit_tui.export.privacy.gate import gate_for
        from acamrit_tui.export.report.describing import Draft
        from acamrit_tui.export.report.study import Study

        kind, real = choice.removesuffix(_REAL), choice.endswith(_REAL)
        if listing and kind != _EVERYTHING:
            return saving.save_listing(corpus, listing, kind, real)
        name = "report-real-names" if real else "report"
        folder = corpus.project.path(f"{saving.EXPORTS}/{name}")
        return saving.save_everything(Draft(Study(gate_for(corpus, real), scope)), folder)

    def saved(path: Path) -> None:
        session.say(f"Saved {path.relative_to(corpus.project.root)} in the project.")

    options = [
        Option(kind + real, label, "with real names" if real else "with pseudonyms")
        for real in ("", _REAL)
        for kind, label in _KINDS.items()
        if listing or kind == _EVERYTHING
    ]
    options.append(Option(_MASKING, "Masking", "see what is masked; keep or mask a word"))

    def chosen(choice: str) -> None:
        if choice == _MASKING:
            from acamrit_tui.tui.screens.masking import show_masking

            show_masking(session, corpus)
        else:
            session.run(None, lambda: write(choice), saved)

    session.ask(Picker("Export", options), chosen)
