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

from acamrit_pipeline import resources
from acamrit_pipeline.tosgml import normalise
from acamrit_tui.semstat.corpus import Corpus
from acamrit_tui.semstat.listing import Column, Listing, Row
from acamrit_tui.semstat.people import UNKNOWN
from acamrit_tui.semstat.sheet_join import stem_of

_LISTS = {kind: set(words.split()) for kind, words in resources.rows("semstat/identifying.tsv")}
_CODE = re.compile(r"[A-Za-z]{0,2}[-_ ]?\d{1,6}")
_WORD = re.compile(r"[^\W\d_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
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
    words = map(_key, {*_WORD.findall(name), *_WORD.findall(_HUMP.sub(" ", name))})
    return [word for word in words if len(word) > 1 and word not in _LISTS["plain"]]


def is_identifying(attribute: str) -> bool:
    return not _LISTS["attribute"].isdisjoint(_WORD.findall(attribute.lower()))


class RealNames:
    """Leaves everything as it is."""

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
        for attribute, column in people.attributes.items():
            if attribute in _LISTS["person"] or "name" in attribute:
                values = sorted(set(column.table) - {UNKNOWN})
                yield from ((value, f"{attribute} {n}") for n, value in enumerate(values, 1))
        for number in set(range(len(people.sheet.rows))) - set(people.sheet_rows):
            yield people.sheet.rows[number].name, _SHARED

    @cached_property
    def _owners(self) -> dict[str, set[str]]:
        """Each word of a name, with the pseudonyms of those who have it."""
        owners: dict[str, set[str]] = {}
        for name, pseudonym in self._names():
            for word in _words(name):
                owners.setdefault(word, set()).add(pseudonym)
        in_files = {word for name in self.of_document for word in _words(stem_of(name))}
        self._ordinary = self._ordinary_words({*owners, *in_files})
        return {word: {_SHARED} for word in in_files - self._ordinary} | owners

    def _ordinary_words(self, words: set[str]) -> set[str]:
        """Those that this project mostly uses as words of the language: will, hope, price."""
        tokens = self._corpus.text.tokens
        rows = np.flatnonzero(tokens.word.test(lambda word: _key(word) in words))
        used = tokens.word[rows].compact().map(_key)
        named = tokens.sem[rows].compact().test(lambda tag: tag.startswith(("Z0", "Z1", "Z99")))
        votes = np.bincount(used.codes, 1 - 2.0 * named, len(used.table))
        return {word for word, vote in zip(used.table, votes) if vote > 0}

    def text(self, text: str) -> str:
        """Text with each name as [Respondent 3]. A name that is also a word needs its capital."""
        if whole := self.of_document.get(text) or self.of_person.get(text):
            return whole
        source = _EMAIL.sub("[email]", normalise(text))
        pieces, done = [], 0
        for run in self._runs(source):
            if len(run) > 1 or not (run[0][0].islower() and _key(run[0][0]) in self._ordinary):
                owners = set.intersection(*(self._owners[_key(word[0])] for word in run))
                pieces += [source[done : run[0].start()], f"[{_one_of(owners)}]"]
                done = run[-1].end()
        return "".join([*pieces, source[done:]]) if pieces or "[email]" in source else text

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


def _one_of(owners: set[str]) -> str:
    return next(iter(owners)) if len(owners) == 1 else _SHARED


def names_for(corpus: Corpus, real: bool) -> RealNames:
    return RealNames() if real else Pseudonyms(corpus)
