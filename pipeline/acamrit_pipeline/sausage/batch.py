"""Reads and tags batches of files, in this process or in a pool of them."""

from __future__ import annotations

import os
import threading
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np

from acamrit_pipeline import readers
from acamrit_pipeline.disk import files
from acamrit_pipeline.errors import AcamritError, InputError
from acamrit_pipeline.readers.shared.papers import standing_of
from acamrit_pipeline.readers.shared.recurring import loose_lines, settle_recurring
from acamrit_pipeline.sausage import copies
from acamrit_pipeline.sausage.plan import Batch, columns_for
from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.annotate import Annotator
from acamrit_pipeline.store import Entry, segments
from acamrit_pipeline.store.manifest import digest_of
from acamrit_pipeline.text.tables import Text
from acamrit_pipeline.text.transcript import Note, Transcript

_LEAST_TALK_TO_COMPARE = 200  # characters: shorter answers are often the same by chance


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
        if min(jobs, len(batches)) <= 1:
            yield from map(self.tag, batches)
            return
        import multiprocessing
        from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

        fork = multiprocessing.get_context("fork")  # workers inherit the loaded lexicon
        pool = ProcessPoolExecutor(min(jobs, len(batches)), fork, _start_worker, (self,))
        try:
            yield from pool.map(_tag_in_worker, batches)
        except BrokenProcessPool as error:
            raise AcamritError("A tagging process was killed; memory may have run out") from error
        finally:
            pool.shutdown(cancel_futures=True)

    def tag(self, batch: Batch) -> Tagged:
        started = process_time()
        entries = {name: Entry(name, *state) for name, state in batch.items()}
        transcripts = []
        for name, entry in entries.items():
            entries[name], transcript = self._read(entry)
            if transcript and transcript.turns:
                transcripts.append(transcript)
        annotator = Annotator(self.lexicon, {"reading": process_time() - started})
        texts = list(_annotate(annotator, transcripts, entries))
        if not texts:
            return Tagged(list(entries.values()), b"", annotator.seconds)
        text = Text.concatenate(texts)
        words = np.bincount(text.owners("speakers"), text.speakers.words, len(text.documents))
        names, counts = text.documents.name.tolist(), words.astype(int).tolist()
        for name, count, (sketch, runs) in zip(names, counts, copies.sketches(text)):
            silence = [] if count else [Note("left out", "no words of speech were found")]
            notes = [*entries[name].notes, *silence]
            entries[name] = entries[name]._replace(
                words=count, notes=notes, sketch=sketch, runs=runs
            )
        segment = segments.encode(text if words.all() else text.take(np.flatnonzero(words)))
        return Tagged(list(entries.values()), segment, annotator.seconds)

    def _read(self, entry: Entry) -> tuple[Entry, Transcript | None]:
        columns = columns_for(self.columns, entry.name)
        entry = entry._replace(columns=[*columns.items()])
        try:
            data = files.read_bytes(f"{self.root}/{entry.name}", entry.name)
            entry = entry._replace(digest=digest_of(data))
            transcript = readers.read(data, entry.name, columns)
        except InputError as error:
            return entry._replace(refusal=error.cause, refusal_line=error.line or 0), None
        loose, recurring = loose_lines(transcript), self.recurring.get(entry.name, b"")
        if recurring:
            settle_recurring(transcript, set(array("I", recurring)))
        talk = "".join([turn.text for turn in transcript.turns]).encode(errors="replace")
        talk = talk.translate(None, b" \t\n")
        is_long = len(talk) >= _LEAST_TALK_TO_COMPARE
        digest = digest_of(talk)
        return entry._replace(
            talk=digest if is_long else b"",
            format=transcript.format,
            notes=transcript.notes,
            doubts=transcript.doubts,
            loose=loose,
            recurring=recurring,
            base=copies.base_of(entry.name),
            fingerprint=copies.fingerprint(transcript, digest, is_long),
            merit=copies.merit(transcript),
            standing=standing_of(transcript),
        ), transcript


def _annotate(
    annotator: Annotator, transcripts: list[Transcript], entries: dict[str, Entry]
) -> Iterator[Text]:
    """Tag files together. If a stage fails, halve them until the file at fault stands alone."""
    try:
        if transcripts:
            yield annotator.annotate(transcripts)
    except (AcamritError, ArithmeticError, LookupError, ValueError) as error:
        if half := len(transcripts) // 2:
            yield from _annotate(annotator, transcripts[:half], entries)
            yield from _annotate(annotator, transcripts[half:], entries)
        else:
            name = transcripts[0].name
            entries[name] = entries[name]._replace(refusal=f"could not be tagged: {error!r}")


_worker: list[BatchTagger] = []


def _start_worker(tagger: BatchTagger) -> None:
    import multiprocessing
    import signal

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    _worker.append(tagger)


def _tag_in_worker(batch: Batch) -> Tagged:
    return _worker[0].tag(batch)
