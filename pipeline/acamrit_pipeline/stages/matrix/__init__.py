"""MATRIX: links adjectives, degree words and negators to the words that they belong to."""

from acamrit_pipeline.stages.matrix.lexicon import degree_kind
from acamrit_pipeline.stages.matrix.linker import link
from acamrit_pipeline.stages.matrix.negation import mark_negated

__all__ = ["degree_kind", "link", "mark_negated"]
