"""Passes transcripts through every stage, in pieces small enough to stay in the cache."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate, chain
from math import ceil
from operator import attrgetter, itemgetter
from time import process_time
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from acamrit_pipeline.stages import claws, order, semtag
from acamrit_pipeline.stages.claws.tagset import to_c7
from acamrit_pipeline.stages.tokeniser import Tokenised, tokenise
from acamrit_pipeline.text.arrays import Ints, offsets, run_sums
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import (
    DOCUMENT,
    GIVEN,
    TURN,
    Documents,
    Speakers,
    Text,
    Timings,
    Tokens,
    Turns,
    is_word,
)
from acamrit_pipeline.text.transcript import Speaker, Timing, Transcript, Turn

PIECE_CHARACTERS = 2_000_000
_MAY_BE_GIVEN = ("pos", "lemma", "sem")  # a given lemma replaces the one that follows from `pos`
_TIMED: dict[str, DTypeLike] = {"speaker": np.int32, "start": np.float32, "end": np.float32}
_OF_TURNS, _OF_TIMINGS = _TIMED | {"line": np.int32}, _TIMED | {"words": np.int32}
Seconds = dict[str, float]
Given = Mapping[str, Labels]


@dataclass
class Annotator:
    """The stages, with one lexicon. `seconds` gathers the processor time that each has used.

    `map_pieces` may tag the pieces in several processes, and `jobs` then says how many.
    """

    lexicon: semtag.Lexicon
    seconds: Seconds = field(default_factory=dict)
    jobs: int = 1
    map_pieces: Callable[..., Iterable[tuple[Tokenised, Seconds]]] = map

    def annotate(self, transcripts: Sequence[Transcript]) -> Text:
        pieces = []
        for piece, seconds in self.map_pieces(self._timed, [*_pieces(transcripts, self.jobs)]):
            pieces.append(piece)
            for name, spent in seconds.items():
                self._add_time(name, spent)
        lengths = np.concatenate([piece.lengths for piece in pieces])
        tails = Labels.concatenate([piece.tails for piece in pieces])
        tokens = Tokens.concatenate([piece.tokens for piece in pieces])
        return _assemble(transcripts, Tokenised(tokens, lengths, tails))

    def tag(self, tokens: Tokens, given: Given | None = None) -> None:
        """Run every stage after the tokeniser.

        `given` may hold a `pos`, `lemma` and `sem` for each token, empty where the stage should
        choose. Later stages build on what is given.
        """
        given = given or {}
        for stage in order.STAGES:
            with self._timing(stage.name):
                stage.run(tokens, lambda: self.lexicon)
            for column in _MAY_BE_GIVEN:
                if column in given and column in stage.assigns:
                    _keep(tokens, column, given[column])

    @contextmanager
    def _timing(self, name: str) -> Iterator[None]:
        started = process_time()
        yield
        self._add_time(name, process_time() - started)

    def _add_time(self, name: str, spent: float) -> None:
        self.seconds[name] = self.seconds.get(name, 0) + spent

    def _timed(self, slices: list[_TranscriptSlice]) -> tuple[Tokenised, Seconds]:
        own = Annotator(self.lexicon)
        return own._tag_piece(slices), own.seconds

    def _tag_piece(self, slices: list[_TranscriptSlice]) -> Tokenised:
        with self._timing("TOSGML"):
            turns = [turn.text for own in slices for turn in own.turns]
            piece = tokenise(turns, given=bool(slices) and slices[0].transcript.tokenised)
        sizes = run_sums(piece.lengths, [len(own.turns) for own in slices])
        _mark_documents(piece.tokens, sizes)
        self.tag(piece.tokens, _in_our_tagsets(_given(slices, sizes.tolist()), piece.tokens))
        return piece


def _mark_documents(tokens: Tokens, sizes: Ints) -> None:
    """Mark where documents start, given how many tokens each has."""
    starts = offsets(sizes)[:-1]
    tokens.boundary[starts[sizes > 0]] = DOCUMENT


@dataclass(slots=True)
class _TranscriptSlice:
    """A transcript, or as much of a very long one as fits a piece."""

    transcript: Transcript
    turns: list[Turn]
    first_token: int = 0


def _slices(transcript: Transcript) -> Iterator[tuple[_TranscriptSlice, int]]:
    """Each slice, with its number of characters.

    Where a transcript is cut depends on it alone, so its tags never depend on its batch.
    """
    turns = transcript.turns
    ends = list(accumulate([len(turn.text) + 1 for turn in turns]))
    start = done = tokens = 0
    while start < len(turns):
        stop = max(start + 1, bisect_left(ends, done + PIECE_CHARACTERS))
        yield _TranscriptSlice(transcript, turns[start:stop], tokens), ends[stop - 1] - done
        if transcript.given:
            tokens += int(tokenise([t.text for t in turns[start:stop]], given=True).lengths.sum())
        start, done = stop, ends[stop - 1]


def _pieces(transcripts: Sequence[Transcript], jobs: int) -> Iterator[list[_TranscriptSlice]]:
    """Pieces of about one size, as many for each of some processes."""
    slices = list(chain.from_iterable(map(_slices, transcripts)))
    total = sum(size for _, size in slices)
    count = jobs * ceil(total / (jobs * PIECE_CHARACTERS))
    piece: list[_TranscriptSlice] = []
    filled = 0
    for own, size in slices:
        is_full = filled * count >= total or filled + size > PIECE_CHARACTERS
        if piece and (is_full or own.transcript.tokenised != piece[0].transcript.tokenised):
            yield piece
            piece, filled = [], 0
        piece.append(own)
        filled += size
    yield piece


def _in_our_tagsets(given: dict[str, Labels], tokens: Tokens) -> Given:
    """A file's C5, Penn or UPOS tags as C7, and its semantic tags less any that are not USAS."""
    if "pos" in given:
        examples, kinds = combine([given["pos"], tokens.word])
        pairs = zip(given["pos"][examples].tolist(), tokens.word[examples].tolist())
        given["pos"] = Labels.of([tag and to_c7(tag, word) for tag, word in pairs])[kinds]
    if "sem" in given:
        given["sem"] = given["sem"].map(_usas_or_nothing)
    return given


def _usas_or_nothing(tag: str) -> str:
    try:
        return str(semtag.tagset.parse(tag))
    except ValueError:
        return ""


def _given(slices: list[_TranscriptSlice], sizes: list[int]) -> dict[str, Labels]:
    given = {}
    for column in {column for own in slices for column in own.transcript.given}:
        values: list[str] = []
        for own, size in zip(slices, sizes):
            tags = own.transcript.given.get(column, [])[own.first_token : own.first_token + size]
            values += tags + [""] * (size - len(tags))
        given[column] = Labels.of(values)
    return given


def _keep(tokens: Tokens, column: str, given: Labels) -> None:
    """Put back what a file gave for a column, over what its stage chose."""
    rows = np.flatnonzero(given.test(bool))
    values = given[rows]
    if column == "pos":
        claws.force(tokens, rows, values)
    elif column == "lemma":
        tokens.lemma.assign(rows, values)
    else:
        tokens.sem.assign(rows, values)
        tokens.sem_others.assign(rows, "")
        tokens.sem_method.assign(rows, GIVEN)
        tokens.sem_confidence[rows] = 100


def _assemble(transcripts: Sequence[Transcript], tagged: Tokenised) -> Text:
    tokens, lengths, tails = tagged
    turn_counts = np.array([len(t.turns) for t in transcripts], np.int32)
    token_counts = run_sums(lengths, turn_counts)
    tokens.boundary = np.minimum(tokens.boundary, TURN)
    _mark_documents(tokens, token_counts)
    text = Text(
        Documents(
            len(transcripts),
            name=Labels.of([t.name for t in transcripts]),
            speakers=np.array([len(t.speakers) for t in transcripts], np.int32),
            turns=turn_counts,
            timings=np.array([len(t.timings) for t in transcripts], np.int32),
            tokens=token_counts.astype(np.int32),
        ),
        _speakers([speaker for transcript in transcripts for speaker in transcript.speakers]),
        Turns(
            len(lengths),
            length=lengths,
            tail=tails,
            **_numbers((t.turns for t in transcripts), Turn._fields, _OF_TURNS),
        ),
        Timings(
            sum(len(t.timings) for t in transcripts),
            **_numbers((t.timings for t in transcripts), Timing._fields, _OF_TIMINGS),
        ),
        tokens,
    )
    words = run_sums(tokens.word.test(is_word).view(np.uint8), lengths)
    totals = np.bincount(text.turn_speakers, words, len(text.speakers))
    text.speakers.words = totals.astype(np.int32)
    return text


def _speakers(speakers: list[Speaker]) -> Speakers:
    texts = ("label", "role", "reason", "declared_id", "name", "part", "same_as")
    attributes = [tuple(speaker.attributes.items()) for speaker in speakers]
    as_json = {own: json.dumps(dict(own)) for own in set(attributes)}
    return Speakers(
        len(speakers),
        **{column: Labels.of([*map(attrgetter(column), speakers)]) for column in texts},
        attributes=Labels.of([as_json[own] for own in attributes]),
        lean=np.array([speaker.lean for speaker in speakers], np.float32),
    )


def _numbers(
    tables: Iterable[Sequence[tuple[Any, ...]]], fields: Sequence[str], kinds: dict[str, DTypeLike]
) -> dict[str, NDArray[Any]]:
    """Some fields of the rows of some tables, as columns of the given kinds."""
    rows = list(chain.from_iterable(tables))
    return {
        name: np.fromiter(map(itemgetter(fields.index(name)), rows), kind, len(rows))
        for name, kind in kinds.items()
    }
