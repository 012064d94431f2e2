"""Tokens and sentences split or joined by hand: turns cut afresh, and spliced into the text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from acamrit_pipeline.edits.patch import Patch
from acamrit_pipeline.text.arrays import Ints, Places, distinct, offsets, ranges, run_sums
from acamrit_pipeline.text.columns import Column, Labels
from acamrit_pipeline.text.splice import Splice
from acamrit_pipeline.text.tables import (
    DOCUMENT,
    GIVEN,
    SENTENCE,
    TURN,
    WITHIN,
    Text,
    Tokens,
    is_word,
)
from acamrit_pipeline.text.tosgml import word_of

_ORIGINS_A_ROW = 1 << 20  # more than a token has characters
_ANTECEDENTS = "antecedent", "antecedent_confidence"


class Cut(NamedTuple):
    """A correction of the structure, at a token of the stored text."""

    turn: int
    row: int
    inside: int
    word: str
    field: str
    value: str


class _Piece(NamedTuple):
    """A token of a turn that is being cut afresh."""

    origins: list[tuple[int, int]]  # for each character, its stored row and its place in that
    gap: str
    form: str
    boundary: int


@dataclass(eq=False)
class Resegmentation:
    """Some turns of the stored text, and the tokens that replace theirs."""

    stored: Text
    turns: Ints
    lengths: Ints
    origins: Ints  # for each new token: its stored row and its place in that, as `_origin` gives
    tokens: Tokens

    @classmethod
    def plain(cls, stored: Text) -> Resegmentation:
        nothing = np.zeros(0, np.int64)
        return cls(stored, nothing, nothing, nothing, Tokens(0))

    @classmethod
    def from_places(
        cls, stored: Text, turns: Ints, lengths: Ints, places: tuple[Ints, Ints], tokens: Tokens
    ) -> Resegmentation:
        return cls(stored, turns, lengths, _origin(*places), tokens)

    def places(self) -> tuple[Ints, Ints]:
        """Where each of the new tokens starts, as `places_of` would say."""
        return np.divmod(self.origins, _ORIGINS_A_ROW)

    @classmethod
    def of(
        cls, stored: Text, cuts: Sequence[Cut], tag: Callable[[Tokens, Any], None]
    ) -> Resegmentation:
        """Make cuts, which are in order of turn and then of time, and tag the turns afresh."""
        if not cuts:
            return cls.plain(stored)
        turns = {n: _recut(stored, n, list(own)) for n, own in groupby(cuts, lambda c: c.turn)}
        pieces = [piece for own in turns.values() for piece in own]
        origins = np.array([_origin(*piece.origins[0]) for piece in pieces])
        form, gap = Labels.of([p.form for p in pieces]), Labels.of([p.gap for p in pieces])
        boundary = np.array([piece.boundary for piece in pieces], np.uint8)
        tokens = Tokens(len(pieces), form=form, gap=gap, word=form.map(word_of))
        tokens.boundary = np.where(boundary >= TURN, np.uint8(DOCUMENT), boundary)
        tag(tokens, _given(stored.tokens.take(origins // _ORIGINS_A_ROW), form))
        tokens.boundary = boundary
        lengths = np.array([len(own) for own in turns.values()])
        return cls(stored, np.array(list(turns)), lengths, origins, tokens)

    def text(self) -> Text:
        """The text so cut."""
        stored = self.stored
        if not len(self.turns):
            return stored
        old = stored.tokens.take(ranges(stored.turn_starts[self.turns], self._old_lengths)).word
        words = _words(self.tokens.word, self.lengths) - _words(old, self._old_lengths)
        growth = self.lengths - self._old_lengths
        return Text(
            _added(stored.documents, "tokens", stored.owners("turns")[self.turns], growth),
            _added(stored.speakers, "words", stored.turn_speakers[self.turns], words),
            _added(stored.turns, "length", self.turns, growth),
            stored.timings,
            Tokens(len(stored.tokens) + int(growth.sum()), self._column, self._cells),
        )

    @cached_property
    def _old_lengths(self) -> Ints:
        return self.stored.turns.length[self.turns]

    @cached_property
    def _shifts(self) -> Ints:
        """How far rows have moved after 0, 1, 2 … of the turns."""
        return offsets(self.lengths - self._old_lengths)

    @cached_property
    def new_rows(self) -> Ints:
        """The rows of `tokens` in the text so cut."""
        return ranges(self.stored.turn_starts[self.turns] + self._shifts[:-1], self.lengths)

    def rows_of(self, stored_rows: Ints, inside: Ints | int = 0) -> Ints:
        """The row of the token that now holds each place of the stored text."""
        if not len(self.turns):
            return stored_rows
        turns = self.stored.turn_of(stored_rows)
        rows: Ints = stored_rows + self._shifts[np.searchsorted(self.turns, turns)]
        recut = np.isin(turns, self.turns)
        places = _origin(stored_rows, inside)[recut]
        rows[recut] = self.new_rows[np.searchsorted(self.origins, places, "right") - 1]
        return rows

    def places_of(self, rows: Ints) -> tuple[Ints, Ints]:
        """Where each token starts: a row of the stored text, and characters into that."""
        ends = self.new_rows[offsets(self.lengths)[1:] - 1]
        places = _origin(rows - self._shifts[np.searchsorted(ends, rows)], 0)
        recut = np.isin(rows, self.new_rows)
        places[recut] = self.origins[np.searchsorted(self.new_rows, rows[recut])]
        return np.divmod(places, _ORIGINS_A_ROW)

    def ends_of(self, stops: Ints) -> tuple[Ints, Ints]:
        """The last place before each of these rows, so that it stays last if its token is split."""
        return np.divmod(_origin(*self.places_of(stops)) - 1, _ORIGINS_A_ROW)

    @cached_property
    def _splice(self) -> Splice:
        """The stored tokens and the new ones by turns, starting and ending with the stored."""
        starts = self.stored.turn_starts
        firsts, lengths = np.zeros((2, 2 * len(self.turns) + 1), np.int64)
        firsts[2::2], firsts[1::2] = starts[self.turns + 1], offsets(self.lengths)[:-1]
        lengths[::2] = np.append(starts[self.turns], starts[-1]) - firsts[::2]
        lengths[1::2] = self.lengths
        sources = self.stored.tokens, self.tokens
        return Splice(sources, np.arange(len(firsts)) % 2, firsts, lengths)

    def _column(self, name: str) -> Column:
        column = self._splice.column(name)
        return self._antecedents.whole(name, column) if name in _ANTECEDENTS else column

    def _cells(self, name: str, rows: Places) -> Column:
        cells = self._splice.cells(name, rows)
        return self._antecedents.some(name, rows, cells) if name in _ANTECEDENTS else cells

    @cached_property
    def _antecedents(self) -> Patch:
        """They may point from turn to turn, so the stored ones stand, moved with their rows."""
        stored = self.stored
        documents = distinct(stored.first_rows("turns").searchsorted(self.turns, "right") - 1)
        near = ranges(stored.first_rows("tokens")[documents], stored.documents.tokens[documents])
        pronouns = near[stored.tokens.take(near).antecedent != 0]
        old, rows = stored.tokens.take(pronouns), self.rows_of(pronouns)
        distances = (self.rows_of(pronouns + old.antecedent) - rows).astype(old.antecedent.dtype)
        values = distances, old.antecedent_confidence
        return Patch({name: (rows, own) for name, own in zip(_ANTECEDENTS, values)})


def _origin(rows: Any, inside: Any) -> Any:
    return np.asarray(rows, np.int64) * _ORIGINS_A_ROW + inside


def _words(words: Labels, lengths: Ints) -> Ints:
    return run_sums(words.compact().test(is_word).view(np.uint8), lengths)


def _added(table: Any, name: str, rows: Ints, amounts: Ints) -> Any:
    """A table like another, with amounts added to some rows of one column."""
    column = table.column(name).copy()
    np.add.at(column, rows, amounts.astype(column.dtype))

    def cells(other: str, rows: Places) -> Any:
        return column[rows] if other == name else table.read_cells(other, rows)

    return type(table)(len(table), table.column, cells, **{name: column})


def _given(old: Tokens, form: Labels) -> dict[str, Labels]:
    """The tags that a file itself gave to the tokens that are left as they were."""
    is_new = np.array(old.form.tolist(), object) != np.array(form.tolist(), object)
    given = {}
    for name, decider in (("pos", "pos"), ("lemma", "pos"), ("sem", "sem")):
        is_given = getattr(old, f"{decider}_method").isin({GIVEN})
        given[name] = getattr(old, name).compact()
        given[name].assign(is_new | ~is_given, "")
        given[name] = given[name].compact()
    return given


def _recut(stored: Text, turn: int, cuts: list[Cut]) -> list[_Piece]:
    start, stop = stored.turn_starts[turn : turn + 2].tolist()
    tokens = stored.tokens.take(slice(start, stop))
    columns = tokens.gap.tolist(), tokens.form.tolist(), tokens.boundary.tolist()
    pieces = [
        _Piece([(row, n) for n in range(len(form))], gap, form, boundary)
        for row, (gap, form, boundary) in enumerate(zip(*columns), start)
    ]
    for cut in cuts:
        n = next((n for n, piece in enumerate(pieces) if _is_at(piece, cut)), None)
        if n is not None:
            pieces[n : n + 2] = _cut(pieces[n], pieces[n + 1 : n + 2], cut)
    return pieces


def _is_at(piece: _Piece, cut: Cut) -> bool:
    return piece.origins[0] == (cut.row, cut.inside) and word_of(piece.form) == cut.word


def _cut(piece: _Piece, following: list[_Piece], cut: Cut) -> list[_Piece]:
    """What a piece and the next, if there is one, become."""
    if cut.field == "sentence" and piece.boundary < TURN:
        return [piece._replace(boundary=SENTENCE if cut.value else WITHIN), *following]
    if cut.field == "join" and following and not following[0].gap.strip(" "):
        (other,) = following
        origins = piece.origins + other.origins[:1] * len(other.gap) + other.origins
        return [piece._replace(origins=origins, form=piece.form + other.gap + other.form)]
    if cut.field == "split":
        return [*_split(piece, [len(part) for part in cut.value.split()]), *following]
    return [piece, *following]


def _split(piece: _Piece, sizes: list[int]) -> list[_Piece]:
    if not sizes or not (rest := piece.form[sizes[0] :]).strip():
        return [piece]
    size, form = sizes[0], rest.lstrip(" ")
    later = _Piece(piece.origins[-len(form) :], rest[: -len(form)], form, WITHIN)
    first = piece._replace(origins=piece.origins[:size], form=piece.form[:size])
    return [first, *_split(later, sizes[1:])]
