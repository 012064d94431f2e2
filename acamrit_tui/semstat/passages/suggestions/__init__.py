"""Suggestions that learn: the passages that probably belong in a category, and are not in it yet.

Nothing here is counted until an analyst accepts it.
"""

from acamrit_tui.semstat.passages.suggestions.chances import probabilities
from acamrit_tui.semstat.passages.suggestions.offers import accept, listing
from acamrit_tui.semstat.passages.suggestions.queue import Order, Queue

__all__ = ["Order", "Queue", "accept", "listing", "probabilities"]
