"""Finds each speaker's row in the respondent sheet, by id, file name or name."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from acamrit_pipeline import readers
from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.readers.shared.roles import bare_label
from acamrit_pipeline.readers.shared.vocabulary import entries, keys
from acamrit_pipeline.text.tosgml import normalise

if TYPE_CHECKING:
    from acamrit_pipeline.readers.sheets.respondents import RespondentRow

_PIECES = re.compile(r"[^\W\d_]+|\d+")
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")  # between the words of AnnLee
_DATE_OR_VERSION = re.compile(
    r"\d{4}([-._])\d\d\1\d\d|\d\d([-._])\d\d\2\d{4}|(?<=[-_ ])[vV]\d+|\(\d+\)"
)
_SITTINGS, _IDS = ("|".join(entries("matter", name)) for name in ("sittings", "numbered"))
_SITTING = re.compile(rf"(?:^|(?<=/)|[-_ (]+)(?:{_SITTINGS})[-_ ]?\d\)?(?![^\W_])", re.I)
_ID = re.compile(rf"(?<![A-Za-z])(?:(?i:{_IDS})[-_ ]?|[A-Z]{{1,3}})\d")
_LONGEST_NAME = 4  # in pieces, when looked for inside a file's name


class Voice(NamedTuple):
    """A speaker in one file, after the settings' aliases and roles."""

    document: str
    label: str
    declared_id: str
    name: str
    is_respondent: bool
    part: str = ""  # which interview, in a file of several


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


def sittings(documents: Sequence[str]) -> dict[str, str]:
    """For each of one person's numbered files, their path less the number.

    >>> sittings(["P1_T1.txt", "P1 part 2.txt", "P2_T1.txt", "Site part 1.txt", "Site part 2.txt"])
    {'P1_T1.txt': 'P1', 'P1 part 2.txt': 'P1'}
    """
    paths = {name: _SITTING.sub("", name.rpartition(".")[0]) for name in documents}
    counts = Counter(paths.values())
    return {
        name: path
        for name, path in paths.items()
        if counts[path] > 1 and _SITTING.search(name) and _ID.search(path.rpartition("/")[2])
    }


class Sheet:
    """A project's respondent sheet. It has no rows if there is none."""

    def __init__(self, name: str, rows: list[RespondentRow], documents: Sequence[str]) -> None:
        self.name, self._documents = name, documents
        self.rows = self._without_repeats(rows)
        self._by_id = self._index(lambda row: row.id)
        self._by_name = self._index(lambda row: name_key(row.name))
        self._by_file = self._index(lambda row: _without_suffix(row.file))

    @classmethod
    def of(cls, project: Project, documents: Sequence[str]) -> Sheet:
        """The one that is named as such."""
        name, *others = project.sheet_names() or [""]
        if others:
            raise InputError(name, f"{others[0]} is here too; keep one respondent sheet")
        if not name:
            return cls("", [], documents)
        from acamrit_pipeline.readers.sheets.respondents import read_respondents

        return cls(
            name, read_respondents(files.read_bytes(project.path(name), name), name), documents
        )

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

    def rows_of(self, voices: Sequence[Voice], alone: bool) -> list[int | None]:
        """The row of each speaker of one interview, where the evidence points to just one.

        `alone` says that it has one respondent, who then has the row that its name leads to.
        """
        in_file = self._rows_for_file(voices[0].document)
        if part := voices[0].part:
            in_part = self._rows_for_file(f"{part}.txt")
            in_file, alone = in_part or in_file, alone and bool(in_part)
        return [self._row_of(voice, in_file, alone and voice.is_respondent) for voice in voices]

    def _row_of(self, voice: Voice, in_file: list[int], alone: bool) -> int | None:
        typed = bare_label(voice.label, voice.part)
        label = key_of(typed)
        declared = self._by_id.get(key_of(voice.declared_id), [])
        named = self._by_name.get(name_key(voice.name or typed), [])
        labelled = self._with_id(label) if voice.is_respondent or voice.name else []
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

    def _with_id(self, label: str) -> list[int]:
        """The rows whose id is a label's key, or stands for it as `P2` does for `Participant 2`."""
        word, _, number = label.rpartition(" ")
        is_spelled_out = number.isdigit() and len(word) > 1 and word in keys("labels", "respondent")
        short = f"{word[0]} {number}" if is_spelled_out else ""
        return self._by_id.get(label) or self._by_id.get(short, [])

    def _rows_for_file(self, document: str) -> list[int]:
        """Rows that name the file, or else whose id or name is all or part of its name."""
        stem = key_of(stem_of(document))
        path = key_of(_without_suffix(document))
        for index, key in [(self._by_file, path), (self._by_file, stem), (self._by_id, stem)]:
            if key in index:
                return index[key]
        bare = _bare(stem_of(document))
        found = self._rows_within(stem) or self._rows_within(bare) or self._rows_by_number(bare)
        folder = key_of(PurePosixPath(document).parent.name)  # a person may have one of their own
        return found or self._rows_within(folder)

    def _rows_by_number(self, stem: str) -> list[int]:
        """The rows for the number in a file's name that says which person it is, if any."""
        numbered = [(word, n) for word, n in _numbers(stem) if word in self._numbering_words]
        rows = self._by_id.get(numbered[0][1], []) if numbered else []
        return [row for row in rows if not self.rows[row].file]

    @cached_property
    def _numbering_words(self) -> set[str]:
        """The words that an id follows: `P`, say, or one after which the files alone count up."""
        found = {pair for name in self._documents for pair in _numbers(_bare(stem_of(name)))}
        found = {pair for pair in found if pair[0] not in keys("matter", "counted", "months")}
        claims = Counter(number for _, number in found)
        own = Counter(word for word, number in found if claims[number] == 1)
        return {"", *keys("matter", "numbered"), *(word for word in own if own[word] > 1)}

    def _rows_within(self, stem: str) -> list[int]:
        """The rows whose id or name is the longest that stands in this key of a file's name."""
        pieces = stem.split()
        for length in range(_LONGEST_NAME, 0, -1):
            parts = {" ".join(pieces[n : n + length]) for n in range(len(pieces) - length + 1)}
            found = {
                row
                for part in parts
                for row in [*self._by_id.get(part, []), *self._by_name.get(part, [])]
                if not self.rows[row].file and not part.isdigit()
            }
            if found:
                return sorted(found)
        return []


def _bare(stem: str) -> str:
    return key_of(HUMP.sub(" ", _DATE_OR_VERSION.sub(" ", stem)))


def _numbers(stem: str) -> list[tuple[str, str]]:
    """Each number in this key of a file's name, with the word before it, unless it is a day's."""
    pieces = ["", *stem.split(), "", ""]
    return [
        (before, number)
        for before, number, after, beyond in zip(pieces, pieces[1:], pieces[2:], pieces[3:])
        if number.isdigit() and not before.isdigit()
        if not (
            after in keys("matter", "months")
            or (after.isdigit() and beyond.isdigit() and not before)
        )
    ]


def _without_suffix(file: str) -> str:
    path = PurePosixPath(file.replace("\\", "/"))
    known = readers.is_transcript(path.name) or readers.why_skipped(path.name)
    return str(path.with_suffix("")) if file and known else file
