"""The history, with the place and the words of the correction under the cursor."""

from __future__ import annotations

from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.widgets.dialogs import Browser


class HistoryScreen(Browser):
    """A browser of the corrections and decisions. Enter answers with one."""

    def __init__(self, listing: Listing, exportable: Listing) -> None:
        super().__init__(listing, choose=True)
        self._exportable = exportable

    def action_export(self) -> None:
        self.post_message(self.Export(self._exportable))

    def details(self, row: Row | None) -> list[str]:
        if row is None:
            return ["No correction or decision has been made."]
        place = f"{row['document']}, {row['speaker']}: " if row["document"] else ""
        return [place + row["quote"], row["note"] or row["state"]]
