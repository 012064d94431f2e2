"""What every kind of norm can do, and the kind that is counted from tagged text when asked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

from acamrit_tui.semstat.corpus import Corpus
from acamrit_tui.semstat.counting import Census, Counting
from acamrit_tui.semstat.norms.part import Part
from acamrit_tui.semstat.scope import Scope


class Norm(Protocol):
    name: str

    def part(self, counting: Counting) -> Part | None:
        """The norm's figures for the same items, or None if it cannot give them."""


@dataclass
class TextNorm:
    """A subcorpus, or another project."""

    name: str
    corpus: Corpus
    scope: Scope

    def part(self, counting: Counting) -> Part | None:
        return Part.of(Census.of(self.corpus, self.scope, counting))[0]
