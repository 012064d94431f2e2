"""Sets each item of a profile beside its figures in a norm, and tests the difference."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from acamrit_pipeline.columns import Floats, Ints, Labels, Mask
from acamrit_tui.semstat import significance
from acamrit_tui.semstat.corpus import Corpus
from acamrit_tui.semstat.counting import Census, Counting
from acamrit_tui.semstat.norms import own_entries
from acamrit_tui.semstat.norms.norm import Norm, TextNorm
from acamrit_tui.semstat.norms.part import Part
from acamrit_tui.semstat.scope import Scope
from acamrit_tui.semstat.significance import Verdicts
from acamrit_tui.semstat.status import plural


class Keyness:
    """Its arrays have an entry for each row of the census. Spellings of one word share figures."""

    def __init__(
        self, corpus: Corpus, scope: Scope, counting: Counting, census: Census, norm: Norm
    ) -> None:
        self.name, self.notes = norm.name, []
        own, places = Part.of(census)
        part, unknown = norm.part(counting), list[str]()
        if part is None or not part.sample.words:
            reason = "holds no words" if part else "has no counts for this field"
            self.notes.append(f"The norm {norm.name} {reason}, so nothing is compared or tested.")
            part, unknown = Part([], replace(own.sample[:0], words=0)), own.items
        elif isinstance(norm, TextNorm) and norm.corpus is corpus:
            if (norm.scope.speakers(corpus) & scope.speakers(corpus)).any():
                self.notes.append("Some people are in the norm too, which understates differences.")
        else:
            part, unknown = own_entries.comparable(corpus, scope, counting, norm, part)
            if unknown:
                self.notes.append("Items from the project's own lexicon have no norm.")
        other = part.figures(own.items)
        held = ~Labels(np.arange(len(own.items)), own.items).isin(set(unknown)) if unknown else True
        rare = held & (other.count == 0) & (part.floor > 1)
        most = (part.floor - 1) / max(other.words, 1)  # a rare item is tested at its highest
        other = replace(other, rate=np.where(rare, most, other.rate))
        verdicts = significance.against_norm(
            own.sample, other, held & ~(rare & (own.sample.rate <= most))
        )
        self.own, self.other, self.floor = own.sample[places], other[places], part.floor
        self.verdicts = Verdicts(*(values[places] for values in verdicts))
        self.rare: Mask = rare[places]  # under the norm's floor
        self.exact: Mask = (held & ~rare)[places]  # the norm has its count
        self.is_pooled: Mask = self.own.count != census.samples[0].count
        self._say_how(part)

    def _say_how(self, part: Part) -> None:
        sample = part.sample
        if sample.words:
            people = f" by {plural(sample.persons, 'person', 'people')}" if sample.persons else ""
            self.notes.insert(0, f"Norm: {self.name}, {plural(sample.words, 'word')}{people}.")
        if self.rare.any():
            self.notes.append(f"The norm does not keep counts under {self.floor} for this field.")

    def select(self, rows: Ints) -> None:
        """Keep these rows. -1 adds one that was never said outright, and so is not compared."""
        self.own, self.other = self.own[rows], self.other[rows]
        self.verdicts = Verdicts(*(np.append(values, np.nan)[rows] for values in self.verdicts))
        self.rare, self.exact, self.is_pooled = (
            np.append(flags, False)[rows] for flags in (self.rare, self.exact, self.is_pooled)
        )

    @property
    def significant(self) -> Mask:
        """The test weights people, so its direction must also be that of the plain counts."""
        agrees: Mask = self.direction == np.sign(self.own.rate - self.other.rate)
        return self.verdicts.significant & agrees

    @property
    def direction(self) -> Floats:
        """1 for over-use and -1 for under-use; 0 if neither, or if the norm cannot say."""
        own, other = self.own, self.other
        side = np.sign(own.count * float(other.words) - other.count * float(own.words))
        beyond = own.count * float(other.words) > (self.floor - 1) * float(own.words)
        return np.where(self.exact, side, self.rare & beyond)
