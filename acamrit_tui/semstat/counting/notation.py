"""How items are written: their parts, their negation, and the depth of a semantic field."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.stages.semtag import tagset
from acamrit_tui.semstat.tables.wording import NOT

JOIN = " | "  # between the parts of an item of several fields
SAID_OF = ": "  # in a link, after the noun


@dataclass(frozen=True)
class Depth:
    """How finely semantic tags are counted."""

    level: int | None = None  # 1 is the letter; None is the whole code
    polarity: bool = True
    opened: frozenset[str] = frozenset()  # codes that show their children, despite `level`

    def field(self, tag: str) -> str:
        """The row that a tag is counted under.

        >>> Depth(1, opened=frozenset({"A"})).field("A5.1++"), Depth(polarity=False).field("E2-")
        ('A5', 'E2')
        """
        level = self.level
        if tag and level:
            codes = tagset.lineage(tagset.parse(tag).code)
            while level < len(codes) and codes[level - 1] in self.opened:
                level += 1
        return tagset.field(tag, level, self.polarity)

    def row(self, item: str) -> str:
        """The row that an item of the finest depth falls under."""
        negation, tag = split_negation(item)
        return negation + self.field(tag)


FINEST = Depth()


def split_negation(item: str) -> tuple[str, str]:
    return (NOT, item.removeprefix(NOT)) if item.startswith(NOT) else ("", item)


def code_of(item: str) -> str:
    """The bare code of a semantic item, as `Depth.opened` holds it.

    >>> code_of("not A5.1+")
    'A5.1'
    """
    return tagset.parse(split_negation(item)[1]).code


def sem_name(item: str) -> str:
    """A semantic item in plain words.

    >>> sem_name("not A5.1+")
    'not Good'
    """
    negation, tag = split_negation(item)
    return negation + tagset.name(tag)


def valid_tag(item: str) -> str:
    negation, tag = split_negation(item)
    try:
        return negation + str(tagset.parse(tag.upper()))
    except ValueError as error:
        raise UsageError(str(error)) from error


def codes_down_to(tags: Iterable[str]) -> frozenset[str]:
    """The codes that must be open to show the children of these."""
    return frozenset(code for tag in tags for code in tagset.lineage(code_of(valid_tag(tag))))


def parts_of(item: str, count: int) -> list[str]:
    """The part for each field of an item of `count` fields."""
    return item.split(JOIN, count - 1)
