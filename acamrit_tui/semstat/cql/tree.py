"""A query as data: a pattern of tokens, each with a condition."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.cql.values import Value

_SHOWN = 60  # characters on each side of a fault


class QueryError(UsageError):
    """A query that cannot be run. The message points at the fault."""

    def __init__(self, query: str, position: int, cause: str) -> None:
        super().__init__(query, position, cause)
        self.query, self.position, self.cause = query, position, cause

    def __str__(self) -> str:
        start = max(self.position - _SHOWN, 0)
        shown = "".join(c if c.isprintable() else " " for c in self.query[start:][: 2 * _SHOWN])
        pointer = " " * (self.position - start) + "^"
        return f"bad query at position {self.position + 1}: {self.cause}\n  {shown}\n  {pointer}"


@dataclass(frozen=True, eq=False)
class Is:
    """A condition that an attribute has a value."""

    attribute: str
    value: Value


@dataclass(frozen=True, eq=False)
class Not:
    """A condition that holds where another does not."""

    part: Condition


@dataclass(frozen=True, eq=False)
class OfHead:
    """A condition that the token is linked to one that meets another."""

    part: Condition


@dataclass(frozen=True, eq=False)
class AllOf:
    """A condition that holds where all its parts do."""

    parts: tuple[Condition, ...]


@dataclass(frozen=True, eq=False)
class AnyOf:
    """A condition that holds where any of its parts does."""

    parts: tuple[Condition, ...]


Condition = Is | Not | OfHead | AllOf | AnyOf


@dataclass(frozen=True, eq=False)
class Token:
    """A pattern of one token."""

    condition: Condition | None  # None is a gap: any token


@dataclass(frozen=True, eq=False)
class Edge:
    """A pattern of no tokens: the start or end of a sentence or turn."""

    unit: int  # SENTENCE or TURN
    closing: bool


@dataclass(frozen=True, eq=False)
class Repeat:
    """A pattern, some number of times running."""

    part: Pattern
    least: int
    most: int | None


@dataclass(frozen=True, eq=False)
class Series:
    """A pattern whose parts follow one another."""

    parts: tuple[Pattern, ...]


@dataclass(frozen=True, eq=False)
class Choice:
    """A pattern that matches as any of its parts."""

    parts: tuple[Pattern, ...]


Pattern = Token | Edge | Repeat | Series | Choice


@dataclass(frozen=True, eq=False)
class Query:
    """A parsed query."""

    source: str
    pattern: Pattern
    unit: int  # no match crosses the start of a TURN, or of a SENTENCE

    @property
    def attributes(self) -> set[str]:
        """The attributes that it tests."""
        return {node.attribute for node in nodes(self.pattern) if isinstance(node, Is)}


def nodes(node: Pattern | Condition) -> Iterator[Pattern | Condition]:
    """A node and all below it."""
    yield node
    match node:
        case Series(parts) | Choice(parts) | AllOf(parts) | AnyOf(parts):
            for part in parts:
                yield from nodes(part)
        case Repeat(inner) | Not(inner) | OfHead(inner) | Token(inner) if inner:
            yield from nodes(inner)


def may_be_empty(pattern: Pattern) -> bool:
    match pattern:
        case Series(parts):
            return all(map(may_be_empty, parts))
        case Choice(parts):
            return any(map(may_be_empty, parts))
        case Repeat(part, least):
            return not least or may_be_empty(part)
    return isinstance(pattern, Edge)


def series(parts: list[Pattern]) -> Pattern:
    return parts[0] if len(parts) == 1 else Series(tuple(parts))


def choice(parts: list[Pattern]) -> Pattern:
    """A choice among single tokens is one token, which is quicker to find."""
    if len(parts) == 1:
        return parts[0]
    conditions = [part.condition for part in parts if isinstance(part, Token) and part.condition]
    return Token(any_of(conditions)) if len(conditions) == len(parts) else Choice(tuple(parts))


def any_of(parts: list[Condition]) -> Condition:
    """Plain values of one attribute are joined, so that a long list of words costs one scan."""
    keys: dict[str, list[str]] = {}
    kept: list[Condition] = []
    for part in parts:
        if isinstance(part, Is) and part.value == Value(part.value.keys):
            keys.setdefault(part.attribute, []).extend(part.value.keys)
        else:
            kept.append(part)
    kept += [Is(attribute, Value(tuple(own))) for attribute, own in keys.items()]
    return AnyOf(tuple(kept)) if kept[1:] else kept[0]
