"""Themes: the categories that the product proposes, in the study's own words."""

from acamrit_tui.semstat.passages.themes.adopting import adopt
from acamrit_tui.semstat.passages.themes.comparing import compare
from acamrit_tui.semstat.passages.themes.table import Themes, themes_of

__all__ = ["Themes", "adopt", "compare", "themes_of"]
