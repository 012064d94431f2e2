"""Renames, merges and deletes categories, with their decisions. Each is one action for undo."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.categories import paths, rewriting
from acamrit_tui.semstat.categories.coding import Coding, coding_of
from acamrit_tui.semstat.corpus.decisions import CODE, NO, YES, Decision, Decisions
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.coding import new_path, restated, save, withdrawals
from acamrit_tui.semstat.tables.wording import plural


def rename(editor: Editor, category: str, typed: str) -> str:
    """Give a category a new name or parent. Those inside it go with it."""
    coding = coding_of(editor.corpus)
    old = coding.named(category)
    if coding.at_path(typed) not in (None, old):
        raise UsageError(f"{typed!r} is a category already; merge the two instead")
    others = {own.casefold(): own for own in coding.names if old not in paths.lineage(own)}
    new = paths.spelled_as(new_path(typed), others)
    if new == old:
        raise UsageError(f"{old!r} is its name already")
    standing, names = _family_decisions(coding, old)
    moved = [
        restated(CODE, standing, row, standing.starts[row], standing.stops[row])._replace(
            subject=rewriting.moved(name, old, new)
        )
        for row, name in enumerate(names)
    ]
    decisions, what = withdrawals(CODE, standing) + moved, f"renamed {old} as {new}"
    return save(editor, decisions, what, lambda source: rewriting.renamed(source, old, new))


def merge(editor: Editor, category: str, into: str) -> str:
    """Give a category's rules and decisions to another, which then has the passages of both."""
    coding = coding_of(editor.corpus)
    old, new = coding.named(category), coding.named(into)
    if old in paths.lineage(new):
        raise UsageError(f"{old!r} cannot be merged into itself, or into a category inside it")
    decisions = withdrawals(CODE, _family_decisions(coding, old)[0])
    for name in coding.family(old):
        target = rewriting.moved(name, old, new)
        decisions += _joined(coding, name, coding.at_path(target) or target)
    what = f"merged {old} into {new}"
    return save(editor, decisions, what, lambda source: rewriting.merged(source, old, new))


def delete(editor: Editor, category: str) -> str:
    """Remove a category and those inside it, with their rules and decisions."""
    coding = coding_of(editor.corpus)
    name = coding.named(category)
    decisions = withdrawals(CODE, _family_decisions(coding, name)[0])
    what = f"deleted {name}" + (
        f" and its {plural(len(decisions), 'decision')}" if decisions else ""
    )
    return save(editor, decisions, what, lambda source: rewriting.removed(source, name))


def _family_decisions(coding: Coding, name: str) -> tuple[Decisions, list[str]]:
    """The decisions for a category and those inside it, and the category of each."""
    own = coding.subjects.isin(set(coding.family(name)))
    return coding.decisions[own], coding.subjects[own].tolist()


def _joined(coding: Coding, source: str, target: str) -> list[Decision]:
    """The decisions that leave `target` with each passage that either category has."""
    either = set(np.r_[coding.members(source), coding.members(target)].tolist())
    ours, theirs = coding.verdicts(source), coding.verdicts(target)
    their_rows = dict(zip(theirs.passages.tolist(), theirs.rows.tolist()))
    our_rows = dict(zip(ours.passages.tolist(), ours.rows.tolist()))
    overruled = [number for number in coding.no(target).tolist() if number in either]
    decisions = []
    for number in sorted({*our_rows, *overruled}):
        rows = [own[number] for own in (their_rows, our_rows) if number in own]
        notes = dict.fromkeys(filter(None, map(coding.decisions.notes.at, rows)))
        start, stop = int(coding.passages.starts[number]), int(coding.passages.stops[number])
        value = YES if number in either else NO
        decisions.append(Decision(CODE, start, stop, target, value, "; ".join(notes)))
    return decisions
