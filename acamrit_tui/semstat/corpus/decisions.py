"""What analysts have decided about stretches of the text: codes, quotes, hidden passages and more.

`Editor.decide` saves decisions, and `in_force` gives them back. To keep a result until the
decisions of some kinds change, use `corpus.cached(key, build, decisions=[CODE])`.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.edits.records import DECISIONS
from acamrit_pipeline.text.arrays import Ints, Mask, Rows
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.corpus.corpus import Corpus

CODE, QUOTE, HIDE, QUESTION, TONE, OPINION, BOUNDS = DECISIONS
YES, NO = "yes", "no"


class Decision(NamedTuple):
    """One decision to save, about the tokens of `corpus.text` from `start` up to `stop`.

    The stretch may cross turns, but not files. For one kind, subject and stretch the latest
    decision stands, and an empty value takes back those before it.
    """

    kind: str
    start: int
    stop: int
    subject: str = ""  # for a code, the category's name
    value: str = YES
    note: str = ""


@dataclass(frozen=True, eq=False)
class Decisions:
    """The decisions of one kind that stand and have a place, as columns, oldest first."""

    starts: Ints
    stops: Ints
    subjects: Labels
    values: Labels
    notes: Labels
    who: Labels
    when: Labels

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: Rows) -> Decisions:
        return Decisions(*(column[rows] for column in vars(self).values()))

    def about(self, subject: str) -> Decisions:
        return self[self.subjects.isin({subject})]

    def is_yes(self) -> Mask:
        return self.values.isin({YES})


def in_force(corpus: Corpus, kind: str) -> Decisions:
    key = "decisions", kind
    return corpus.cached(key, lambda: _standing(corpus, kind), lasting=True, decisions=[kind])


def _standing(corpus: Corpus, kind: str) -> Decisions:
    overlay = corpus.overlay
    placed = [c for c in overlay.ledger.in_force() if c.change.field == kind and c.turn >= 0]
    starts, stops = overlay.rows_of(placed, 0).tolist(), (overlay.rows_of(placed, 1) + 1).tolist()
    latest: dict[tuple[int, int, str], tuple[str, ...]] = {}
    for c, start, stop in zip(placed, starts, stops):
        (subject, note), record = json.loads(c.change.old), c.action.record
        latest.pop((start, stop, subject), None)
        if c.change.new:
            latest[start, stop, subject] = (subject, c.change.new, note, record.who, record.when)
    edges = np.array([key[:2] for key in latest], np.int64).reshape(-1, 2)
    columns = (Labels.of([row[n] for row in latest.values()]) for n in range(5))
    return Decisions(edges[:, 0], edges[:, 1], *columns)
