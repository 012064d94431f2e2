"""Counts a large project ahead of the first question, so that the store has the answer."""

from __future__ import annotations

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import CountSpec
from acamrit_tui.semstat.counting.tally import Tally
from acamrit_tui.semstat.profiles.field_words import field_words

LEAST_WORDS = 5_000_000  # in fewer, a first count takes under half a second
_COMMON = ("sem",), ("word",), ("sem", "term"), ("link",), ("lemma",)


def count_ahead(corpus: Corpus) -> None:
    """The fields and their words, the words, links and lemmas of all the respondents."""
    parts, counted = Scope().parts(corpus)
    for keys in _COMMON:
        Tally(corpus, CountSpec(keys), by_question=False, rules="").counted(parts, counted)
    field_words(corpus, Scope())
