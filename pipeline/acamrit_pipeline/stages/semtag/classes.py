"""Word classes: which lexicon entries and template items a C7 tag answers to."""

from __future__ import annotations

from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.claws import tagset as c7

UPOS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN"}
    | {"PUNCT", "SCONJ", "SYM", "VERB", "X"}
)
FIELD_MARK = ":"  # before a semantic code that a rule tests as if it were a tag

Names = tuple[str, ...]


class Classes(NamedTuple):
    """The word classes that one C7 tag answers to."""

    fine: Names  # C7 tags
    coarse: Names  # UPOS classes
    others: Names
    default: str


@cache
def _rows() -> list[list[str]]:
    return list(resources.rows("semtag/classes.tsv"))


@cache
def classes_of(tag: str) -> Classes:
    """The classes under which to look up a word with this tag, best first.

    >>> classes_of("NNT2")[:2]
    (('NNT2', 'NNT1'), ('NOUN',))
    """
    plain = c7.without_ditto(tag)
    _, classes, others, default = next(
        row for row in _rows() if any(fnmatchcase(plain, pattern) for pattern in row[0].split())
    )
    names = dict.fromkeys([plain or c7.UNCLASSIFIED, *classes.split()])
    fine, coarse = ([n for n in names if (n in UPOS) == wanted] for wanted in (False, True))
    return Classes(tuple(fine), tuple(coarse), tuple(others.split()), default)


def tag_names(label: str) -> list[str]:
    """What a template may call a token. Its label is a C7 tag, then any marked semantic codes."""
    tag, *codes = label.split(" ")
    upos = c7.upos(tag)
    coarse = () if upos == "PUNCT" else classes_of(tag).coarse
    return [tag, c7.without_ditto(tag), upos, *coarse, *codes]


@cache
def classes_named(pattern: str) -> list[str]:
    """The UPOS class or the C7 tags that a name or pattern stands for; none if it is a mistake."""
    if pattern in UPOS:
        return [pattern]
    return [tag for tag in c7.all_tags() if fnmatchcase(tag, c7.without_ditto(pattern))]
