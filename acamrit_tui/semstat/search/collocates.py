"""What is said near some hits, and how much more often than elsewhere."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Floats, Ints, offsets, ranges
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.counting import CountSpec, GroupCounts
from acamrit_tui.semstat.counting.fields import Source, grammar_test, item_name
from acamrit_tui.semstat.counting.items import Items
from acamrit_tui.semstat.counting.uses import COUNT, PEOPLE, count_uses, item_columns, ranked
from acamrit_tui.semstat.search.concordance import around
from acamrit_tui.semstat.stats import measures
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

FIELDS = ("word", "lemma", "sem", "pos")
ORDERS = ("log_dice", "mi", "ll", "count", "people")
WINDOW = 5  # tokens on each side
MAX_WINDOW = 50
_PIECE_HITS = 20_000
_COLUMNS = (
    COUNT,
    PEOPLE,
    Column("total", "Anywhere", "number"),
    Column("log_dice", "logDice", "number", decimals=1),
    Column("mi", "MI", "number", decimals=1),
    Column("ll", "LL", "number", decimals=1),
)


def collocates(
    corpus: Corpus,
    hits: Hits,
    scope: Scope,
    by: str = "word",
    window: int | tuple[int, int] = WINDOW,
) -> Collocates:
    """`window` is the tokens on each side, or on the left and on the right, within the turn."""
    left, right = (window, window) if isinstance(window, int) else window
    if by not in FIELDS:
        raise UsageError(f"collocates are by {', '.join(FIELDS)}, not by {by!r}")
    if not (min(left, right) >= 0 and 0 < max(left, right) <= MAX_WINDOW):
        raise UsageError(f"the window is from 1 to {MAX_WINDOW} tokens")
    return Collocates(corpus, Hits.union([scope.keep(corpus, hits)]), scope, by, (left, right))


class Collocates:
    """A token counts once however many hits it is near, and not at all if it is in one."""

    def __init__(
        self, corpus: Corpus, hits: Hits, scope: Scope, by: str, window: tuple[int, int]
    ) -> None:
        self._corpus, self._hits, self._by, self._window = corpus, hits, by, window
        self._encoding = Items(corpus, CountSpec((by,)))
        words, self._words_near = Source(corpus).encoder("word"), 0

        def pieces() -> Iterator[tuple[Ints, Ints]]:
            for rows, _ in self._near():
                self._words_near += int(np.count_nonzero(words.codes(rows)))
                yield rows, self._encoding.read(rows)[1]

        self._uses = count_uses(corpus, pieces())
        self.items = self._encoding.items.names(self._uses.items)
        self._cells = self._measures(GroupCounts.of(corpus, scope, CountSpec((by,))))

    def _near(self) -> Iterator[tuple[Ints, Ints]]:
        """In pieces: the tokens in the windows, and for each a hit that it is near."""
        hits, windows = self._hits, around(self._corpus, self._hits, *self._window)
        starts = np.maximum(windows.starts, np.r_[0, np.maximum.accumulate(windows.stops)][:-1])
        sizes = np.maximum(windows.stops - starts, 0)
        covered = hits.unnested()
        for first in range(0, len(hits), _PIECE_HITS):
            piece = slice(first, first + _PIECE_HITS)
            rows = ranges(starts[piece], sizes[piece])
            owners = (
                first + np.searchsorted(offsets(sizes[piece]), np.arange(len(rows)), "right") - 1
            )
            kept = ~covered.covers(rows) & ~hidden(self._corpus).covers(rows)
            yield rows[kept], owners[kept]

    def _measures(self, group_counts: GroupCounts) -> dict[str, Ints | Floats]:
        everyone, near = group_counts.samples[0], self._uses.counts
        total_of = dict(zip(group_counts.items, everyone.count.tolist()))
        total = np.maximum(near, np.array([total_of.get(item, 0) for item in self.items], np.int64))
        counts, sizes = [near, total - near], [self._words_near, everyone.words - self._words_near]
        excess = measures.ratio(near, measures.expected(counts, sizes)[0], 1)
        return {
            "count": near,
            "people": self._uses.people,
            "total": total,
            "log_dice": 14 + np.log2(2 * near / (len(self._hits) + total)),
            "mi": np.log2(excess),
            "ll": np.where(excess < 1, -1, 1) * measures.log_likelihood(counts, sizes),
        }

    def listing(self, order: str = "log_dice", grammar: bool = False, least: int = 1) -> Listing:
        """Those near the hits `least` times or more; grammatical items only if `grammar`."""
        if order not in ORDERS:
            raise UsageError(f"collocates are sorted by {', '.join(ORDERS)}, not by {order!r}")
        is_grammar = None if grammar else grammar_test((self._by,))
        counts = self._uses.counts
        shown = [n for n in ranked(self.items, self._cells[order], counts) if counts[n] >= least]
        shown = [n for n in shown if not (is_grammar and is_grammar(self.items[n]))]
        left, right = self._window
        notes = [f"Within {left} tokens before and {right} after {len(self._hits):,} hits."]

        def page(start: int, stop: int) -> list[Row]:
            return list(map(self._row, shown[start:stop]))

        return Listing("Collocates", [*item_columns(self._by), *_COLUMNS], len(shown), page, notes)

    def _row(self, number: int) -> Row:
        item = self.items[number]
        cells = {key: values[number].item() for key, values in self._cells.items()}
        return {"item": item, "name": item_name((self._by,), item), **cells}

    def hits(self, item: str) -> Hits:
        """Each use behind an item's count, from the collocate to the hit that it is near."""
        number = self._uses.items[self.items.index(item)]
        found = []
        for rows, owners in self._near():
            own = self._encoding.read(rows)[1] == number
            near = self._hits[owners[own]]
            found.append(
                (np.minimum(near.starts, rows[own]), np.maximum(near.stops, rows[own] + 1))
            )
        return Hits(*map(np.concatenate, zip(*found)))
