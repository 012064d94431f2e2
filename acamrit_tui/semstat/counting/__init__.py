"""Counts items for each person, a block of people at a time, and sums them up for any groups."""

from acamrit_tui.semstat.counting.census import Census
from acamrit_tui.semstat.counting.coding import Counting

__all__ = ["Census", "Counting"]
