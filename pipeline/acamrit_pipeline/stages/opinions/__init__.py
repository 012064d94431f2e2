"""OPINIONS: marks what is praised or blamed and in which words, and gives each sentence a tone."""

from acamrit_pipeline.stages.opinions.finder import find

__all__ = ["find"]
