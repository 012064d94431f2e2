"""The journal's actions: which are in force, who may undo which, and where each change falls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.anchors.anchors import Anchors
from acamrit_pipeline.edits.records import REDO, UNDO, Change, Record
from acamrit_pipeline.text.tables import Text


@dataclass(eq=False, slots=True)
class Action:
    """One thing that an analyst did, which is undone and redone as a whole."""

    number: int  # from 1, in the journal's order
    record: Record
    files: str
    in_force: bool = True
    corrections: list[Correction] = field(default_factory=list)


class Correction(NamedTuple):
    """One change of an action, with where it falls in the stored text."""

    action: Action
    change: Change
    rows: list[int]  # of the stored text, for each anchor; or one of `anchors.REASONS`
    turn: int  # -1 if any anchor has no row


class Ledger:
    """The journal's records worked through: its actions, and their corrections by turn."""

    def __init__(self, anchors: Anchors, text: Text, records: list[Record]) -> None:
        self.records = records  # the journal's own list, which grows
        self.actions: dict[str, Action] = {}
        self.files = ""  # as the last action listed them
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
                self.files = record.files or self.files
                fresh.append(Action(len(self.actions) + 1, record, self.files))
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
        changes = [(action, change) for action in actions for change in action.record.changes]
        found = iter(
            self._anchors.place(
                [(at, a.record.sources[at.source], a.files) for a, c in changes for at in c.at]
            )
        )
        rows = [list(islice(found, len(change.at))) for _, change in changes]
        firsts = np.array([own[0] if min(own) >= 0 else -1 for own in rows], np.int64)
        for (action, change), own, turn in zip(changes, rows, self._text.turn_of(firsts).tolist()):
            action.corrections.append(Correction(action, change, own, turn))
            self._by_turn[turn].append(action.corrections[-1])

    def in_turns(self, turns: Iterable[int]) -> list[Correction]:
        """The corrections in force: turn by turn, and in each from first to last."""
        return [c for turn in turns for c in self._by_turn.get(turn, ()) if c.action.in_force]

    def in_force(self) -> Iterator[Correction]:
        return (c for a in self.actions.values() if a.in_force for c in a.corrections)
