"""Reads and checks categories.toml."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Any

from acamrit_pipeline.disk.resources import LEXICONS
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import CATEGORIES, Project
from acamrit_pipeline.project.settings import line_of, parse_toml, read_toml
from acamrit_tui.semstat.categories.rules import LISTS, Rule, read_rules

VERSION = 1
STARTER = LEXICONS / "categories" / "market-research.toml"
MAX_LEVELS = 8
MAX_QUERIES = 500
_COMMENT_LINE = re.compile(r"^[ \t]*#.*", re.MULTILINE)


@dataclass
class CategoryMap:
    """The contents of categories.toml: the categories, and their rules."""

    names: list[str] = field(default_factory=list)  # paths such as Service/Staff, parents first
    rules: list[Rule] = field(default_factory=list)


def read_map(project: Project) -> CategoryMap:
    """A project's map, which is empty if it has none."""
    source, values = read_toml(project, CATEGORIES, VERSION)
    reader = _Reader(source)
    if (base := values.pop("extends", None)) == STARTER.stem:
        for name, table in parse_toml(STARTER.read_text("utf-8"), STARTER.name, VERSION).items():
            reader.read([name], table)
    elif base is not None:
        raise reader.fault(f'the only map to extend is "{STARTER.stem}"', ["extends"])
    for name, table in values.items():
        if not isinstance(table, dict):
            raise reader.fault(f"{name} must stand under a [Category] heading", [name])
        reader.read([name], table)
    if sum(rule.query is not None for rule in reader.rules) > MAX_QUERIES:
        raise InputError(CATEGORIES, f"over the limit of {MAX_QUERIES} queries; use words or sem")
    order = {name: number for number, name in enumerate(reader.names)}
    names = sorted(order, key=lambda name: [order[step] for step in lineage(name)])
    return CategoryMap(names, reader.rules)


def steps_of(path: str) -> list[str]:
    """The names in a category's path, or a ValueError."""
    steps = [" ".join(step.split()) for step in path.split("/")]
    if not all(steps):
        raise ValueError(f"{path!r} has an empty name in it")
    if len(steps) > MAX_LEVELS:
        raise ValueError(f"{path!r} is over the limit of {MAX_LEVELS} levels")
    if steps[0].startswith("not ") or steps[0] in ("version", "extends"):
        raise ValueError(f"{path!r} is reserved as a name; start it with a capital")
    return steps


def lineage(path: str) -> list[str]:
    """A category's ancestors from the top down, and itself.

    >>> lineage("Service/Staff")
    ['Service', 'Service/Staff']
    """
    steps = path.split("/")
    return ["/".join(steps[: n + 1]) for n in range(len(steps))]


class _Reader:
    """A reader of categories.toml's tables, which gathers their names and rules."""

    def __init__(self, source: str) -> None:
        self._source = _COMMENT_LINE.sub("", source)
        self.names: dict[str, None] = {}
        self.rules: list[Rule] = []

    def read(self, keys: list[str], table: dict[str, Any]) -> None:
        try:
            path = "/".join(steps_of("/".join(keys)))
        except ValueError as error:
            raise self.fault(str(error), keys) from error
        self.names |= dict.fromkeys(lineage(path))
        for key, value in table.items():
            if isinstance(value, dict):
                self.read([*keys, key], value)
            else:
                self._read_list(path, [*keys, key], value if isinstance(value, list) else [value])

    def _read_list(self, path: str, keys: list[str], entries: list[Any]) -> None:
        kind = keys[-1].lower()
        if kind not in LISTS:
            raise self.fault(f"no list is called {keys[-1]!r}; they are {', '.join(LISTS)}", keys)
        for entry in entries:
            if not isinstance(entry, str):
                raise self.fault(f"{kind} must be a list of texts in quotes", keys)
            try:
                self.rules += read_rules(path, kind, entry)
            except ValueError as error:
                raise self.fault(f"{path}: {error}", keys, entry) from error

    def fault(self, cause: str, keys: list[str], entry: str | None = None) -> InputError:
        """An error at the line reached by finding each key in turn, and then the entry."""
        lines, line = self._source.split("\n"), 0
        for key in keys:
            line += (line_of("\n".join(lines[line:]), key) or 1) - 1
        if entry is not None:
            spellings = f"'{entry}'", json.dumps(entry, ensure_ascii=False)
            later = range(line, len(lines))
            line = next((n for n in later if any(own in lines[n] for own in spellings)), line)
        return InputError(CATEGORIES, cause, line + 1)
