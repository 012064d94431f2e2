"""Groups side by side: each item's count in each, and whether they differ across people."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.text.arrays import Floats, Ints
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.groups import Group, groups
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import GroupCounts
from acamrit_tui.semstat.profiles import item_table
from acamrit_tui.semstat.profiles.item_table import Figure, ItemTable, number
from acamrit_tui.semstat.profiles.profile import ProfileSpec
from acamrit_tui.semstat.stats import measures, significance
from acamrit_tui.semstat.tables.listing import Column, Listing, Row
from acamrit_tui.semstat.tables.notes import Caution, Note, NoteKind
from acamrit_tui.semstat.tables.wording import plural

_SHARE = "share."  # then a group's name: the key of its column
_BAR_CELLS = {2: 8, 3: 5}  # by the number of groups; with more, 3


def compare(
    corpus: Corpus, scope: Scope, split: Sequence[str], spec: ProfileSpec | None = None
) -> Comparison:
    return Comparison(corpus, scope, split, spec or ProfileSpec())


class Comparison:
    """A comparison of groups, as the counts stood when it was made; a correction outdates it."""

    def __init__(
        self, corpus: Corpus, scope: Scope, split: Sequence[str], spec: ProfileSpec
    ) -> None:
        self.spec, self._split, counting = spec, split, spec.counting
        self._grouping = groups(corpus, scope, split)
        self.groups: list[Group] = self._grouping.groups
        self._names = [group.name for group in self.groups]
        self._group_counts = GroupCounts(
            corpus, counting, self._grouping.parts, self._grouping.of_part, len(self.groups)
        )
        samples = self._group_counts.samples
        self._counts = np.array([sample.count for sample in samples])
        self._people = np.array([sample.people for sample in samples])
        self._words = np.array([sample.words for sample in samples])
        self._verdicts = significance.between_groups(self._group_counts.samples_to_test())
        evidence = np.nan_to_num(self._verdicts.evidence, nan=-1)
        order = np.lexsort((-self._counts.sum(axis=0), -evidence))
        self._table = ItemTable(counting.by, self._group_counts.items, counting.prefix, order)

    def hits(self, item: str, group: str | Group | None = None) -> Hits:
        """Exactly the uses behind an item's count in a group, or in all of them."""
        name = group.name if isinstance(group, Group) else group
        place = None if name is None else self._names.index(name)
        return self._group_counts.hits(self._table.row_of(item), place)

    def group_at(self, column_key: str) -> Group | None:
        """The group whose cells a column of the listing holds, if any."""
        return next((g for g in self.groups if _SHARE + g.name == column_key), None)

    def listing(
        self, sort: str = "", descending: bool | None = None, contains: str = ""
    ) -> Listing:
        """`sort` is a column's key, or empty for the order of the test across people."""
        verdicts, grammar = self._verdicts, self.spec.grammar or bool(self.spec.within)
        chi_squared = self._measure(measures.chi_squared)
        figures = [
            *map(self._group_figure, range(len(self.groups))),
            self._by_group("counts", "Counts", self._counts),
            self._by_group("people", "People", self._people),
            Figure(Column("highest", "Most in", "quote", brief=False), self._highest),
            number("chi2", "χ²", chi_squared, 1, brief=True, show=item_table.chi_squared_cell),
            number("ll", "LL", self._measure(measures.log_likelihood), 1),
            number("bic", "BIC", self._measure(measures.bic), 1),
            *item_table.verdict_figures(
                verdicts.p, verdicts.q, verdicts.significant, self._cautions
            ),
        ]
        if len(self.groups) == 2:
            figures.insert(
                -4, number("log_ratio", "Log Ratio", self._measure(measures.log_ratio), 2)
            )
        title = f"Groups by {' and '.join(self._split)}, compared {self.spec.title()}"
        return self._table.listing(
            title, figures, self._notes(), (sort, descending, contains, grammar)
        )

    def _measure(self, measure: Callable[[Ints, Ints], Floats]) -> Callable[[Ints], Floats]:
        return lambda rows: measure(self._counts[:, rows], self._words)

    def _group_figure(self, place: int) -> Figure:
        """A group's share of its own words; for people, its count and a bar for that share."""
        name, width = self._names[place], _BAR_CELLS.get(len(self.groups), 3)
        digits = len(f"{self._counts[place].max(initial=0):,}")

        def cell(row: Row) -> str:
            most = max(row[_SHARE + other] for other in self._names)
            halves = round(2 * width * row[_SHARE + name] / most)
            bar = "█" * (halves // 2) + "▌" * (halves % 2)
            return f"{row['counts'][name]:>{digits},} {bar:<{width}}"

        def shares(rows: Ints) -> Floats:
            result: Floats = 100 * self._counts[place, rows] / self._words[place]
            return result

        return number(_SHARE + name, self.groups[place].heading, shares, 2, brief=True, show=cell)

    def _by_group(self, key: str, heading: str, table: Ints) -> Figure:
        def values(rows: Ints) -> NDArray[Any]:
            return np.array([dict(zip(self._names, own)) for own in table[:, rows].T.tolist()])

        column = Column(key, heading, brief=False)
        return Figure(column, values, lambda rows: table[:, rows].sum(axis=0))

    def _highest(self, rows: Ints) -> NDArray[Any]:
        places = (self._counts[:, rows] / self._words[:, None]).argmax(axis=0)
        names: NDArray[Any] = np.array(self._names, object)[places]
        return names

    def _cautions(self, rows: Ints) -> NDArray[Any]:
        least = self._measure(measures.expected)(rows).min(axis=0)
        return item_table.caution_cells(
            {
                Caution.TOO_FEW_USERS: np.isnan(self._verdicts.p[rows]),
                Caution.SMALL_EXPECTED: least < measures.SMALLEST_EXPECTED,
            }
        )

    def _notes(self) -> list[str]:
        sizes = (
            f"{g.name}: {plural(g.people, 'person', 'people')}, {plural(g.words, 'word')}"
            for g in self.groups
        )
        notes = [Note.of(NoteKind.SIZES, "; ".join(sizes) + "."), *self._grouping.notes]
        small = [
            n
            for n, s in zip(self._names, self._group_counts.samples)
            if not significance.can_test(s)
        ]
        if small:
            fewest = significance.FEWEST_PEOPLE
            notes.append(f"Too few people to test (under {fewest}) in: {'; '.join(small)}.")
        if self.spec.pronouns:
            notes.append("Counts include pronouns.")
        return [*notes, *self._group_counts.notes(), item_table.KEY_TO_MARKS]
