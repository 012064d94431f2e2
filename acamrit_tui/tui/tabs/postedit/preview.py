"""The tokens that a correction would reach, to look over before it is made."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import BindingType

from acamrit_tui.semstat.tables.listing import Listing
from acamrit_tui.tui.widgets.dialogs import Browser
from acamrit_tui.tui.widgets.keyboard import key


class Preview(Browser):
    """A browser of the tokens about to be corrected. Enter agrees to it."""

    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "apply", "correct them all")]

    def __init__(self, listing: Listing) -> None:
        super().__init__(
            listing.only("left", "match", "right", listing.columns[-1].key), choose=True
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose"
