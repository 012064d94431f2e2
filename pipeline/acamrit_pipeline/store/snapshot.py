"""Opens a store as one text, in file order, whose columns are read when first used."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.store import paging
from acamrit_pipeline.store.manifest import Manifest
from acamrit_pipeline.store.segments import Segment
from acamrit_pipeline.text.columns import Column, concatenate
from acamrit_pipeline.text.tables import TABLES, Text

_ATTEMPTS = 5


class Snapshot(NamedTuple):
    """The store as it was at one moment. A run that changes the store does not disturb it."""

    manifest: Manifest
    text: Text | None  # None until some talk has been tagged


class _Run(NamedTuple):
    """Rows that are neighbours both in a segment and in the project."""

    segment: Segment
    start: int
    stop: int


def open_store(store: Path) -> Snapshot:
    for _ in range(_ATTEMPTS):
        manifest = Manifest.read(store)
        try:
            segments = {name: Segment(store / name) for name in manifest.segments}
        except FileNotFoundError:
            continue  # a run replaced the manifest just now
        runs = _document_runs(manifest, segments)
        return Snapshot(manifest, _join(runs) if runs else None)
    raise AcamritError(f"{store}: part of the store is missing. The next run will rebuild it")


def _document_runs(manifest: Manifest, segments: dict[str, Segment]) -> list[_Run]:
    entries = [entry for entry in manifest.entries.values() if entry.segment]
    starts = [
        n
        for n, (last, entry) in enumerate(zip([None, *entries], entries))
        if last is None or last.segment != entry.segment or last.position + 1 != entry.position
    ]
    return [
        _Run(segments[entries[n].segment], entries[n].position, entries[n].position + stop - n)
        for n, stop in zip(starts, [*starts[1:], len(entries)])
    ]


def _join(documents: list[_Run]) -> Text:
    texts = {segment: segment.text() for segment in {run.segment for run in documents}}
    tables = {}
    for name, kind in TABLES.items():
        first = {
            segment: np.arange(len(text.documents) + 1)
            if name == "documents"
            else text.first_rows(name)
            for segment, text in texts.items()
        }
        runs = [_Run(s, int(first[s][start]), int(first[s][stop])) for s, start, stop in documents]
        tables[name] = kind(sum(run.stop - run.start for run in runs), partial(_read, runs, name))
    return Text(**tables)


def _read(runs: list[_Run], table: str, name: str) -> Column:
    paging.release()
    columns = {segment: segment.column(table, name) for segment in {run.segment for run in runs}}
    return paging.paged(concatenate([columns[run.segment][run.start : run.stop] for run in runs]))
