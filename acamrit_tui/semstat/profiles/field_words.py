"""A few words of each semantic field, to say what it means in one project."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import ranges
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.corpus import derived
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import CountSpec, GroupCounts
from acamrit_tui.semstat.counting.items import HEADWORD
from acamrit_tui.semstat.counting.marks import marks_of
from acamrit_tui.semstat.counting.notation import FINEST, JOIN, Depth

SHOWN = 3


def field_words(corpus: Corpus, scope: Scope, depth: Depth = FINEST) -> dict[str, list[str]]:
    """For each row of a profile, the lemmas and idioms that most people use.

    The store keeps those of the profile that the app opens on.
    """
    if (scope, depth) != (Scope(), FINEST):
        return _commonest(corpus, scope, depth)
    parts, counted = scope.parts(corpus)
    sources = marks_of(corpus, parts, coded=False), counted, corpus.people.of_speaker
    kept = derived.kept(corpus, "fields", lambda: {"words": _commonest(corpus, scope)}, *sources)
    return dict(kept["words"])


def _commonest(corpus: Corpus, scope: Scope, depth: Depth = FINEST) -> dict[str, list[str]]:
    counts = GroupCounts.of(corpus, scope, CountSpec(("sem", HEADWORD), depth=depth))
    items, sample = counts.items, counts.samples[0]
    fields = Labels.of([item.partition(JOIN)[0] for item in items])
    order, sizes = np.lexsort((-sample.count, -sample.people, fields.codes)), fields.counts()
    words: dict[str, list[str]] = {field: [] for field in fields.table}
    for row in order[ranges(sizes.cumsum() - sizes, np.minimum(sizes, SHOWN))].tolist():
        field, _, word = items[row].partition(JOIN)
        words[field].append(word)
    return words
