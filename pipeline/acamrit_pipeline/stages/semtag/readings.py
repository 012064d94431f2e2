"""Readings, their lists of senses and their tags, each numbered when it is first met.

A batch is then worked on as numbers, and Python runs only for words that no batch has had.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from itertools import count

import numpy as np

from acamrit_pipeline.stages.memory import remembered
from acamrit_pipeline.stages.semtag import rules, tagset
from acamrit_pipeline.stages.semtag.dictionary import Dictionary, Reading, key_of
from acamrit_pipeline.text.arrays import Floats, Ints, Mask
from acamrit_pipeline.text.columns import Labels

# General likelihood, as log odds against the first sense.
_SECOND, _EACH_LATER = -1.6, -0.4
_RARITIES = {"": 0.0, "@": -1.0, "%": -2.0}


class Readings:
    """Every reading met so far, each with a number.

    Lists of senses are laid end to end, and a *sense* is an index into the whole.
    """

    def __init__(self, dictionary: Dictionary, tested_fields: list[str]) -> None:
        self._dictionary, self._tested = dictionary, frozenset(tested_fields)
        self.of_word = remembered(self._of_word)
        self.others = remembered(self._others)
        self._numbers: dict[Reading, int] = {}
        self._list_numbers: dict[str, int] = {}
        self._field_numbers: dict[str, int] = {}
        self.tag_numbers: dict[str, int] = defaultdict(count().__next__)
        # A row a reading
        self.all: list[Reading] = []
        self.lists, self.methods, self.keys = array("q"), array("B"), array("I")
        self._fields = array("q")
        # A row a list
        self.starts, self.counts = array("q"), array("q")
        # A row a sense
        self._texts: list[str] = []
        self.tags, self.codes, self.owners = array("q"), array("q"), array("q")
        self.priors, self.hashes = array("f"), array("I")

    def _of_word(self, form: str, word: str, lemma: str, tag: str) -> int:
        return self.number(self._dictionary.reading(form, word, lemma, tag))

    def number(self, reading: Reading) -> int:
        number = self._numbers.get(reading)
        if number is None:
            if reading.senses not in self._list_numbers:
                self._add_list(reading.senses)
            fields = rules.tested_fields(reading, self._tested)
            self._fields.append(self._field_numbers.setdefault(fields, len(self._field_numbers)))
            self.lists.append(self._list_numbers[reading.senses])
            self.methods.append(reading.method)
            self.keys.append(reading.key)
            number = self._numbers[reading] = len(self.all)
            self.all.append(reading)
        return number

    def _add_list(self, senses: str) -> None:
        number = self._list_numbers[senses] = len(self.starts)
        self.starts.append(len(self.tags))
        texts, codes, fields, rarities = zip(*map(_sense, senses.split() or [""]))
        self._texts += texts
        self.tags.extend(map(self.tag_numbers.__getitem__, texts))
        self.codes.extend(codes)
        self.hashes.extend(fields)
        self.owners.extend([number] * len(texts))
        self.priors += _priors(rarities)
        self.counts.append(len(texts))

    def _others(self, sense: int, own_list: int) -> str:
        """The rest of a sense's list, and then the senses of the word alone."""
        tags = dict.fromkeys(self._texts_of(self.owners[sense]) + self._texts_of(own_list))
        for unwanted in (self._texts[sense], "", tagset.UNKNOWN):
            tags.pop(unwanted, None)
        return " ".join(tags)

    def _texts_of(self, number: int) -> list[str]:
        start = self.starts[number]
        return self._texts[start : start + self.counts[number]]

    def fields(self, readings: Ints) -> Labels:
        """What rules may test of each of these."""
        return Labels(np.array(self._fields)[readings], list(self._field_numbers))


@remembered
def _sense(written: str) -> tuple[str, int, int, float]:
    """A tag's plain text, its code's number, a hash of its code and pole, and its rarity."""
    if not written:
        return "", 0, 0, 0.0
    tag = tagset.parse(written)
    return (
        str(tag),
        tagset.code_numbers()[tag.code],
        key_of(tag.code + tag.pole),
        _RARITIES[tag.rarity],
    )


@remembered
def _priors(rarities: tuple[float, ...]) -> array[float]:
    """The log odds of each sense in a list."""
    later = (_SECOND + _EACH_LATER * rank + rarity for rank, rarity in enumerate(rarities[1:]))
    return array("f", [0, *later])


class Candidates:
    """The candidate senses of a batch of tokens, as arrays."""

    def __init__(self, readings: Readings, reading_of_row: Ints) -> None:
        # A row a list
        self.starts: Ints = np.array(readings.starts)
        self.counts: Ints = np.array(readings.counts)
        # A row a sense
        self.tags = Labels(np.array(readings.tags, np.int32), list(readings.tag_numbers))
        self.priors: Floats = np.array(readings.priors)
        self.codes: Ints = np.array(readings.codes)
        self.fields = np.array(readings.hashes, np.uint32)
        # A row a token
        self.list: Ints = np.array(readings.lists).take(reading_of_row)
        self.method: Ints = np.array(readings.methods).take(reading_of_row)
        self.key = np.array(readings.keys, np.uint32).take(reading_of_row)
        self.is_ambiguous: Mask = (self.counts > 1).take(self.list)
