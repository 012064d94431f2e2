"""Knows a file's speakers again by what they said and what is known of them, never by their order.

A roster has hashes for every speaker, whether or not anyone has worked on their words. So when a
row of a survey is deleted, a row like it is known to have been there all along.
"""

from __future__ import annotations

import base64
import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from acamrit_pipeline.anchors.contexts import hash_of
from acamrit_pipeline.anchors.speech import Speech
from acamrit_pipeline.disk import files
from acamrit_pipeline.text.arrays import Ints

# The columns. WORDS and EXCHANGES are as in `Speech`, and ASKS is 1 for an interviewer. From TRAITS
# on there is one for each attribute.
WORDS, ASKS, LABEL, EXCHANGES, NAME, TRAITS = range(6)
_ROW_NUMBER = re.compile(r"Row \d+")
_UNSTEADY_SHARE = 0.1  # of the rows: a column in which so many changed was recoded or reformatted


def is_row_number(label: str) -> bool:
    return bool(_ROW_NUMBER.fullmatch(label))


def are_known_to_differ(one: int, other: int) -> bool:
    """For two hashes of a roster, in which 0 is what is not known."""
    return bool(one and other) and one != other


@dataclass(eq=False)
class Roster:
    """A file's speakers, as a row of hashes each. What is not known of one is 0."""

    headings: list[int]  # of the attributes
    table: Ints

    @classmethod
    def of(cls, speech: Speech, document: int) -> Roster:
        own = speech.speakers(document)
        speakers = speech.text.speakers.take(slice(own.start, own.stop))
        attributes = list(map(json.loads, speakers.attributes.tolist()))
        headings = sorted({heading for values in attributes for heading in values})
        labels = ["" if is_row_number(label) else label for label in speakers.label.tolist()]
        names = zip(speakers.declared_id.tolist(), speakers.name.tolist())
        columns = [
            speech.digests(document),
            [role == "interviewer" for role in speakers.role.tolist()],
            _hashes(labels),
            speech.exchanges(document),
            _hashes([declared or name for declared, name in names]),
            *(_hashes([values.get(heading, "") for values in attributes]) for heading in headings),
        ]
        return cls(_hashes(headings), np.array(columns, np.int64).T)

    @classmethod
    def read(cls, text: str, speakers: int) -> Roster | None:
        """None if there is none, or it is damaged."""
        try:
            data = zlib.decompressobj().decompress(base64.b64decode(text), files.MAX_FILE_BYTES)
            table = np.frombuffer(data, "<u4").reshape(-1, speakers + 1).T.astype(np.int64)
        except (ValueError, zlib.error):
            return None
        return cls(table[0, TRAITS:].tolist(), table[1:]) if table.shape[1] >= TRAITS else None

    def written(self) -> str:
        table = np.vstack([[0] * TRAITS + self.headings, self.table])
        return base64.b64encode(zlib.compress(table.T.astype("<u4").tobytes(), 1)).decode()

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def columns(self) -> list[list[int]]:
        """Those before TRAITS."""
        columns: list[list[int]] = self.table[:, :TRAITS].T.tolist()
        return columns

    def asks(self, number: int) -> bool:
        return bool(self.table[number, ASKS])

    def traits(self, headings: Sequence[int]) -> Ints:
        return self.table[:, [TRAITS + self.headings.index(heading) for heading in headings]]

    @cached_property
    def neighbours(self) -> list[tuple[int, int]]:
        """The words of the speakers before and after each."""
        words = self.columns[WORDS]
        return list(zip([0, *words], [*words[1:], 0]))


def _hashes(values: list[str]) -> list[int]:
    known = {value: hash_of(value.casefold()) for value in set(values)}
    return [known[value] for value in values]


class Side:
    """One of two rosters that are being compared, with only the columns that can be relied on."""

    def __init__(self, roster: Roster, headings: list[int], labels: bool, names: bool) -> None:
        self.roster = roster
        self.words, _, own_labels, self.exchanges, own_names = roster.columns
        self.labels = own_labels if labels else [0] * len(roster)
        self.names = own_names if names else [0] * len(roster)
        self.traits = [row.tobytes() if row.any() else b"" for row in roster.traits(headings)]
        self.unpaired = dict.fromkeys(range(len(roster)))

    @cached_property
    def sharing_traits(self) -> Counter[bytes]:
        return Counter(self.traits)

    def groups(self, key: Callable[[Side, int], Hashable]) -> dict[Hashable, list[int]]:
        groups = defaultdict(list)
        for number in self.unpaired:
            groups[key(self, number)].append(number)
        return groups


class Pairing:
    """Which speaker of a file is which of an earlier roster, among those whose words are the same.

    Unless `by_traits`, as for the rows of a survey, attributes and names may have changed.
    """

    def __init__(self, old: Roster, new: Roster, *, by_traits: bool) -> None:
        common = [heading for heading in old.headings if heading in new.headings and by_traits]
        labels, names, *steady = _steady_columns(old, new, common)
        kept = [heading for heading, is_steady in zip(common, steady) if is_steady]
        self.old, self.new = (
            Side(roster, kept, labels or not by_traits, names and by_traits)
            for roster in (old, new)
        )
        self.pairs: dict[int, int] = {}
        self._pair(lambda side, n: (side.exchanges[n], side.traits[n], side.labels[n]))
        self._pair(lambda side, n: (side.words[n], side.traits[n], side.labels[n]))
        self._pair(lambda side, n: (side.exchanges[n], side.traits[n]))
        self._pair(lambda side, n: (side.words[n], side.traits[n], side.roster.neighbours[n]))
        self._pair(lambda side, n: (side.exchanges[n], side.traits[n]), may_grow=True)
        self._pair(lambda side, n: (side.words[n], side.traits[n]), may_grow=True)
        self._pair(lambda side, n: (side.words[n], side.labels[n]) if side.labels[n] else None)

    def twins(self) -> list[tuple[list[int], list[int]]]:
        """The speakers left over on each side who have the same words and traits, group by group.

        There are fewer now than there were, or else something else now tells them apart.
        """
        old, new = (
            side.groups(lambda own, n: (own.words[n], own.traits[n]))
            for side in (self.old, self.new)
        )
        groups = ((old[key], new[key]) for key in old.keys() & new.keys())
        return [(olds, news) for olds, news in groups if not self.are_others(olds[0], news[0])]

    def _pair(self, key: Callable[[Side, int], Hashable], *, may_grow: bool = False) -> None:
        """Pair groups of one key and size, if nothing hangs on which of a group is which."""
        news = self.new.groups(key)
        for shared, olds in self.old.groups(key).items():
            found = news.get(shared, []) if shared else []
            fits = len(found) >= len(olds) if may_grow else len(found) == len(olds)
            if fits and self.are_alike(found) and not any(map(self.are_others, olds, found)):
                for old, new in zip(olds, found):
                    self.pairs[old] = new
                    del self.old.unpaired[old], self.new.unpaired[new]

    def are_alike(self, numbers: list[int]) -> bool:
        """Whether nothing tells apart some of the speakers that there are now."""
        if len(numbers) == 1:
            return True
        rows = self.new.roster.table[numbers, EXCHANGES:]
        return bool((rows == rows[0]).all())

    def are_others(self, old: int, new: int) -> bool:
        """Whether two speakers have different ids or names."""
        return are_known_to_differ(self.old.names[old], self.new.names[new])


def _steady_columns(old: Roster, new: Roster, headings: list[int]) -> list[bool]:
    """For the label, the name and each heading: whether it has kept its values on the whole.

    That is judged on the speakers who can be told by their words alone.
    """
    (old_words, old_rows), (new_words, new_rows) = map(_unique_words, (old, new))
    _, olds, news = np.intersect1d(old_words, new_words, return_indices=True)
    was, now = (
        np.hstack([roster.table[:, [LABEL, NAME]], roster.traits(headings)])[rows]
        for roster, rows in ((old, old_rows[olds]), (new, new_rows[news]))
    )
    steady: list[bool] = ((was != now).sum(axis=0) < max(2, _UNSTEADY_SHARE * len(was))).tolist()
    return steady


def _unique_words(roster: Roster) -> tuple[Ints, Ints]:
    words, rows, counts = np.unique(roster.table[:, WORDS], return_index=True, return_counts=True)
    return words[counts == 1], rows[counts == 1]
