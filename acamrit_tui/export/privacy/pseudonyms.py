"""What exports call people and files. A pseudonym keeps the user's own number, and never changes.

Those given so far are kept in the project's `.acamrit-pseudonyms`, under digests of the real names:

    {"version": 1, "salt": hex, "given": {digest: [pseudonym, the user's own number or ""]}}
"""

from __future__ import annotations

import hashlib
import json
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, pairwise, product
from statistics import median
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import Project
from acamrit_tui.export.privacy import contacts, names, words
from acamrit_tui.semstat.corpus.corpus import Corpus, NothingTaggedError
from acamrit_tui.semstat.corpus.people.sheet_join import stem_of
from acamrit_tui.semstat.corpus.people.table import Person
from acamrit_tui.semstat.tables.listing import Column, Listing

FILE, VERSION = ".acamrit-pseudonyms", 1
_CODE = re.compile(r"([A-Za-z]{0,3})[-_ ]?(\d{1,6})")
_LONG_NUMBER, _SERIES_STEP = 10_000, 10
_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ch|il|ust|ber)|[ety])?"
)
_NO_OWN_NUMBER = re.compile(  # dates, times, ages, versions and the (2) of a copy
    rf"\d{{1,4}}([-._/])\d\d?\1\d{{2,4}}|\d\d?(?:st|nd|rd|th)?[ _-]?{_MONTH}(?![a-z])"
    rf"|(?<![a-z]){_MONTH}[ _-]\d\d?(?!\d)|(?<!\d)(?:19|20)\d\d(?!\d)|\d\d?:\d\d|\d{{7,}}(?:-\d+)?"
    r"|(?<![a-z])(?:v|aged?)[ _]?\d+|\([^)]*\)|\S+@\S+",
    re.IGNORECASE,
)


class _Claim(NamedTuple):
    """A person or file that needs a pseudonym."""

    prefix: str
    keys: list[str]  # what it may have been known by before, the surest first
    numbers: list[str]  # the user's own that fit it, the best first; empty text for none


def own_number(name: str) -> str:
    """The number in an id or a file's name.

    >>> [own_number(name) for name in ("Interview 011 v2", "Ann 5 May 2024", "Group 2: P3")]
    ['11', '', '2-3']
    """
    pieces = words.WORD.findall(_NO_OWN_NUMBER.sub(" ", name))
    numbered = (re.fullmatch(r"\D*(\d{1,4})\D{0,20}", piece) for piece in pieces)
    return "-".join(str(int(match[1])) for match in numbered if match)


def _record_numbers(codes: Iterable[str]) -> list[str]:
    """The codes with long numbers, as on a patient's or student's record, unless they are a series.

    >>> _record_numbers(["R7", "MRN483920", "MRN129004"]), _record_numbers(["10001", "10002"])
    (['MRN483920', 'MRN129004'], [])
    """
    numbers = {code: int(match[2]) for code in codes if (match := _CODE.fullmatch(code))}
    long = {code: number for code, number in numbers.items() if number >= _LONG_NUMBER}
    steps = [later - earlier for earlier, later in pairwise(sorted(long.values()))]
    is_series = bool(steps) and median(steps) <= _SERIES_STEP
    return [] if is_series else list(long)


def _letters(alphabet: str) -> Iterator[str]:
    return ("".join(letters) for size in count(1) for letters in product(alphabet, repeat=size))


class Pseudonyms:
    """The pseudonym of each person and file of a project. New ones are saved as they are given."""

    def __init__(self, corpus: Corpus) -> None:
        self._project = corpus.project
        self._salt, self._given = _read(corpus.project)
        self._in_use: set[str] = set()
        before = dict(self._given)
        self.of_person = self._of_people(corpus)
        self.of_document = self._of_documents([*corpus.manifest.entries, *corpus.manifest.skipped])
        if self._given != before:
            self._save()

    def _of_people(self, corpus: Corpus) -> dict[str, str]:
        """An id that is only a code, such as R07, stays. Initials and a number are no code."""
        everyone = corpus.people.all
        starts = {p.id: code[1].lower() for p in everyone if (code := _CODE.fullmatch(p.id))}
        shared = {start for start, size in Counter(starts.values()).items() if size > 2}
        shared |= words.listed("plain")
        codes = {id: id for id, start in starts.items() if len(start) < 2 or start in shared}
        for id in _record_numbers(codes):
            del codes[id]
        others = [person for person in everyone if person.id not in codes]
        claims = [_claim_of(corpus, person) for person in others]
        numbered = {f"{person.role.capitalize()} " for person in everyone if person.id in codes}
        return codes | dict(zip((p.id for p in others), self._give(claims, numbered)))

    def _of_documents(self, documents: list[str]) -> dict[str, str]:
        telling = [name for name in documents if not is_plain(name.rpartition(".")[0] or name)]
        claims = [_Claim("file-", [name], [own_number(stem_of(name))]) for name in telling]
        numbered = {"file-"} if len(telling) < len(documents) else set()
        return dict(zip(documents, documents)) | dict(zip(telling, self._give(claims, numbered)))

    def _give(self, claims: Sequence[_Claim], numbered: set[str]) -> list[str]:
        """Each claim's pseudonym: its old one if that still fits, or else one never yet used.

        Those with no number are counted in order, by letter if others of their kind have numbers.
        """
        digests = [[self._digest(claim.prefix, key) for key in claim.keys] for claim in claims]
        found: dict[int, tuple[str, str]] = {}
        used: set[str] = set()
        for rank in range(max(map(len, digests), default=0)):
            for place, own in enumerate(digests):
                old = self._given.get(own[rank]) if rank < len(own) and place not in found else None
                if old and old[1] in claims[place].numbers and old[0] not in used:
                    found[place] = old
                    used.add(old[0])
        taken = {pseudonym for pseudonym, _ in self._given.values()}
        numbered = numbered | {claim.prefix for claim in claims if claim.numbers[0]}
        supplies: dict[tuple[str, str], Iterator[str]] = {}
        for place, (prefix, _, (number, *_)) in enumerate(claims):
            if place not in found:
                if (prefix, number) not in supplies:
                    supplies[prefix, number] = _endings(number, by_letter=prefix in numbered)
                # The user's own number is free again once its holder has gone.
                is_free = (prefix + end for end in supplies[prefix, number])
                name = next(n for n in is_free if n not in used and (number or n not in taken))
                found[place] = name, number
                used.add(name)
            self._given |= dict.fromkeys(digests[place], found[place])
            self._in_use.update(digests[place])
        return [found[place][0] for place in range(len(claims))]

    def _digest(self, prefix: str, key: str) -> str:
        content = f"{self._salt}{prefix}{key}".encode(errors="replace")
        return hashlib.blake2b(content, digest_size=8).hexdigest()

    def _save(self) -> None:
        content = json.dumps(
            {"version": VERSION, "salt": self._salt, "given": self._given}
        ).encode()
        if self._project.store.parent == self._project.root:
            self._project.write(FILE, content)
        else:  # a project that is read-only
            files.write_atomically(self._project.store / FILE, content)

    def retire_unused(self) -> None:
        gone = {digest for digest in self._given if digest not in self._in_use}
        retired = {self._given[digest][0] for digest in gone}
        if gone:
            self._given = {d: old for d, old in self._given.items() if d not in gone}
            self._given |= {pseudonym: (pseudonym, "") for pseudonym in sorted(retired)}
            self._save()

    def with_key(self, people: Listing) -> Listing:
        """The list of people, with each one's pseudonym beside their id."""
        columns = [people.columns[0], Column("pseudonym", "Pseudonym"), *people.columns[1:]]
        rows = [row | {"pseudonym": self.of_person[row["id"]]} for row in people]
        return Listing.of(people.title, columns, rows, people.notes)


def forget_absent(project: Project) -> None:
    """Drop the digests of people and files that have gone. Their pseudonyms stay taken."""
    if project.path(FILE).exists():
        try:
            Pseudonyms(Corpus.open(project)).retire_unused()
        except NothingTaggedError:
            project.path(FILE).unlink()


def _endings(number: str, by_letter: bool) -> Iterator[str]:
    """3, 3b, 3c for those who share a number; else A, B, C or 1, 2, 3."""
    if number:
        return chain([number], (number + end for end in _letters(ascii_lowercase) if end != "a"))
    return _letters(ascii_uppercase) if by_letter else map(str, count(1))


def is_plain(name: str) -> bool:
    """Whether a label or a file's name has only plain words, single letters and short numbers."""
    has_name = names.name_words(re.sub(r"\d+|@", " ", name))
    return not has_name and not any(contacts.find(name.replace("_", " ")))


def _claim_of(corpus: Corpus, person: Person) -> _Claim:
    voices = [corpus.people.voices[speaker] for speaker in person.speakers]
    in_files = [own_number(stem_of(voice.document)) for voice in voices]
    if number := own_number(person.id):
        numbers = [number, *in_files]
    else:
        has_one = len(set(in_files)) == 1 or person.role == "respondent"
        numbers = [*in_files, ""] if has_one else ["", *in_files]
    keys = [f"{voices[0].document}\n{voices[0].label}", person.id]
    return _Claim(f"{person.role.capitalize()} ", keys, numbers)


def _read(project: Project) -> tuple[str, dict[str, tuple[str, str]]]:
    path = next(filter(lambda p: p.is_file(), [project.store / FILE, project.path(FILE)]), None)
    if path is None:
        return secrets.token_hex(16), {}
    try:
        stored = json.loads(files.read_bytes(path, FILE))
        if stored["version"] != VERSION:
            problem = f"is version {stored['version']}, and this acamrit-tui reads {VERSION}"
            raise InputError(FILE, f"{problem}; upgrade it")
        given = {key: (str(name), str(number)) for key, (name, number) in stored["given"].items()}
        return str(stored["salt"]), given
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(FILE, "is damaged; delete it to give out pseudonyms afresh") from error
