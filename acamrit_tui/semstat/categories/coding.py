"""Each category's hits and passages: its rules' hits, plus each yes, less each no.

Every count of a category comes from here.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from acamrit_pipeline.text.arrays import (
    Ints,
    Mask,
    distinct,
    less,
    mask_of,
    pair_keys,
    ranges,
    run_owners,
    split_keys,
)
from acamrit_tui.semstat.categories.mapfile import CategoryMap
from acamrit_tui.semstat.categories.mapper import Mapper
from acamrit_tui.semstat.categories.mentions import CODED, OPPOSITE, Mentions, by_row
from acamrit_tui.semstat.categories.outline import Outline, map_of
from acamrit_tui.semstat.categories.paths import lineage
from acamrit_tui.semstat.corpus import derived
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import CODE, Decisions, in_force
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.passages import Passages, passages_of

T = TypeVar("T")


def coding_of(corpus: Corpus) -> Coding:
    """The coding as it stands now. It is the same object for as long as nothing changes."""
    return corpus.cached("coding", lambda: _Keeper(corpus)).current()


class Verdicts(NamedTuple):
    """The latest decision on each passage for one category, in the order of the passages."""

    passages: Ints
    is_yes: Mask
    rows: Ints  # among the decisions in force


_UNDECIDED = Verdicts(np.zeros(0, np.int64), np.zeros(0, np.bool_), np.zeros(0, np.int64))


class Coding(Outline):
    """The categories as they stood at one moment. Each is worked out when it is first wanted.

    A category holds all that those inside it hold. A no takes away the hits of its own rules
    and of theirs, but never a yes.
    """

    def __init__(
        self,
        corpus: Corpus,
        category_map: CategoryMap,
        rule_hits: dict[str, Mentions],
        earlier: Coding | None,
    ) -> None:
        self.decisions: Decisions = in_force(corpus, CODE)
        super().__init__(category_map, self.decisions.subjects)
        self._corpus, self.rule_hits = corpus, rule_hits
        self._tokens = corpus.text.tokens
        self.passages: Passages = passages_of(corpus)
        self._verdicts = self._latest_verdicts()
        self._kept: dict[tuple[str, str], Any] = self._unchanged(earlier) if earlier else {}

    def _latest_verdicts(self) -> dict[str, Verdicts]:
        rows, numbers = self.passages.overlapping(self.decisions.starts, self.decisions.stops)
        keys = pair_keys(self.subjects.codes[rows], numbers)
        keys, latest = np.unique(keys[::-1], return_index=True)
        (categories, numbers), rows = split_keys(keys), rows[::-1][latest]
        is_yes = self.decisions.is_yes()[rows]
        edges = categories.searchsorted(np.arange(len(self.subjects.table) + 1)).tolist()
        return {
            name: Verdicts(numbers[start:stop], is_yes[start:stop], rows[start:stop])
            for name, start, stop in zip(self.subjects.table, edges, edges[1:])
        }

    def _unchanged(self, earlier: Coding) -> dict[tuple[str, str], Any]:
        """What was worked out before, for each family of categories that nothing has touched."""
        is_recut = earlier.passages is not self.passages

        def is_touched(name: str) -> bool:
            now, then = self.verdicts(name), earlier.verdicts(name)
            return (
                self.rule_hits.get(name) is not earlier.rule_hits.get(name)
                or not all(map(np.array_equal, now[:2], then[:2]))
                or (is_recut and len(now.passages) > 0)
            )

        touched = {lineage(name)[0] for name in {*self.names, *earlier.names} if is_touched(name)}
        return {
            (what, name): result
            for (what, name), result in earlier._kept.items()
            if lineage(name)[0] not in touched and not (is_recut and what in ("members", "ruled"))
        }

    def _once(self, what: str, name: str, build: Callable[[], T]) -> T:
        if (what, name) not in self._kept:
            self._kept[what, name] = build()
        result: T = self._kept[what, name]
        return result

    def verdicts(self, name: str) -> Verdicts:
        """The decisions made for this very category, and not for those around it."""
        return self._verdicts.get(name, _UNDECIDED)

    def yes(self, name: str) -> Ints:
        """The passages that analysts have put in a category, or in one inside it."""
        verdicts = map(self.verdicts, self.family(name))
        return distinct(*(own.passages[own.is_yes] for own in verdicts))

    def no(self, name: str) -> Ints:
        """The passages that analysts have kept out of a category, or out of one that holds it."""
        return less(self._refused(name), self.yes(name))

    def _refused(self, name: str) -> Ints:
        verdicts = map(self.verdicts, lineage(name))
        return distinct(*(own.passages[~own.is_yes] for own in verdicts))

    def undecided(self, name: str) -> Mask:
        """For each passage, whether it has neither a yes nor a no. A rule may have found it."""
        return ~mask_of(np.r_[self.yes(name), self._refused(name)], len(self.passages))

    def members(self, name: str) -> Ints:
        """A category's passages, in order."""
        return self._once("members", name, lambda: self.passages.of_hits(self.hits(name)))

    def ruled(self, name: str) -> Ints:
        """The passages that its rules find, whatever has been decided."""

        def build() -> Ints:
            return self.passages.of_hits(self.gathered(name, self._found, self._tokens).counted())

        return self._once("ruled", name, build)

    def hits(self, name: str) -> Hits:
        """A category's uses, whoever made them. A yes with no rule's hit in it is one use."""
        return self.mentions(name).counted()

    def mentions(self, name: str) -> Mentions:
        """The same with their kinds, and with the negated poles that are counted apart."""
        return self._once("mentions", name, lambda: self._with_yeses(name))

    @cached_property
    def rows(self) -> dict[str, Mentions]:
        """What each row of a profile counts: a category or, if it has any, its negated poles."""
        return by_row({name: self.mentions(name) for name in self.names})

    def of_passages(self, numbers: Ints) -> list[list[str]]:
        """Each passage's categories."""
        found: list[list[str]] = [[] for _ in numbers]
        starts, stops = self.passages.starts[numbers], self.passages.stops[numbers]
        for name in self.names:
            mentions = self.mentions(name)
            first, stop = (
                mentions.starts.searchsorted(own.astype(mentions.starts.dtype))
                for own in (starts, stops)
            )
            if (stop > first).any():
                near, places = mentions.take(ranges(first, stop - first)), run_owners(stop - first)
                inside = (self.passages.of_tokens(near.starts) >= 0) & (near.kinds != OPPOSITE)
                for place in set(places[inside].tolist()):
                    found[place].append(name)
        return found

    def notes(self, number: int) -> dict[str, str]:
        """What analysts wrote of a passage, by category."""
        return self._notes.get(number, {})

    @cached_property
    def _notes(self) -> dict[int, dict[str, str]]:
        notes: dict[int, dict[str, str]] = defaultdict(dict)
        is_noted = self.decisions.notes.test(bool)
        for name, (numbers, _, rows) in self._verdicts.items():
            for number, row in zip(numbers[is_noted[rows]].tolist(), rows[is_noted[rows]].tolist()):
                notes[number][name] = self.decisions.notes.at(row)
        return notes

    def _found(self, name: str) -> Mentions:
        """The hits of a category's own rules, but for a listening respondent's "okay"."""

        def build() -> Mentions:
            found, text = self.rule_hits.get(name) or Mentions.joined([]), self._corpus.text
            turns = text.turn_of(found.starts)
            answering = self._corpus.people.is_respondent[text.turn_speakers[turns]]
            return found.take(talk_of(self._corpus).heard[turns] | ~answering)

        return self._once("found", name, build)

    def _unrefused(self, name: str) -> Mentions:
        found = self._found(name)
        return found.take(~self._inside(found, self.no(name)))

    def _with_yeses(self, name: str) -> Mentions:
        found = self.gathered(name, self._unrefused, self._tokens)
        if not len(chosen := self.yes(name)):
            return found
        inside, is_apart = self._inside(found, chosen), found.kinds == OPPOSITE
        hit = self.passages.of_tokens(found.starts[inside & ~is_apart])
        added = less(chosen, hit)
        turn_ends = self._corpus.text.turn_starts[self.passages.turn[added] + 1]
        stops = np.minimum(self.passages.stops[added], turn_ends)
        coded = Mentions(self.passages.starts[added], stops, np.full(len(added), CODED))
        every = Mentions.joined([found.take(~(inside & is_apart)), coded])
        return every.take(np.argsort(every.starts, kind="stable"))

    def _inside(self, found: Mentions, numbers: Ints) -> Mask:
        """Whether each hit starts in one of some passages, which are in order."""
        inside = Hits(self.passages.starts, self.passages.stops)[numbers].covers(found.starts)
        inside[inside] = self.passages.of_tokens(found.starts[inside]) >= 0
        return inside


class _Keeper:
    """The keeper of the rules' hits and the coding, as corrections and the file change."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._map: CategoryMap | None = None
        self._coding: Coding | None = None

    def current(self) -> Coding:
        corpus, last, category_map = self._corpus, self._coding, map_of(self._corpus)
        is_new = category_map is not self._map
        if is_new and (self._map is None or category_map.sources != self._map.sources):
            self._mapper = Mapper(category_map)
            self._hits = self._all_hits(category_map)
        self._map = category_map
        now = self._map, self._hits, passages_of(corpus), in_force(corpus, CODE)
        then = (last.map, last.rule_hits, last.passages, last.decisions) if last else ()
        if last is None or any(one is not other for one, other in zip(now, then)):
            self._coding = last = Coding(corpus, self._map, self._hits, last)
        return last

    def _all_hits(self, category_map: CategoryMap) -> dict[str, Mentions]:
        corpus, names = self._corpus, category_map.names

        def build() -> dict[str, list[Mentions]]:
            found = self._mapper.apply(corpus.text.tokens, 0, len(corpus.text.tokens))
            return {"hits": [found[name] for name in names]}

        rules = repr((names, category_map.sources))
        parts = derived.kept(corpus, "rules", build, rules, derived.corrections(corpus))
        return {name: Mentions(*own) for name, own in zip(names, parts["hits"])}

    def after_change(self, start: int, stop: int) -> None:
        if self._map is None:
            return
        changed = {}
        for name, new in self._mapper.apply(self._corpus.text.tokens, start, stop).items():
            old = self._hits[name]
            low, high = old.starts.searchsorted(np.array([start, stop], old.starts.dtype))
            if not all(map(np.array_equal, old.take(slice(low, high)), new)):
                parts = old.take(slice(low)), new, old.take(slice(high, None))
                changed[name] = Mentions.joined(parts)
        if changed:
            self._hits = self._hits | changed
