"""Counts items for each person, keeps the counts, and sums them up for any groups."""

from acamrit_tui.semstat.counting.counts import GroupCounts
from acamrit_tui.semstat.counting.items import CountSpec

__all__ = ["CountSpec", "GroupCounts"]
