"""Makes and unmakes idioms in tagged text."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.edits.patch import copy_rows, put
from acamrit_pipeline.edits.records import CORRECTED
from acamrit_pipeline.stages import order
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import DOCUMENT, Tokens


def idiom_rows(tokens: Tokens, row: int) -> Ints:
    """The words of the idiom that a token is in; or the token alone."""
    if not tokens.at(row).idiom:
        return np.array([row])
    first = int(tokens.idiom_starts(np.array([row]))[0])
    marks = tokens.take(slice(first, first + np.iinfo(np.uint8).max)).idiom
    return first + np.flatnonzero(marks == np.arange(1, len(marks) + 1))


def set_idiom(tokens: Tokens, members: Ints, lexicon: order.GetLexicon) -> None:
    """Take words out of their idioms and, if there are several, make them one."""
    for member in members.tolist():
        if tokens.idiom[member]:
            _dissolve(tokens, idiom_rows(tokens, member), lexicon)
    if len(members) > 1:
        tokens.idiom[members] = 1 + members - members[0]
        tokens.idiom_name.assign(members[:1], " ".join(tokens.lemma[members].tolist()).lower())
        tokens.sem.assign(members, tokens.sem.at(members[0]))
        tokens.sem_method.assign(members, CORRECTED)


def _dissolve(tokens: Tokens, rows: Ints, lexicon: order.GetLexicon) -> None:
    """Give each word the sense that it has on its own."""
    words = copy_rows(tokens, rows)
    words.boundary[:] = DOCUMENT
    stage = order.owner("idiom")
    stage.run(words, lexicon)
    for name in stage.assigns:
        put(tokens.column(name), rows, words.column(name))
