"""Writes the journal again: less some work that has no place, and with the rest anchored afresh.

A fresh anchor has only words that are in the transcripts now, and is the easier to find again.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.anchors.places import Anchor, Source
from acamrit_pipeline.edits.ledger import Action
from acamrit_pipeline.edits.overlay import Overlay
from acamrit_pipeline.edits.records import REDO, UNDO, Record


class SetAside(NamedTuple):
    """A correction or decision that has no place."""

    action: Action
    number: int  # among the action's changes, and then its decisions
    kind: str  # a change's field, or a decision's kind
    reason: int
    anchor: Anchor  # its first


def set_aside(overlay: Overlay) -> Iterator[SetAside]:
    """All such work, undone or not."""
    for action in overlay.ledger.actions.values():
        if min(action.rows, default=0) >= 0:
            continue
        record = action.record
        for number, c in enumerate(action.corrections):
            if c.reason:
                yield SetAside(action, number, c.change.field, c.reason, c.change.at[0])
        for number, (ruling, stretch) in enumerate(record.decisions, len(record.changes)):
            if (reason := action.first_row_of(stretch)) < 0:
                kind, first = record.rulings[ruling].kind, record.stretches[stretch][0]
                yield SetAside(action, number, kind, reason, first)


def rewrite(
    overlay: Overlay,
    dropped: Sequence[SetAside] = (),
    amend: Callable[[Record], Record] = lambda record: record,
    *,
    keep_damaged: bool = True,
) -> None:
    """Replace the journal, for `Overlay.catch_up` to show. `amend` may change any record."""
    numbers: dict[Action, set[int]] = defaultdict(set)
    for work in dropped:
        numbers[work.action].add(work.number)
    actions = list(overlay.ledger.actions.values())
    fresh = iter(_renewed(overlay, actions, dropped))
    kept = {}
    for action in actions:
        record = _with_anchors(action.record, fresh)
        kept[record.id] = _without(record, numbers[action]) if action in numbers else record

    def change(records: list[Record]) -> list[Record]:
        """Records that were added in the meantime stay as they are."""
        pairs = ((record, kept.get(record.id, record)) for record in records)
        return [amend(old if old.kind in (UNDO, REDO) else new) for old, new in pairs if new]

    overlay.journal.rewrite(change, keep_damaged=keep_damaged)


def _renewed(overlay: Overlay, actions: list[Action], dropped: Sequence[SetAside]) -> list[Anchor]:
    """Every anchor of the actions: made again if it has a place, and else as it was."""
    anchors = [anchor for action in actions for anchor in action.record.anchors()]
    rows = overlay.ledger.rows
    placed, aside = np.flatnonzero(rows >= 0).tolist(), np.flatnonzero(rows < 0).tolist()
    old = [anchors[number] for number in placed]
    inside, edges = np.array([(a.inside, a.edge) for a in old], np.int64).reshape(-1, 2).T
    stored = overlay.stored.tokens.word[rows[placed]].tolist()
    words = [word if anchor.edge else anchor.word for anchor, word in zip(old, stored)]
    for number, anchor in zip(placed, overlay.anchors.make(rows[placed], inside, edges, words)):
        anchors[number] = anchor

    waiting: dict[Source, set[int]] = defaultdict(set)  # the speakers whose work is kept aside
    for voice in {anchors[number].voice for number in aside} - {w.anchor.voice for w in dropped}:
        waiting[voice.source].add(voice.number)
    blanked = {old: overlay.anchors.without_absent(old, own) for old, own in waiting.items()}
    for number in aside if dropped else []:
        voice = anchors[number].voice
        source = blanked.get(voice.source, voice.source)
        anchors[number] = anchors[number]._replace(voice=voice._replace(source=source))
    return anchors


def _with_anchors(record: Record, anchors: Iterator[Anchor]) -> Record:
    changes = [c._replace(at=list(islice(anchors, len(c.at)))) for c in record.changes]
    stretches = [(next(anchors), next(anchors)) for _ in record.stretches]
    return record._replace(changes=changes, stretches=stretches)


def _without(record: Record, numbers: set[int]) -> Record | None:
    """An action less some of its work, if any is left. Its description may quote what has gone."""
    changes = [change for n, change in enumerate(record.changes) if n not in numbers]
    left = [d for n, d in enumerate(record.decisions, len(record.changes)) if n not in numbers]
    if not changes and not left:
        return None
    rulings = {old: new for new, old in enumerate(sorted({ruling for ruling, _ in left}))}
    stretches = {old: new for new, old in enumerate(sorted({stretch for _, stretch in left}))}
    kinds = {change.field for change in changes} | {record.rulings[n].kind for n in rulings}
    return record._replace(
        what=f"{', '.join(sorted(kinds))} × {len(changes) + len(left):,}",
        changes=changes,
        rulings=[record.rulings[old] for old in rulings],
        stretches=[record.stretches[old] for old in stretches],
        decisions=[(rulings[ruling], stretches[stretch]) for ruling, stretch in left],
    )
