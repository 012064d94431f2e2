"""Who is who: the people behind the speakers' labels, with their roles and attributes.

A label is one person in one file. It is the same person in another only on evidence: the same row
of the respondent sheet, the same declared id, the same full name, or an alias in the settings.
"""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import SETTINGS, Project
from acamrit_pipeline.project.settings import Settings
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Text
from acamrit_pipeline.text.tosgml import normalise
from acamrit_tui.semstat.corpus.numbers import span_of
from acamrit_tui.semstat.corpus.sheet_join import Sheet, Voice, key_of, name_key, stem_of

UNKNOWN = "unknown"  # the value of an attribute that is blank; never a group of its own
DOCUMENT = "document"  # an attribute that every speaker has
ROLE = "role"  # another, unless the project has its own of that name


@dataclass(slots=True)
class Person:
    """One person, under whatever labels and in however many files they speak."""

    id: str
    role: str
    reason: str  # why they have that role
    speakers: list[int] = field(default_factory=list)  # rows of `text.speakers`
    words: int = 0


def value_key(value: str) -> str:
    """Values that differ only in case or spacing are one value."""
    return "".join(normalise(value).casefold().split())


def _meaning(value: str) -> Hashable:
    """The same for `18-24` and `18 to 24`, or `25` and `25 years`, but not `1.1` and `1.10`."""
    span = span_of(value)
    if not span or "." in value or span.unit not in ("", "year") or value.startswith("0"):
        return value_key(value)
    return span[:2]


def setting_key(document: str, label: str) -> str:
    """How `roles` and `aliases` in the settings name a label in one file."""
    return f"{document}: {label}"


class People:
    """The people of a project, in order of first appearance.

    Attributes belong to speakers, since one person's interviews may be of two waves.
    """

    def __init__(self, project: Project, settings: Settings, text: Text) -> None:
        self._text, self.sheet = text, Sheet(project)
        self._setting_keys = [*settings.roles, *settings.aliases]
        self._roles = {value_key(key): role for key, role in settings.roles.items()}
        self._aliases = {value_key(key): alias for key, alias in settings.aliases.items()}
        self._documents = text.documents.name[text.owners("speakers")]
        self.voices = self._voices()
        self.sheet_rows: list[int | None] = [None] * len(self.voices)
        if self.sheet.rows:
            for start, stop in pairwise(text.first_rows("speakers").tolist()):
                self.sheet_rows[start:stop] = self.sheet.rows_of(self.voices[start:stop])
        self.all = self._persons()
        self.of_speaker: Ints = np.empty(len(self.voices), np.int32)
        speakers = [speaker for person in self.all for speaker in person.speakers]
        sizes = [len(person.speakers) for person in self.all]
        self.of_speaker[speakers] = np.repeat(np.arange(len(self.all)), sizes)
        respondents: Mask = np.array([person.role == "respondent" for person in self.all])
        self.is_respondent: Mask = respondents[self.of_speaker]  # for each speaker

    def _setting(self, table: dict[str, str], document: str, label: str) -> str:
        if not table:
            return ""
        return table.get(value_key(setting_key(document, label))) or table.get(value_key(label), "")

    def _voices(self) -> list[Voice]:
        speakers = self._text.speakers
        columns = (self._documents, speakers.label, speakers.declared_id, speakers.name)
        respondent = speakers.role.isin({"respondent"}).tolist()
        voices = list(map(Voice, *(column.tolist() for column in columns), respondent))
        self._told: dict[int, str] = {}  # the roles that the settings give
        for speaker, voice in enumerate(voices if self._roles else []):
            if role := self._setting(self._roles, voice.document, voice.label):
                self._told[speaker] = role
                voices[speaker] = voice._replace(is_respondent=role == "respondent")
        return self._with_aliases(voices) if self._aliases else voices

    def _with_aliases(self, voices: list[Voice]) -> list[Voice]:
        """An alias names a label in a file, or the same file, or else is the person's own name."""
        numbers = {value_key(setting_key(v.document, v.label)): n for n, v in enumerate(voices)}
        self._same: dict[int, int] = {}
        for speaker, voice in enumerate(voices):
            if alias := self._setting(self._aliases, voice.document, voice.label):
                keys = map(value_key, (alias, setting_key(voice.document, alias)))
                other = next((numbers[key] for key in keys if key in numbers), None)
                if other is None:
                    voices[speaker] = voice._replace(label=alias, declared_id=alias, name=alias)
                elif self._root(other) != speaker:
                    self._same[speaker] = other
        return voices

    def _root(self, speaker: int) -> int:
        while self._aliases and speaker in self._same:
            speaker = self._same[speaker]
        return speaker

    def _identity(self, speaker: int, sole: bool) -> tuple[Hashable, str]:
        """What makes a speaker this person, and what to call them."""
        voice = self.voices[speaker]
        if (number := self.sheet_rows[speaker]) is not None:
            row = self.sheet.rows[number]
            if row.id or row.name:
                return key_of(row.id) or number, row.id or row.name
        if voice.declared_id:
            return key_of(voice.declared_id) or voice.declared_id, voice.declared_id
        if " " in voice.name.strip():
            return name_key(voice.name), voice.name
        stem = stem_of(voice.document)
        return (speaker,), stem if sole and not voice.name else setting_key(stem, voice.label)

    def _persons(self) -> list[Person]:
        words = self._text.speakers.words.tolist()
        respondents = Counter(voice.document for voice in self.voices if voice.is_respondent)
        groups: dict[Hashable, tuple[str, list[int]]] = {}
        for speaker in range(len(self.voices)):
            root = self._root(speaker)
            sole = self.voices[root].is_respondent and respondents[self.voices[root].document] == 1
            key, name = self._identity(root, sole)
            groups.setdefault(key, (name, []))[1].append(speaker)
        persons = [p for name, own in groups.values() for p in self._by_role(name, own)]
        taken: Counter[str] = Counter()
        for person in persons:
            person.words = sum(words[speaker] for speaker in person.speakers)
            taken[person.id] += 1
            if taken[person.id] > 1:
                person.id += f" ({taken[person.id]})"
        return persons

    def _by_role(self, name: str, speakers: list[int]) -> list[Person]:
        """Someone has the role they have in most files, save where the settings say otherwise."""
        asking = sum(not self.voices[self._root(speaker)].is_respondent for speaker in speakers)
        usual = "interviewer" if 2 * asking >= len(speakers) else "respondent"
        persons: dict[str, Person] = {}
        for speaker in speakers:
            told = self._told.get(speaker) or self._told.get(self._root(speaker))
            role = told or usual
            person = persons.setdefault(role, Person(name, role, ""))
            person.speakers.append(speaker)
            if told:
                person.reason = f"set in {SETTINGS}"
            elif not person.reason and self.voices[speaker].is_respondent == (role == "respondent"):
                person.reason = self._text.speakers.reason.at(speaker)
        return list(persons.values())

    @cached_property
    def attributes(self) -> dict[str, Labels]:
        """Each attribute's value for each speaker. The sheet outranks the file's own header."""
        headers = self._text.speakers.attributes
        parsed = [json.loads(header) for header in headers.table]
        found: dict[str, dict[int, str]] = defaultdict(dict)
        for speaker, (code, row) in enumerate(zip(headers.codes.tolist(), self.sheet_rows)):
            own = parsed[code] if row is None else parsed[code] | self.sheet.rows[row].attributes
            for name, value in own.items():
                if value.strip() and value_key(value) != UNKNOWN:
                    found[name][speaker] = value
        return {name: self._column(values) for name, values in sorted(found.items())}

    def _column(self, values: dict[int, str]) -> Labels:
        """Each value in its commonest spelling; a blank is filled from the person's other files."""
        spellings: dict[Hashable, str] = {}
        for value, _ in Counter(values.values()).most_common():
            spellings.setdefault(_meaning(value), " ".join(value.split()))
        persons = self.of_speaker.tolist()
        elsewhere = {persons[speaker]: value for speaker, value in values.items()}
        column = [
            values.get(n) or elsewhere.get(person, UNKNOWN) for n, person in enumerate(persons)
        ]
        return Labels.of(column).map(lambda value: spellings.get(_meaning(value), UNKNOWN))

    @property
    def roles(self) -> Labels:
        """Each speaker's role."""
        return Labels(self.is_respondent.astype(np.uint8), ["interviewer", "respondent"])

    def attribute(self, name: str) -> Labels:
        """One attribute, named in any case, for each speaker."""
        known = {DOCUMENT: self._documents, ROLE: self.roles} | self.attributes
        for candidate, column in known.items():
            if value_key(candidate).replace("_", "") == value_key(name).replace("_", ""):
                return column
        raise UsageError(f"no attribute is called {name!r}; this project has {', '.join(known)}")

    def attributes_of(self, person: Person) -> dict[str, str]:
        values = {
            name: dict.fromkeys(column.at(speaker) for speaker in person.speakers)
            for name, column in self.attributes.items()
        }
        return {name: ", ".join(own) for name, own in values.items() if UNKNOWN not in own}

    def at_speaker(self, speaker: int) -> Person:
        return self.all[int(self.of_speaker[speaker])]

    def unused_settings(self) -> list[str]:
        """The keys of `roles` and `aliases` that name no label, as after a file is renamed."""
        if not self._setting_keys:
            return []
        labels = self._text.speakers.label.tolist()
        known = set(map(value_key, {*labels, *map(setting_key, self._documents.tolist(), labels)}))
        return [key for key in dict.fromkeys(self._setting_keys) if value_key(key) not in known]

    def unmatched(self) -> tuple[list[str], list[str]]:
        """The respondents with no row in the sheet, and the rows that have no speaker."""
        if not self.sheet.rows:
            return [], []
        used = set(self.sheet_rows)
        return [
            person.id
            for person in self.all
            if person.role == "respondent"
            and all(self.sheet_rows[speaker] is None for speaker in person.speakers)
        ], [
            f"{row.id or row.name or row.file} (line {row.line})"
            for number, row in enumerate(self.sheet.rows)
            if number not in used
        ]
