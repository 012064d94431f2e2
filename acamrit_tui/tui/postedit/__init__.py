"""The Postedit tab: correct tags by keyboard."""

from acamrit_tui.tui.postedit.tab import PosteditTab

__all__ = ["PosteditTab"]
