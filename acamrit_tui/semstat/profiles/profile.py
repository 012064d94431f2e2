"""A frequency profile: how often each item is used, by how many people, and against a norm."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import Floats, Ints
from acamrit_tui.semstat import norms
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import CountSpec, GroupCounts, fields, notation
from acamrit_tui.semstat.counting.items import DENIED
from acamrit_tui.semstat.counting.tally import rules_of
from acamrit_tui.semstat.profiles import item_table
from acamrit_tui.semstat.profiles.field_words import field_words
from acamrit_tui.semstat.profiles.item_table import Figure, ItemTable, negated_cell, number
from acamrit_tui.semstat.stats import measures, significance
from acamrit_tui.semstat.tables.listing import Column, Listing, Row, shown
from acamrit_tui.semstat.tables.notes import Caution, Note, NoteKind
from acamrit_tui.semstat.tables.wording import plural

_BAR_CELLS = 4  # on each side; a cell for each doubling
_KEPT_PROFILES = 8


@dataclass(frozen=True)
class ProfileSpec:
    """What a profile or a comparison counts, and how finely."""

    by: tuple[str, ...] = ("sem",)  # keys of `fields.FIELDS`
    level: int | None = None  # of the semantic hierarchy: 1 is the letter, None the whole code
    polarity: bool = True
    opened: frozenset[str] = frozenset()  # codes that show their children, despite `level`
    within: tuple[tuple[str, str], ...] = ()  # count only the uses of these items of these fields
    grammar: bool = False  # list grammatical items; inside another item they always are
    pronouns: bool = False  # a resolved pronoun counts as its antecedent too
    norm: str = ""  # a name or path; empty for the settings'

    @property
    def counting(self) -> CountSpec:
        counting = CountSpec(fields.field_keys(self.by), self.within, pronouns=self.pronouns)
        depth = notation.Depth(
            self.level, self.polarity, self.opened if self.level else frozenset()
        )
        return replace(counting, depth=depth) if "sem" in counting.keys else counting

    def toggled(self, item: str) -> ProfileSpec:
        """With a field opened to show its children or, if it has none, with its parent closed."""
        code = notation.code_of(item)
        below = [c for c in tagset.all_fields() if code in tagset.lineage(c.rstrip("+-"))[:-1]]
        if below and code not in self.opened:
            return replace(self, opened=self.opened | {code})
        parent = code if code in self.opened else tagset.lineage(code)[-2:][0]
        return replace(
            self, opened=frozenset(c for c in self.opened if parent not in tagset.lineage(c))
        )

    def drilled(self, item: str) -> ProfileSpec | None:
        """The profile of the words behind an item, or None if it has only its lines behind it."""
        by = fields.field_keys(self.by)
        finer = [fields.FIELDS[key].opens for key in by]
        if not all(finer):
            return None
        within = (*self.within, *zip(by, notation.parts_of(item, len(by))))
        return replace(self, by=(finer[0],), within=within)

    def title(self) -> str:
        headings = " and ".join(fields.FIELDS[key].heading.lower() for key in self.counting.by)
        inside = (f"{item} {fields.item_name((key,), item)}".strip() for key, item in self.within)
        return f"by {headings}" + "".join(f", in {name}" for name in inside)


def profile(corpus: Corpus, scope: Scope, spec: ProfileSpec = ProfileSpec()) -> Profile:
    """The last few profiles are kept, for as long as nothing that they rest on changes."""
    norm = norms.load(corpus, spec.norm, scope.questions)
    key = scope, spec, corpus.revision, norm, rules_of(corpus, spec.counting)
    kept: dict[object, Profile] = corpus.cached("profiles", dict)
    kept[key] = kept.pop(key) if key in kept else Profile(corpus, scope, spec)
    if len(kept) > _KEPT_PROFILES:
        del kept[next(iter(kept))]
    return kept[key]


class Profile:
    """A frequency profile, as the counts stood when it was made; a correction outdates it."""

    def __init__(self, corpus: Corpus, scope: Scope, spec: ProfileSpec) -> None:
        self.spec, counting = spec, spec.counting
        self._corpus, self._scope = corpus, scope
        norm = norms.load(corpus, spec.norm, scope.questions)
        named = replace(counting, pronouns=False)
        self._group_counts = GroupCounts.of(corpus, scope, counting)
        self._sample = self._group_counts.samples[0]
        self.words, self.people = self._sample.words, self._sample.persons
        plain = GroupCounts.of(corpus, scope, named) if counting.pronouns else self._group_counts
        self._keyness = norms.Keyness(corpus, scope, named, plain, norm)
        self._named = plain.samples[0].count
        if plain is not self._group_counts:
            rows = plain.rows_of(self._group_counts.items)
            self._keyness.select(rows)
            self._named = np.append(self._named, 0)[rows]
        self._table = ItemTable(
            counting.by, self._group_counts.items, counting.prefix, self._order()
        )

    def _order(self) -> Ints:
        """Significant over-use, then under-use, then the rest; the best evidence first in each."""
        keyness = self._keyness
        kind = np.where(
            keyness.significant, keyness.direction < 0, 2 + np.isnan(keyness.verdicts.p)
        )
        evidence = np.nan_to_num(keyness.verdicts.evidence)
        evidence = np.where(kind == 2, evidence * keyness.direction, evidence)
        return np.lexsort((-self._sample.count, -evidence, kind))

    def hits(self, item: str) -> Hits:
        """Exactly the uses behind an item's count."""
        return self._group_counts.hits(self._table.row_of(item))

    def listing(
        self, sort: str = "", descending: bool | None = None, contains: str = ""
    ) -> Listing:
        """`sort` is a column's key, or empty for the order of the test across people."""
        keyness, grammar = self._keyness, self.spec.grammar or bool(self.spec.within)
        verdicts = keyness.verdicts
        figures = [
            *self._count_figures(),
            *self._norm_figures(),
            *item_table.verdict_figures(
                verdicts.p, verdicts.q, keyness.significant, self._cautions
            ),
        ]
        if self.spec.counting.keys == ("sem",):
            figures.append(
                Figure(
                    Column("words", "Words", "quote", show=lambda row: ", ".join(row["words"])),
                    self._words_of,
                )
            )
        view = sort, descending, contains, grammar
        return self._table.listing(f"Profile {self.spec.title()}", figures, self._notes(), view)

    @cached_property
    def _field_words(self) -> dict[str, list[str]]:
        return field_words(self._corpus, self._scope, self.spec.counting.depth)

    def _words_of(self, rows: Ints) -> NDArray[Any]:
        words = (self._field_words.get(self._table.items[row], []) for row in rows.tolist())
        return np.fromiter(words, object, len(rows))

    def _count_figures(self) -> list[Figure]:
        count, people = self._sample.count, self._sample.people
        figures = [
            number("count", "Count", count.__getitem__, brief=True),
            number("share", "%", lambda rows: 100 * count[rows] / self.words, 2, brief=True),
            number(
                "people",
                "People",
                people.__getitem__,
                brief=True,
                show=lambda row: f"{row['people']:,} of {self.people:,}",
            ),
            number("dp", "DP", self._group_counts.dispersion, 2, smallest_first=True),
        ]
        if self.spec.pronouns:
            added = np.maximum(count - self._named, 0)
            figures.insert(1, number("pronouns", "By pronoun", added.__getitem__, brief=True))
        if self.spec.counting.keys == ("category",):
            figures += self._negation_figures()
        return figures

    def _negation_figures(self) -> list[Figure]:
        """How many of a category's uses are negated mentions."""
        denied = GroupCounts.of(self._corpus, self._scope, CountSpec((DENIED,)))
        negated = denied.samples[0].padded().count[denied.rows_of(self._table.items)]
        shares = measures.ratio(100 * negated, self._sample.count, 0)
        return [
            number("negated", "Negated", negated.__getitem__, brief=True, show=negated_cell),
            number("negated_share", "Negated %", shares.__getitem__, 1),
        ]

    def _measure(self, measure: Callable[[Floats, Floats], Floats]) -> Callable[[Ints], Floats]:
        """A measure of both counts and both sizes, for the rows where the norm has a count."""
        own, other, exact = self._keyness.own, self._keyness.other, self._keyness.exact
        sizes = np.array([own.words, other.words], np.float64)

        def values(rows: Ints) -> Floats:
            counts = np.array([own.count[rows], other.count[rows]], np.float64)
            return np.where(exact[rows], measure(counts, sizes), np.nan)

        return values

    def _norm_figures(self) -> list[Figure]:
        keyness, measure = self._keyness, self._measure
        log_ratio = measure(measures.log_ratio)

        def bound(side: int) -> Callable[[Ints], Floats]:
            def values(rows: Ints) -> Floats:
                own, other = keyness.own[rows], keyness.other[rows]
                design_effect = [own.design_effect, other.design_effect]
                margin = measures.log_ratio_margin([own.count, other.count], design_effect)
                return log_ratio(rows) + side * margin

            return values

        uses = np.array(["", "over", "under"], object)[keyness.direction.astype(np.intp)]
        share = measure(lambda counts, sizes: measures.ratio(100 * counts[1], sizes[1]))
        chi_squared = measure(measures.chi_squared)
        return [
            number(
                "norm_count", "Norm", measure(lambda counts, _: counts[1]), show=self._norm_cell
            ),
            number("norm_share", "Norm %", share, 2),
            number("chi2", "χ²", chi_squared, 1, brief=True, show=item_table.chi_squared_cell),
            number("ll", "LL", measure(measures.log_likelihood), 1),
            number("log_ratio", "Log Ratio", log_ratio, 2),
            number("log_ratio_low", "LR low", bound(-1), 2),
            number("log_ratio_high", "LR high", bound(1), 2),
            number("percent_diff", "%DIFF", measure(measures.percent_difference), 1),
            number("bic", "BIC", measure(measures.bic), 1),
            Figure(Column("use", "Less│More", show=self._bar), uses.__getitem__, log_ratio),
        ]

    def _norm_cell(self, row: Row) -> str:
        if row["norm_count"] is not None:
            return shown(row["norm_count"])
        return (
            f"under {self._keyness.floor}"
            if Caution.RARE_IN_NORM in row["caution"].kinds
            else "no norm"
        )

    def _bar(self, row: Row) -> str:
        if row["log_ratio"] is None:
            return "norm rare" if Caution.RARE_IN_NORM in row["caution"].kinds else "no norm"
        cells = min(round(abs(row["log_ratio"])) or row["significant"], _BAR_CELLS)
        less, more = ("", "█" * cells) if row["use"] == "over" else ("░" * cells, "")
        return f"{less:>{_BAR_CELLS}}│{more:<{_BAR_CELLS}}"

    def _cautions(self, rows: Ints) -> NDArray[Any]:
        keyness = self._keyness
        exact, rare = keyness.exact[rows], keyness.rare[rows]
        least = self._measure(lambda counts, sizes: measures.expected(counts, sizes).min(axis=0))
        few = keyness.own.people[rows] < significance.FEWEST_USERS
        return item_table.caution_cells(
            {
                Caution.TOO_FEW_USERS: (exact | rare) & few & np.isnan(keyness.verdicts.p[rows]),
                Caution.SMALL_EXPECTED: least(rows) < measures.SMALLEST_EXPECTED,
                Caution.RARE_IN_NORM: rare,
                Caution.NOT_IN_NORM: ~exact & ~rare,
                Caution.POOLED_SPELLINGS: keyness.is_pooled[rows],
            },
            keyness.floor,
        )

    def _notes(self) -> list[str]:
        people = plural(self.people, "person", "people")
        sizes = Note.of(NoteKind.SIZES, f"{plural(self.words, 'word')} by {people}.")
        notes = [sizes, *self._keyness.notes]
        if not significance.can_test(self._sample):
            notes.append(f"Too few people to test: it takes {significance.FEWEST_PEOPLE}.")
        if self.spec.pronouns:
            notes.append("Counts include pronouns; the comparison with the norm does not.")
        return [*notes, *self._group_counts.notes(), item_table.KEY_TO_MARKS]
