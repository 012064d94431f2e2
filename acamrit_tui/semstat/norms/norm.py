"""What every kind of norm can do, and the kind that is counted from tagged text when asked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import CountSpec, GroupCounts
from acamrit_tui.semstat.norms.part import NormTable


class Norm(Protocol):
    """The counts of other talk, with which a profile is compared."""

    name: str

    def part(self, counting: CountSpec) -> NormTable | None:
        """The norm's figures for the same items, or None if it cannot give them."""


@dataclass(unsafe_hash=True)
class TextNorm:
    """A subcorpus, or another project."""

    name: str
    corpus: Corpus
    scope: Scope

    def part(self, counting: CountSpec) -> NormTable | None:
        return NormTable.of(GroupCounts.of(self.corpus, self.scope, counting))[0]
