"""A few words of each semantic field, to say what it means in one project."""

from __future__ import annotations

import numpy as np

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import CountSpec, GroupCounts
from acamrit_tui.semstat.counting.items import HEADWORD
from acamrit_tui.semstat.counting.notation import Depth, parts_of

SHOWN = 3


def field_words(corpus: Corpus, scope: Scope, depth: Depth, fields: list[str]) -> list[list[str]]:
    """For some rows of a profile, the lemmas and idioms that most people use."""
    found: dict[str, list[str]] = {field: [] for field in fields}
    counts = GroupCounts.of(corpus, scope, CountSpec(("sem", HEADWORD), depth=depth), found)
    sample = counts.samples[0]
    for row in np.lexsort((-sample.count, -sample.people)).tolist():
        field, word = parts_of(counts.items[row], 2)
        if len(found[field]) < SHOWN:
            found[field].append(word)
    return [found[field] for field in fields]
