"""A few words of each semantic field, to say what it means in one project."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

import numpy as np

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import CountSpec, GroupCounts
from acamrit_tui.semstat.counting.items import HEADWORD
from acamrit_tui.semstat.counting.notation import JOIN, Depth

SHOWN = 3


def field_words(corpus: Corpus, scope: Scope, depth: Depth, fields: list[str]) -> list[list[str]]:
    """For some rows of a profile, the lemmas and idioms that most people use."""
    counting = CountSpec(("sem", HEADWORD), depth=depth)
    counts = GroupCounts.of(corpus, scope, counting, set(fields))
    items, sample = counts.items, counts.samples[0]

    def words_of(field: str) -> list[str]:
        prefix = field + JOIN
        start = bisect_left(items, prefix)
        stop = bisect_right(items, prefix, start, key=lambda item: item[: len(prefix)])
        best = np.lexsort((-sample.count[start:stop], -sample.people[start:stop]))[:SHOWN]
        return [items[start + row].removeprefix(prefix) for row in best.tolist()]

    return list(map(words_of, fields))
