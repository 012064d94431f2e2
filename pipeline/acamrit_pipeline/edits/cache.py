"""Keeps in the store what the journal comes to, so that opening a project need not read it.

What is kept holds file by file. When files come, go or change, the work in the others is moved
along with their rows, and only the rest is placed again.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from acamrit_pipeline.disk.packfile import Pack, PackError, pack
from acamrit_pipeline.edits.decided import FIRST, LAST, Decided
from acamrit_pipeline.edits.ledger import UNKNOWN
from acamrit_pipeline.edits.resegment import Resegmentation
from acamrit_pipeline.store import Manifest, beside
from acamrit_pipeline.store.manifest import OVERLAY
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Column, compact
from acamrit_pipeline.text.tables import Text, Tokens

FORMAT, VERSION = "acamrit-overlay", 3
Cells = dict[str, tuple[Ints, Ints, Column]]  # by column: stored rows, characters into them, values


class Outcome(NamedTuple):
    """What the journal comes to, in terms of the stored text."""

    rows: Ints  # of every anchor, in the journal's order
    cells: Cells
    resegmentation: Resegmentation
    decided: Decided  # those in force
    problems: list[str]

    @property
    def is_whole(self) -> bool:
        """If not, only its cells and its rows that are not UNKNOWN hold."""
        return UNKNOWN not in self.rows


def save(store: Path, manifest: Manifest, stamp: list[int], outcome: Outcome) -> None:
    """Where the store is read-only, full, or has moved on, nothing is kept."""
    rows, cells, recut, decided, problems = outcome
    names = Tokens.column_names() if len(recut.turns) else []
    columns = {name: compact(recut.tokens.column(name)) for name in names}
    firsts = recut.stored.first_rows("tokens")
    touched = np.concatenate([rows[rows >= 0], *(own[0] for own in cells.values())])
    documents = np.unique(firsts.searchsorted(touched, "right") - 1)
    parts = {
        "key": [manifest.recipe, stamp],
        "store": _state(manifest),
        "documents": _readings(manifest, recut.stored, documents),
        "firsts": [firsts[documents], recut.stored.first_rows("turns")[documents]],
        "rows": rows,
        "cells": cells,
        "layout": [recut.turns, recut.lengths, *recut.places(), columns],
        "decided": [decided.table, decided.rulings, decided.names],
        "problems": problems,
    }
    beside.keep(store / OVERLAY, manifest, pack(FORMAT, VERSION, parts))


def load(store: Path, manifest: Manifest, stamp: list[int], stored: Text) -> Outcome | None:
    """What was kept for this journal and these taggers, as far as it holds for this store."""
    if not (store / OVERLAY).is_symlink():
        with suppress(OSError, PackError):
            parts = Pack(store / OVERLAY, FORMAT, VERSION)
            if parts["key"] == [manifest.recipe, stamp]:
                return _carried(parts, manifest, stored)
    return None


def _state(manifest: Manifest) -> list[list[str]]:
    """What is read and what is not. Work is set aside for another reason if either changes."""
    unread = [name for name, entry in manifest.entries.items() if not entry.segment]
    refused = [name for name in unread if manifest.entries[name].refusal]
    return [sorted(manifest.segments), unread, refused, sorted(manifest.skipped)]


def _readings(manifest: Manifest, text: Text, documents: Ints) -> list[list[Any]]:
    """For each document, what must be the same for its rows to be the same."""
    own = text.documents.take(documents)
    sizes = zip(own.name.tolist(), own.speakers.tolist(), own.turns.tolist(), own.tokens.tolist())
    return [[name, manifest.entries[name].digest, *counts] for name, *counts in sizes]


class _Moves:
    """Where the rows of one table have gone, for the documents that had work in them."""

    def __init__(self, firsts: Ints, now: Ints, documents: Ints) -> None:
        """`documents` has the number of each now, or -1 if it has gone or changed."""
        self._firsts, self._stays = firsts, np.append(documents >= 0, False)
        self._shifts = np.append(now[documents] - firsts, 0)

    def __call__(self, rows: Ints) -> Ints:
        documents = self._firsts.searchsorted(rows, "right") - 1  # -1 for one of REASONS
        return np.where(self._stays[documents], rows + self._shifts[documents], UNKNOWN)


def _carried(parts: Pack, manifest: Manifest, stored: Text) -> Outcome:
    rows, cells, decided = parts["rows"], parts["cells"], Decided(*parts["decided"])
    turns, lengths, origins, inside, columns = parts["layout"]
    if parts["store"] != _state(manifest):
        numbers = {name: n for n, name in enumerate(stored.documents.name.tolist())}
        old = parts["documents"]
        documents = np.array([numbers.get(name, 0) for name, *_ in old], np.int64)
        has_changed = [was != now for was, now in zip(old, _readings(manifest, stored, documents))]
        documents[has_changed] = -1
        moved, moved_turns = (
            _Moves(firsts, stored.first_rows(table), documents)
            for firsts, table in zip(parts["firsts"], ("tokens", "turns"))
        )
        rows, turns, origins = moved(rows), moved_turns(turns), moved(origins)
        cells = {name: (moved(own), *rest) for name, (own, *rest) in cells.items()}
        decided = replace(decided, table=decided.table.copy())
        decided.table[:, [FIRST, LAST]] = moved(decided.table[:, [FIRST, LAST]])
    tokens = Tokens(len(origins), **columns)
    recut = Resegmentation.from_places(stored, turns, lengths, (origins, inside), tokens)
    return Outcome(rows, cells, recut, decided, parts["problems"])
