"""Reads and tags batches of files, in this process or in a pool of them."""

from __future__ import annotations

import gc
import os
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np

from acamrit_pipeline import readers
from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import AcamritError, InputError
from acamrit_pipeline.project.folder import FileState
from acamrit_pipeline.readers.shared.papers import standing_of
from acamrit_pipeline.readers.shared.recurring import loose_lines, settle_recurring
from acamrit_pipeline.sausage import copies
from acamrit_pipeline.sausage.plan import Batch, columns_for
from acamrit_pipeline.sausage.pool import KilledError, share_out
from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.annotate import Annotator
from acamrit_pipeline.store import Entry, segments
from acamrit_pipeline.store.manifest import digest_of
from acamrit_pipeline.text.tables import Text
from acamrit_pipeline.text.transcript import Note, Transcript

_LEAST_TALK_TO_COMPARE = 200  # characters: shorter answers are often the same by chance
_MOST_OF_THE_WORK = 0.7  # of the bytes to tag
_WORTH_SHARING = 400_000  # bytes: fewer are done sooner than processes would start
_LOTS = 32  # in which a batch's files are handed out to be read
_SILENCE = Note("left out", "no words of speech were found")


class Tagged(NamedTuple):
    """A tagged batch: its files' entries, its segment's bytes, and each stage's seconds."""

    entries: list[Entry]
    segment: bytes
    seconds: dict[str, float]


@dataclass
class BatchTagger:
    """The reader and tagger of one project's batches of files."""

    root: Path
    lexicon: semtag.Lexicon
    columns: dict[str, str] = field(default_factory=dict)
    recurring: dict[str, bytes] = field(default_factory=dict)  # by file, as in `Entry`

    def tag_all(self, batches: Sequence[Batch], jobs: int) -> Iterator[Tagged]:
        """The processes take a batch each or, if one batch is most of the work, a part of it."""
        sizes = [sum(state.size for state in batch.values()) for batch in batches]
        if max(sizes) <= _MOST_OF_THE_WORK * sum(sizes):
            return share_out(self.tag, batches, jobs)
        return map(self.tag, batches, [jobs if size >= _WORTH_SHARING else 1 for size in sizes])

    def tag(self, batch: Batch, jobs: int = 1) -> Tagged:
        with _collector_paused():
            return self._tag(batch, jobs)

    def _tag(self, batch: Batch, jobs: int) -> Tagged:
        started = _processor_time()
        read = list(share_out(self._read, [*batch.items()], jobs, len(batch) // _LOTS + 1))
        entries = {entry.name: entry for entry, _ in read}
        transcripts = [transcript for _, transcript in read if transcript and transcript.turns]
        seconds = {"reading": _processor_time() - started}
        annotator = Annotator(self.lexicon, seconds, jobs, partial(share_out, jobs=jobs))
        texts = list(_annotate(annotator, transcripts, entries))
        if not texts:
            return Tagged(list(entries.values()), b"", seconds)
        text = Text.concatenate(texts)
        words = np.bincount(text.owners("speakers"), text.speakers.words, len(text.documents))
        names, counts = text.documents.name.tolist(), words.astype(int).tolist()
        for name, count, (sketch, runs) in zip(names, counts, copies.sketches(text)):
            entry = entries[name]
            notes = entry.notes if count else [*entry.notes, _SILENCE]
            entries[name] = entry._replace(words=count, notes=notes, sketch=sketch, runs=runs)
        segment = segments.encode(text if words.all() else text.take(np.flatnonzero(words)))
        return Tagged(list(entries.values()), segment, seconds)

    def _read(self, file: tuple[str, FileState]) -> tuple[Entry, Transcript | None]:
        name, state = file
        columns, digest = columns_for(self.columns, name), b""
        entry = partial(Entry, name, *state, columns=tuple(columns.items()))
        try:
            data = files.read_bytes(f"{self.root}/{name}", name)
            digest = digest_of(data)
            transcript = readers.read(data, name, columns)
        except InputError as error:
            return entry(digest, refusal=error.cause, refusal_line=error.line or 0), None
        loose, recurring = loose_lines(transcript), self.recurring.get(name, b"")
        if recurring:
            settle_recurring(transcript, set(array("I", recurring)))
        talk = _without_spaces(transcript)
        is_long, talk_digest = len(talk) >= _LEAST_TALK_TO_COMPARE, digest_of(talk)
        return entry(
            digest,
            talk=talk_digest if is_long else b"",
            format=transcript.format,
            notes=tuple(transcript.notes),
            doubts=tuple(transcript.doubts),
            loose=loose,
            recurring=recurring,
            base=copies.base_of(name),
            fingerprint=copies.fingerprint(transcript, talk_digest, is_long),
            merit=copies.merit(transcript),
            standing=standing_of(transcript),
        ), transcript


def _without_spaces(transcript: Transcript) -> bytes:
    """Its talk, in a form that is the same however the file is laid out."""
    talk = "".join([turn.text for turn in transcript.turns])
    return talk.encode(errors="replace").translate(None, b" \t\n")


def _processor_time() -> float:
    """That of this process, and of its children that have ended."""
    times = os.times()
    return process_time() + times.children_user + times.children_system


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A batch is very many small objects, which all go when it is done."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _annotate(
    annotator: Annotator, transcripts: list[Transcript], entries: dict[str, Entry]
) -> Iterator[Text]:
    """Tag files together. If a stage fails, halve them until the file at fault stands alone."""
    try:
        if transcripts:
            yield annotator.annotate(transcripts)
    except KilledError:
        raise
    except (AcamritError, ArithmeticError, LookupError, ValueError) as error:
        if half := len(transcripts) // 2:
            yield from _annotate(annotator, transcripts[:half], entries)
            yield from _annotate(annotator, transcripts[half:], entries)
        else:
            name = transcripts[0].name
            entries[name] = entries[name]._replace(refusal=f"could not be tagged: {error!r}")
