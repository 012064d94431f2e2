"""Turns tokens into the items of any combination of fields."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.stages.semtag.methods import LABELS, Method
from acamrit_pipeline.text.arrays import Ints, Places
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.counting import encoders
from acamrit_tui.semstat.counting.encoders import (
    ItemEncoder,
    Joined,
    Only,
    Overlapping,
    Plain,
    Term,
)
from acamrit_tui.semstat.counting.fields import FIELDS, Field, Sieve, Source, categories
from acamrit_tui.semstat.counting.notation import FINEST, JOIN, Depth

# Fields that no user can ask for.
OWN_ENTRY = "own-entry"  # has one item, itself: the tokens that the project's lexicon tags
HEADWORD = "headword"  # a lemma in its own case, or an idiom
DENIED = "denied"  # the categories' negated mentions
MAX_GRAM_WORDS = 20_000_000


@dataclass(frozen=True)
class CountSpec:
    """What is counted. An item has a part for each field, those of `within` first."""

    by: tuple[str, ...]
    within: tuple[tuple[str, str], ...] = ()
    depth: Depth = FINEST
    pronouns: bool = False

    @property
    def keys(self) -> tuple[str, ...]:
        """The fields. Beside a semantic field, which counts an idiom once, a word is a term."""
        keys = (*(key for key, _ in self.within), *self.by)
        return tuple("term" if key == "word" and "sem" in keys else key for key in keys)

    @property
    def fields(self) -> list[Field]:
        return [FIELDS[key] for key in self.keys if key in FIELDS]

    @property
    def prefix(self) -> str:
        """What every item starts with."""
        return "".join(item + JOIN for _, item in self.within)

    @property
    def adds_pronouns(self) -> bool:
        return self.pronouns and all(field.follows_pronouns for field in self.fields)

    def can_count(self, words: int) -> bool:
        return self.span == 1 or words <= MAX_GRAM_WORDS

    @property
    def span(self) -> int:
        return max((field.spans for field in self.fields), default=1)

    @property
    def is_coded(self) -> bool:
        return "category" in self.keys or DENIED in self.keys

    @property
    def is_stored(self) -> bool:
        """Whether the store keeps its counts."""
        return self.span == 1 and not self.within and self.depth == FINEST

    @property
    def sieve(self) -> Sieve | None:
        """That of its first field, if a use is always counted on a token that passes it."""
        if self.keys[0] not in FIELDS or self.adds_pronouns or self.depth != FINEST:
            return None
        return FIELDS[self.keys[0]].sieve

    @property
    def basis(self) -> CountSpec:
        """What is counted in its place, where its items are some or sums of another count's.

        >>> CountSpec(("word",), (("sem", "A5"),), Depth(2)).basis == CountSpec(("sem", "term"))
        True
        """
        if self.span > 1 or self.is_coded:
            return self
        return CountSpec(self.keys, pronouns=self.pronouns)

    @property
    def is_selection(self) -> bool:
        """Whether its items differ from those of its basis."""
        return (self.within, self.depth) != (self.basis.within, self.basis.depth)

    def part_for(self, place: int, part: str) -> str:
        """What one field's part of an item of its basis counts as; empty if it does not count."""
        part = self.depth.row(part) if self.keys[place] == "sem" else part
        return part if place >= len(self.within) or part == self.within[place][1] else ""


def _own_entry(method: str) -> str:
    return OWN_ENTRY if method == LABELS[Method.PROJECT] else ""


def _encoder(source: Source, key: str) -> ItemEncoder:
    tokens = source.tokens
    if key == OWN_ENTRY:
        return Plain(tokens.sem_method, _own_entry)
    if key == HEADWORD:
        return Term(tokens, tokens.lemma, str)
    return categories(source, negated=True) if key == DENIED else source.encoder(key)


class Items:
    """The items of one `CountSpec`, numbered as they are met."""

    def __init__(self, corpus: Corpus, counting: CountSpec, excerpt: Tokens | None = None) -> None:
        """Rows are those of the project's tokens, unless those of an `excerpt` are given."""
        alone = len(counting.keys) == 1
        source = Source(corpus, counting.depth, counting.pronouns, alone, excerpt)
        self._tokens, self._counting = source.tokens, counting
        self._own = [_encoder(source, key) for key in counting.keys]
        self._only = [Only(encoder, item) for encoder, (_, item) in zip(self._own, counting.within)]
        parts = [*self._only, *self._own[len(self._only) :]]
        self.items: ItemEncoder | Joined = parts[0]
        self._joins: list[Joined] = []
        for part in parts[1:]:
            self.items = Joined(self.items, part, JOIN)
            self._joins.append(self.items)
        self._whole_idioms = any(field.whole_idioms for field in counting.fields)

    def read(self, rows: Ints) -> tuple[Places, Ints]:
        """The uses in some whole turns: each one's place in `rows`, and its item or 0."""
        places, codes = self._read(rows)
        if not self._counting.adds_pronouns:
            return places, codes
        pronouns = np.flatnonzero(self._tokens.antecedent.take(rows))
        nouns: Ints = rows[pronouns] + self._tokens.antecedent[rows[pronouns]]
        if self._whole_idioms:
            nouns = self._tokens.idiom_starts(nouns)
        among, more = self._read(nouns)
        return np.r_[np.arange(len(rows))[places], pronouns[among]], np.r_[codes, more]

    def _read(self, rows: Ints) -> tuple[Places, Ints]:
        places: Places = slice(None)
        parts: list[Ints] = []
        for number, encoder in enumerate(self._own):
            if isinstance(encoder, Overlapping):
                among, codes = encoder.every(rows[places])
                places = np.arange(len(rows))[places][among]
                parts = [part[among] for part in parts]
            else:
                codes = encoder.codes(rows)[places]
            parts.append(self._only[number].among(codes) if self._only[number:] else codes)
        codes = parts[0]
        for join, part in zip(self._joins, parts[1:]):
            codes = join.pair(codes, part)
        return places, codes

    def hits(self, starts: Ints) -> Hits:
        """The whole stretch of each use, from the token that it is counted on."""
        stops = starts + self._counting.span
        if self._whole_idioms:
            stops = np.maximum(stops, encoders.idiom_stops(self._tokens, starts))
        for encoder in self._own:
            if isinstance(encoder, Overlapping):
                stops = np.maximum(stops, encoder.stops(starts))
        return Hits(starts, stops)
