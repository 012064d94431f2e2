"""The ways in which a tag can be chosen, as the user is told of them."""

from __future__ import annotations

from enum import IntEnum


class Method(IntEnum):
    """The technique by which a sense was chosen."""

    NONE = 0  # punctuation
    LEXICON = 1  # the word has one sense
    PART_OF_SPEECH = 2
    LIKELIHOOD = 3
    IDIOM = 4
    DOMAIN = 5
    AUXILIARY_RULE = 6
    CONTEXT_RULE = 7
    PROXIMITY = 8
    CONTEXT_MODEL = 9
    PROJECT = 10
    WORD_FORM = 11
    NAME = 12
    NUMBER = 13
    UNKNOWN = 14


_SPECIAL_LABELS = {Method.NONE: "", Method.PROJECT: "project lexicon"}
LABELS = [_SPECIAL_LABELS.get(m, m.name.lower().replace("_", " ")) for m in Method]

# Percent, as a rough guide. Where there are several candidates, the chosen one's share scales it.
_DOUBTS = {
    Method.NONE: 100,
    Method.PROJECT: 100,
    Method.IDIOM: 90,
    Method.CONTEXT_RULE: 90,
    Method.WORD_FORM: 65,
    Method.NAME: 65,
    Method.UNKNOWN: 0,
}
CONFIDENCES = [_DOUBTS.get(method, 97) for method in Method]
