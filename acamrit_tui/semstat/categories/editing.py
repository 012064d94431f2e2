"""Adds rules to categories.toml, keeping its comments and layout."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import CATEGORIES, Project
from acamrit_pipeline.project.settings import locked_toml, parse_toml, toml_document
from acamrit_tui.semstat.categories.liwc import read_dic
from acamrit_tui.semstat.categories.mapfile import POLE, STARTER, VERSION, parse_map
from acamrit_tui.semstat.categories.paths import (
    as_key,
    at_path,
    checked,
    from_keys,
    lineage,
    negation_clash,
    spelled_as,
)
from acamrit_tui.semstat.categories.rules import FORMS, LISTS, read_rules

_LINE = 96
# By a category's path, and then by one of LISTS or POLE: the entries to add.
Additions = Mapping[str, Mapping[str, list[str]]]


def add_rules(project: Project, additions: Additions) -> int:
    """Categories are made as needed. Returns how many of the entries were not there already."""
    with locked_map(project) as source:
        changed, added = _added(source, additions)
        write_map(project, changed)
    return added


def with_rules(source: str, additions: Additions) -> str:
    """The same for the text of a map."""
    return _added(source, additions)[0]


def locked_map(project: Project) -> AbstractContextManager[str]:
    """The text of categories.toml, while other analysts wait their turn to change it."""
    return locked_toml(project, CATEGORIES, VERSION)


def write_map(project: Project, source: str) -> None:
    project.write(CATEGORIES, source.encode())


def _added(source: str, additions: Additions) -> tuple[str, int]:
    try:
        paths = {path: checked(path) for path in additions}
        for path, lists in additions.items():
            for kind, entries in lists.items():
                for entry in entries if kind != POLE else ():
                    read_rules(path, kind, entry)
    except ValueError as error:
        raise UsageError(str(error)) from error
    spellings = {name.casefold(): name for name in parse_map(source).names}
    document = toml_document(source, VERSION)
    added = 0
    for typed, lists in additions.items():
        path = at_path(paths[typed], spellings) or spelled_as(paths[typed], spellings)
        table = _table(document, path)
        for kind, entries in lists.items():
            added += _mark_pole(table) if kind == POLE else _extend(table, kind, entries)
    if clash := negation_clash(set(spellings.values())):
        raise UsageError(clash)
    return document.as_string(), added


def import_dic(project: Project, path: Path) -> tuple[int, list[str]]:
    """Add a LIWC-style dictionary. Returns the number of new entries, and what was left out."""
    words, notes = read_dic(files.read_text(path, str(path)), str(path))
    return add_rules(project, {name: {FORMS: own} for name, own in words.items()}), notes


def install_starter(project: Project) -> None:
    """Copy the starter map or, if the project has a map, add what that lacks."""
    if project.path(CATEGORIES).exists():
        add_rules(project, starter_rules())
    else:
        write_map(project, STARTER.read_text(encoding="utf-8"))


def starter_rules() -> Additions:
    return dict(_flattened(parse_toml(STARTER.read_text("utf-8"), STARTER.name, VERSION), ""))


def _flattened(tables: dict[str, Any], prefix: str) -> Iterator[tuple[str, dict[str, list[str]]]]:
    for name, table in tables.items():
        if isinstance(table, dict):
            lists = {kind: table[kind] for kind in LISTS if kind in table}
            yield prefix + name, lists | ({POLE: []} if table.get(POLE) else {})
            yield from _flattened(table, f"{prefix}{name}/")


def _table(document: Any, path: str) -> Any:
    """A category's table. A new one goes last, as ["A/B"], which suits any layout of the rest."""
    for table in _tables_of(document, [], path):
        return table
    document[as_key(path)] = {}
    return document[as_key(path)]


def _tables_of(table: Any, keys: list[str], path: str) -> Iterator[Any]:
    for key in [key for key, value in table.items() if isinstance(value, dict)]:
        if (own := from_keys([*keys, key])) == path:
            yield table[key]
        elif own in lineage(path):
            yield from _tables_of(table[key], [*keys, key], path)


def _mark_pole(table: Any) -> int:
    is_new = POLE not in table
    table.setdefault(POLE, True)
    return int(is_new)


def _extend(table: Any, kind: str, entries: list[str]) -> int:
    import tomlkit

    key = next(
        (key for key in table if key.lower() == kind and not isinstance(table[key], dict)), kind
    )
    if isinstance(old := table.get(key, []), dict):
        raise UsageError(f"rename the category that is called {kind!r}")
    listed = [str(old)] if isinstance(old, str) else list(map(str, old))
    known = set(listed)
    new = [entry for entry in dict.fromkeys(entries) if entry not in known]
    if listed and not isinstance(old, str):
        old.extend(tomlkit.array(_written(new)))
    elif new:
        table[key] = tomlkit.array(_written(listed + new))
    return len(new)


def _written(entries: list[str]) -> str:
    """A TOML array, wrapped if it is long. Queries go in single quotes, so they need no escapes."""
    import tomlkit

    lines = [""]
    for entry in entries:
        literal = '"' in entry and "'" not in entry and entry.isprintable()
        written = tomlkit.string(entry, literal=literal).as_string()
        if lines[-1] and len(lines[-1]) + len(written) > _LINE:
            lines.append("")
        lines[-1] += f" {written},"
    if len(lines) == 1:
        return f"[{lines[0].strip(' ,')}]"
    return "[\n" + "".join(f"   {line}\n" for line in lines) + "]"
