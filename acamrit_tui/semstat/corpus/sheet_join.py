"""Finds each speaker's row in the respondent sheet, by id, file name or name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from acamrit_pipeline import readers
from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.text.tosgml import normalise

if TYPE_CHECKING:
    from acamrit_pipeline.readers.sheets.respondents import RespondentRow

_PIECES = re.compile(r"[^\W\d_]+|\d+")
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")  # between the words of AnnLee
_DATE_OR_VERSION = re.compile(r"\d{4}([-._])\d\d\1\d\d|\d\d([-._])\d\d\2\d{4}|(?<=[-_ ])[vV]\d+")
_LONGEST_NAME = 4  # in pieces, when looked for inside a file's name


class Voice(NamedTuple):
    """A speaker in one file, after the settings' aliases and roles."""

    document: str
    label: str
    declared_id: str
    name: str
    is_respondent: bool


def key_of(text: str) -> str:
    """An id or name, such that case, spacing, punctuation and leading zeros do not count.

    >>> key_of("R07") == key_of("r 7"), key_of("1-12") == key_of("11-2")
    (True, False)
    """
    return " ".join(p.lstrip("0") or "0" for p in _PIECES.findall(normalise(text).casefold()))


def name_key(name: str) -> str:
    """The same for a name, which may have the surname first.

    >>> name_key("Lee, Ann") == name_key("ann lee")
    True
    """
    surname, _, given = name.partition(",")
    return key_of(f"{given} {surname}")


def stem_of(document: str) -> str:
    return document.rpartition("/")[2].rpartition(".")[0] or document


class Sheet:
    """A project's respondent sheet. It has no rows if there is none."""

    def __init__(self, project: Project) -> None:
        self.name, *others = project.sheet_names() or [""]
        if others:
            raise InputError(self.name, f"{others[0]} is here too; keep one respondent sheet")
        self.rows: list[RespondentRow] = []
        if self.name:
            from acamrit_pipeline.readers.sheets.respondents import read_respondents

            data = files.read_bytes(project.path(self.name), self.name)
            self.rows = self._without_repeats(read_respondents(data, self.name))
        self._by_id = self._index(lambda row: row.id)
        self._by_name = self._index(lambda row: name_key(row.name))
        self._by_file = self._index(lambda row: _without_suffix(row.file))

    def _without_repeats(self, rows: list[RespondentRow]) -> list[RespondentRow]:
        """Rows with one id and file are one person, unless they disagree."""
        kept: dict[object, RespondentRow] = {}
        for row in rows:
            key = (key_of(row.id), key_of(row.file)) if row.id else row.line
            first = kept.setdefault(key, row)
            for attribute, value in row.attributes.items():
                if key_of(first.attributes.setdefault(attribute, value)) != key_of(value):
                    problem = f"{row.id} is on line {first.line} too, with another {attribute}"
                    raise InputError(self.name, problem, row.line)
        return list(kept.values())

    def _index(self, cell: Callable[[RespondentRow], str]) -> dict[str, list[int]]:
        index = defaultdict(list)
        for number, row in enumerate(self.rows):
            if key := key_of(cell(row)):
                index[key].append(number)
        return dict(index)

    def rows_of(self, voices: Sequence[Voice]) -> list[int | None]:
        """The row of each speaker of one file, where the evidence points to just one."""
        in_file = self._rows_for_file(voices[0].document)
        alone = len({v.label for v in voices if v.is_respondent}) == 1
        return [self._row_of(voice, in_file, alone and voice.is_respondent) for voice in voices]

    def _row_of(self, voice: Voice, in_file: list[int], alone: bool) -> int | None:
        label = key_of(voice.label)
        declared = self._by_id.get(key_of(voice.declared_id), [])
        named = self._by_name.get(name_key(voice.name or voice.label), [])
        labelled = self._by_id.get(label, []) if voice.is_respondent or voice.name else []
        by_first_name = [n for n in in_file if name_key(self.rows[n].name).split()[:1] == [label]]
        evidence = (
            [n for n in declared if n in in_file],
            declared,
            [n for n in [*named, *labelled] if n in in_file],
            by_first_name,
            named if " " in key_of(voice.name) else [],
            in_file if alone else [],
            [n for n in labelled if not self.rows[n].file],
            [n for n in named if not self.rows[n].file and voice.is_respondent],
        )
        return next((rows[0] for rows in evidence if len(set(rows)) == 1), None)

    def _rows_for_file(self, document: str) -> list[int]:
        """Rows that name the file, or else whose id or name is all or part of its name."""
        stem = key_of(stem_of(document))
        path = key_of(_without_suffix(document))
        for index, key in [(self._by_file, path), (self._by_file, stem), (self._by_id, stem)]:
            if key in index:
                return index[key]
        bare = _DATE_OR_VERSION.sub(" ", stem_of(document))
        return self._rows_within(stem) or self._rows_within(key_of(HUMP.sub(" ", bare)))

    def _rows_within(self, stem: str) -> list[int]:
        """The rows whose id or name is the longest that stands in this key of a file's name."""
        pieces = stem.split()
        numbers = sum(map(str.isdigit, pieces))  # one of a date's numbers is no id
        for length in range(_LONGEST_NAME, 0, -1):
            parts = {" ".join(pieces[n : n + length]) for n in range(len(pieces) - length + 1)}
            found = {
                row
                for part in parts
                for row in [*self._by_id.get(part, []), *self._by_name.get(part, [])]
                if not self.rows[row].file and not (part.isdigit() and numbers > 1)
            }
            if found:
                return sorted(found)
        return []


def _without_suffix(file: str) -> str:
    path = PurePosixPath(file.replace("\\", "/"))
    known = readers.is_transcript(path.name) or readers.why_skipped(path.name)
    return str(path.with_suffix("")) if file and known else file
