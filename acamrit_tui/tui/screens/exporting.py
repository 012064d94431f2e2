"""The export key: save the view on screen, or everything; edit the report; review the masking."""

from __future__ import annotations

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.screens.exchanging import EXCHANGE, offer_exchange
from acamrit_tui.tui.session.session import Session
from acamrit_tui.tui.widgets.dialogs import Option, Picker

_EVERYTHING, _REAL, _OUTLINE, _MASKING = "report", " real", "outline", "masking"
_KINDS = {
    "csv": "This view as CSV",
    "xlsx": "This view as an Excel workbook",
    "json": "This view as JSON",
    _EVERYTHING: "The report and every table",
}


def offer_export(session: Session, corpus: Corpus, listing: Listing | None) -> None:
    scope = session.scope

    def write(choice: str) -> str:
        from acamrit_tui.export import saving

        kind, real, root = choice.removesuffix(_REAL), choice.endswith(_REAL), corpus.project.root
        if listing and kind != _EVERYTHING:
            path = saving.save_listing(corpus, listing, kind, real)
            return f"Saved {path.relative_to(root)} in the project."
        name = "report-real-names" if real else "report"
        folder = corpus.project.path(f"{saving.EXPORTS}/{name}")
        saved = saving.save_everything(corpus, scope, folder, real)
        done = f"Saved {saved.page.relative_to(root)}, .docx and .pptx in the project."
        return "\n".join([done, *saved.remarks])

    options = [
        Option(kind + real, label, "with real names" if real else "with pseudonyms")
        for real in ("", _REAL)
        for kind, label in _KINDS.items()
        if listing or kind == _EVERYTHING
    ]
    options.append(Option(_OUTLINE, "Edit the report", "title, summary, comments, contents"))
    options.append(EXCHANGE)
    options.append(Option(_MASKING, "Masking", "see what is masked; keep or mask a word"))

    def chosen(choice: str) -> None:
        if choice == _MASKING:
            from acamrit_tui.tui.screens.masking import show_masking

            show_masking(session, corpus)
        elif choice == EXCHANGE.value:
            offer_exchange(session, corpus)
        elif choice == _OUTLINE:
            from acamrit_tui.tui.screens.outline import edit_outline

            edit_outline(session, lambda: offer_export(session, session.corpus or corpus, None))
        else:
            session.run(None, lambda: write(choice), session.say)

    session.ask(Picker("Export", options), chosen)
