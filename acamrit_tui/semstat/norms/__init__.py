"""Norms: the counts of other talk, against which a profile finds what is over- or under-used."""

from acamrit_tui.semstat.norms.keyness import Keyness
from acamrit_tui.semstat.norms.library import available, load, save

__all__ = ["Keyness", "available", "load", "save"]
