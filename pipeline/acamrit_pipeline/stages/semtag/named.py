"""The names that NAMES found: one of several words is an idiom, and a lone one may mend a guess."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from acamrit_pipeline.stages.semtag import idioms, senses
from acamrit_pipeline.stages.semtag.dictionary import Reading
from acamrit_pipeline.stages.semtag.methods import Method
from acamrit_pipeline.text.arrays import Ints, offsets, starts_run
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Tokens

TAGS = {"person": "Z1mf", "place": "Z2", "organisation": "Z3c", "other": "Z3c"}
NAME_CODES = ("Z1", "Z2", "Z3")
_LONGEST = 8


def mended(own: Reading, kind: str) -> Reading:
    """A word's reading where it is in a name. Only the guess that it is a person gives way."""
    if own.method is Method.NAME and own.senses.startswith("Z1mf Z"):
        return Reading(senses.joined(TAGS[kind], own.senses), Method.NAME)
    return own


def runs(tokens: Tokens, readings: list[Reading], reading_of_row: Ints) -> idioms.Found:
    """The names of several words, as matches of idioms."""
    rows = np.flatnonzero(tokens.name.test(bool) & ~tokens.disfluent)
    opens = starts_run(tokens.name.codes[rows]) | starts_run(rows - np.arange(len(rows)))
    edges = np.append(np.flatnonzero(opens | (tokens.boundary[rows] > 0)), len(rows))
    sizes = np.diff(edges)
    kept = (sizes > 1) & (sizes <= _LONGEST)
    sizes = sizes[kept]
    columns = np.arange(_LONGEST)
    members = np.where(columns < sizes[:, None], rows[edges[:-1][kept], None] + columns, -1)

    each = members[members >= 0]
    forms, words = tokens.form[each].tolist(), tokens.word[each].tolist()
    own = [readings[number] for number in reading_of_row[each].tolist()]
    spans = [slice(*span) for span in pairwise(offsets(sizes).tolist())]
    kinds = tokens.name[members[:, 0]].tolist()
    tags = Labels.of([_tag(kind, forms[span], own[span]) for kind, span in zip(kinds, spans)])
    none = np.full(len(sizes), -1)
    names = Labels.of([" ".join(words[span]) for span in spans])
    found = idioms.Found(members, np.full(len(sizes), idioms.NAMED), sizes, none, none, tags, names)
    return found.take(np.flatnonzero(tags.test(bool)))


def _tag(kind: str, forms: list[str], own: list[Reading]) -> str:
    """Nothing for a run that may be ordinary words, or whose words the project's lexicon tags."""
    has_capitals = not forms[0][0].islower() and not forms[-1][0].islower()
    is_known = kind in ("person", "place") and own[0].senses.startswith(NAME_CODES)
    if not (has_capitals or is_known) or all(word.method is Method.PROJECT for word in own):
        return ""
    first = senses.first(own[0].senses)
    return first if kind == "person" and first.startswith("Z1") else TAGS[kind]
