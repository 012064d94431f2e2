"""What a concordance shows, as a recipe, so that it can follow a correction or a new subcorpus."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import fields
from acamrit_tui.semstat.profiles.compare import Comparison
from acamrit_tui.semstat.profiles.profile import ProfileSpec, profile
from acamrit_tui.semstat.search.concordance import Concordance
from acamrit_tui.semstat.search.query import find
from acamrit_tui.semstat.tables.wording import NOT


@dataclass(frozen=True)
class Search:
    """A recipe for a concordance: how to find its hits, then filter, sample and sort them."""

    title: str
    find: Callable[[Corpus, Scope], Hits]
    query: str = ""  # if the user typed one
    sort: tuple[str, ...] = ()
    filters: tuple[tuple[str, bool], ...] = ()  # a query, and whether to keep the hits near it
    sample: tuple[int, int] | None = None  # size and seed
    category: str = ""  # the one that its hits are in, which a yes or a no is then for

    @classmethod
    def of(cls, query: str) -> Search:
        return cls(query, lambda corpus, scope: find(corpus, query, scope), query)

    @classmethod
    def behind(
        cls, spec: ProfileSpec, item: str, split: Sequence[str] = (), group: str = ""
    ) -> Search:
        """The uses behind a row of a profile, or behind one group's cell in a comparison."""

        def hits(corpus: Corpus, scope: Scope) -> Hits:
            if split:
                return Comparison(corpus, scope, split, spec).hits(item, group)
            return profile(corpus, scope, spec).hits(item)

        title = f"{item} {fields.item_name(fields.field_keys(spec.by), item)}".strip()
        title += "".join(f", in {outer}" for _, outer in spec.within)
        category = item.removeprefix(NOT) if spec.by == ("category",) else ""
        return cls(title + (f", by {group}" if split else ""), hits, category=category)

    def run(
        self, corpus: Corpus, scope: Scope, hits: Hits | None = None
    ) -> tuple[Hits, Concordance]:
        """All the hits, which need not be found again if given, and those to show."""
        hits = self.find(corpus, scope) if hits is None else hits
        concordance = Concordance(corpus, hits, self.title)
        for query, keep in self.filters:
            concordance = concordance.filtered(query, keep)
        if self.sample:
            concordance = concordance.sampled(*self.sample)
        return hits, concordance.sorted_by(self.sort) if self.sort else concordance

    def caption(self) -> str:
        steps = [f"{'with' if keep else 'without'} {query}" for query, keep in self.filters]
        if self.sample:
            steps.append(f"sample of {self.sample[0]:,}")
        if self.sort:
            steps.append(f"sorted {' '.join(self.sort)}")
        return " · ".join([self.title, *steps])
