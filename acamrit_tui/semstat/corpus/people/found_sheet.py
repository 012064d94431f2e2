"""Finds the table of participants in a project that has no sheet named `respondents`.

A table with no talk in it is taken for one if its rows turn out to be the project's people.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.store import Entry, Manifest
from acamrit_tui.semstat.corpus.people.sheet_join import Sheet, key_of

if TYPE_CHECKING:
    from acamrit_pipeline.readers.sheets.respondents import RespondentRow

_LARGEST, _MOST_TRIED = 250_000, 8  # bytes, and tables: each is read whenever the project opens


def find_sheet(
    project: Project,
    manifest: Manifest,
    documents: Sequence[str],
    join: Callable[[Sheet], list[int | None]],
) -> Sheet | None:
    """The tables that fit, as one sheet. `join` gives each respondent's row in a sheet."""
    found: dict[object, RespondentRow] = {}
    names = []
    for name, rows in _tables(project, manifest):
        with suppress(InputError):  # one id in rows that disagree: these are no people
            sheet = Sheet(name, rows, documents)
            joined = join(sheet)
            if len(set(joined) - {None}) >= max(2, min(len(sheet.rows), len(joined)) / 2):
                names.append(name)
                for row in sheet.rows:
                    first = found.setdefault(key_of(row.id) or (row.name, row.file), row)
                    first.attributes.update(row.attributes | first.attributes)
    return Sheet(" and ".join(names), list(found.values()), documents) if names else None


def _tables(project: Project, manifest: Manifest) -> Iterator[tuple[str, list[RespondentRow]]]:
    entries = sorted(filter(_may_list_people, manifest.entries.values()), key=lambda e: e.size)
    for entry in entries[:_MOST_TRIED]:
        from acamrit_pipeline.readers.sheets.rosters import read_roster

        with suppress(InputError):
            data = files.read_bytes(project.path(entry.name), entry.name)
            yield entry.name, read_roster(data, entry.name, entry.standing == "roster")


def _may_list_people(entry: Entry) -> bool:
    is_table = entry.format == "table" or (entry.format == "survey" and entry.standing == "paper")
    is_unread = not entry.segment and not entry.copy_of
    return (is_table or entry.standing == "roster") and is_unread and entry.size <= _LARGEST
