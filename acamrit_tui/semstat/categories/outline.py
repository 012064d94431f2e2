"""A project's categories and how they nest, which takes no reading of the text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from acamrit_pipeline.disk import resources
from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.project.folder import CATEGORIES
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat.categories.mapfile import CategoryMap, read_map
from acamrit_tui.semstat.categories.mentions import Mentions, with_children
from acamrit_tui.semstat.categories.paths import at_path, in_order, last_name, parent_of, spelled_as
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import CODE, in_force

_SHOWN_NAMES = 20


def map_of(corpus: Corpus) -> CategoryMap:
    """categories.toml as it is now. It is the same object for as long as the file is the same."""
    path = corpus.project.path(CATEGORIES)
    stamp = resources.stamp([path] if path.exists() else [])
    latest: dict[str, CategoryMap] = corpus.cached("category map", dict, lasting=True)
    if stamp not in latest:
        latest.clear()
        latest[stamp] = read_map(corpus.project)
    return latest[stamp]


def outline_of(corpus: Corpus) -> Outline:
    return Outline(map_of(corpus), in_force(corpus, CODE).subjects)


class Outline:
    """The categories of a map, with any that only decisions name."""

    def __init__(self, category_map: CategoryMap, subjects: Labels) -> None:
        """`subjects` has the category of each decision."""
        self.map, subjects = category_map, subjects.compact()
        self._spellings = {name.casefold(): name for name in category_map.names}
        self.subjects: Labels = subjects.map(lambda name: spelled_as(name, self._spellings))
        # Paths, each parent before its children. Decisions keep a category that the file has lost.
        self.names = in_order([*category_map.names, *self.subjects.table])
        self._children: dict[str, list[str]] = defaultdict(list)
        for name in self.names:
            self._children[parent_of(name)].append(name)

    def at_path(self, typed: str) -> str | None:
        """The category with this path, in any case."""
        return at_path(typed, self._spellings)

    def named(self, typed: str) -> str:
        """The same or, failing that, the only one with this last name; or else a UsageError."""
        wanted = " ".join(typed.split()).casefold()
        alike = [name for name in self.names if last_name(name).casefold() == wanted]
        if path := self.at_path(typed) or (alike[0] if len(alike) == 1 else None):
            return path
        if alike:
            raise UsageError(f"{typed!r} may be any of {', '.join(alike)}; give its whole path")
        raise UsageError(f"no category is called {typed!r}; there are {self.some_names()}")

    def some_names(self) -> str:
        """The first categories, for a message."""
        more = "…" if self.names[_SHOWN_NAMES:] else ""
        return (", ".join(self.names[:_SHOWN_NAMES]) or "none yet") + more

    def family(self, name: str) -> list[str]:
        """A category and all inside it."""
        return [name, *(own for child in self._children[name] for own in self.family(child))]

    def gathered(self, name: str, own: Callable[[str], Mentions], tokens: Tokens) -> Mentions:
        """A category's hits with those of all inside it, given each one's own."""
        children = [self.gathered(child, own, tokens) for child in self._children[name]]
        return with_children(own(name), children, name in self.map.poles, tokens)
