"""Passages: respondents' answers, cut into the pieces that are read, coded and quoted."""

from acamrit_tui.semstat.corpus.passages.table import SHAPED_BY, Passages, passages_of

__all__ = ["SHAPED_BY", "Passages", "passages_of"]
