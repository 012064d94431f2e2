"""Lays out the JSON of a data set as a table: a row for each turn, beside what is said of its talk.

Data sets nest the same things in many ways: a list of conversations or an object of them by name,
under a wrapper or not; and turns as objects, as `Ann: text`, or as a list for each column.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from acamrit_pipeline.readers.shared.marks import storable

Object = dict[str, Any]
Record = dict[str, str]
_DEEPEST = 6  # lists within lists
_INSTRUCTIONS = ("system", "developer")  # the roles under which a chatbot is told what to do


def records_of(document: object) -> list[Record]:
    """A record for each of the innermost items, with the plain values of all that it lies in.

    >>> records_of({"town": "York", "who": ["Jo", "Al"], "text": ["And you?", "Me too."]})[1]
    {'town': 'York', 'who': 'Al', 'text': 'Me too.'}
    """
    groups = [group for group in _groups(_items(document), {}, _DEEPEST) if group]
    return [
        {"conversation number": str(number)} | record if len(groups) > 1 else record
        for number, group in enumerate(groups, 1)
        for record in group
        if record.get("role", record.get("from")) not in _INSTRUCTIONS
    ]


def objects(value: object) -> list[Object]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def text_of(value: object) -> str:
    """A text or a number as text. Anything else is empty."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return storable(value).strip() if isinstance(value, str) else ""


def _groups(items: list[Object], above: Record, depth: int) -> Iterator[list[Record]]:
    """The records of each list that has no further talk within it."""
    if depth and _has_lists_of_talk(items):
        for item in items:
            yield from _groups(_inner(item), above | _plain(item), depth - 1)
    else:
        yield [above | _plain(item) for item in items]


def _has_lists_of_talk(items: list[Object]) -> bool:
    """Whether there are more words in the items' lists than beside them, as notes on a turn are."""
    sample = items[:20]
    within = sum(_words(_inner(item), _DEEPEST) for item in sample)
    return within > sum(_words(item, 1) for item in sample)


def _inner(item: Object) -> list[Object]:
    lists = [_items(value) for value in item.values() if isinstance(value, list | dict)]
    return max([_by_columns(item), *lists], key=lambda own: _words(own, _DEEPEST))


def _items(value: object) -> list[Object]:
    """The things in a list, or in an object that has one for each name, each as an object."""
    if isinstance(value, list):
        return list(map(_as_object, value))
    if not isinstance(value, dict):
        return []
    members = list(value.values())
    is_by_name = len(members) > 1 and all(
        isinstance(own, dict) or objects(own) for own in members[:20]
    )
    if not is_by_name:
        return [value]
    return [{"transcript id": name} | own for name, own in zip(value, _items(members))]


def _as_object(value: object) -> Object:
    match value:
        case dict():
            return value
        case [str(label), str(text)] if label.count(" ") < 2:
            return {"speaker": label, "text": text}
    return {"text": value}


def _by_columns(item: Object) -> list[Object]:
    """The rows of lists that are of one length, as a list of speakers and one of texts are."""
    by_length: dict[int, Object] = defaultdict(dict)
    for name, value in item.items():
        if isinstance(value, list) and not any(isinstance(own, dict | list) for own in value):
            by_length[len(value)][name] = value
    columns = max(by_length.values(), key=lambda own: _words(own, 2), default={})
    return [dict(zip(columns, row)) for row in zip(*columns.values())]


def _words(value: object, depth: int) -> int:
    """About how many words there are in the texts within a value, down to some depth."""
    if isinstance(value, str):
        return value.count(" ")
    if not depth or not isinstance(value, dict | list):
        return 0
    members = value.values() if isinstance(value, dict) else value
    return sum(_words(own, depth - 1) for own in members)


def _plain(item: Object) -> Record:
    """The texts and numbers in an object, and in the objects that it has, such as `metadata`."""
    nested = [own for own in item.values() if isinstance(own, dict)]
    pairs = (pair for own in (*nested, item) for pair in own.items())
    return {storable(name): text for name, value in pairs if (text := text_of(value))}
