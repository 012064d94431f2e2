"""Who is who: the people behind the speakers' labels, with their roles and attributes.

A label is one person in one file. It is the same person in another only on evidence: the same row
of the respondent sheet, the same declared id, the same full name, or an alias in the settings.
For an interviewer, any name is enough.
"""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import SETTINGS, Project
from acamrit_pipeline.project.settings import Settings
from acamrit_pipeline.readers.shared.roles import CLEAR, STATED, bare_label
from acamrit_pipeline.readers.shared.variants import name_in
from acamrit_pipeline.store import Manifest
from acamrit_pipeline.text.arrays import Ints, Mask, pair_keys
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Text
from acamrit_pipeline.text.tosgml import normalise
from acamrit_pipeline.text.transcript import Role
from acamrit_tui.semstat.corpus.people.found_sheet import find_sheet
from acamrit_tui.semstat.corpus.people.numbers import span_of
from acamrit_tui.semstat.corpus.people.roles import Appearance, decide_roles
from acamrit_tui.semstat.corpus.people.sheet_join import (
    Sheet,
    Voice,
    key_of,
    name_key,
    sittings,
    stem_of,
)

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

    def __init__(
        self, project: Project, settings: Settings, text: Text, manifest: Manifest
    ) -> None:
        documents = text.documents.name.table
        self._text, self.sheet = text, Sheet.of(project, documents)
        self._setting_keys = [*settings.roles, *settings.aliases]
        self._roles = {value_key(key): role for key, role in settings.roles.items()}
        self._aliases = {value_key(key): alias for key, alias in settings.aliases.items()}
        self._documents = text.documents.name[text.owners("speakers")]
        self._same: dict[int, int] = {}  # a speaker to another who is the same person
        self._appearances: dict[int, Appearance] = {}
        self.voices = self._voices()
        self._link_variants()
        self._link_aliases()
        self._told = self._told_roles()
        # The interviews in which a role was not plain, each as its people by their speakers.
        self.guessed_casts = self._decide_roles()
        found = None if self.sheet.name else find_sheet(project, manifest, documents, self._joined)
        self.sheet, self.is_sheet_guessed = found or self.sheet, found is not None
        self.sheet_rows = self._sheet_rows(self.sheet)
        self._sittings = sittings(documents)
        self.all = self._persons()
        self.of_speaker: Ints = np.empty(len(self.voices), np.int32)
        speakers = [speaker for person in self.all for speaker in person.speakers]
        sizes = [len(person.speakers) for person in self.all]
        self.of_speaker[speakers] = np.repeat(np.arange(len(self.all)), sizes)
        respondents: Mask = np.array([person.role == "respondent" for person in self.all])
        self.is_respondent: Mask = respondents[self.of_speaker]  # for each speaker

    def key_of(self, speaker: int) -> str:
        """How the settings name one speaker."""
        return setting_key(self._documents.at(speaker), self._text.speakers.label.at(speaker))

    def is_set(self, speaker: int) -> bool:
        """Whether the settings say who a speaker is, or what their role is."""
        return speaker in self._told or bool(self._setting(self._aliases, speaker))

    def appearance(self, speaker: int) -> Appearance:
        """What was weighed of a speaker in one of the `guessed_casts`."""
        return self._appearances[speaker]

    def _setting(self, table: dict[str, str], speaker: int) -> str:
        keys = self._keys(speaker) if table else ()
        return next((table[key] for key in keys if key in table), "")

    def _keys(self, speaker: int) -> list[str]:
        """The keys that name a speaker, the narrowest first."""
        voice, label = self.voices[speaker], self._text.speakers.label.at(speaker)
        labels = dict.fromkeys([label, bare_label(label, voice.part)])
        return [value_key(k) for own in labels for k in (setting_key(voice.document, own), own)]

    def _voices(self) -> list[Voice]:
        own = self._text.speakers
        columns = (self._documents, own.label, own.declared_id, own.name)
        respondent, parts = own.role.isin({"respondent"}).tolist(), own.part.tolist()
        return list(map(Voice, *(column.tolist() for column in columns), respondent, parts))

    def _link_variants(self) -> None:
        """Join the labels that a file's reader took for one person's, unless an alias says else."""
        same_as, firsts = self._text.speakers.same_as, self._text.first_rows("speakers")
        for speaker in np.flatnonzero(same_as.test(bool)).tolist():
            if not self._setting(self._aliases, speaker):
                start = int(firsts[firsts.searchsorted(speaker, "right") - 1])
                rows = range(start, len(self.voices))
                label = same_as.at(speaker)
                self._same[speaker] = next(n for n in rows if self.voices[n].label == label)

    def _link_aliases(self) -> None:
        """An alias names a label in a file, or the same file, or else is the person's own name."""
        speakers = range(len(self.voices) if self._aliases else 0)
        numbers = {value_key(self.key_of(n)): n for n in speakers}
        for speaker in speakers:
            if alias := self._setting(self._aliases, speaker):
                voice = self.voices[speaker]
                in_part = setting_key(voice.document, f"{alias} ({voice.part})")
                keys = map(value_key, (alias, in_part, setting_key(voice.document, alias)))
                other = next((numbers[key] for key in keys if key in numbers), None)
                if other is None:
                    self.voices[speaker] = voice._replace(
                        label=alias, declared_id=alias, name=alias
                    )
                elif self._root(other) != speaker:
                    self._same[speaker] = other

    def _root(self, speaker: int) -> int:
        while speaker in self._same:
            speaker = self._same[speaker]
        return speaker

    def _told_roles(self) -> dict[int, str]:
        """The roles that the settings give. That of one of a person's labels holds for the rest."""
        speakers = range(len(self.voices) if self._roles else 0)
        told = {n: role for n in speakers if (role := self._setting(self._roles, n))}
        for speaker in list(told):
            told.setdefault(self._root(speaker), told[speaker])
        for speaker in self._same:
            if (root := self._root(speaker)) in told:
                told.setdefault(speaker, told[root])
        for speaker, role in told.items():
            self.voices[speaker] = self.voices[speaker]._replace(is_respondent=role == "respondent")
        return told

    def _decide_roles(self) -> list[dict[int, Appearance]]:
        """Weigh every interview in which a role is not plain, or an interviewer has a name."""
        speakers, documents = self._text.speakers, self._text.owners("speakers")
        interviews = pair_keys(documents, speakers.part.codes)
        is_unclear = np.abs(speakers.lean) < CLEAR
        is_wanted = is_unclear | (speakers.name.test(bool) & (speakers.lean > 0))
        if is_unclear.any():
            is_wanted |= speakers.name.test(bool) & (speakers.lean > -STATED)
        casts: dict[int, dict[int, Appearance]] = defaultdict(dict)
        rows = np.flatnonzero(np.isin(interviews, interviews[is_wanted]))
        columns = (interviews, speakers.words, speakers.lean, speakers.reason)
        for n, interview, words, lean, reason in zip(
            rows.tolist(), *(c[rows].tolist() for c in columns)
        ):
            if n not in self._same or interviews[self._root(n)] != interview:
                voice = self.voices[n]
                role: Role = "respondent" if voice.is_respondent else "interviewer"
                label = bare_label(voice.label, voice.part)
                own = Appearance(label, voice.name, words, lean, role, reason, n in self._told)
                casts[interview][n] = self._appearances[n] = own
        decide_roles([list(cast.values()) for cast in casts.values()])
        for n, own in self._appearances.items():
            voice, answers = self.voices[n], own.role == "respondent"
            name = (
                voice.name
                if answers
                else own.name or (own.label if name_in(own.label).words else "")
            )
            if (answers, name) != (voice.is_respondent, voice.name):
                self.voices[n] = voice._replace(is_respondent=answers, name=name)
        return [cast for cast in casts.values() if not all(o.is_clear for o in cast.values())]

    def _joined(self, sheet: Sheet) -> list[int | None]:
        """Each respondent's row in a sheet."""
        return [row for row, own in zip(self._sheet_rows(sheet), self.voices) if own.is_respondent]

    def _sheet_rows(self, sheet: Sheet) -> list[int | None]:
        rows: list[int | None] = [None] * len(self.voices)
        interviews: dict[tuple[str, str], list[int]] = defaultdict(list)
        for speaker, voice in enumerate(self.voices if sheet.rows else ()):
            interviews[voice.document, voice.part].append(speaker)
        for speakers in interviews.values():
            voices = [self.voices[n] for n in speakers]
            people = {self._root(n) for n in speakers if self.voices[self._root(n)].is_respondent}
            for speaker, row in zip(speakers, sheet.rows_of(voices, alone=len(people) == 1)):
                rows[speaker] = row
        for speaker in self._same:  # whichever label has a row, it is the person's
            if rows[root := self._root(speaker)] is None:
                rows[root] = rows[speaker]
        return rows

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
            words = name_in(voice.name).words
            return " ".join(words) if words[1:] else name_key(voice.name), voice.name
        if voice.name and not voice.is_respondent:  # a study has few interviewers
            return (name_key(voice.name), "interviewer"), voice.name
        if sole and (path := self._sittings.get(voice.document)):
            return (path, key_of(voice.name)), path.rpartition("/")[2]
        stem = stem_of(voice.document)
        return (speaker,), stem if sole and not voice.name else setting_key(stem, voice.label)

    def _persons(self) -> list[Person]:
        words = self._text.speakers.words.tolist()
        voices = (voice for n, voice in enumerate(self.voices) if n not in self._same)
        respondents = Counter(voice.document for voice in voices if voice.is_respondent)
        persons: dict[Hashable, Person] = {}
        for speaker in range(len(self.voices)):
            root = self._root(speaker)
            voice = self.voices[root]
            key, name = self._identity(
                root, voice.is_respondent and respondents[voice.document] == 1
            )
            role = self._told.get(speaker) or (
                "respondent" if voice.is_respondent else "interviewer"
            )
            if not (person := persons.get((key, role))):
                person = persons[key, role] = Person(name, role, self._reason(root))
            person.speakers.append(speaker)
            person.words += words[speaker]
        taken: Counter[str] = Counter()
        for person in persons.values():
            taken[person.id] += 1
            if taken[person.id] > 1:
                person.id += f" ({taken[person.id]})"
        return list(persons.values())

    def _reason(self, speaker: int) -> str:
        if speaker in self._told:
            return f"set in {SETTINGS}"
        own = self._appearances.get(speaker)
        return own.reason if own else self._text.speakers.reason.at(speaker)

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
        known = {key for speaker in range(len(self.voices)) for key in self._keys(speaker)}
        return [key for key in dict.fromkeys(self._setting_keys) if value_key(key) not in known]

    def without_rows(self) -> list[Person]:
        """The respondents who have no row, if there is a sheet."""
        return [
            person
            for person in (self.all if self.sheet.rows else ())
            if person.role == "respondent"
            and all(self.sheet_rows[speaker] is None for speaker in person.speakers)
        ]

    def unmatched(self) -> tuple[list[str], list[str]]:
        """The respondents with no row in the sheet, and the rows that have no speaker."""
        used = set(self.sheet_rows)
        return [person.id for person in self.without_rows()], [
            f"{row.id or row.name or row.file} (line {row.line})"
            for number, row in enumerate(self.sheet.rows)
            if number not in used
        ]
