"""Search by meaning: the passages nearest to a typed text, or to another passage."""

from acamrit_tui.semstat.passages.similarity.search import Nearest, like_passage, like_text, prepare

__all__ = ["Nearest", "like_passage", "like_text", "prepare"]
