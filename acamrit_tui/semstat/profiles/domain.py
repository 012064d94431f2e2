"""The domain of discourse: what the project's text suggests, for the user to accept or not."""

from __future__ import annotations

from math import ceil

from acamrit_pipeline.project.folder import SETTINGS
from acamrit_pipeline.stages.semtag import suggest_domain, tagset
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.excerpts import excerpts

_MOST_SEGMENTS = 16  # about ten million words


def suggested(corpus: Corpus) -> list[str]:
    """In a very large project, it goes by some segments from all through it."""
    every = list(excerpts(corpus))
    sample = every[:: ceil(len(every) / _MOST_SEGMENTS)]
    return suggest_domain(Tokens.concatenate([excerpt.text.tokens for excerpt in sample]))


def advice(corpus: Corpus) -> str:
    """How to set the suggested domain; empty if one is set, or the text suggests none."""
    if corpus.settings.domain or not (codes := suggested(corpus)):
        return ""
    names = "; ".join(tagset.name(code).lower() for code in codes)
    listed = ", ".join(f'"{code}"' for code in codes)
    setting = f"domain = [{listed}] in {SETTINGS}"
    return f"The talk is much about {names}. To favour such senses, put {setting}."
