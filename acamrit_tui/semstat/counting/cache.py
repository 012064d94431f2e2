"""Counts a project a block of people at a time, and again only where a correction falls."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from acamrit_pipeline.store import paging
from acamrit_pipeline.text.arrays import Ints, Mask, code_type, offsets, ranges
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.parts import Parts
from acamrit_tui.semstat.counting.items import CountSpec, Items
from acamrit_tui.semstat.stats.person_counts import PersonCounts

BLOCK_TOKENS = 1 << 17  # few enough for a block's arrays to stay in the processor's cache
_KEPT_COUNTS = 12
_KEPT_CELLS = 20_000_000


class SpeakerBlocks:
    """The talk gathered into units, the people of a test, and the units into blocks."""

    def __init__(self, corpus: Corpus, parts: Parts, unit_of: Ints) -> None:
        self.parts = parts
        self.unit_of, self._text, self._hidden = unit_of, corpus.text, hidden(corpus)
        size = int(unit_of.max(initial=-1)) + 1
        units = unit_of.astype(code_type(size)).take(parts.of_turn)
        self._turns = np.argsort(units, kind="stable").astype(np.int32)
        self._first_turns = offsets(np.bincount(units, minlength=size))
        tokens = np.bincount(units, self._text.turns.length, size).astype(np.int64)
        self.edges = _cuts(tokens, BLOCK_TOKENS)  # each block's first unit, and then the total
        self.words = np.bincount(unit_of, parts.words, size).astype(np.int64)

    def blocks_of(self, units: Ints) -> list[int]:
        return sorted(set((self.edges.searchsorted(units, "right") - 1).tolist()))

    def uses(self, encoding: Items, units: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
        """What some units say, in pieces: each use's token, its place in `units`, its item."""
        counts = self._first_turns[units + 1] - self._first_turns[units]
        turns = self._turns.take(ranges(self._first_turns[units], counts))
        owners = np.repeat(np.arange(len(units), dtype=np.int32), counts)
        lengths = self._text.turns.length.take(turns)
        for start, stop in pairwise(_cuts(lengths, 8 * BLOCK_TOKENS).tolist()):
            paging.release()
            rows = ranges(self._text.turn_starts.take(turns[start:stop]), lengths[start:stop])
            places, items = encoding.read(rows)
            rows = rows[places]
            if len(self._hidden):
                items = items * ~self._hidden.covers(rows)
            yield rows, np.repeat(owners[start:stop], lengths[start:stop])[places], items


def _cuts(sizes: Ints, most: int) -> Ints:
    """Where to cut a list of sizes into runs that add up to about `most`, both ends included."""
    ends = np.cumsum(sizes, dtype=np.int64)
    inner = ends.searchsorted(np.arange(most, sizes.sum(dtype=np.int64), most)) + 1
    return np.array(sorted({0, *inner.tolist(), len(sizes)}))


class BlockCounts:
    """Each unit's count of each item. A block is counted when it is first needed."""

    def __init__(self, speakers: SpeakerBlocks, encoding: Items) -> None:
        self.speakers, self.encoding = speakers, encoding
        self.counted: dict[int, PersonCounts] = {}

    def blocks(self, wanted: Mask) -> list[tuple[slice, PersonCounts]]:
        """The blocks with any wanted unit: their units, and cells that number those from 0."""
        edges = self.speakers.edges.tolist()
        found = []
        for block in self.speakers.blocks_of(np.flatnonzero(wanted)):
            start, stop = edges[block : block + 2]
            if block not in self.counted:
                pieces = self.speakers.uses(self.encoding, np.arange(start, stop))
                self.counted[block] = PersonCounts.sum(
                    [PersonCounts.of(i, owners) for _, owners, i in pieces]
                )
            found.append((slice(start, stop), self.counted[block]))
        return found


class CountCache:
    """The counts used last. After a correction it forgets the blocks of that file's speakers."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._kept: OrderedDict[tuple[object, CountSpec, object], BlockCounts] = OrderedDict()

    def get(self, parts: Parts, unit_of: Ints, counting: CountSpec) -> BlockCounts:
        units = parts, unit_of.tobytes()
        key = units, counting, self._coding() if "category" in counting.keys else None
        block_counts = self._kept.pop(key, None)
        if block_counts is None:
            earlier = (other.speakers for (same, *_), other in self._kept.items() if same == units)
            speakers = next(earlier, None) or SpeakerBlocks(self._corpus, parts, unit_of)
            block_counts = BlockCounts(speakers, Items(self._corpus, counting))
            while len(self._kept) >= _KEPT_COUNTS or self._cells() > _KEPT_CELLS:
                self._kept.popitem(last=False)
        self._kept[key] = block_counts
        return block_counts

    def _coding(self) -> object:
        """What counts by category rest on, besides the tags. Those that it outdates are dropped."""
        from acamrit_tui.semstat.categories.coding import coding_of  # loads the query parser

        coding = coding_of(self._corpus)
        basis = coding.map, coding.decisions, coding.passages
        for key in [key for key in self._kept if key[2] not in (None, basis)]:
            del self._kept[key]
        return basis

    def _cells(self) -> int:
        return sum(
            len(c.counts)
            for block_counts in self._kept.values()
            for c in block_counts.counted.values()
        )

    def after_change(self, start: int, stop: int) -> None:
        text = self._corpus.text  # a pronoun in another speaker's turn may stand for the token
        first, last = text.first_rows("tokens").searchsorted([start, stop - 1], "right")
        speakers = text.first_rows("speakers")[[first - 1, last]]
        for block_counts in self._kept.values():
            blocks = block_counts.speakers
            parts = slice(*blocks.parts.speaker.searchsorted(speakers))
            for block in blocks.blocks_of(blocks.unit_of[parts]):
                block_counts.counted.pop(block, None)
