"""Categories' paths, such as Service/Staff.

A slash with a space beside it belongs to a name, as in "Food / drink". The file spells that
with a backslash, since there any other slash parts two levels.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Set
from functools import lru_cache

from acamrit_tui.semstat.tables.wording import NOT

MAX_LEVELS = 8
MAX_CHARACTERS = 300
RESERVED = ("version", "extends")
_LEVEL = re.compile(r"(?<! )/(?! )")
_LEVEL_IN_FILE = re.compile(r"(?<!\\)/")


def steps_of(path: str) -> list[str]:
    """The names in a path as a user typed it, or a ValueError.

    >>> steps_of("Ward/Food /  drink")
    ['Ward', 'Food / drink']
    """
    steps = _LEVEL.split(" ".join(path.split()))
    if not all(step.strip("/ ") for step in steps):
        raise ValueError(f"{path!r} has an empty name in it")
    if len(steps) > MAX_LEVELS:
        raise ValueError(f"{path!r} is over the limit of {MAX_LEVELS} levels")
    if steps[0] in RESERVED:
        raise ValueError(f"{path!r} is reserved as a name; start it with a capital")
    return steps


def checked(path: str) -> str:
    """A new category's path, tidied, or a ValueError."""
    if len(path) > MAX_CHARACTERS:
        raise ValueError(f"a category's name is over the limit of {MAX_CHARACTERS} characters")
    tidy = "/".join(steps_of(path))
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]|\\(?:/|$)", tidy):
        raise ValueError(f"{path!r} has a control code in it, or a name that ends in a backslash")
    return tidy


def from_keys(keys: Iterable[str]) -> str:
    """The path of a table in the file.

    >>> from_keys(["Ward / Care", as_key("Food / drink")])
    'Ward/Care/Food / drink'
    """
    steps = (step.strip() for key in keys for step in _LEVEL_IN_FILE.split(key))
    return "/".join(steps_of("/".join(step.replace("\\/", "/") for step in steps)))


def as_key(path: str) -> str:
    return "/".join(step.replace("/", "\\/") for step in steps_of(path))


@lru_cache(maxsize=1 << 14)
def lineage(path: str) -> list[str]:
    """A category's ancestors from the top down, and itself.

    >>> lineage("Service/Staff")
    ['Service', 'Service/Staff']
    """
    steps = _LEVEL.split(path)
    return ["/".join(steps[: n + 1]) for n in range(len(steps))]


def parent_of(path: str) -> str:
    """The category that one is directly inside, or nothing."""
    *ancestors, _ = lineage(path)
    return ancestors[-1] if ancestors else ""


def last_name(path: str) -> str:
    return _LEVEL.split(path)[-1]


def spelled_as(path: str, spellings: dict[str, str]) -> str:
    """A path with each name in the case that it first had. `spellings` learns the new ones."""
    spelled = ""
    for own in lineage(path):
        spelled = f"{spelled}/{last_name(own)}" if spelled else own
        spelled = spellings.setdefault(own.casefold(), spelled)
    return spelled


def at_path(typed: str, spellings: Mapping[str, str]) -> str | None:
    """The known path that was typed, in any case and with any spaces round its slashes."""
    wanted = " ".join(typed.split()).casefold()
    return spellings.get(wanted) or spellings.get("/".join(map(str.strip, wanted.split("/"))))


def negation_clash(names: Set[str]) -> str:
    """Why some names cannot stand together, if one is the row for another's negated uses."""
    name = next((name for name in sorted(names) if NOT + name in names), "")
    return name and f"{NOT + name!r} stands for the negated uses of {name!r}; give it a capital"


def in_order(paths: Iterable[str]) -> list[str]:
    """The paths and their ancestors, each parent just before its children, and else as given."""
    names = dict.fromkeys(own for path in paths for own in lineage(path))
    order = {name: number for number, name in enumerate(names)}
    return sorted(order, key=lambda name: [order[step] for step in lineage(name)])
