"""Keeps a project's own lexicon from making differences against a norm tagged without it.

The norm's uses of each word or idiom that the lexicon tags are shared out among the semantic
fields as the project's own uses of it are.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

import numpy as np

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import CountSpec, GroupCounts
from acamrit_tui.semstat.counting.fields import FIELDS
from acamrit_tui.semstat.counting.items import OWN_ENTRY
from acamrit_tui.semstat.counting.notation import JOIN, parts_of
from acamrit_tui.semstat.norms.norm import Norm
from acamrit_tui.semstat.norms.part import NormTable
from acamrit_tui.semstat.norms.spelling import respelled

_SENSES = CountSpec(("sem", "term"))
_OF_IDIOMS = ("term", "idiom")  # a lexicon changes these fields only by adding an idiom
Senses = dict[str, dict[str, int]]  # for each term, the row of each of its fields in a part


def comparable(
    corpus: Corpus, scope: Scope, counting: CountSpec, norm: Norm, part: NormTable
) -> tuple[NormTable, list[str]]:
    """The part as if tagged with the project's lexicon, and the items for which it cannot be."""
    from_lexicon = any(field.from_lexicon for field in counting.fields)
    if not from_lexicon or not corpus.settings.lexicon_files(corpus.project):
        return part, []
    if all(key in _OF_IDIOMS or not FIELDS[key].from_lexicon for key in counting.keys):
        own = _own_items(corpus, scope, counting)
        return part, [item for item in own if _has_idiom(item) and item not in part.places]
    if not set(counting.keys) <= set(_SENSES.keys):
        return part, _own_items(corpus, scope, counting)
    terms = {parts_of(item, 2)[1] for item in _own_items(corpus, scope, _SENSES)}
    if not terms or (senses := norm.part(_SENSES)) is None:
        return part, []
    moves = _Moves(norm, senses, NormTable.of(GroupCounts.of(corpus, scope, _SENSES))[0], terms)
    return NormTable.sum([part, moves.as_part(counting)]), []


def _has_idiom(item: str) -> bool:
    return any(" " in own for own in item.split(JOIN))


def _own_items(corpus: Corpus, scope: Scope, counting: CountSpec) -> list[str]:
    """The items that any token tagged by the project's lexicon counts as."""
    own = replace(counting, within=((OWN_ENTRY, OWN_ENTRY), *counting.within))
    return respelled([parts_of(item, 2)[1] for item in GroupCounts.of(corpus, scope, own).items])


def _senses(part: NormTable, terms: set[str]) -> Senses:
    senses: Senses = defaultdict(dict)
    for row, item in enumerate(part.items):
        field, _, term = item.partition(JOIN)
        if term in terms:
            senses[term][field] = row
    return senses


class _Moves:
    """The changes to the norm: for a field and a term, a count, a rate and a design effect."""

    def __init__(self, norm: Norm, theirs: NormTable, ours: NormTable, terms: set[str]) -> None:
        self._norm, self._sample = norm, theirs.sample
        self._theirs = _senses(theirs, terms | {word for term in terms for word in term.split()})
        self._changes: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0, 0, 1])
        for term, fields in sorted(_senses(ours, terms).items()):
            count, rate, design_effect = self._take(term)
            total = ours.sample.count[list(fields.values())].sum()
            for field, row in fields.items():
                share = ours.sample.count[row] / total
                self._add(field, term, count * share, rate * share, design_effect)

    def _add(
        self, field: str, term: str, count: float, rate: float, design_effect: float = 1
    ) -> None:
        change = self._changes[field, term]
        change[:] = change[0] + count, change[1] + rate, max(change[2], design_effect)

    def _take(self, term: str) -> tuple[float, float, float]:
        """Take a term's uses from their fields. Returns their count, rate and design effect."""
        fields, sample = self._theirs[term], self._sample
        if not fields:
            return self._take_phrase(term.split())
        for field, row in fields.items():
            self._add(field, term, -sample.count[row], -sample.rate[row])
        rows = list(fields.values())
        return sample.count[rows].sum(), sample.rate[rows].sum(), sample.design_effect[rows].max()

    def _take_phrase(self, words: list[str]) -> tuple[float, float, float]:
        """An idiom that the norm's tagger did not know was counted there word by word."""
        key = f"{len(words)}gram"
        if key not in FIELDS or (grams := self._norm.part(CountSpec((key,)))) is None:
            return 0, 0, 1
        phrase = grams.figures([" ".join(words)])
        count, rate = phrase.count[0], phrase.rate[0]
        for word in words:
            fields = self._theirs[word]
            total = max(self._sample.count[list(fields.values())].sum(), count, 1)
            for field, row in fields.items():
                share = self._sample.count[row] / total
                self._add(field, word, -count * share, -rate * share)
        return count, rate, phrase.design_effect[0]

    def as_part(self, counting: CountSpec) -> NormTable:
        items = [
            JOIN.join(counting.depth.row(field) if key == "sem" else term for key in counting.keys)
            for field, term in self._changes
        ]
        count, rate, design_effect = np.array([*self._changes.values()]).reshape(-1, 3).T
        people = np.zeros(len(items), np.int64)
        changes = replace(
            self._sample, count=count, people=people, rate=rate, design_effect=design_effect
        )
        return NormTable(items, changes)
