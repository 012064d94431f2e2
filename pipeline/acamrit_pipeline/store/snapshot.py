"""Opens a store as one text, in file order, whose columns are read when first used."""

from __future__ import annotations

from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.store import paging
from acamrit_pipeline.store.manifest import Manifest
from acamrit_pipeline.store.segments import Segment
from acamrit_pipeline.text.arrays import starts_run
from acamrit_pipeline.text.columns import Column
from acamrit_pipeline.text.splice import Splice
from acamrit_pipeline.text.tables import TABLES, Text

_ATTEMPTS = 5
_KEPT_COLUMNS = 128  # of single segments, each of a megabyte or two


class Snapshot(NamedTuple):
    """The store as it was at one moment. A run that changes the store does not disturb it."""

    manifest: Manifest
    text: Text | None  # None until some talk has been tagged


def open_store(store: Path) -> Snapshot:
    for _ in range(_ATTEMPTS):
        manifest = Manifest.read(store)
        try:
            segments = {name: Segment(store / name) for name in manifest.segments}
        except FileNotFoundError:
            continue  # a run replaced the manifest just now
        return Snapshot(manifest, _join(manifest, segments))
    raise AcamritError(f"{store}: part of the store is missing. The next run will rebuild it")


def _join(manifest: Manifest, segments: dict[str, Segment]) -> Text | None:
    """Documents that are neighbours both in a segment and in the project are read as one run."""
    homes, positions = manifest.places()
    if not len(homes):
        return None
    firsts = np.flatnonzero(starts_run(homes.codes) | starts_run(positions - np.arange(len(homes))))
    owners, starts = homes.codes[firsts], positions[firsts]
    stops = starts + np.diff(firsts, append=len(homes))
    recent = lru_cache(_KEPT_COLUMNS)(Segment.column)
    texts = [segments[name].text(recent) for name in homes.table]
    tables = {}
    for name, kind in TABLES.items():
        edges = [text.first_rows(name) for text in texts]
        rows = np.array([edges[n][[a, b]] for n, a, b in zip(owners, starts, stops)])
        sources = [text.tables()[name] for text in texts]
        splice = Splice(sources, owners, rows[:, 0], rows[:, 1] - rows[:, 0])
        tables[name] = kind(len(splice), partial(_whole, splice), splice.cells)
    return Text(**tables)


def _whole(splice: Splice, name: str) -> Column:
    paging.release()
    return paging.paged(splice.column(name))
