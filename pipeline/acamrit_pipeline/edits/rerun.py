"""Runs a stage again on the turns in which what it needs has changed."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.edits.patch import copy_rows, differing, put
from acamrit_pipeline.stages.order import GetLexicon, Stage
from acamrit_pipeline.text.arrays import Ints, Mask, mask_of
from acamrit_pipeline.text.tables import DOCUMENT, GIVEN, TURN, Tokens


def rerun(stage: Stage, tagged: Tokens, corrected: Tokens, at: Ints, lexicon: GetLexicon) -> None:
    """Bring a stage's columns of `corrected` up to date with changes at some rows.

    `tagged` is the same whole turns, as they were before any correction.
    """
    turn = tagged.numbers(TURN)
    stale = _with_later(mask_of(turn[at], int(turn[-1]) + 1), stage.turns_before)
    shown = _with_later(stale[::-1], stage.turns_before)[::-1]
    rows = np.flatnonzero(shown[turn])
    after = _run(stage, corrected, rows, lexicon)

    taken = stale[turn[rows]]
    answer = stage.assigns[0]
    if stage.sees_document:
        before = _run(stage, tagged, rows, lexicon)
        answers = (name for name in stage.assigns if not name.endswith("confidence"))
        changed = [differing(before.column(name), after.column(name)) for name in answers]
        taken &= mask_of(np.concatenate(changed), len(rows))
    if answer == "sem":
        taken &= ~tagged.sem_method[rows].isin({GIVEN})
    for name in stage.assigns:
        put(corrected.column(name), rows[taken], after.column(name)[taken])


def _with_later(turns: Mask, count: int) -> Mask:
    """Some turns, and as many as `count` after each."""
    turns = turns.copy()
    for _ in range(count):
        turns[1:] |= turns[:-1].copy()
    return turns


def _run(stage: Stage, tokens: Tokens, rows: Ints, lexicon: GetLexicon) -> Tokens:
    """A copy of some whole turns, on which the stage has run."""
    if stage.turns_before:
        copy = copy_stretches(tokens, rows)
    else:
        copy = copy_rows(tokens, rows)
        copy.boundary[copy.boundary >= TURN] = DOCUMENT
    stage.run(copy, lexicon)
    return copy


def copy_stretches(tokens: Tokens, rows: Ints) -> Tokens:
    """A copy of some whole turns, in which a document starts wherever turns were passed over."""
    copy = copy_rows(tokens, rows)
    copy.boundary[0] = DOCUMENT
    copy.boundary[1:][np.diff(rows) > 1] = DOCUMENT
    return copy
