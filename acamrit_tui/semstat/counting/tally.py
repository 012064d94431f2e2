"""Each part of the talk's count of each item, counted once and kept in the store.

A part is counted when it is first wanted, and again only if its mark has changed.
"""

from __future__ import annotations

import hashlib
from collections import OrderedDict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.store import counts as stored
from acamrit_pipeline.store import paging
from acamrit_pipeline.store.counts import Block
from acamrit_pipeline.text.arrays import Ints, Mask, distinct, gather, mask_of, ranges
from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat.corpus import derived
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.excerpts import Excerpt, excerpts, places_of
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.parts import Parts
from acamrit_tui.semstat.corpus.wording import Hashes
from acamrit_tui.semstat.counting import selection
from acamrit_tui.semstat.counting.encoders import ItemEncoder, Joined
from acamrit_tui.semstat.counting.items import CountSpec, Items
from acamrit_tui.semstat.counting.marks import marks_of
from acamrit_tui.semstat.counting.notation import JOIN, parts_of
from acamrit_tui.semstat.counting.numbering import Names
from acamrit_tui.semstat.stats.person_counts import PersonCounts

PIECE_TOKENS = 1 << 17  # few enough for their arrays to stay in the processor's cache
_STORED_SHARE = 0.02  # of the project: once so much has been read, the counts are stored again
_KEPT_TALLIES = 12
_KEPT_CELLS = 60_000_000


class Counted(NamedTuple):
    """One segment's counts."""

    parts: Ints  # for each person of `cells`, the part that it is; -1 if that has since changed
    cells: PersonCounts


class _Uses(NamedTuple):
    """The uses of items in some turns."""

    rows: Ints  # of the encoding's own tokens
    owners: Ints
    items: Ints  # 0 for none


def tally_of(corpus: Corpus, parts: Parts, counting: CountSpec) -> Tally:
    """The tallies that were used last stay in memory."""
    kept: OrderedDict[object, Tally] = corpus.cached("tallies", OrderedDict, lasting=True)
    key = counting, bool(parts.questions), rules_of(corpus, counting)
    if (tally := kept.pop(key, None)) is None:
        while len(kept) >= _KEPT_TALLIES or sum(map(Tally.cells, kept.values())) > _KEPT_CELLS:
            kept.popitem(last=False)
        tally = Tally(corpus, *key)
    kept[key] = tally
    return tally


def rules_of(corpus: Corpus, counting: CountSpec) -> str:
    """What counts by category rest on in every file alike."""
    if not counting.is_coded:
        return ""
    from acamrit_tui.semstat.categories.outline import outline_of  # loads the query parser

    outline = outline_of(corpus)
    return ascii((outline.map.sources, outline.names))


class Tally:
    """The counts of one kind of item, for each speaker or for each speaker and question."""

    def __init__(self, corpus: Corpus, counting: CountSpec, by_question: bool, rules: str) -> None:
        self._corpus, self._counting, self._rules = corpus, counting, rules
        kind = _digest(counting.keys, counting.pronouns, by_question)
        self._path = stored.path_of(corpus.project.store, kind)
        self._is_stored = counting.is_stored and derived.is_large(corpus)
        self._names, self._blocks = Names(), dict[str, Block]()
        self._firsts = Labels.of([])  # each item's first field
        self._read = 0  # tokens, since the counts were loaded or stored
        self._opened: set[str] = set()  # segments
        if self._is_stored:
            _, names, self._blocks = stored.load(self._path, corpus.manifest, self._key())
            self._names = Names(names)

    def _key(self) -> str:
        return _digest(self._corpus.manifest.recipe, derived.code_digest(), self._rules)

    @property
    def items(self) -> Names | ItemEncoder | Joined:
        """What names the items' numbers. N-grams are too many to name until they are shown."""
        return self._whole.items if self._counting.span > 1 else self._names

    def selected(self, counting: CountSpec) -> tuple[Names, Ints]:
        """The items of a count that has this for its basis, and the number of each of its own."""
        if len(self._firsts) != len(self._names):
            self._firsts = Labels.of([name.partition(JOIN)[0] for name in self._names.all])
        return selection.selected(counting, self._names, self._firsts)

    def cells(self) -> int:
        return sum(len(block.counts) for block in self._blocks.values())

    def counted(self, parts: Parts, wanted: Mask) -> list[Counted]:
        """Counts that have every wanted part, and perhaps others."""
        marks = marks_of(self._corpus, parts, coded=self._counting.is_coded)
        found = self._parts_marked(marks)
        is_known = mask_of(np.concatenate([[-1], *found.values()]), len(parts) + 1)[:-1]
        if (missing := wanted & ~is_known).any():
            none = np.zeros(0, np.int64)
            for excerpt in self._excerpts(parts, missing):
                self._count(excerpt, parts, missing, marks, found.get(excerpt.segment, none))
            self._store()
            found = self._parts_marked(marks)
        return [Counted(found[n], PersonCounts(*block[1:])) for n, block in self._blocks.items()]

    def _parts_marked(self, marks: Hashes) -> dict[str, Ints]:
        """For each block, the part that has each of its marks now, or -1."""
        order = np.argsort(marks)
        in_order, found = marks[order], {}
        for segment, block in self._blocks.items():
            places = in_order.searchsorted(block.marks) % len(marks)
            found[segment] = np.where(in_order[places] == block.marks, order[places], -1)
        return found

    def _count(
        self, excerpt: Excerpt, parts: Parts, missing: Mask, marks: Hashes, held: Ints
    ) -> None:
        """Make a segment's block again, from what still holds in it and the missing parts."""
        encoding, of_turn = self._encoding(excerpt), parts.of_turns_in(excerpt)
        own = distinct(of_turn[missing[of_turn]], held[held >= 0])
        places = np.zeros(len(parts), np.int32)
        places[own] = np.arange(len(own))
        pieces = self._uses(excerpt, encoding, np.where(missing[of_turn], places[of_turn], -1))
        cells = PersonCounts.sum([PersonCounts.of(items, owners) for _, owners, items in pieces])
        if encoding.items is not self.items:
            cells = cells.renamed(self._names.number(encoding.items.names(cells.items)))
        if (held >= 0).any():
            old = PersonCounts(*self._blocks[excerpt.segment][1:])
            cells = PersonCounts.sum([old.regrouped(np.where(held < 0, -1, places[held])), cells])
        columns = cells.items, cells.people_per_item, cells.person, cells.counts
        self._blocks[excerpt.segment] = Block(marks[own], *columns)
        self._note_reading(excerpt)

    def _note_reading(self, excerpt: Excerpt) -> None:
        """A segment's columns are read whole the first time, however little of it is counted."""
        self._read += len(excerpt.text.tokens)
        if excerpt.segment not in self._opened:
            self._opened.add(excerpt.segment)
            is_inside = places_of(self._corpus)[0].isin({excerpt.segment})
            self._read += int(self._corpus.text.documents.tokens[is_inside].sum())

    def _store(self) -> None:
        corpus = self._corpus
        if self._is_stored and self._read >= _STORED_SHARE * len(corpus.text.tokens):
            counts = stored.Counts(self._key(), self._names.all, self._blocks)
            stored.save(self._path, corpus.manifest, counts)
            self._read = 0

    def hits(self, parts: Parts, users: Mask, numbers: Ints) -> Hits:
        """The uses of some items in some parts, in the order of the text."""
        wanted, found = set(self.items.names(numbers)), []
        for excerpt in self._excerpts(parts, users):
            turns = users[parts.of_turns_in(excerpt)] & self._may_hold(excerpt, wanted)
            if not turns.any():
                continue
            encoding, owners = self._encoding(excerpt), turns - 1
            uses = [(rows, items) for rows, _, items in self._uses(excerpt, encoding, owners)]
            rows, items = map(np.concatenate, zip(*uses))
            codes = numbers
            if encoding.items is not self.items:
                codes = np.flatnonzero(mask_of(items, len(encoding.items)))
                codes = codes[[name in wanted for name in encoding.items.names(codes)]]
            hits = encoding.hits(rows[gather(mask_of(codes, len(encoding.items)), items)])
            found.append(hits if self._is_whole else excerpt.moved(hits))
        return Hits.merged(found)

    def _may_hold(self, excerpt: Excerpt, items: set[str]) -> Mask:
        """For each turn, whether it may have a use of some items, by their first field alone."""
        text, sieve = excerpt.text, self._counting.sieve
        if sieve is None:
            return np.ones(len(text.turns), np.bool_)
        firsts = {parts_of(item, len(self._counting.keys))[0] for item in items}
        return mask_of(text.turn_of(np.flatnonzero(sieve(text.tokens, firsts))), len(text.turns))

    def _excerpts(self, parts: Parts, wanted: Mask) -> Iterator[Excerpt]:
        text = self._corpus.text
        documents = text.owners("speakers")[parts.speaker[wanted]]
        return excerpts(self._corpus, mask_of(documents, len(text.documents)))

    @property
    def _is_whole(self) -> bool:
        """Whether one encoding reads the project's own columns, or else one reads each excerpt."""
        return self._counting.span > 1 or self._counting.is_coded

    @cached_property
    def _whole(self) -> Items:
        return Items(self._corpus, self._counting)

    def _encoding(self, excerpt: Excerpt) -> Items:
        if self._is_whole:
            return self._whole
        return Items(self._corpus, self._counting, excerpt.text.tokens)

    def _uses(self, excerpt: Excerpt, encoding: Items, owner_of: Ints) -> Iterator[_Uses]:
        """What is said in the turns that have an owner, not -1. Hidden uses have no item."""
        text, unseen = excerpt.text, hidden(self._corpus)
        turns = np.flatnonzero(owner_of >= 0)
        paging.release()
        starts, lengths = text.turn_starts[turns], text.turns.length[turns]
        for low, high in pairwise(_cuts(lengths, PIECE_TOKENS).tolist()):
            rows = ranges(starts[low:high], lengths[low:high])
            read = excerpt.in_project("tokens", rows) if self._is_whole else rows
            places, items = encoding.read(read)
            if len(unseen):
                items = items * ~unseen.covers(excerpt.in_project("tokens", rows[places]))
            owners = np.repeat(owner_of[turns[low:high]], lengths[low:high])
            yield _Uses(read[places], owners[places], items)


def _cuts(sizes: Ints, most: int) -> Ints:
    """Where to cut a list of sizes into runs that add up to about `most`, both ends included."""
    ends = np.cumsum(sizes, dtype=np.int64)
    inner = ends.searchsorted(np.arange(most, sizes.sum(dtype=np.int64), most)) + 1
    return np.array(sorted({0, *inner.tolist(), len(sizes)}))


def _digest(*values: object) -> str:
    return hashlib.blake2b(ascii(values).encode(), digest_size=8).hexdigest()
