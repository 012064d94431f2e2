"""Passages to read: those of a query, a category or a question, with who said each and to what."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, mask_of
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.categories.mentions import NEGATED, PLAIN
from acamrit_tui.semstat.corpus import context
from acamrit_tui.semstat.corpus.answers import prompt_text, talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import QUOTE, in_force
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.passages import SHAPED_BY, passages_of
from acamrit_tui.semstat.corpus.questions import questions_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.passages.tone import tones
from acamrit_tui.semstat.search.query import find
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.notes import Note, NoteKind
from acamrit_tui.semstat.tables.wording import plural

PASSAGE = Column("passage", "Passage")
PERSON = Column("person", "Person", "person")
COLUMNS = (
    PASSAGE,
    PERSON,
    context.DOCUMENT,
    context.LINE,
    context.TIME,
    Column("question", "Q", "number"),
    Column("asked", "Asked", "quote", brief=False),
    Column("text", "Text", "quote"),
    Column("categories", "Categories"),
    Column("quoted", "Quoted", brief=False),
    Column("notes", "Notes", "quote", brief=False),
    Column("tone", "Tone", "number", decimals=2, brief=False),
)
_NO_HITS = Hits(np.zeros(0, np.int64), np.zeros(0, np.int64))


class Piece(NamedTuple):
    """A run of a passage's text, which is all in a hit or all outside."""

    text: str
    is_hit: bool


@dataclass(frozen=True, eq=False)
class Reading:
    """Some passages in some order. Hiding text or stretching a passage outdates it."""

    corpus: Corpus
    scope: Scope
    numbers: Ints
    title: str = "Passages"
    hits: Hits = _NO_HITS  # what led to them, in order
    likeness: Floats | None = None  # of each to what was sought, from -1 to 1

    @classmethod
    def of_scope(cls, corpus: Corpus, scope: Scope) -> Reading:
        """Every passage that a scope counts, such as the answers to one question."""
        return cls(corpus, scope, np.flatnonzero(passages_of(corpus).in_scope(scope)))

    @classmethod
    def of_hits(cls, corpus: Corpus, scope: Scope, hits: Hits, title: str) -> Reading:
        """The passages of any hits. One in an interviewer's words stands for the answer to them."""
        passages, hits = passages_of(corpus), scope.keep(corpus, hits)
        hits, talk = hits[np.argsort(hits.starts, kind="stable")], talk_of(corpus)
        turns = corpus.text.turn_of(hits.starts)
        asking = turns[talk.heard[turns] & (talk.answer_of[turns] < 0)]
        asked = np.isin(talk.prompt_of, talk.prompts.last.searchsorted(asking))[passages.answer]
        chosen = mask_of(passages.of_hits(hits), len(passages)) | asked
        return cls(corpus, scope, np.flatnonzero(chosen & passages.in_scope(scope)), title, hits)

    @classmethod
    def of_query(cls, corpus: Corpus, scope: Scope, query: str) -> Reading:
        """The passages of a query's hits or, if it is empty, all that the scope counts."""
        if not query.strip():
            return cls.of_scope(corpus, scope)
        return cls.of_hits(corpus, scope, find(corpus, query), query)

    @classmethod
    def of_category(cls, corpus: Corpus, scope: Scope, category: str) -> Reading:
        coding = coding_of(corpus)
        name = coding.named(category)
        members = coding.members(name)
        counted = members[coding.passages.in_scope(scope)[members]]
        return cls(corpus, scope, counted, name, coding.mentions(name).of_kinds(PLAIN, NEGATED))

    def like(self, wanted: str | int) -> Reading:
        """The same passages, nearest first in meaning to some words or to a passage's number."""
        from acamrit_tui.semstat.passages import similarity  # loads the word vectors

        among = mask_of(self.numbers, len(passages_of(self.corpus)))
        if isinstance(wanted, str):
            title, nearest = f"Like “{wanted}”", similarity.like_text(self.corpus, wanted, among)
        else:
            title, nearest = "More like this", similarity.like_passage(self.corpus, wanted, among)
        return replace(self, numbers=nearest.numbers, likeness=nearest.likeness, title=title)

    def __len__(self) -> int:
        return len(self.numbers)

    def of_person(self, person: int) -> Reading:
        """Just the passages of one of `corpus.people.all`."""
        own = passages_of(self.corpus).person[self.numbers] == person
        likeness = None if self.likeness is None else self.likeness[own]
        return replace(self, numbers=self.numbers[own], likeness=likeness)

    @property
    def people(self) -> int:
        return passages_of(self.corpus).people_in(self.numbers)

    def summary(self) -> str:
        """Such as "9 passages from 7 of 12 people"."""
        base = plural(replace(self.scope, questions=False).people(self.corpus), "person", "people")
        return f"{plural(len(self), 'passage')} from {self.people:,} of {base}"

    def pieces(self, place: int) -> list[Piece]:
        """The text of the passage at a place in `numbers`, with its hits told from the rest."""
        passages, number = passages_of(self.corpus), int(self.numbers[place])
        rows = passages.rows(np.array([number]))[0]
        own = self.hits[slice(*self.hits.starts.searchsorted([rows[0], rows[-1] + 1]))].unnested()
        inside = own.covers(rows)
        marks = np.c_[inside & np.r_[False, inside[:-1]], inside].ravel().tolist()
        texts = passages.gaps_and_forms(number)
        runs = groupby(zip([*marks, False], texts), key=itemgetter(0))
        pieces = (Piece("".join(text for _, text in run), is_hit) for is_hit, run in runs)
        return [piece for piece in pieces if piece.text]

    def listing(self) -> Listing:
        """Each page shows the categories as they stand when it is made."""
        extra = [] if self.likeness is None else [Column("likeness", "Like", "number", decimals=2)]

        def page(start: int, stop: int) -> list[Row]:
            rows = passage_rows(self.corpus, self.numbers[start:stop])
            if self.likeness is not None:
                for row, likeness in zip(rows, self.likeness[start:stop].tolist()):
                    row["likeness"] = round(likeness, 4)
            return rows

        note = Note.of(NoteKind.SIZES, f"{self.summary()}.")
        return Listing(self.title, [*COLUMNS, *extra], len(self), page, [note])


def passage_rows(corpus: Corpus, numbers: Ints) -> list[Row]:
    """The cells of `COLUMNS` for some passages."""
    passages, coding = passages_of(corpus), coding_of(corpus)
    asked = cache(lambda prompt: prompt_text(corpus, prompt) if prompt >= 0 else "")
    prompts = talk_of(corpus).prompt_of[passages.answer[numbers]].tolist()
    questions = questions_of(corpus).of_answer[passages.answer[numbers]].tolist()
    columns = numbers.tolist(), passages.ids(numbers), questions, prompts
    rows, quoted = [], quote_notes(corpus)
    for (number, own_id, question, prompt), names in zip(
        zip(*columns), coding.of_passages(numbers)
    ):
        place = context.attribution(corpus, int(passages.turn[number]))
        notes = [f"{name}: {note}" for name, note in coding.notes(number).items()]
        rows.append(
            {
                "passage": own_id,
                "person": place.pop("speaker"),
                **place,
                "question": question or None,
                "asked": asked(prompt),
                "text": passages.text(number),
                "categories": names,
                "quoted": number in quoted,
                "notes": notes + list(filter(None, quoted.get(number, ()))),
                "tone": float(tones(corpus)[number]),
            }
        )
    return rows


def quote_notes(corpus: Corpus) -> dict[int, list[str]]:
    """For each passage with a quote in it, the quotes' notes."""

    def build() -> dict[int, list[str]]:
        marks = in_force(corpus, QUOTE)
        marks = marks[marks.is_yes()]
        places, numbers = passages_of(corpus).overlapping(marks.starts, marks.stops)
        notes: dict[int, list[str]] = {}
        for number, note in zip(numbers.tolist(), marks.notes[places].tolist()):
            notes.setdefault(number, []).append(note)
        return notes

    return corpus.cached("quoted passages", build, lasting=True, decisions=[QUOTE, *SHAPED_BY])


def passage_at(corpus: Corpus, token: int) -> int | None:
    """The passage that a key means at any token: its own, or else the answer that it leads to."""
    passages, text = passages_of(corpus), corpus.text
    number = int(passages.stops.searchsorted(token, "right"))
    if number == len(passages) or hidden(corpus).covers(np.array([token]))[0]:
        return None
    files = text.first_rows("tokens").searchsorted([token, passages.starts[number]], "right")
    return number if files[0] == files[1] else None
