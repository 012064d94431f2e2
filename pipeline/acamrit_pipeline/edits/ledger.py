"""The journal's actions: which are in force, who may undo which, and where each change falls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.anchors.anchors import Anchors
from acamrit_pipeline.edits.decided import ACTION, Decided
from acamrit_pipeline.edits.records import REDO, UNDO, Change, Record
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import Text

UNKNOWN = -100  # in place of a row that has yet to be looked for


@dataclass(eq=False, slots=True)
class Action:
    """One thing that an analyst did, which is undone and redone as a whole."""

    number: int  # from 1, in the journal's order
    record: Record
    in_force: bool = True
    corrections: list[Correction] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # for each of `record.anchors()`

    @property
    def stretch_rows(self) -> list[int]:
        """The first and last row of each of its stretches, in turn."""
        return self.rows[len(self.rows) - 2 * len(self.record.stretches) :]

    def first_row_of(self, stretch: int) -> int:
        """The row at which one of its stretches starts, or one of REASONS."""
        return self.rows[len(self.rows) - 2 * (len(self.record.stretches) - stretch)]


class Correction(NamedTuple):
    """One change of an action, with where it falls in the stored text."""

    action: Action
    change: Change
    rows: list[int]  # of the stored text, for each anchor; or one of `places.REASONS`
    turn: int  # -1 if any anchor has no row

    @property
    def reason(self) -> int:
        """One of REASONS, or 0 if it is placed. That anyone has gone outranks the others."""
        return max((row for row in self.rows if row < 0), default=0)


class Ledger:
    """The journal's records worked through: its actions, and their corrections by turn."""

    def __init__(self, anchors: Anchors, text: Text, records: list[Record], known: Ints) -> None:
        """`known` has the rows, or UNKNOWN, of any anchors that have been placed before."""
        self.records = records  # the journal's own list, which grows
        self.actions: dict[str, Action] = {}
        self.rows = known[:0]  # of every action's anchors
        self._known, self._decided = known, Decided.none()
        self.undoable: dict[str, list[Action]] = defaultdict(list)  # by analyst, latest last
        self.redoable: dict[str, list[Action]] = defaultdict(list)
        self._anchors, self._text, self._taken = anchors, text, 0
        self._by_turn: dict[int, list[Correction]] = defaultdict(list)

    def catch_up(self) -> list[tuple[Record, Action]]:
        """Take in the new records. Returns each, with the action that it is about."""
        news, fresh = [], []
        for record in self.records[self._taken :]:
            if record.kind in (UNDO, REDO):
                self._switch(record)
            elif record.id not in self.actions:
                fresh.append(Action(len(self.actions) + 1, record))
                self.actions[record.id] = fresh[-1]
                self.undoable[record.who].append(fresh[-1])
                self.redoable[record.who].clear()
            if record.id in self.actions:
                news.append((record, self.actions[record.id]))
        self._taken = len(self.records)
        self._place(fresh)
        return news

    def _switch(self, record: Record) -> None:
        action = self.actions.get(record.id)
        if action and action.in_force == (record.kind == UNDO):
            stacks = self.undoable[action.record.who], self.redoable[action.record.who]
            source, target = stacks if action.in_force else stacks[::-1]
            if source[-1:] == [action]:
                source.pop()
            elif action in source:
                source.remove(action)
            target.append(action)
            action.in_force = not action.in_force

    def _place(self, actions: list[Action]) -> None:
        by_action = [action.record.anchors() for action in actions]
        anchors = [anchor for own in by_action for anchor in own]
        rows = np.full(len(anchors), UNKNOWN)
        known = self._known[len(self.rows) :][: len(rows)]
        rows[: len(known)] = known
        if sought := np.flatnonzero(rows == UNKNOWN).tolist():
            purposes = [(a.in_force, own) for a in actions for own in a.record.purposes()]
            wanted = [anchors[n] for n in sought], [purposes[n] for n in sought]
            rows[sought] = self._anchors.place(*wanted)
        self.rows = np.concatenate([self.rows, rows])
        each = zip(rows.tolist(), self._text.turn_of(rows).tolist())
        for action, own in zip(actions, by_action):
            self._take(action, list(islice(each, len(own))))
        deciding = [(a.number, a.record, a.stretch_rows) for a in actions if a.record.decisions]
        self._decided = self._decided.plus(deciding)

    def _take(self, action: Action, places: list[tuple[int, int]]) -> None:
        """Give an action the row and turn of each of its anchors."""
        action.rows, start = [row for row, _ in places], 0
        for change in action.record.changes:
            rows = action.rows[start : start + len(change.at)]
            turn = places[start][1] if min(rows) >= 0 else -1
            action.corrections.append(Correction(action, change, rows, turn))
            self._by_turn[turn].append(action.corrections[-1])
            start += len(rows)

    def decided(self) -> Decided:
        """The decisions of the actions in force."""
        undone = [number for number, a in enumerate(self.actions.values(), 1) if not a.in_force]
        return self._decided[~np.isin(self._decided.table[:, ACTION], undone)]

    def in_turns(self, turns: Iterable[int]) -> list[Correction]:
        """The corrections in force: turn by turn, and in each from first to last."""
        return [c for turn in turns for c in self._by_turn.get(turn, ()) if c.action.in_force]

    def in_force(self) -> Iterator[Correction]:
        return (c for a in self.actions.values() if a.in_force for c in a.corrections)
