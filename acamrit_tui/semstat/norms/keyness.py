"""Sets each item of a profile beside its figures in a norm, and tests the difference."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import CountSpec, GroupCounts
from acamrit_tui.semstat.norms import own_entries
from acamrit_tui.semstat.norms.norm import Norm, TextNorm
from acamrit_tui.semstat.norms.part import NormTable
from acamrit_tui.semstat.stats import significance
from acamrit_tui.semstat.stats.significance import Verdicts
from acamrit_tui.semstat.tables.wording import plural


class Keyness:
    """A profile's items set against a norm, an entry a row. Spellings of a word share figures."""

    def __init__(
        self,
        corpus: Corpus,
        scope: Scope,
        counting: CountSpec,
        group_counts: GroupCounts,
        norm: Norm,
    ) -> None:
        self.notes: list[str] = []
        own, places = NormTable.of(group_counts)
        part, unknown = self._part_of(corpus, scope, counting, norm)
        if part is None or not part.sample.words:
            reason = "holds no words" if part else "has no counts for this field"
            self.notes = [f"The norm {norm.name} {reason}, so nothing is compared or tested."]
            part, unknown = NormTable([], replace(own.sample[:0], words=0)), own.items
        held = np.ones(len(own.items), np.bool_)
        held[[own.places[item] for item in unknown if item in own.places]] = False
        other = part.figures(own.items)
        rare = held & (other.count == 0) & (part.floor > 1)
        most = (part.floor - 1) / max(other.words, 1)  # a rare item is tested at its highest
        other = replace(other, rate=np.where(rare, most, other.rate))
        known = held & ~(rare & (own.sample.rate <= most))
        verdicts = significance.against_norm(own.sample, other, known)
        self.own, self.other, self.floor = own.sample[places], other[places], part.floor
        self.verdicts = Verdicts(*(values[places] for values in verdicts))
        self.rare: Mask = rare[places]  # under the norm's floor
        self.exact: Mask = (held & ~rare)[places]  # the norm has its count
        self.is_pooled: Mask = self.own.count != group_counts.samples[0].count
        if other.words:
            self._describe(norm.name, counting, held)

    def _part_of(
        self, corpus: Corpus, scope: Scope, counting: CountSpec, norm: Norm
    ) -> tuple[NormTable | None, list[str]]:
        """The norm's figures, made comparable, and the items for which they cannot be."""
        if isinstance(norm, TextNorm) and norm.corpus is corpus:
            if (norm.scope.speakers(corpus) & scope.speakers(corpus)).any():
                self.notes.append("Some people are in the norm too, which understates differences.")
            return norm.part(counting), []
        if counting.keys == ("category",):
            from acamrit_tui.semstat.norms import mapped

            return mapped.categories(corpus, norm)
        if "category" in counting.keys or (part := norm.part(counting)) is None:
            return None, []
        return own_entries.comparable(corpus, scope, counting, norm, part)

    def _describe(self, name: str, counting: CountSpec, held: Mask) -> None:
        words, persons = self.other.words, self.other.persons
        people = f" by {plural(persons, 'person', 'people')}" if persons else ""
        self.notes.insert(0, f"Norm: {name}, {plural(words, 'word')}{people}.")
        if self.rare.any():
            self.notes.append(f"The norm does not keep counts under {self.floor} for this field.")
        if not held.all():
            causes = "a phrase, a query, a decision or " if "category" in counting.keys else ""
            self.notes.append(f"What rests on {causes}the project's own lexicon has no norm.")

    def select(self, rows: Ints) -> None:
        """Keep these rows. -1 adds one that was never said outright, and so is not compared."""
        self.own, self.other = self.own.padded()[rows], self.other.padded()[rows]
        self.verdicts = Verdicts(*(np.append(values, np.nan)[rows] for values in self.verdicts))
        self.rare, self.exact, self.is_pooled = (
            np.append(flags, False)[rows] for flags in (self.rare, self.exact, self.is_pooled)
        )

    @property
    def direction(self) -> Floats:
        """1 for over-use and -1 for under-use; 0 if neither, or if the norm cannot say."""
        theirs = np.where(self.rare, self.floor - 1, self.other.count) * float(self.own.words)
        side = np.sign(self.own.count * float(self.other.words) - theirs)
        return np.where(self.exact, side, self.rare & (side > 0))

    @property
    def significant(self) -> Mask:
        """The test weights people, so its direction must also be that of the plain counts."""
        agrees: Mask = self.direction == np.sign(self.own.rate - self.other.rate)
        return self.verdicts.significant & agrees
