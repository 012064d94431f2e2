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
from acamrit_tui.semstat.categories.paths import from_keys, in_order, lineage, negation_clash
from acamrit_tui.semstat.categories.rules import LISTS, Rule, read_rules

VERSION = 1
STARTER = LEXICONS / "categories" / "market-research.toml"
POLE = "pole"  # true for a category that is one end of a scale
MAX_QUERIES = 500
_COMMENT_LINE = re.compile(r"^[ \t]*#.*", re.MULTILINE)


@dataclass(eq=False)
class CategoryMap:
    """The contents of categories.toml: the categories, and their rules."""

    names: list[str] = field(default_factory=list)  # paths such as Service/Staff, parents first
    rules: list[Rule] = field(default_factory=list)
    poles: frozenset[str] = frozenset()  # those marked as poles, and all inside them
    sources: list[tuple[str, str, str]] = field(default_factory=list)  # category, list, entry


def read_map(project: Project) -> CategoryMap:
    """A project's map, which is empty if it has none."""
    return parse_map(read_toml(project, CATEGORIES, VERSION)[0])


def parse_map(source: str) -> CategoryMap:
    values = parse_toml(source, CATEGORIES, VERSION)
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
    names = in_order(reader.names)
    if clash := negation_clash(set(names)):
        raise InputError(CATEGORIES, clash)
    marked = {name for name, kind, _ in reader.sources if kind == POLE}
    poles = frozenset(name for name in names if marked.intersection(lineage(name)))
    return CategoryMap(names, reader.rules, poles, reader.sources)


class _Reader:
    """A reader of categories.toml's tables, which gathers their names and rules."""

    def __init__(self, source: str) -> None:
        self._source = _COMMENT_LINE.sub("", source)
        self.names: dict[str, None] = {}
        self.rules: list[Rule] = []
        self.sources: list[tuple[str, str, str]] = []

    def read(self, keys: list[str], table: dict[str, Any]) -> None:
        try:
            path = from_keys(keys)
        except ValueError as error:
            raise self.fault(str(error), keys) from error
        self.names |= dict.fromkeys(lineage(path))
        for key, value in table.items():
            if isinstance(value, dict):
                self.read([*keys, key], value)
            elif key.lower() == POLE:
                if not isinstance(value, bool):
                    raise self.fault(f"{POLE} is true or false, with no quotes", [*keys, key])
                self.sources += [(path, POLE, "")] if value else []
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
                self.sources.append((path, kind, entry))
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
