"""Adds rules to categories.toml, keeping its comments and layout."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import CATEGORIES, Project
from acamrit_pipeline.project.settings import editing_toml, parse_toml
from acamrit_tui.semstat.categories.liwc import read_dic
from acamrit_tui.semstat.categories.mapfile import STARTER, VERSION, lineage, read_map, steps_of
from acamrit_tui.semstat.categories.rules import FORMS, LISTS, read_rules

_LINE = 96
Additions = Mapping[str, Mapping[str, list[str]]]  # a category's path, one of LISTS, its entries


def add_rules(project: Project, additions: Additions) -> int:
    """Categories are made as needed. Returns how many of the entries were not there already."""
    try:
        paths = {path: steps_of(path) for path in additions}
        for path, lists in additions.items():
            for kind, entries in lists.items():
                for entry in entries:
                    read_rules(path, kind, entry)
    except ValueError as error:
        raise UsageError(str(error)) from error
    with editing_toml(project, CATEGORIES, VERSION) as document:
        known = {name.casefold(): name for name in read_map(project).names}
        added = 0
        for path, lists in additions.items():
            table = _table(document, _as_spelled(paths[path], known))
            added += sum(_extend(table, kind, entries) for kind, entries in lists.items())
        return added


def import_dic(project: Project, path: Path) -> tuple[int, list[str]]:
    """Add a LIWC-style dictionary. Returns the number of new entries, and what was left out."""
    words, notes = read_dic(files.read_text(path, str(path)), str(path))
    return add_rules(project, {name: {FORMS: own} for name, own in words.items()}), notes


def install_starter(project: Project) -> None:
    """Copy the starter map or, if the project has a map, add what that lacks."""
    source = STARTER.read_text(encoding="utf-8")
    if project.path(CATEGORIES).exists():
        add_rules(project, dict(_flattened(parse_toml(source, STARTER.name, VERSION), "")))
    else:
        project.write(CATEGORIES, source.encode())


def _flattened(tables: dict[str, Any], prefix: str) -> Iterator[tuple[str, dict[str, list[str]]]]:
    for name, table in tables.items():
        if isinstance(table, dict):
            yield prefix + name, {kind: table[kind] for kind in LISTS if kind in table}
            yield from _flattened(table, f"{prefix}{name}/")


def _as_spelled(steps: list[str], known: dict[str, str]) -> list[str]:
    """A path with each name in the case that the map already has it in."""
    return [known.get(own.casefold(), own).split("/")[-1] for own in lineage("/".join(steps))]


def _table(document: Any, steps: list[str]) -> Any:
    """A category's table. A new one goes last, as ["A/B"], which suits any layout of the rest."""
    for table in _tables_of(document, steps):
        return table
    document["/".join(steps)] = {}
    return document["/".join(steps)]


def _tables_of(table: Any, steps: list[str]) -> Iterator[Any]:
    if not steps:
        yield table
    for key in [key for key, value in table.items() if steps and isinstance(value, dict)]:
        own = steps_of(key)
        if own == steps[: len(own)]:
            yield from _tables_of(table[key], steps[len(own) :])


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
