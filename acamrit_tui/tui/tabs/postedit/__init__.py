"""The Postedit tab: check a category's passages, and correct tags, by keyboard."""

from acamrit_tui.tui.tabs.postedit.queues import Checked, SampleView, SuggestedView, UnreadView
from acamrit_tui.tui.tabs.postedit.tab import PosteditTab

__all__ = ["Checked", "PosteditTab", "SampleView", "SuggestedView", "UnreadView"]
