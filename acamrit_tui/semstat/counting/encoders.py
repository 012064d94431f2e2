"""An encoder says which item of one field each token counts as."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Protocol

import numpy as np

from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.arrays import Ints, Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE, Tokens, is_word
from acamrit_tui.semstat.counting.notation import FINEST, Depth
from acamrit_tui.semstat.counting.numbering import Names, Pairs, Recoding
from acamrit_tui.semstat.tables.wording import NOT


class ItemEncoder(Protocol):
    """What numbers the items of one field, and names them."""

    def __len__(self) -> int:
        """One more than the highest number given so far."""

    def codes(self, rows: Ints) -> Ints:
        """The number of each token's item, or 0. For n-grams and links, rows are whole turns."""

    def names(self, numbers: Ints) -> list[str]: ...


class Overlapping(ABC):
    """An encoder under which a token may count as several items."""

    @abstractmethod
    def every(self, rows: Ints) -> tuple[Ints, Ints]:
        """A place in `rows` and a code, for each item of each token."""

    @abstractmethod
    def stops(self, rows: Ints) -> Ints:
        """The row after the longest use that starts at each row."""


def spoken(label: str) -> str:
    """A word or lemma as an item: in lower case, and nothing if it is punctuation."""
    return label.lower() if is_word(label) else ""


class Plain(Names):
    """An encoder whose item follows from the token's label in one column."""

    def __init__(self, column: Labels, item_of: Callable[[str], str] = spoken) -> None:
        super().__init__()
        self._column, self._recoding = column, Recoding(self, item_of)

    def codes(self, rows: Ints) -> Ints:
        return self._recoding.at(self._column, rows)


class Pos(Plain):
    """An encoder of C7 tags without ditto digits, for words only."""

    def __init__(self, tokens: Tokens, words: ItemEncoder) -> None:
        from acamrit_pipeline.stages.claws.tagset import without_ditto

        super().__init__(tokens.pos, lambda tag: without_ditto(tag) if is_word(tag) else "")
        self._words = words

    def codes(self, rows: Ints) -> Ints:
        return np.where(self._words.codes(rows), super().codes(rows), 0)


@lru_cache(maxsize=1 << 15)  # each segment has much the same tags
def _field(depth: Depth, negated: bool, tag: str) -> str:
    is_denied = negated and tag and not tagset.is_grammatical(tag)
    return (NOT if is_denied else "") + depth.field(tag)


class Sem(Names):
    """An encoder of semantic fields. An idiom counts once, and a negated use has its own row."""

    def __init__(self, tokens: Tokens, depth: Depth) -> None:
        super().__init__()
        self._tokens = tokens
        self._plain = Recoding(self, partial(_field, depth, False))
        self._negated = Recoding(self, partial(_field, depth, True))

    def unnegated(self, rows: Ints) -> Ints:
        """The field of each token itself, even inside an idiom."""
        return self._plain.at(self._tokens.sem, rows)

    def codes(self, rows: Ints) -> Ints:
        tokens, codes = self._tokens, self.unnegated(rows)
        negated = np.flatnonzero(tokens.negated.take(rows))
        codes[negated] = self._negated.at(tokens.sem, rows[negated])
        codes *= tokens.counts_once(rows)
        return codes


def tagged_as(tokens: Tokens, items: set[str]) -> Mask:
    """Whether each token has the field of one of some items of the finest depth, negated or not."""
    fields = {item.removeprefix(NOT) for item in items}
    return tokens.sem.test(lambda tag: _field(FINEST, False, tag) in fields)


def spelled_as(column: Labels, items: set[str]) -> Mask:
    """Whether each word or lemma is one of some items."""
    return Labels(column.codes, list(map(str.lower, column.table))).isin(items)


class Term(Plain):
    """An encoder of words or lemmas, with an idiom as one item that stands on its first word."""

    def __init__(
        self, tokens: Tokens, column: Labels, item_of: Callable[[str], str] = str.lower
    ) -> None:
        super().__init__(column, item_of)
        self._tagged = Plain(tokens.sem, str)  # "$" is a term, since it has a field; "," is not
        self._tokens, self._idioms = tokens, Recoding(self, item_of)

    def single(self, rows: Ints) -> Ints:
        """Each token itself, even inside an idiom."""
        return super().codes(rows)

    def whole(self, rows: Ints) -> Ints:
        """Each token or, for any word of an idiom, that idiom."""
        codes, names = self.single(rows), self._tokens.idiom_name
        members = np.flatnonzero(self._tokens.idiom.take(rows))
        firsts = self._tokens.idiom_starts(rows[members])
        codes[members] = self._idioms.at(names, firsts)
        return codes

    def codes(self, rows: Ints) -> Ints:
        counted = self._tokens.counts_once(rows) & (self._tagged.codes(rows) != 0)
        return np.where(counted, self.whole(rows), 0)


def idiom_stops(tokens: Tokens, starts: Ints) -> Ints:
    """The row after the last word of the idiom at each start, or after the token itself."""
    stops, open_ones = starts + 1, np.flatnonzero(tokens.idiom[starts] == 1)
    for step in range(1, int(tokens.idiom.max(initial=0))):
        open_ones = open_ones[starts[open_ones] + step < len(tokens)]
        members = open_ones[tokens.idiom[starts[open_ones] + step] == step + 1]
        stops[members] = starts[members] + step + 1
    return stops


class Joined:
    """An encoder whose items are made of an item of each of two others."""

    def __init__(self, first: ItemEncoder | Joined, second: ItemEncoder, join: str) -> None:
        self._first, self._second, self._join = first, second, join
        self._pairs = Pairs()

    def __len__(self) -> int:
        return len(self._pairs)

    def pair(self, first: Ints, second: Ints) -> Ints:
        """The number of each pair, or 0 where either part is missing."""
        both = np.flatnonzero((first != 0) & (second != 0))
        codes = np.zeros(len(first), np.int32)
        codes[both] = self._pairs.number(first.take(both), second.take(both))
        return codes

    def names(self, numbers: Ints) -> list[str]:
        first, second = self._pairs.split(numbers)
        return [*map(self._join.join, zip(self._first.names(first), self._second.names(second)))]


class Gram(Joined):
    """An encoder of runs of words in a sentence, with no punctuation, counted on their first."""

    def __init__(self, tokens: Tokens, words: ItemEncoder, length: int) -> None:
        self._shorter: ItemEncoder = Gram(tokens, words, length - 1) if length > 2 else words
        super().__init__(self._shorter, words, " ")
        self._tokens, self._words, self._reach = tokens, words, length - 1

    def codes(self, rows: Ints) -> Ints:
        following = self._words.codes(rows) * (self._tokens.boundary.take(rows) < SENTENCE)
        last = np.zeros_like(following)
        last[: -self._reach] = following[self._reach :]
        return self.pair(self._shorter.codes(rows), last)


class Only:
    """An encoder that keeps one item of another."""

    def __init__(self, encoder: ItemEncoder, item: str) -> None:
        self.encoder, self._item = encoder, item
        self._wanted: Ints = np.zeros(1, np.int32)

    def __len__(self) -> int:
        return 2

    def among(self, codes: Ints) -> Ints:
        """1 for each of the other encoder's numbers that is the item."""
        names = self.encoder.names(np.arange(len(self._wanted), len(self.encoder)))
        self._wanted = np.r_[self._wanted, np.array([n == self._item for n in names], np.int32)]
        wanted: Ints = self._wanted.take(codes)
        return wanted

    def codes(self, rows: Ints) -> Ints:
        return self.among(self.encoder.codes(rows))

    def names(self, numbers: Ints) -> list[str]:
        return [self._item] * len(numbers)
