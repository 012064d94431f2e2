"""Tagged text as tables of columns: documents, their speakers, turns and tokens."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask, Places, offsets, ranges
from acamrit_pipeline.text.columns import Labels, Table

# Values of `Tokens.boundary`: the largest unit that starts at a token.
WITHIN, SENTENCE, TURN, DOCUMENT = range(4)
# Values of `Tokens.phrase`.
OUTSIDE, BEGIN, INSIDE = range(3)
# The sizes of `Tokens.opinion`, whose sign is the polarity.
OPINION_WORDS, OPINION_SUBJECT = 1, 2
# The `pos_method` or `sem_method` of a tag that came with its file.
GIVEN = "given"
# The tokeniser's columns of `Tokens`. Each of the others belongs to a stage in `stages/order.py`.
TOKENISED = ("form", "gap", "word", "boundary")


class Tokens(Table):
    """The table of tokens and their tags.

    Pointers are relative, so rows can be cut and joined at any document.
    """

    # The tokeniser
    form: Labels  # exactly as in the source
    gap: Labels  # the source between the last token of the turn and this one: spaces and marks
    word: Labels  # normalised by TOSGML, in lower case
    boundary: Ints  # uint8
    # CLAWS
    pos: Labels  # C7, with ditto digits
    c5: Labels  # C5, or a portmanteau with the likelier tag first
    lemma: Labels
    pos_other: Labels  # the runner-up in C7, or empty
    pos_confidence: Ints  # uint8, percent
    pos_method: Labels  # how the tag was chosen, in a word or two for the user
    disfluent: Mask  # filled pauses, truncations, abandoned repeats and their commas
    # NPEXT
    phrase: Ints  # uint8
    # NAMES
    name: Labels  # person, place, organisation, other or empty; a run of one kind is one name
    # SEMTAG
    sem: Labels  # such as E4.1+ or F4/S2mf, with no rarity mark; empty for punctuation
    sem_others: Labels  # the other candidates in rank order, split by spaces
    sem_confidence: Ints  # uint8, percent
    sem_method: Labels
    idiom: Ints  # uint8: 0 in no idiom, 1 on its first word, else 1 + the distance back to that
    idiom_name: Labels  # on an idiom's first word, its dictionary form; else empty
    # MATRIX
    link: Labels  # adjective, degree, negation or empty
    head: Ints  # int16: the row that the link points to, less this row
    negated: Mask  # counts as "not X"; set on every word of a negated idiom
    # GENESIS
    antecedent: Ints  # int16: the noun's row less this row, or 0 for none
    antecedent_confidence: Ints  # uint8, percent
    # OPINIONS
    opinion: Ints  # int8: OPINION_WORDS or OPINION_SUBJECT, negative for blame; else 0
    opinion_link: Ints  # int16: on a subject's or its words' last row, the other's last row less it
    tone: Ints  # int8: on a sentence's first row, its tone from -100 to 100

    def starts(self, unit: int) -> Ints:
        """The first row of each SENTENCE, TURN or DOCUMENT that has tokens."""
        return np.flatnonzero(self.boundary >= unit)

    def numbers(self, unit: int) -> Ints:
        """For each token, the number of its SENTENCE, TURN or DOCUMENT among those in `starts`."""
        return np.cumsum(self.boundary >= unit, dtype=np.int32) - 1

    def idiom_starts(self, rows: Ints) -> Ints:
        """For each row, the first word of its idiom, or the row itself if it is in none."""
        starts: Ints = rows + 1 - np.maximum(self.take(rows).idiom, 1)
        return starts

    def counts_once(self, rows: Places = slice(None)) -> Mask:
        """Whether each row stands for itself or its idiom, and is not an idiom's later word."""
        return self.take(rows).idiom <= 1


class Turns(Table):
    """The table of turns. A turn that holds only a transcriber's mark has no tokens."""

    speaker: Ints  # int32: index among its own document's speakers
    length: Ints  # int32: tokens
    tail: Labels  # the source after the last token
    line: Ints  # int32
    start: Floats  # float32 seconds, or NaN
    end: Floats


class Timings(Table):
    """The table of timed stretches of talk, each as in `transcript.Timing`."""

    speaker: Ints  # int32: index among its own document's speakers
    start: Floats
    end: Floats
    words: Ints


class Speakers(Table):
    """The table of speakers: a row for each label in a document, as in `transcript.Speaker`."""

    label: Labels
    role: Labels
    reason: Labels
    declared_id: Labels
    name: Labels
    attributes: Labels  # a JSON object
    part: Labels
    same_as: Labels
    lean: Floats  # float32
    words: Ints  # int32: tokens that are not punctuation


class Documents(Table):
    """The table of files. The counts say how many rows of each other table are a file's own."""

    name: Labels
    speakers: Ints
    turns: Ints
    timings: Ints
    tokens: Ints


@dataclass(eq=False)
class Text:
    """Any number of documents: a batch being tagged, a segment of the store, a whole project."""

    documents: Documents
    speakers: Speakers
    turns: Turns
    timings: Timings
    tokens: Tokens

    def tables(self) -> dict[str, Table]:
        return {name: getattr(self, name) for name in TABLES}

    @classmethod
    def concatenate(cls, parts: Sequence[Text]) -> Text:
        tables = [part.tables() for part in parts]
        return cls(**{n: kind.concatenate([t[n] for t in tables]) for n, kind in TABLES.items()})

    def take(self, documents: Ints) -> Text:
        """Some of the documents, in the order given."""
        tables = self.tables().items()
        taken: dict[str, Any] = {n: table.take(self.rows_in(n, documents)) for n, table in tables}
        return Text(**taken)

    def rows_in(self, table: str, documents: Ints) -> Places:
        """Some documents' rows in a table: a slice, if they follow one another."""
        first = self.first_rows(table)
        if len(documents) and (np.diff(documents) == 1).all():
            return slice(int(first[documents[0]]), int(first[documents[-1] + 1]))
        return ranges(first[documents], first[documents + 1] - first[documents])

    def first_rows(self, table: str) -> Ints:
        """Each document's first row in a table, and then that table's length."""
        if table == "documents":
            return np.arange(len(self.documents) + 1)
        return offsets(getattr(self.documents, table))

    def owners(self, table: str) -> Ints:
        """For each row of another table, its document."""
        documents = np.arange(len(self.documents), dtype=np.int32)
        return np.repeat(documents, getattr(self.documents, table))

    @cached_property
    def turn_starts(self) -> Ints:
        """Each turn's first token, and then the number of tokens."""
        return offsets(self.turns.length)

    @cached_property
    def turn_speakers(self) -> Ints:
        """For each turn, its row in `speakers`."""
        firsts = self.first_rows("speakers")[:-1].astype(np.int32)
        speakers: Ints = np.repeat(firsts, self.documents.turns) + self.turns.speaker
        return speakers

    def turn_of(self, tokens: Ints) -> Ints:
        return np.searchsorted(self.turn_starts, tokens, side="right") - 1


TABLES: dict[str, Any] = {
    "documents": Documents,
    "speakers": Speakers,
    "turns": Turns,
    "timings": Timings,
    "tokens": Tokens,
}


def is_word(label: str) -> bool:
    """Whether a token counts as a word, and not as punctuation or a symbol."""
    return label.isalnum() or any(map(str.isalnum, label))


def source_of(tokens: Tokens) -> str:
    """The source's own text for some tokens, with the gap before the first."""
    return "".join(map(str.__add__, tokens.gap.tolist(), tokens.form.tolist()))
