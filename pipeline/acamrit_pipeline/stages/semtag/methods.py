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
