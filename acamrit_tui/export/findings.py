"""Everything that a study's tables and report are made from, each worked out once."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from acamrit_pipeline.errors import AcamritError, UsageError
from acamrit_tui.export.privacy.gate import Gate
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
    gate: Gate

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
        """As it is exported."""
        return self.gate.listing(groups.scheme_listing(self.corpus, self.scope))

    @cached_property
    def splits(self) -> dict[str, str]:
        """The attributes and saved subcorpora that make a few groups of more than one person.

        Each has the split that gives its groups as they are exported.
        """
        splits = {name: own.split for name, own in self.gate.attributes.items() if own.split}
        saved = set(self.corpus.settings.subcorpora) - set(self.gate.attributes)
        usable = {}
        for name, split in (splits | {name: name for name in sorted(saved)}).items():
            try:
                found = groups.groups(self.corpus, self.scope, [split]).groups
            except UsageError:
                continue
            if len(found) <= MOST_GROUPS and any(group.people > 1 for group in found):
                usable[name] = split
        return usable

    @cached_property
    def comparisons(self) -> dict[tuple[str, str], Comparison]:
        """By attribute and field."""
        return {
            (name, by): Comparison(
                self.corpus, self.scope, [split], ProfileSpec((by,), grammar=True)
            )
            for name, split in self.splits.items()
            for by in self.fields
            if FIELDS[by].is_compared
        }

    @cached_property
    def styles(self) -> dict[str, style.Style]:
        """For the first few attributes with enough people to tell apart."""
        found: dict[str, style.Style] = {}
        for name, split in self.splits.items():
            if len(found) < MOST_STYLES:
                with suppress(AcamritError):
                    found[name] = style.analyse(self.corpus, self.scope, [split])
        return found

    def tables(self) -> dict[str, Listing]:
        """Every table, by the name of its file, with every row."""
        corpus = self.corpus
        tables = {
            "people": status.people_listing(corpus, self.scope),
            "files": status.file_listing(corpus.manifest),
            "scheme": groups.scheme_listing(corpus, self.scope),
            **{f"profile-{by}": own.listing() for by, own in self.profiles.items()},
            **{
                f"compare-{self.gate.label(name)}-{by}": own.listing()
                for (name, by), own in self.comparisons.items()
            },
            **{
                f"style-{self.gate.label(name)}": own.listing() for name, own in self.styles.items()
            },
            "quotes": quotes.listing(corpus, scope=self.scope),
            "quality": quality.listing(corpus),
        }
        return {n: self.gate.listing(t) for n, t in tables.items() if t is not None and t.size}
