"""Renames and removes categories in the text of categories.toml, keeping all else as it is."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import CATEGORIES
from acamrit_tui.semstat.categories.editing import starter_rules, with_rules
from acamrit_tui.semstat.categories.mapfile import parse_map
from acamrit_tui.semstat.categories.paths import as_key, from_keys, lineage, parent_of

_KEY = r"""[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*"""
_HEADER = re.compile(rf"^[ \t]*(\[{_KEY}(?:\.{_KEY})*\])(?=[ \t]*(?:#.*)?$)", re.MULTILINE)
_EXTENDS = re.compile(r"^[ \t]*extends[ \t]*=.*\n?", re.MULTILINE)
_COMMENTS_ABOVE = re.compile(r"(?:^[ \t]*#.*\n)*\Z", re.MULTILINE)


def moved(path: str, old: str, new: str) -> str:
    """A path, once `old` has become `new`.

    >>> moved("A/B", "A", "C/D"), moved("AB", "A", "C")
    ('C/D/B', 'AB')
    """
    return new + path.removeprefix(old) if old in lineage(path) else path


def renamed(source: str, old: str, new: str) -> str:
    """With a category, and those inside it, under a path that is not in use."""

    def rewritten(section: str, header: str, path: str) -> str:
        key = json.dumps(as_key(moved(path, old, new)), ensure_ascii=False)
        return section.replace(header, f"[{key}]", 1)

    result = _changed(source, old, rewritten)
    if old in lineage(new):  # it has moved inside itself, so its name is still in use
        return result
    return _checked(result, old)


def removed(source: str, name: str) -> str:
    """Without a category and those inside it. The one that it was in stays."""
    result = _checked(_changed(source, name, lambda *_: ""), name)
    parent = parent_of(name)
    return with_rules(result, {parent: {}} if parent else {})


def merged(source: str, old: str, into: str) -> str:
    """With a category's rules given to another, and those inside it moved there too."""
    category_map = parse_map(source)
    additions: dict[str, dict[str, list[str]]] = {
        moved(name, old, into): {} for name in category_map.names if old in lineage(name)
    }
    for name, kind, entry in category_map.sources:
        if old in lineage(name):
            additions[moved(name, old, into)].setdefault(kind, []).append(entry)
    return with_rules(removed(source, old), additions)


def _changed(source: str, name: str, change: Callable[[str, str, str], str]) -> str:
    """With the section of a category, and of each inside it, put through `change`."""
    source = _with_own_copy(source, name)
    headers = list(_HEADER.finditer(source))
    starts = [_with_comments(source, header.start()) for header in headers]
    sections = [source[: starts[0]] if starts else source]
    for header, start, stop in zip(headers, starts, [*starts[1:], len(source)]):
        path, section = from_keys(_keys(tomllib.loads(header[1]))), source[start:stop]
        sections.append(change(section, header[1], path) if name in lineage(path) else section)
    return "".join(sections)


def _with_comments(source: str, start: int) -> int:
    """Where a section starts: at the comments just above its heading, unless they head the file."""
    above = _COMMENTS_ABOVE.search(source, source.rfind("\n\n", 0, start) + 1, start)
    return above.start() if above and above.start() else start


def _keys(table: dict[str, Any]) -> list[str]:
    return [own for key, inner in table.items() for own in (key, *_keys(inner))]


def _with_own_copy(source: str, name: str) -> str:
    """The starter map written out in the file, if the category comes from there."""
    if _EXTENDS.search(source) and name in (rules := starter_rules()):
        return with_rules(_EXTENDS.sub("", source, 1), rules)
    return source


def _checked(result: str, gone: str) -> str:
    if gone in parse_map(result).names:
        cause = f"{gone!r} is not all under [headings] of its own, so change it in an editor"
        raise InputError(CATEGORIES, cause)
    return result
