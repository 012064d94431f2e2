"""What every section of a report is made from."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from acamrit_pipeline.text.arrays import Ints
from acamrit_tui.export import splits
from acamrit_tui.export.outline import Outline
from acamrit_tui.export.privacy.gate import Gate
from acamrit_tui.export.report import wording
from acamrit_tui.export.splits import Split
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.profiles.profile import Profile, ProfileSpec

SMALLEST_GROUP = 5  # people; a smaller one is not tested, and no quote is said to be from it


class Study:
    """The part of a project that one export is about, with its gate and the analyst's outline."""

    def __init__(self, gate: Gate, scope: Scope) -> None:
        self.gate, self.scope, self.corpus = gate, scope, gate.corpus
        self.outline = Outline.of(self.corpus.project)
        self.passages = passages_of(self.corpus)
        self.counted = self.passages.in_scope(scope)
        self.base = self.passages.people_in(self.counted)  # the people who said anything
        self.offered: dict[str, list[str]] = {}  # by section, the keys of all that it might hold
        self._profiles: dict[str, Profile] = {}

    @cached_property
    def splits(self) -> list[Split]:
        return splits.chosen(self.gate, self.scope, self.outline.attributes)

    def profile(self, by: str) -> Profile:
        """By one field, with its grammatical items."""
        if by not in self._profiles:
            spec = ProfileSpec((by,), grammar=True)
            self._profiles[by] = Profile(self.corpus, self.scope, spec)
        return self._profiles[by]

    def within_scope(self, numbers: Ints) -> Ints:
        return numbers[self.counted[numbers]]

    def group_of(self, split: Split) -> Ints:
        """Each passage's place in a split's groups, or -1."""
        grouping = split.grouping
        return np.where(
            self.counted, grouping.of_part[grouping.parts.of_turn[self.passages.turn]], -1
        )

    def group_labels(self, split: Split) -> list[str]:
        return list(self.gate.groups(group.name for group in split.grouping.groups).values())

    def offers(self, section: str, key: str) -> bool:
        """Notes that a section has something to show, and says whether the analyst wants it."""
        self.offered.setdefault(section, []).append(key)
        return self.outline.shows(key)

    def comment(self, key: str) -> list[str]:
        return wording.paragraphs(self.gate.text(self.outline.comment(key)))
