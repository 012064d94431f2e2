"""Passes transcripts through every stage, in pieces small enough to stay in the cache."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain
from time import process_time

import numpy as np

from acamrit_pipeline.stages import claws, genesis, matrix, npext, semtag
from acamrit_pipeline.stages.claws.tagset import to_c7
from acamrit_pipeline.stages.tokeniser import Tokenised, tokenise
from acamrit_pipeline.text.arrays import offsets
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import (
    DOCUMENT,
    TURN,
    Documents,
    Speakers,
    Text,
    Timings,
    Tokens,
    Turns,
    is_word,
)
from acamrit_pipeline.text.transcript import Transcript, Turn

PIECE_CHARACTERS = 2_000_000
GIVEN = "given"
Given = Mapping[str, Labels]


@dataclass
class Annotator:
    """The stages, with one lexicon. `seconds` gathers the processor time that each has used."""

    lexicon: semtag.Lexicon
    seconds: dict[str, float] = field(default_factory=dict)

    def annotate(self, transcripts: Sequence[Transcript]) -> Text:
        pieces = [self._tag_piece(piece) for piece in _pieces(transcripts)]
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
        self._timed("CLAWS", lambda: claws.tag(tokens))
        _keep(tokens, given, "pos")
        _keep(tokens, given, "lemma")
        self._timed("NPEXT", lambda: npext.mark(tokens))
        self._timed("SEMTAG", lambda: semtag.tag(tokens, self.lexicon))
        _keep(tokens, given, "sem")
        self._timed("MATRIX", lambda: matrix.link(tokens))
        self._timed("GENESIS", lambda: genesis.resolve(tokens))

    def _timed(self, stage: str, run: Callable[[], None]) -> None:
        started = process_time()
        run()
        self.seconds[stage] = self.seconds.get(stage, 0) + process_time() - started

    def _tag_piece(self, parts: list[_TranscriptSlice]) -> Tokenised:
        started = process_time()
        turns = [turn.text for part in parts for turn in part.turns]
        piece = tokenise(turns, given=bool(parts) and parts[0].transcript.tokenised)
        self.seconds["TOSGML"] = self.seconds.get("TOSGML", 0) + process_time() - started
        edges = offsets(piece.lengths)[offsets([len(part.turns) for part in parts])]
        sizes = np.diff(edges)
        piece.tokens.boundary[edges[:-1][sizes > 0]] = DOCUMENT
        self.tag(piece.tokens, _in_our_tagsets(_given(parts, sizes.tolist()), piece.tokens))
        return piece


@dataclass(slots=True)
class _TranscriptSlice:
    """A transcript, or as much of a very long one as fits a piece."""

    transcript: Transcript
    turns: list[Turn]
    first_token: int = 0


def _parts(transcript: Transcript) -> Iterator[tuple[_TranscriptSlice, int]]:
    """Where a transcript is cut depends on it alone, so its tags never depend on its batch."""
    turns = transcript.turns
    ends = list(accumulate([len(turn.text) + 1 for turn in turns]))
    start = done = tokens = 0
    while start < len(turns):
        stop = max(start + 1, bisect_left(ends, done + PIECE_CHARACTERS))
        yield _TranscriptSlice(transcript, turns[start:stop], tokens), ends[stop - 1] - done
        if transcript.given:
            tokens += int(tokenise([t.text for t in turns[start:stop]], given=True).lengths.sum())
        start, done = stop, ends[stop - 1]


def _pieces(transcripts: Sequence[Transcript]) -> Iterator[list[_TranscriptSlice]]:
    piece: list[_TranscriptSlice] = []
    room = PIECE_CHARACTERS
    for part, size in chain.from_iterable(map(_parts, transcripts)):
        if piece and (size > room or part.transcript.tokenised != piece[0].transcript.tokenised):
            yield piece
            piece, room = [], PIECE_CHARACTERS
        piece.append(part)
        room -= size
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


def _given(parts: list[_TranscriptSlice], sizes: list[int]) -> dict[str, Labels]:
    given = {}
    for column in {column for part in parts for column in part.transcript.given}:
        values: list[str] = []
        for part, size in zip(parts, sizes):
            own = part.transcript.given.get(column, [])[part.first_token : part.first_token + size]
            values += own + [""] * (size - len(own))
        given[column] = Labels.of(values)
    return given


def _keep(tokens: Tokens, given: Given, column: str) -> None:
    if column not in given:
        return
    rows = np.flatnonzero(given[column].test(bool))
    values = given[column][rows]
    if column == "lemma":
        tokens.lemma.assign(rows, values)
        return
    if column == "pos":
        claws.force(tokens, rows, values)
    else:
        tokens.sem.assign(rows, values)
        tokens.sem_others.assign(rows, "")
    getattr(tokens, f"{column}_method").assign(rows, GIVEN)
    getattr(tokens, f"{column}_confidence")[rows] = 100


def _assemble(transcripts: Sequence[Transcript], tagged: Tokenised) -> Text:
    tokens, lengths, tails = tagged
    turns = [turn for transcript in transcripts for turn in transcript.turns]
    timings = [timing for transcript in transcripts for timing in transcript.timings]
    speakers = [speaker for transcript in transcripts for speaker in transcript.speakers]
    turn_counts = np.array([len(t.turns) for t in transcripts], np.int32)
    edges = offsets(lengths)[offsets(turn_counts)]
    tokens.boundary = np.minimum(tokens.boundary, TURN)
    tokens.boundary[edges[:-1][np.diff(edges) > 0]] = DOCUMENT
    text = Text(
        Documents(
            len(transcripts),
            name=Labels.of([t.name for t in transcripts]),
            speakers=np.array([len(t.speakers) for t in transcripts], np.int32),
            turns=turn_counts,
            timings=np.array([len(t.timings) for t in transcripts], np.int32),
            tokens=np.diff(edges).astype(np.int32),
        ),
        Speakers(
            len(speakers),
            **{
                column: Labels.of([getattr(speaker, column) for speaker in speakers])
                for column in ("label", "role", "reason", "declared_id", "name")
            },
            attributes=Labels.of([json.dumps(speaker.attributes) for speaker in speakers]),
        ),
        Turns(
            len(turns),
            length=lengths,
            tail=tails,
            speaker=np.array([turn.speaker for turn in turns], np.int32),
            line=np.array([turn.line for turn in turns], np.int32),
            start=np.array([turn.start for turn in turns], np.float32),
            end=np.array([turn.end for turn in turns], np.float32),
        ),
        Timings(
            len(timings),
            speaker=np.array([timing.speaker for timing in timings], np.int32),
            start=np.array([timing.start for timing in timings], np.float32),
            end=np.array([timing.end for timing in timings], np.float32),
            words=np.array([timing.words for timing in timings], np.int32),
        ),
        tokens,
    )
    words = np.diff(offsets(tokens.word.test(is_word).view(np.uint8))[text.turn_starts])
    text.speakers.words = np.bincount(text.turn_speakers, words, len(speakers)).astype(np.int32)
    return text
