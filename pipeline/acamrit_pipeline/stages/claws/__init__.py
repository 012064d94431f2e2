"""CLAWS: gives each token a part-of-speech tag, in C7 and in C5, and a lemma."""

from acamrit_pipeline.stages.claws import tagset
from acamrit_pipeline.stages.claws.tagger import force, tag

__all__ = ["force", "tag", "tagset"]
