"""Decisions as columns, so that tens of thousands cost little more than one."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.edits.records import YES, Record
from acamrit_pipeline.text.arrays import Ints, Mask, Rows
from acamrit_pipeline.text.columns import Labels

# The columns of `Decided.table`. FIRST and LAST are rows of the stored text, each followed by the
# characters into that row. For a stretch that has no place they are one of `places.REASONS`, each
# followed by the token that it was. ACTION is the action's number, and NTH counts its decisions.
FIRST, FIRST_INSIDE, LAST, LAST_INSIDE, RULING, NAME, ACTION, NTH = range(8)
KIND, SUBJECT, VALUE, NOTE, WHO, WHEN = range(6)  # the columns of `Decided.rulings`


class Decision(NamedTuple):
    """One decision to save, about the tokens of the corrected text from `start` up to `stop`.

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
class Decided:
    """Decisions, oldest first, with where they fall in the stored text."""

    table: Ints
    rulings: Sequence[Labels]
    names: Sequence[Labels]  # for each stretch: its file and, if it is set aside, its quote

    @classmethod
    def none(cls) -> Decided:
        nothing = Labels.of([])
        return cls(np.zeros((0, NTH + 1), np.int64), [nothing] * (WHEN + 1), [nothing] * 2)

    def plus(self, actions: Sequence[tuple[int, Record, list[int]]]) -> Decided:
        """With those of more actions, each given by its number, record and stretches' rows."""
        rulings: list[tuple[str, ...]] = []
        names: list[tuple[str, ...]] = []
        stretches: list[tuple[int, ...]] = []
        decisions: list[Sequence[int]] = []
        firsts = []  # for each action: its first ruling, stretch and decision, and its number
        for number, record, rows in actions:
            firsts.append((len(rulings), len(stretches), len(decisions), number))
            rulings += [(*ruling, record.who, record.when) for ruling in record.rulings]
            decisions += record.decisions
            for (first, last), start, end in zip(record.stretches, rows[::2], rows[1::2]):
                if start >= 0:
                    stretches.append((start, first.inside, end, last.inside))
                else:
                    stretches.append((start, first.token, end, last.token))
                names.append((first.voice.source.name, first.quote if start < 0 else ""))
        if not decisions:
            return self
        counts = [len(record.decisions) for _, record, _ in actions]
        first_ruling, first_stretch, first_decision, action = np.repeat(firsts, counts, axis=0).T
        ruling, stretch = np.add(np.array(decisions).T, [first_ruling, first_stretch])
        nth = np.arange(len(decisions)) - first_decision
        numbers = len(self.rulings[0]) + ruling, len(self.names[0]) + stretch, action, nth
        table = np.vstack([self.table, np.column_stack([np.array(stretches)[stretch], *numbers])])
        return Decided(table, _extended(self.rulings, rulings), _extended(self.names, names))

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, rows: Rows) -> Decided:
        return replace(self, table=self.table[rows])

    def column(self, which: int) -> Labels:
        """Each decision's KIND, SUBJECT, VALUE, NOTE, WHO or WHEN."""
        return self.rulings[which][self.table[:, RULING]]

    def of_kinds(self, kinds: Collection[str]) -> Decided:
        return self[self.column(KIND).isin(kinds)]

    def is_placed(self) -> Mask:
        placed: Mask = self.table[:, FIRST] >= 0
        return placed

    def ends(self) -> Ints:
        """The columns from FIRST to LAST_INSIDE, as four rows."""
        return self.table[:, :RULING].T

    def files_and_quotes(self) -> list[tuple[str, str]]:
        files, quotes = (column[self.table[:, NAME]].tolist() for column in self.names)
        return list(zip(files, quotes))

    def standing(self) -> Decided:
        """The latest for each kind, subject and stretch, unless it takes the others back."""
        order, is_latest = self._by_matter()
        latest = self[np.sort(order[is_latest])]
        return latest[~latest.column(VALUE).isin({""})]

    def set_aside(self, kinds: Collection[str]) -> Decided:
        """Those of some kinds that would stand, if they could be placed."""
        return self[~self.is_placed()].of_kinds(kinds).standing()

    def clashes(self) -> tuple[Decided, Decided]:
        """Where the last two words on a matter are by different analysts, and differ."""
        order, is_latest = self._by_matter()
        seconds = np.flatnonzero(is_latest[1:] & ~is_latest[:-1])
        earlier, later = order[seconds], order[seconds + 1]
        who, values = self.column(WHO).codes, self.column(VALUE).codes
        differ = (who[earlier] != who[later]) & (values[earlier] != values[later])
        has_value = self.is_placed() & ~self.column(VALUE).isin({""})
        differ &= has_value[earlier] & has_value[later]
        return self[earlier[differ]], self[later[differ]]

    def _by_matter(self) -> tuple[Ints, Mask]:
        """An order by kind, subject, stretch and then time; and in it, the last of each matter."""
        files = self.names[0].codes[self.table[:, NAME]] * ~self.is_placed()  # for those set aside
        words = self.column(KIND).codes, self.column(SUBJECT).codes
        matters = np.column_stack([*words, files, self.table[:, :RULING]])
        order = np.lexsort(matters.T)
        is_last = np.ones(len(self), np.bool_)
        is_last[:-1] = np.diff(matters[order], axis=0).any(axis=1)
        return order, is_last


def _extended(columns: Sequence[Labels], rows: list[tuple[str, ...]]) -> list[Labels]:
    return [Labels.concatenate([old, Labels.of(new)]) for old, new in zip(columns, zip(*rows))]
