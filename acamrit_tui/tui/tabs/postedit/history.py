"""The history, with the place and the words of the correction under the cursor."""

from __future__ import annotations

from acamrit_tui.semstat.tables.listing import Listing, Row
from acamrit_tui.tui.widgets.dialogs import Browser


class HistoryScreen(Browser):
    """A browser of the corrections that have been made. Enter answers with one."""

    def __init__(self, listing: Listing) -> None:
        super().__init__(listing, choose=True)

    def details(self, row: Row | None) -> list[str]:
        if row is None:
            return ["No corrections have been made."]
        place = f"{row['document']}, {row['speaker']}: " if row["document"] else ""
        return [place + row["quote"], row["state"]]
