"""MAPPING: puts tagged text into a study's own categories, by the rules in categories.toml.

It reads the tags and stores nothing, so a change to the map needs no re-tagging.
docs/reference/categories.md describes the file, and which rule wins.
"""

from acamrit_tui.semstat.categories.mapfile import CategoryMap, read_map
from acamrit_tui.semstat.categories.mapper import Mapper

__all__ = ["CategoryMap", "Mapper", "read_map"]
