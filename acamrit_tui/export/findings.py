"""Everything that a study's tables and report are made from, each worked out once."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from acamrit_pipeline.errors import AcamritError, UsageError
from acamrit_tui.export.pseudonyms import RealNames
from acamrit_tui.semstat import style
from acamrit_tui.semstat.categories import hits
from acamrit_tui.semstat.corpus import groups, status
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting import quality
from acamrit_tui.semstat.counting.fields import FIELDS
from acamrit_tui.semstat.profiles.compare import Comparison
from acamrit_tui.semstat.profiles.profile import Profile, ProfileSpec
from acamrit_tui.semstat.search import quotes
from acamrit_tui.semstat.tables.listing import Listing

MOST_GROUPS = 8
MOST_STYLES = 4


@dataclass
class Findings:
    """The profiles, comparisons and tables of one export, each worked out when first needed."""

    corpus: Corpus
    scope: Scope
    names: RealNames

    @cached_property
    def fields(self) -> list[str]:
        exported = [key for key, field in FIELDS.items() if field.is_exported]
        return [key for key in exported if key != "category" or hits.names(self.corpus.project)]

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        return {
            by: Profile(self.corpus, self.scope, ProfileSpec((by,), grammar=True))
            for by in self.fields
        }

    @cached_property
    def scheme(self) -> Listing:
        listing = groups.scheme_listing(self.corpus, self.scope)
        rows = [row for row in listing if self.names.shows(row["attribute"])]
        return Listing.of(listing.title, listing.columns, rows, listing.notes)

    @cached_property
    def splits(self) -> list[str]:
        """The attributes and saved subcorpora that make a few groups of more than one person."""
        usable = []
        for name in filter(
            self.names.shows, [*self.corpus.people.attributes, *self.corpus.settings.subcorpora]
        ):
            try:
                found = groups.groups(self.corpus, self.scope, [name]).groups
            except UsageError:
                continue
            if len(found) <= MOST_GROUPS and any(group.people > 1 for group in found):
                usable.append(name)
        return usable

    @cached_property
    def comparisons(self) -> dict[tuple[str, str], Comparison]:
        """By attribute and field."""
        return {
            (name, by): Comparison(
                self.corpus, self.scope, [name], ProfileSpec((by,), grammar=True)
            )
            for name in self.splits
            for by in self.fields
            if FIELDS[by].is_compared
        }

    @cached_property
    def styles(self) -> dict[str, style.Style]:
        """For the first few attributes with enough people to tell apart."""
        found: dict[str, style.Style] = {}
        for name in self.splits:
            if len(found) < MOST_STYLES:
                with suppress(AcamritError):
                    found[name] = style.analyse(self.corpus, self.scope, [name])
        return found

    def tables(self) -> dict[str, Listing]:
        """Every table, by the name of its file, with every row."""
        corpus = self.corpus
        tables = {
            "people": status.people_listing(corpus, self.scope),
            "files": status.file_listing(corpus.manifest),
            "scheme": self.scheme,
            **{f"profile-{by}": own.listing() for by, own in self.profiles.items()},
            **{
                f"compare-{self.names.text(name)}-{by}": own.listing()
                for (name, by), own in self.comparisons.items()
            },
            **{
                f"style-{self.names.text(name)}": own.listing() for name, own in self.styles.items()
            },
            "quotes": quotes.listing(corpus, scope=self.scope),
            "quality": quality.listing(corpus),
        }
        return {n: self.names.listing(t) for n, t in tables.items() if t is not None and t.size}
