"""Applies corrections to some whole turns, and redoes the stages that depend on them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.edits.idioms import OF_SEMTAG, set_idiom
from acamrit_pipeline.edits.patch import copy_rows, put
from acamrit_pipeline.edits.records import ACCEPTED, CORRECTED
from acamrit_pipeline.stages import claws, genesis, matrix, npext, semtag
from acamrit_pipeline.stages.annotate import GIVEN
from acamrit_pipeline.text.arrays import Ints, Rows
from acamrit_pipeline.text.columns import Labels, combine
from acamrit_pipeline.text.tables import DOCUMENT, TURN, Tokens


class Fix(NamedTuple):
    """A correction, in terms of the tokens at hand."""

    row: int
    field: str
    value: str
    steps: list[int]  # to the other tokens that it is about
    is_acceptance: bool


def revise(tokens: Tokens, fixes: Sequence[Fix], lexicon: Callable[[], semtag.Lexicon]) -> None:
    """Change tokens in place, by fixes that are in order of time within each turn."""
    by_field: dict[str, dict[int, Fix]] = defaultdict(dict)
    for fix in fixes:
        by_field[fix.field].pop(fix.row, None)
        by_field[fix.field][fix.row] = fix
        sem = by_field["sem"].get(fix.row)
        reopens = fix.field in ("pos", "lemma", "idiom") and not fix.is_acceptance
        if reopens and sem and sem.is_acceptance:
            del by_field["sem"][fix.row]
    if by_field["pos"] or by_field["lemma"]:
        _retag(tokens, [*by_field["pos"].values()], [*by_field["lemma"].values()], lexicon())
    for fix in by_field["idiom"].values():
        set_idiom(tokens, fix.row + np.array([0, *fix.steps]), lexicon())
    if by_field["sem"]:
        _set_senses(tokens, [*by_field["sem"].values()])
    for row, _, kind, steps, _ in by_field["link"].values():
        tokens.link.assign(np.array([row]), kind if steps else "")
        tokens.head[row] = steps[0] if steps and kind else 0
    for row, _, _, steps, _ in by_field["antecedent"].values():
        tokens.antecedent[row], tokens.antecedent_confidence[row] = steps[0] if steps else 0, 100
    matrix.mark_negated(tokens)


def _columns(fixes: list[Fix]) -> tuple[Ints, Labels, Labels]:
    """The rows, the values, and how each was come by."""
    how = Labels(np.array([fix.is_acceptance for fix in fixes], np.uint8), [CORRECTED, ACCEPTED])
    return np.array([fix.row for fix in fixes], np.intp), Labels.of([f.value for f in fixes]), how


def _retag(tokens: Tokens, tags: list[Fix], lemmas: list[Fix], lexicon: semtag.Lexicon) -> None:
    """Set parts of speech and lemmas, and run the later stages on their turns."""
    turns = tokens.numbers(TURN)
    rows = np.flatnonzero(np.isin(turns, turns[[fix.row for fix in tags + lemmas]]))
    before = _turns_apart(tokens, rows)
    genesis.resolve(before)
    if tags:
        at, values, how = _columns(tags)
        claws.force(tokens, at, values)
        tokens.pos_method.assign(at, how)
    if lemmas:
        tokens.lemma.assign(*_columns(lemmas)[:2])
    after = _turns_apart(tokens, rows)
    npext.mark(after)
    semtag.tag(after, lexicon)
    _copy_back(after, tokens, rows, ~before.sem_method.isin({GIVEN}), *OF_SEMTAG)
    after.sem = tokens.sem[rows]
    matrix.link(after)
    _copy_back(after, tokens, rows, slice(None), "phrase", "link", "head")
    # GENESIS saw the earlier turns too, so its answer stands unless the correction alters it.
    genesis.resolve(after)
    altered = before.antecedent != after.antecedent
    _copy_back(after, tokens, rows, altered, "antecedent", "antecedent_confidence")


def _turns_apart(tokens: Tokens, rows: Ints) -> Tokens:
    """Whole turns, each as a document of its own."""
    copy = copy_rows(tokens, rows)
    copy.boundary[copy.boundary >= TURN] = DOCUMENT
    return copy


def _copy_back(part: Tokens, whole: Tokens, rows: Ints, chosen: Rows, *names: str) -> None:
    for name in names:
        put(whole.column(name), rows[chosen], part.column(name)[chosen])


def _set_senses(tokens: Tokens, fixes: list[Fix]) -> None:
    """An idiom has one tag, so a fix to any of its words is a fix to all of them."""
    at, values, how = _columns(fixes)
    leaders = np.arange(len(tokens)) + 1 - np.maximum(tokens.idiom, 1)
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
