"""Themes across groups of people or questions, by the test across people."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.text.arrays import Ints, distinct_counts
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.groups import Group, groups
from acamrit_tui.semstat.passages.themes.table import Themes
from acamrit_tui.semstat.stats.significance import Sample, Verdicts, between_groups
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.wording import plural

SHARE = "share."  # then a group's name: the key of its column


def compare(corpus: Corpus, themes: Themes, split: Sequence[str]) -> ThemeComparison:
    grouping = groups(corpus, themes.scope, split)
    group_of = grouping.of_part[grouping.parts.of_turn[themes.passages.turn]]
    return ThemeComparison(themes, grouping.groups, group_of, grouping.notes)


@dataclass(frozen=True, eq=False)
class ThemeComparison:
    """How many of each group's people raised each theme. A person counts once in a group."""

    themes: Themes
    groups: list[Group]
    group_of: Ints  # for each passage, or -1
    notes: list[str]

    def members(self, theme: int, group: int) -> Ints:
        """The passages behind one figure."""
        numbers = self.themes.members(theme)
        return numbers.compress(self.group_of[numbers] == group)

    def listing(self) -> Listing:
        """A row a theme, with the clearest differences first."""
        people = np.array([*map(self._people, range(len(self.themes)))], np.int64)
        people = people.reshape(len(self.themes), len(self.groups))
        verdicts = _tested(people, [group.people for group in self.groups])

        def row(theme: int) -> Row:
            counts, is_tested = people[theme].tolist(), not np.isnan(verdicts.p[theme])
            return {
                "theme": self.themes.labels[theme],
                **{
                    SHARE + g.name: round(100 * n / g.people, 1)
                    for g, n in zip(self.groups, counts)
                },
                "people": {group.name: count for group, count in zip(self.groups, counts)},
                "p": float(verdicts.p[theme]) if is_tested else None,
                "q": float(verdicts.q[theme]) if is_tested else None,
                "significant": bool(verdicts.significant[theme]),
            }

        columns = [
            Column("theme", "Theme", "quote"),
            *map(_group_column, self.groups),
            Column("people", "People", brief=False),
            Column("p", "p", "number", 3, brief=False),
            Column("q", "q", "number", 3, brief=False),
            Column("significant", "Sig", show=_mark),
        ]
        order = np.argsort(-np.nan_to_num(verdicts.evidence, nan=-1), kind="stable")
        sizes = (f"{g.name}: {plural(g.people, 'person', 'people')}" for g in self.groups)
        key = "* differs across people (false-discovery rate 5%); few: too few people to test."
        notes = ["; ".join(sizes) + ".", *self.notes, key]
        return Listing.of("Themes by group", columns, list(map(row, order.tolist())), notes)

    def _people(self, theme: int) -> Ints:
        numbers = self.themes.members(theme)
        numbers = numbers[self.group_of[numbers] >= 0]
        people = self.themes.passages.person[numbers]
        return distinct_counts(self.group_of[numbers], people, len(self.groups))


def _tested(people: Ints, sizes: list[int]) -> Verdicts:
    """The test across people, taking each person for one word that is the theme's or is not.

    A share of people varies less than a rate of words would, by the share who did not raise it.
    """
    effect = 1 - people.sum(axis=1) / (sum(sizes) + 1)
    each = zip(people.T, sizes)
    return between_groups([Sample(own, own, own / n, effect, n, n, n, n) for own, n in each])


def _group_column(group: Group) -> Column:
    def cell(row: Row) -> str:
        return f"{row['people'][group.name]:,} ({row[SHARE + group.name]:2.0f}%)"

    return Column(SHARE + group.name, group.heading, "number", 1, show=cell)


def _mark(row: Row) -> str:
    return "*" if row["significant"] else "few" if row["p"] is None else ""
