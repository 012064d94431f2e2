"""Counts items for each person, a block of people at a time, and sums them up for any groups."""

from acamrit_tui.semstat.counting.counts import GroupCounts
from acamrit_tui.semstat.counting.items import CountSpec

__all__ = ["CountSpec", "GroupCounts"]
