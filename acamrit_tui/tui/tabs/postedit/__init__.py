"""The Postedit tab: correct tags by keyboard."""

from acamrit_tui.tui.tabs.postedit.tab import PosteditTab

__all__ = ["PosteditTab"]
