"""Replaces people's names in what is exported: as speakers, inside quotes and in file names."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.readers.shared.vocabulary import keys
from acamrit_pipeline.text.tosgml import normalise
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.people import UNKNOWN
from acamrit_tui.semstat.corpus.sheet_join import HUMP, stem_of
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

_LISTS = {kind: set(words.split()) for kind, words in resources.rows("semstat/identifying.tsv")}
_NAMELESS = (
    _LISTS["plain"]
    | keys("labels", "interviewer", "moderator", "asker", "respondent", "anonymous", "unknown")
    | keys("names", "devices")
)
_CODE = re.compile(r"[A-Za-z]{0,2}[-_ ]?\d{1,6}")
_WORD = re.compile(r"[^\W\d_]+")
_CONTACT = re.compile(
    r"(?P<email>[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)"
    r"|(?<![\w.,/-])(?P<phone>(?:\+|\(?0)\d(?:[ ()-]{0,2}\d){8,12}|\(?\d{3}[)-] ?\d{3}-\d{4})(?!\d)"
)
_WITHIN_NAME = re.compile(r"[ '’_.-]{0,2}")
_PLAIN = ("text", "number")  # kinds of column that never hold a name
_SHARED = "name"  # stands for a name that several people have, or nobody in particular


@lru_cache(maxsize=1 << 16)
def _key(word: str) -> str:
    """A word with no case or accents."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word.casefold())))


def _words(name: str) -> list[str]:
    """The words of a label or file name that may be someone's name."""
    name = normalise(name)
    words = map(_key, {*_WORD.findall(name), *_WORD.findall(HUMP.sub(" ", name))})
    return [word for word in words if len(word) > 1 and word not in _NAMELESS]


def is_identifying(attribute: str) -> bool:
    words = set(_WORD.findall(attribute.lower()))
    return bool(words & _LISTS["attribute"]) and not words & _LISTS["thing"]


def _holds_names(attribute: str) -> bool:
    is_of_thing = not _LISTS["thing"].isdisjoint(_WORD.findall(attribute))
    is_name = bool(re.search(r"names?(?![a-z])", attribute)) and not is_of_thing
    return is_name or attribute in _LISTS["person"]


class RealNames:
    """The treatment of names that leaves everything as it is."""

    def text(self, text: str) -> str:
        return text

    def cell(self, column: Column, value: Any) -> Any:
        return value

    def listing(self, listing: Listing) -> Listing:
        return listing

    def shows(self, attribute: str) -> bool:
        return True


class Pseudonyms(RealNames):
    """An id that is only a code, such as R07, stays. Everyone else is numbered in file order."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        numbers: Counter[str] = Counter()
        self.of_person: dict[str, str] = {}
        for person in corpus.people.all:
            numbers[person.role] += 1
            numbered = f"{person.role.capitalize()} {numbers[person.role]}"
            self.of_person[person.id] = person.id if _CODE.fullmatch(person.id) else numbered
        names = [*corpus.manifest.entries, *corpus.manifest.skipped]
        self.of_document = {
            name: f"file-{number}" if _words(name.rpartition(".")[0]) else name
            for number, name in enumerate(names, 1)
        }

    def with_key(self, people: Listing) -> Listing:
        """The list of people, with each one's pseudonym beside their id."""
        columns = [people.columns[0], Column("pseudonym", "Pseudonym"), *people.columns[1:]]
        rows = [row | {"pseudonym": self.of_person[row["id"]]} for row in people]
        return Listing.of(people.title, columns, rows, people.notes)

    def _names(self) -> Iterator[tuple[str, str]]:
        """Each name that a person is known by, and their pseudonym."""
        people, labels = self._corpus.people, self._corpus.text.speakers.label.tolist()
        for speaker, (voice, row) in enumerate(zip(people.voices, people.sheet_rows)):
            own = [voice.name, voice.declared_id, voice.label, labels[speaker]]
            own += [] if row is None else [people.sheet.rows[row].name, people.sheet.rows[row].id]
            pseudonym = self.of_person[people.at_speaker(speaker).id]
            yield from ((name, pseudonym) for name in {*own} if not _CODE.fullmatch(name))
        yield from self._of_value.items()
        for number in set(range(len(people.sheet.rows))) - set(people.sheet_rows):
            absent = people.sheet.rows[number]
            own = [absent.name, absent.id, stem_of(absent.file)]
            yield from ((name, _SHARED) for name in own if not _CODE.fullmatch(name))
        yield from ((key.rpartition(": ")[2], _SHARED) for key in people.unused_settings())

    @cached_property
    def _of_value(self) -> dict[str, str]:
        """A pseudonym for each value of an attribute that holds names, so groups stay apart."""
        columns = self._corpus.people.attributes.items()
        values = {value for key, column in columns if _holds_names(key) for value in column.table}
        return {value: f"name {n}" for n, value in enumerate(sorted(values - {UNKNOWN}), 1)}

    def _group_words(self) -> Iterator[str]:
        """The words that name attributes and groups. In `Leeds female 2.txt` they name nobody."""
        people = self._corpus.people
        for attribute, column in people.attributes.items():
            yield from _words(attribute)
            if self.shows(attribute) and not _holds_names(attribute):
                held = set(zip(column.tolist(), people.of_speaker.tolist()))
                sizes = Counter(value for value, _ in held)
                shared = (v for v, size in sizes.items() if size > 1 and v.count(" ") < 2)
                yield from (word for value in shared for word in _words(value))

    @cached_property
    def _owners(self) -> dict[str, set[str]]:
        """Each word of a name, with the pseudonyms of those who have it."""
        owners: dict[str, set[str]] = {}
        for name, pseudonym in self._names():
            for word in _words(name):
                owners.setdefault(word, set()).add(pseudonym)
        gone = (key.rpartition(": ")[0] for key in self._corpus.people.unused_settings())
        in_files = {word for name in [*self.of_document, *gone] for word in _words(stem_of(name))}
        in_files.difference_update(self._group_words())
        families = {f"{word}s" for word in owners if len(word) > 3}  # the Okafors
        families.intersection_update(self._corpus.text.tokens.word.table)
        self._ordinary = self._ordinary_words({*owners, *in_files, *families})
        return {word: {_SHARED} for word in (in_files | families) - self._ordinary} | owners

    def _ordinary_words(self, words: set[str]) -> set[str]:
        """Those that this project mostly uses as words of the language: will, hope, price.

        A capital is no evidence of that, since the taggers miss names at the start of a sentence.
        """
        tokens = self._corpus.text.tokens
        rows = np.flatnonzero(tokens.word.test(lambda word: _key(word) in words))
        used = tokens.word[rows].compact().map(_key)
        named = tokens.sem[rows].compact().test(lambda tag: tag.startswith(("Z0", "Z1", "Z99")))
        is_lower = tokens.form[rows].compact().test(str.islower)
        votes = np.bincount(used.codes, np.where(named, -1, is_lower), len(used.table))
        return {word for word, vote in zip(used.table, votes) if vote > 0}

    def text(self, text: str) -> str:
        """Text with each name as [Respondent 3]. A name that is also a word needs its capital."""
        if whole := self.of_document.get(text) or self.of_person.get(text):
            return whole
        if text in self._of_value:
            return f"[{self._of_value[text]}]"
        source, contacts = _CONTACT.subn(_stand_in, normalise(text))
        pieces, done = [], 0
        for run in self._runs(source):
            if len(run) > 1 or not (run[0][0].islower() and _key(run[0][0]) in self._ordinary):
                owners = set.intersection(*(self._owners[_key(word[0])] for word in run))
                pieces += [source[done : run[0].start()], f"[{_one_of(owners)}]"]
                done = run[-1].end()
        return "".join([*pieces, source[done:]]) if pieces or contacts else text

    def _runs(self, source: str) -> list[list[re.Match[str]]]:
        """The words that are in someone's name, with those that stand together as one run."""
        runs: list[list[re.Match[str]]] = []
        for word in _WORD.finditer(source):
            if _key(word[0]) in self._owners:
                if not (runs and _WITHIN_NAME.fullmatch(source, runs[-1][-1].end(), word.start())):
                    runs.append([])
                runs[-1].append(word)
        return runs

    def shows(self, attribute: str) -> bool:
        return not is_identifying(attribute)

    def cell(self, column: Column, value: Any) -> Any:
        if isinstance(value, list):
            return [self.cell(column, own) for own in value]
        if isinstance(value, dict):
            hides = column.key == "attributes"
            kept = {k: own for k, own in value.items() if not hides or self.shows(k)}
            return {
                key if hides else self.text(key): self.text(own) if isinstance(own, str) else own
                for key, own in kept.items()
            }
        return self.text(value) if isinstance(value, str) and column.kind not in _PLAIN else value

    def listing(self, listing: Listing) -> Listing:
        """A listing's data. The name of a group, after a dot in a column's key, is covered too."""
        columns = {}
        for column in listing.columns:
            key, dot, group = column.key.partition(".")
            heading = self.text(column.heading) if dot else column.heading
            columns[column] = replace(
                column, key=key + dot + self.text(group), heading=heading, show=None
            )

        def row_of(row: Row) -> Row:
            cells = {new.key: self.cell(old, row[old.key]) for old, new in columns.items()}
            if not self.shows(row.get("attribute", "")):
                cells |= {"value": _SHARED, "condition": ""}
            return cells

        return Listing(
            self.text(listing.title),
            list(columns.values()),
            listing.size,
            lambda start, stop: list(map(row_of, listing.page(start, stop))),
            list(map(self.text, listing.notes)),
        )


def _stand_in(contact: re.Match[str]) -> str:
    return f"[{contact.lastgroup}]"


def _one_of(owners: set[str]) -> str:
    return next(iter(owners)) if len(owners) == 1 else _SHARED


def names_for(corpus: Corpus, real: bool) -> RealNames:
    return RealNames() if real else Pseudonyms(corpus)
