"""People by question, people by category, and the categories that occur together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from acamrit_pipeline.text.arrays import Ints, less, run_owners
from acamrit_tui.semstat.categories.coding import Coding, coding_of
from acamrit_tui.semstat.categories.paths import lineage
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages.reading import PERSON, Reading
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_NEVER = "·"
_FEW_CATEGORIES = 8
_TOGETHER = (
    Column("item", "Category"),
    Column("other", "With"),
    Column("passages", "Passages", "number"),
    Column("people", "People", "number"),
    Column("lift", "× chance", "number", decimals=1),
    Column("people_anywhere", "People with both", "number"),
)


@dataclass(frozen=True, eq=False)
class Grid:
    """A row for each person and a column for each question or category, which count passages."""

    title: str
    columns: list[Column]  # those after the person's
    readings: list[Reading]  # each column's passages
    people: Ints  # each row's place in `corpus.people.all`
    corpus: Corpus
    notes: list[str]

    def reading(self, column_key: str, row: int | None = None) -> Reading:
        """The passages behind one cell or, with no row, behind a whole column."""
        reading = self.readings[[column.key for column in self.columns].index(column_key)]
        return reading if row is None else reading.of_person(int(self.people[row]))

    def listing(self) -> Listing:
        corpus, keys = self.corpus, [column.key for column in self.columns]
        counts = _by_person(corpus, _table(corpus, [own.numbers for own in self.readings]))

        def page(start: int, stop: int) -> list[Row]:
            people = self.people[start:stop]
            return [
                {"person": corpus.people.all[person].id, **dict(zip(keys, cells))}
                for person, cells in zip(people.tolist(), counts[people].toarray().tolist())
            ]

        return Listing(self.title, [PERSON, *self.columns], len(self.people), page, self.notes)


def by_question(corpus: Corpus, scope: Scope) -> Grid:
    """Its columns are `question.1` and so on. A 0 is someone who was not asked, or said nothing."""
    everything, questions = Reading.of_scope(corpus, scope), questions_of(corpus)
    asked, numbers = passages_of(corpus).question[everything.numbers], range(1, len(questions) + 1)
    readings = [
        replace(everything, numbers=everything.numbers[asked == n], title=questions.title(n))
        for n in numbers
    ]
    columns = [_column(f"question.{n}", f"Q{n}") for n in numbers]
    notes = [f"Passages in each answer; {_NEVER} was never asked, or gave no answer."]
    return Grid("People by question", columns, readings, _people(everything), corpus, notes)


def by_category(corpus: Corpus, scope: Scope) -> Grid:
    """Its columns are `category.Price` and so on. Of many, only the top level is on show."""
    readings = [Reading.of_category(corpus, scope, name) for name in coding_of(corpus).names]
    shown = [own.title for own in readings if len(own)]
    if len(shown) > _FEW_CATEGORIES:
        shown = [name for name in shown if len(lineage(name)) == 1]
    columns = [_column(f"category.{r.title}", r.title, r.title in shown) for r in readings]
    people = _people(Reading.of_scope(corpus, scope))
    notes = ["Each person's passages in each category."]
    return Grid("People by category", columns, readings, people, corpus, notes)


def together(corpus: Corpus, scope: Scope) -> Listing:
    """The pairs of categories that share passages, those of the most people first.

    `lift` is how many times more passages they share than they would by chance. A category that
    has others inside it is paired only by the passages that are in none of those.
    """
    coding = coding_of(corpus)
    counted = coding.passages.in_scope(scope)
    members = [own[counted[own]] for own in (_innermost(coding, name) for name in coding.names)]
    table = _table(corpus, members)
    users = (_by_person(corpus, table) > 0).astype(np.int32)
    shared, anywhere = (table.T @ table).tocoo(), (users.T @ users).toarray()
    rows: list[Row] = []
    for one, other, size in zip(shared.row.tolist(), shared.col.tolist(), shared.data.tolist()):
        if one < other:
            both = np.intersect1d(members[one], members[other], assume_unique=True)
            by_chance = len(members[one]) * len(members[other]) / int(np.count_nonzero(counted))
            people = coding.passages.people_in(both)
            names = coding.names[one], coding.names[other]
            cells = *names, size, people, size / by_chance, int(anywhere[one, other])
            rows.append({column.key: cell for column, cell in zip(_TOGETHER, cells)})
    rows.sort(key=lambda row: (-row["people"], -row["lift"], row["item"], row["other"]))
    note = "Passages and people have both in one passage. The last column has both anywhere."
    return Listing.of("Categories that occur together", _TOGETHER, rows, [note])


def of_both(corpus: Corpus, scope: Scope, category: str, other: str) -> Reading:
    """The passages behind a row of `together`."""
    one, two = (Reading.of_category(corpus, scope, name) for name in (category, other))
    innermost = (_innermost(coding_of(corpus), own.title) for own in (one, two))
    numbers = reduce(np.intersect1d, innermost, one.numbers)
    hits = Hits.union([one.hits, two.hits])
    return Reading(corpus, scope, numbers, f"{one.title} with {two.title}", hits)


def _innermost(coding: Coding, name: str) -> Ints:
    """A category's passages, less those of the categories inside it."""
    return reduce(less, map(coding.members, coding.family(name)))


def _column(key: str, heading: str, brief: bool = True) -> Column:
    return Column(key, heading, "number", brief=brief, show=lambda row: str(row[key] or _NEVER))


def _people(reading: Reading) -> Ints:
    return np.flatnonzero(np.bincount(passages_of(reading.corpus).person[reading.numbers]))


def _table(corpus: Corpus, members: Sequence[Ints]) -> csr_array:
    """A row for each passage and a column for each list, with a 1 where the list has it."""
    rows = np.concatenate([np.zeros(0, np.int64), *members])
    columns = run_owners(np.array([*map(len, members)], np.int64))
    return _ones(rows, columns, (len(passages_of(corpus)), len(members)))


def _by_person(corpus: Corpus, table: csr_array) -> csr_array:
    """A table's rows added up for each person."""
    persons = passages_of(corpus).person
    return _ones(persons, np.arange(len(persons)), (len(corpus.people.all), len(persons))) @ table


def _ones(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape=shape)
