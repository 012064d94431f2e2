"""Makes and unmakes idioms in tagged text."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.columns import Ints, Labels
from acamrit_pipeline.edits.records import CORRECTED
from acamrit_pipeline.semtag import Lexicon, methods
from acamrit_pipeline.semtag.candidates import sense_list
from acamrit_pipeline.text import Tokens


def idiom_rows(tokens: Tokens, row: int) -> Ints:
    """The words of the idiom that a token is in; or the token alone."""
    if not tokens.idiom[row]:
        return np.array([row])
    first = row + 1 - int(tokens.idiom[row])
    marks = tokens.idiom[first : first + np.iinfo(np.uint8).max]
    return first + np.flatnonzero(marks == np.arange(1, len(marks) + 1))


def set_idiom(tokens: Tokens, members: Ints, lexicon: Lexicon) -> None:
    """Take words out of their idioms and, if there are several, make them one."""
    for member in members.tolist():
        if tokens.idiom[member]:
            _dissolve(tokens, idiom_rows(tokens, member), lexicon)
    if len(members) > 1:
        tokens.idiom[members] = 1 + members - members[0]
        tokens.idiom_name.assign(members[:1], " ".join(tokens.lemma[members].tolist()).lower())
        tokens.sem.assign(members, tokens.sem.at(members[0]))
        tokens.sem_method.assign(members, CORRECTED)


def _dissolve(tokens: Tokens, rows: Ints, lexicon: Lexicon) -> None:
    """Give each word its likeliest sense as a single word."""
    tokens.idiom[rows] = 0
    tokens.idiom_name.assign(rows, "")
    columns = (c[rows].tolist() for c in (tokens.form, tokens.word, tokens.lemma, tokens.pos))
    readings = list(map(lexicon.dictionary.reading, *columns))
    senses = [sense_list(reading.senses) for reading in readings]
    tokens.sem.assign(rows, Labels.of([own.tags[0] for own in senses]))
    tokens.sem_others.assign(rows, Labels.of([" ".join(own.tags[1:]) for own in senses]))
    tokens.sem_method.assign(rows, Labels.of([methods.LABELS[r.method] for r in readings]))
    tokens.sem_confidence[rows] = [
        methods.CONFIDENCES[reading.method] * own.likelihood
        for reading, own in zip(readings, senses)
    ]
