"""NAMES: marks the names of people, places, organisations and other things, in any case."""

from acamrit_pipeline.stages.names.finder import KINDS, ORGANISATION, OTHER, PERSON, PLACE, mark

__all__ = ["KINDS", "ORGANISATION", "OTHER", "PERSON", "PLACE", "mark"]
