"""What analysts have decided about stretches of the text: codes, quotes, hidden passages and more.

`Editor.decide` saves decisions, and `in_force` gives them back. To keep a result until the
decisions of some kinds change, use `corpus.cached(key, build, decisions=[CODE])`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from acamrit_pipeline.edits import decided, rewriting
from acamrit_pipeline.edits.decided import Decided, Decision
from acamrit_pipeline.edits.records import (
    BOUNDS,
    CODE,
    HIDE,
    NO,
    OPINION,
    QUESTION,
    QUOTE,
    TONE,
    YES,
)
from acamrit_pipeline.edits.rewriting import SetAside
from acamrit_pipeline.text.arrays import Ints, Mask, Rows
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.corpus.corpus import Corpus

__all__ = ["BOUNDS", "CODE", "HIDE", "NO", "OPINION", "QUESTION", "QUOTE", "TONE", "YES"]
__all__ += ["Decision", "Decisions", "drop_set_aside", "in_force", "set_aside"]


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
    def build() -> Decisions:
        own = corpus.overlay.decided.of_kinds({kind})
        own = own[own.is_placed()].standing()
        columns = decided.SUBJECT, decided.VALUE, decided.NOTE, decided.WHO, decided.WHEN
        return Decisions(
            *corpus.overlay.stretches_of(own), *(own.column(n).compact() for n in columns)
        )

    return corpus.cached(("decisions", kind), build, lasting=True, decisions=[kind])


def set_aside(corpus: Corpus, kind: str) -> Decided:
    """Those that would be a yes, if they could be placed."""
    own = corpus.overlay.decided.set_aside({kind})
    return own[own.column(decided.VALUE).isin({YES})]


def drop_set_aside(corpus: Corpus, is_doomed: Callable[[SetAside], bool]) -> None:
    """Take for good out of the journal some of the work that has no place."""
    if doomed := list(filter(is_doomed, rewriting.set_aside(corpus.overlay))):
        rewriting.rewrite(corpus.overlay, doomed)
        corpus.catch_up()
