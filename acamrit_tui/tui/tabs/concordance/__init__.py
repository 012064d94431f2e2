"""The Concordance tab: the words behind a number."""

from acamrit_tui.tui.tabs.concordance.reading import ReadingView
from acamrit_tui.tui.tabs.concordance.tab import ConcordanceTab

__all__ = ["ConcordanceTab", "ReadingView"]
