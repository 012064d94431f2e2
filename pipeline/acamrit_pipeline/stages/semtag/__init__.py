"""SEMTAG: gives each word a semantic tag, by the paper's six techniques."""

from acamrit_pipeline.stages.semtag.domain import suggest_domain
from acamrit_pipeline.stages.semtag.lexicon import Lexicon, load_lexicon
from acamrit_pipeline.stages.semtag.tagger import tag

__all__ = ["Lexicon", "load_lexicon", "suggest_domain", "tag"]
