"""The attributes of a token that a query can test, and conditions as tests of rows."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, reduce

import numpy as np

from acamrit_pipeline.stages.claws import tagset
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Tokens
from acamrit_pipeline.text.tosgml import normalise
from acamrit_tui.semstat.cql.limits import Budget
from acamrit_tui.semstat.cql.tree import AllOf, AnyOf, Condition, Is, Not, OfHead
from acamrit_tui.semstat.cql.values import Value, without_accents

FLAGS = ("negated", "disfluent")
NAMES = ("word", "lemma", "pos", "c5", "sem", "category", "link", "idiom", "np", *FLAGS)
ALIASES = {"tag": "pos", "c7": "pos", "hw": "lemma", "lc": "word"}
_PHRASE_MARKS = ["O", "B", "I"]
_FEW_CODES = 6  # comparing with this many is quicker than looking each row up

Test = Callable[[Ints | slice], Mask]
Extras = Mapping[str, Callable[[Value], Test]]  # attributes that the tokens do not hold


@dataclass
class Resolver:
    """A compiler of conditions into tests. It compares strings once for each distinct label."""

    tokens: Tokens
    budget: Budget
    extras: Extras = field(default_factory=dict)

    def test(self, condition: Condition) -> Test:
        match condition:
            case Not(part):
                inner = self.test(part)
                return lambda rows: ~inner(rows)
            case OfHead(part):
                return self._of_head(self.test(part))
            case AllOf(parts) | AnyOf(parts):
                join = np.logical_and if isinstance(condition, AllOf) else np.logical_or
                tests = list(map(self.test, parts))
                return lambda rows: reduce(join, (test(rows) for test in tests))
        return self._is(condition)

    def _is(self, condition: Is) -> Test:
        name, value = condition.attribute, condition.value
        if name in self.extras:
            return self.extras[name](value)
        if name in FLAGS:
            flags: Mask = getattr(self.tokens, name)
            return flags.__getitem__
        column = self._column(name, value)
        test = _among(column.codes, self._accepted(name, value, column.table))
        if name == "idiom":
            return lambda rows: test(self.tokens.idiom_starts(_numbers(rows)))
        return test

    def _column(self, name: str, value: Value) -> Labels:
        if name == "np":
            return Labels(self.tokens.phrase, _PHRASE_MARKS)
        if name == "word" and value.cased:
            return Labels(self.tokens.form.codes, list(map(normalise, self.tokens.form.table)))
        column: Labels = getattr(self.tokens, "idiom_name" if name == "idiom" else name)
        return column

    def _accepted(self, name: str, value: Value, table: list[str]) -> Mask:
        if name == "word" and not value.cased and value.accents:
            return value.accepts(table, self.budget)
        labels = list(map(tagset.without_ditto, table)) if name == "pos" else table
        accepted = accepted_labels(value, labels, self.budget)
        if name == "c5":
            accepted |= accepted_labels(value, [tag.split("-")[0] for tag in table], self.budget)
        if name == "pos":
            accepted |= [not {tag.lower(), _class_of(tag)}.isdisjoint(value.keys) for tag in table]
        return accepted

    def _of_head(self, test: Test) -> Test:
        head = self.tokens.head
        return lambda rows: (head[rows] != 0) & test(_numbers(rows) + head[rows])


def accepted_labels(value: Value, labels: list[str], budget: Budget) -> Mask:
    labels = labels if value.cased else list(map(str.lower, labels))
    return value.accepts(labels if value.accents else list(map(without_accents, labels)), budget)


@cache
def _class_of(tag: str) -> str:
    return tagset.upos(tag).lower()


def _numbers(rows: Ints | slice) -> Ints:
    return np.arange(rows.start, rows.stop, rows.step) if isinstance(rows, slice) else rows


def _among(codes: Ints, accepted: Mask) -> Test:
    wanted = np.flatnonzero(accepted).tolist()

    def test(rows: Ints | slice) -> Mask:
        own = codes[rows]
        if len(wanted) > _FEW_CODES:
            return accepted.take(own)
        passed = np.zeros(len(own), np.bool_)
        for code in wanted:
            passed |= own == code
        return passed

    return test
