"""acamrit.toml: reads and checks a project's settings, and changes one while keeping comments."""

from __future__ import annotations

import fcntl
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import LEXICON_FOLDER, SETTINGS, Project

VERSION = 1
# The values that an entry in each of these tables may have.
CHOICES = {
    "roles": ("respondent", "interviewer"),
    "columns": ("talk", "speaker", "id", "interview", "attribute", "ignore"),
}
_IN_A_FILE = re.compile(r"[^:]*\w\.[A-Za-z]{2,8}:")


@dataclass
class Settings:
    """A project's settings, as acamrit.toml gives them."""

    norm: str = "conversation"
    subcorpus: str = ""  # the one that the app opens on
    domain: list[str] = field(default_factory=list)  # semantic fields to promote
    lexicons: list[str] = field(default_factory=list)  # files besides lexicon/*.tsv
    hide: list[str] = field(default_factory=list)  # passages left out of the counts
    topical: list[str] = field(default_factory=list)  # words struck out of the style analysis
    guide: list[str] = field(default_factory=list)  # the discussion guide's questions
    keep: list[str] = field(default_factory=list)  # words that exports never mask
    mask: list[str] = field(default_factory=list)  # words that exports always mask
    export: list[str] = field(default_factory=list)  # attributes that exports may show
    skip: list[str] = field(default_factory=list)  # files that are not to be read
    count: list[str] = field(default_factory=list)  # files and lines to count, though they recur
    accepted: list[str] = field(default_factory=list)  # doubts that are not to be shown again
    roles: dict[str, str] = field(default_factory=dict)  # "label" or "file: label" to a role
    aliases: dict[str, str] = field(default_factory=dict)  # the same, to the person it is
    columns: dict[str, str] = field(default_factory=dict)  # "heading" or "file: heading" to a use
    subcorpora: dict[str, str] = field(default_factory=dict)  # a name to a condition

    @classmethod
    def of(cls, project: Project) -> Settings:
        source, values = read_toml(project, SETTINGS, VERSION)
        settings = cls()
        for key, value in values.items():
            if key not in vars(settings):
                problem = f"no setting is called {key!r}; they are {', '.join(vars(settings))}"
                raise InputError(SETTINGS, problem, line_of(source, key))
            setattr(settings, key, _checked(key, value, getattr(settings, key), source))
        for table, choices in CHOICES.items():
            entries = getattr(settings, table)
            for key, value in entries.items():
                entries[key] = value.strip().lower()
                if entries[key] not in choices:
                    allowed = f"{', '.join(choices[:-1])} or {choices[-1]}"
                    what = "role" if table == "roles" else "use"
                    problem = f"the {what} of {key!r} must be {allowed}, not {value!r}"
                    raise InputError(SETTINGS, problem, line_of(source, key))
        return settings

    def lexicon_files(self, project: Project) -> list[Path]:
        for name in self.lexicons:
            if not project.path(name).is_file():
                raise InputError(SETTINGS, f"the lexicon {name!r} is missing")
        found = sorted(project.path(LEXICON_FOLDER).glob("[!.~]*.[tT][sS][vV]"))
        paths = [*(project.path(str(path.relative_to(project.root))) for path in found)]
        return list(dict.fromkeys([*paths, *map(project.path, self.lexicons)]))


def for_file(entries: Mapping[str, str], name: str) -> dict[str, str]:
    """The entries of a table that hold in one file, where `file: key` outranks `key`.

    >>> for_file({"a.csv: Why": "ignore", "Why": "talk", "b.csv: Age": "id"}, "a.csv")
    {'Why': 'ignore'}
    """
    prefix = f"{name}:".casefold()
    own = {
        k[len(prefix) :].strip(): v for k, v in entries.items() if k.casefold().startswith(prefix)
    }
    return {key: value for key, value in entries.items() if not _IN_A_FILE.match(key)} | own


def _checked(key: str, value: Any, default: Any, source: str) -> Any:
    if isinstance(default, list) and isinstance(value, str):
        value = [value]
    items = value.values() if isinstance(value, dict) else value
    if type(value) is not type(default) or not all(isinstance(item, str) for item in items):
        shapes: dict[type, str] = {str: "text", list: "a list of texts", dict: "a table of texts"}
        wanted = shapes[type(default)]
        raise InputError(SETTINGS, f"{key} must be {wanted} in quotes", line_of(source, key))
    return value


def line_of(source: str, key: str) -> int | None:
    """The first line of a TOML file that names a key."""
    match = re.search(rf"^[^#\n]*?(?<!\w){re.escape(key)}(?!\w)", source, re.MULTILINE)
    return source.count("\n", 0, match.start()) + 1 if match else None


def read_toml(project: Project, name: str, version: int) -> tuple[str, dict[str, Any]]:
    """The text and the values of one of a project's TOML files, which may be absent."""
    path = project.path(name)
    source = files.read_text(path, name) if path.exists() else ""
    return source, parse_toml(source, name, version)


def parse_toml(source: str, name: str, version: int) -> dict[str, Any]:
    try:
        values = tomllib.loads(source)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        place = re.search(r" \(at line (\d+), column \d+\)", str(error))
        cause = str(error).replace(place[0], "") if place else str(error)
        raise InputError(
            name, f"not valid TOML: {cause}", int(place[1]) if place else None
        ) from error
    if (found := values.pop("version", version)) not in (version, str(version)):
        problem = f"is version {found!r}, and this acamrit-tui reads version {version}; upgrade it"
        raise InputError(name, problem, line_of(source, "version"))
    return values


@contextmanager
def locked_toml(project: Project, name: str, version: int) -> Iterator[str]:
    """The text of a TOML file, while other analysts wait their turn to change any of them."""
    folder = os.open(project.root, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield read_toml(project, name, version)[0]
    finally:
        os.close(folder)


def toml_document(source: str, version: int) -> Any:
    """A TOML file's text as a document to change, which keeps its comments and layout."""
    import tomlkit

    document = tomlkit.parse(source.removesuffix("\n") + "\n" if source else "")
    document.setdefault("version", version)
    return document


@contextmanager
def editing_toml(project: Project, name: str, version: int) -> Iterator[Any]:
    """A TOML file to change in place, comments kept, while other analysts wait their turn."""
    with locked_toml(project, name, version) as source:
        document = toml_document(source, version)
        yield document
        project.write(name, document.as_string().encode())


def save_setting(project: Project, name: str, value: str | list[str]) -> None:
    with editing_toml(project, SETTINGS, VERSION) as document:
        document[name] = value


def save_settings(project: Project, table: str, values: Mapping[str, str | None]) -> None:
    """Change entries of a table, such as `roles`. None removes one."""
    with editing_toml(project, SETTINGS, VERSION) as document:
        document.setdefault(table, {})
        for name, value in values.items():
            if value is None:
                document[table].pop(name, None)
            else:
                document[table][name] = value
