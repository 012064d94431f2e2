"""Turns tokens into the items of any combination of fields."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np

from acamrit_pipeline.stages.semtag.methods import LABELS, Method
from acamrit_pipeline.text.arrays import Ints, ranges
from acamrit_pipeline.text.tables import Tokens
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.counting import encoders
from acamrit_tui.semstat.counting.encoders import ItemEncoder, Joined, Only
from acamrit_tui.semstat.counting.fields import FIELDS, FINEST, JOIN, Depth
from acamrit_tui.semstat.counting.links import FieldLinks, Links
from acamrit_tui.semstat.counting.numbering import Names

OWN_ENTRY = "own-entry"  # a field with one item, itself: the tokens that the project's lexicon tags
MAX_GRAM_WORDS = 20_000_000
_WHOLE_IDIOMS = {"sem", "term", "idiom"}
Places = Ints | slice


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
    def prefix(self) -> str:
        """What every item starts with."""
        return "".join(item + JOIN for _, item in self.within)

    @property
    def adds_pronouns(self) -> bool:
        return self.pronouns and all(FIELDS[key].follows_pronouns for key in self.keys)

    def can_count(self, words: int) -> bool:
        return self.span == 1 or words <= MAX_GRAM_WORDS

    @property
    def span(self) -> int:
        return max(FIELDS[key].spans for key in self.keys if key != OWN_ENTRY)


class Categories(Names):
    """The user's categories. A token may be in several."""

    def __init__(self, corpus: Corpus) -> None:
        from acamrit_tui.semstat.categories.hits import category_hits

        super().__init__()
        self._found = partial(category_hits, corpus)
        self._corpus, self._revision = corpus, -1

    def _refresh(self) -> None:
        if self._revision == self._corpus.revision:
            return
        found, none = self._found(), np.zeros(0, np.int64)
        starts = np.concatenate([none, *(hits.starts for hits in found.values())])
        stops = np.concatenate([none, *(hits.stops for hits in found.values())])
        order = np.argsort(starts, kind="stable")
        self._hits, self._revision = Hits(starts, stops)[order], self._corpus.revision
        self._codes = np.repeat(self.number(found), [*map(len, found.values())] or 0)[order]
        self._any = np.zeros(len(self._corpus.text.tokens), np.bool_)
        self._any[starts] = True

    def _at(self, rows: Ints) -> tuple[Ints, Ints]:
        """Each hit that starts at one of the rows: its place in `rows`, and its number."""
        self._refresh()
        places = np.flatnonzero(self._any.take(rows))
        first, stop = (self._hits.starts.searchsorted(rows[places], s) for s in ("left", "right"))
        return np.repeat(places, stop - first), ranges(first, stop - first)

    def every(self, rows: Ints) -> tuple[Ints, Ints]:
        """A place in `rows` and a code, for each category that each token is in."""
        places, hits = self._at(rows)
        return places, self._codes[hits]

    def codes(self, rows: Ints) -> Ints:
        """One category of each token."""
        codes, (places, found) = np.zeros(len(rows), np.int32), self.every(rows)
        codes[places] = found
        return codes

    def stops(self, rows: Ints) -> Ints:
        stops, (places, hits) = rows + 1, self._at(rows)
        np.maximum.at(stops, places, self._hits.stops[hits])
        return stops


def coder_of(
    corpus: Corpus, key: str, depth: Depth = FINEST, pronouns: bool = False
) -> ItemEncoder:
    """The coder of a field. Those with a large vocabulary and no options are shared."""
    tokens = corpus.text.tokens
    if key == "sem":
        return encoders.Sem(tokens, depth)
    if key in ("link", "link-sem"):
        return (Links if key == "link" else FieldLinks)(tokens, pronouns)
    if key == "category":
        return Categories(corpus)
    if key == OWN_ENTRY:
        return encoders.Plain(tokens.sem_method, lambda m: key * (m == LABELS[Method.PROJECT]))
    if (length := FIELDS[key].spans) > 1:
        return encoders.Gram(tokens, coder_of(corpus, "word"), length)
    builders = {
        "word": lambda: encoders.Plain(tokens.word),
        "lemma": lambda: encoders.Plain(tokens.lemma),
        "term": lambda: encoders.Term(tokens, tokens.word),
        "pos": lambda: encoders.Pos(tokens, coder_of(corpus, "word")),
        "idiom": lambda: encoders.Plain(tokens.idiom_name),
    }
    coder: ItemEncoder = corpus.cached(("coder", key), builders[key], lasting=True)
    return coder


class Items:
    """The items of one `CountSpec`, numbered as they are met."""

    def __init__(self, corpus: Corpus, counting: CountSpec) -> None:
        self._tokens: Tokens = corpus.text.tokens
        self._counting = counting
        self._own = [coder_of(corpus, k, counting.depth, counting.pronouns) for k in counting.keys]
        self._only = [Only(coder, item) for coder, (_, item) in zip(self._own, counting.within)]
        parts = [*self._only, *self._own[len(self._only) :]]
        self.items: ItemEncoder | Joined = parts[0]
        self._joins: list[Joined] = []
        for part in parts[1:]:
            self.items = Joined(self.items, part, JOIN)
            self._joins.append(self.items)
        self._whole_idioms = not _WHOLE_IDIOMS.isdisjoint(counting.keys)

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
        for number, coder in enumerate(self._own):
            if isinstance(coder, Categories):
                among, codes = coder.every(rows[places])
                places = np.arange(len(rows))[places][among]
                parts = [part[among] for part in parts]
            else:
                codes = coder.codes(rows)[places]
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
        for coder in self._own:
            if isinstance(coder, Categories):
                stops = np.maximum(stops, coder.stops(starts))
        return Hits(starts, stops)
