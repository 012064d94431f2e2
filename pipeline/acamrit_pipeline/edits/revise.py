"""Applies corrections to some whole turns, and redoes the stages that depend on them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.edits.idioms import set_idiom
from acamrit_pipeline.edits.patch import Patch, copy_rows, differing
from acamrit_pipeline.edits.records import ACCEPTED, CORRECTED
from acamrit_pipeline.edits.rerun import rerun
from acamrit_pipeline.stages import claws, matrix, order
from acamrit_pipeline.stages.order import GetLexicon
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import TURN, Tokens


class Fix(NamedTuple):
    """A correction, in terms of the tokens at hand."""

    row: int
    field: str
    value: str
    steps: list[int]  # to the other tokens that it is about
    is_acceptance: bool


def revise(tagged: Tokens, fixes: Sequence[Fix], recut: Ints, lexicon: GetLexicon) -> Patch:
    """The cells that change, by fixes that are in order of time within each turn.

    Each stage in turn runs again where its needs have changed, and then the fixes to its own
    columns are laid over what it chose. `recut` holds a row of each turn whose tokens were split
    or joined: those were tagged alone, so a stage that looks at earlier turns has yet to see them.
    """
    corrected, patch = copy_rows(tagged, np.arange(len(tagged))), Patch()
    standing = _standing(fixes)
    for stage in order.STAGES:
        changed = [patch.cells[name][0] for name in stage.needs if name in patch.cells]
        if stage.turns_before and len(recut):
            changed.append(recut)
        if changed:
            rerun(stage, tagged, corrected, np.concatenate(changed), lexicon)
        for field, apply in _SETTERS.items():
            if field in stage.assigns and standing[field]:
                apply(corrected, list(standing[field].values()), lexicon)
        for name in filter(corrected.is_loaded, stage.assigns):
            column = corrected.column(name)
            if len(rows := differing(tagged.column(name), column)):
                patch.add(name, rows, column[rows])
    return patch


def _standing(fixes: Sequence[Fix]) -> dict[str, dict[int, Fix]]:
    """The latest fix, by field and row. A sense that was only accepted falls with its grounds."""
    by_field: dict[str, dict[int, Fix]] = defaultdict(dict)
    for fix in fixes:
        by_field[fix.field].pop(fix.row, None)
        by_field[fix.field][fix.row] = fix
        sem = by_field["sem"].get(fix.row)
        reopens = fix.field in ("pos", "lemma", "idiom") and not fix.is_acceptance
        if reopens and sem and sem.is_acceptance:
            del by_field["sem"][fix.row]
    return by_field


def _columns(fixes: list[Fix]) -> tuple[Ints, Labels, Labels]:
    """The rows, the values, and how each was come by."""
    how = Labels(np.array([fix.is_acceptance for fix in fixes], np.uint8), [CORRECTED, ACCEPTED])
    return np.array([fix.row for fix in fixes], np.intp), Labels.of([f.value for f in fixes]), how


def _set_tags(tokens: Tokens, fixes: list[Fix], _: GetLexicon) -> None:
    rows, tags, how = _columns(fixes)
    claws.force(tokens, rows, tags)
    tokens.pos_method.assign(rows, how)


def _set_lemmas(tokens: Tokens, fixes: list[Fix], _: GetLexicon) -> None:
    rows, lemmas, _how = _columns(fixes)
    tokens.lemma.assign(rows, lemmas)


def _set_idioms(tokens: Tokens, fixes: list[Fix], lexicon: GetLexicon) -> None:
    for fix in fixes:
        set_idiom(tokens, fix.row + np.array([0, *fix.steps]), lexicon)


def _set_senses(tokens: Tokens, fixes: list[Fix], _: GetLexicon) -> None:
    """An idiom has one tag, so a fix to any of its words is a fix to all of them."""
    at, values, how = _columns(fixes)
    leaders = tokens.idiom_starts(np.arange(len(tokens)))
    latest = np.full(len(tokens), -1)
    np.maximum.at(latest, leaders[at], np.arange(len(at)))
    rows = np.flatnonzero(latest[leaders] >= 0)
    new, how = values[latest[leaders[rows]]], how[latest[leaders[rows]]]
    columns = new, tokens.sem[rows], tokens.sem_others[rows]
    examples, kinds = combine(columns)
    others = map(_other_senses, *(column[examples].tolist() for column in columns))
    tokens.sem_others.assign(rows, Labels.of(list(others))[kinds])
    tokens.sem.assign(rows, new)
    tokens.sem_method.assign(rows, how)
    tokens.sem_confidence[rows] = 100


def _other_senses(new: str, old: str, others: str) -> str:
    return " ".join(tag for tag in [old, *others.split()] if tag not in (new, "", "Z99"))


def _set_links(tokens: Tokens, fixes: list[Fix], _: GetLexicon) -> None:
    """Set links, and work out afresh which words of their turns are negated."""
    for fix in fixes:
        is_linked = bool(fix.value and fix.steps)
        tokens.link.assign(np.array([fix.row]), fix.value if is_linked else "")
        tokens.head[fix.row] = fix.steps[0] if is_linked else 0
    turn = tokens.numbers(TURN)
    rows = np.flatnonzero(np.isin(turn, turn[[fix.row for fix in fixes]]))
    relinked = copy_rows(tokens, rows)
    matrix.mark_negated(relinked)
    tokens.negated[rows] = relinked.negated


def _set_antecedents(tokens: Tokens, fixes: list[Fix], _: GetLexicon) -> None:
    for fix in fixes:
        tokens.antecedent[fix.row] = fix.steps[0] if fix.steps else 0
        tokens.antecedent_confidence[fix.row] = 100


# By the column that is corrected. Those of one stage are set in this order.
_SETTERS: dict[str, Callable[[Tokens, list[Fix], GetLexicon], None]] = {
    "pos": _set_tags,
    "lemma": _set_lemmas,
    "idiom": _set_idioms,
    "sem": _set_senses,
    "link": _set_links,
    "antecedent": _set_antecedents,
}
