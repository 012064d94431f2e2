"""Word vectors: texts that mean the same get vectors that point the same way.

A text is a bag of units: its words, its common pairs of words, and the pieces of any unknown word.
The units' vectors are summed, and one small hidden layer adjusts the sum for what the words mean
together. tools/train/vectors fits both, so that the result matches a large sentence encoder's.

>>> costly, afford, rain = shipped().of_texts(["too costly", "I can't afford it", "it rained"])
>>> bool(costly @ afford > costly @ rain)
True
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import Pack
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.arrays import (
    Floats,
    Ints,
    mask_of,
    offsets,
    pair_keys,
    run_owners,
    split_keys,
)
from acamrit_pipeline.text.columns import Labels

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FORMAT, VERSION = "vectors", 1
FOLDER = resources.LEXICONS / "vectors"
FILES = ("common.msgpack", "rare.msgpack")  # the second holds only the table's later rows
LATER = "##"  # marks a piece that continues a word
_LONGEST = 24  # letters of a word that are looked at
_SHORTEST_STEM, _SHORTEST_MISSPELT = 3, 4
_TEXTS_AT_ONCE = 1024  # so that the hidden layer stays in the processor's cache
_PARTS = re.compile(r"[^\W\d_]+|\d+|[$£€%]")


def unit_length(vectors: Floats) -> Floats:
    """Each row scaled to a length of 1. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, 1e-9)[..., None]
    return scaled


def quantised(vectors: Floats) -> tuple[Ints, Floats]:
    """Rows as int8, and for each the factor that restores it."""
    scales = np.maximum(np.abs(vectors).max(axis=1), 1e-9).astype(np.float32) / 127
    return np.rint(vectors / scales[:, None]).astype(np.int8), scales


def restored(values: Ints, scales: Floats) -> Floats:
    """The rows that `quantised` was given, nearly."""
    return values.astype(np.float32) * scales[:, None]


@dataclass(eq=False)
class Vocabulary:
    """The units that have vectors: `words` and their pieces, commonest first, then `pairs`."""

    words: list[str]
    pairs: Ints  # the sorted `pair_keys` of two rows of `words`

    def __len__(self) -> int:
        return len(self.words) + len(self.pairs)

    @cached_property
    def row_of(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words))))

    def bags(self, words: Labels, lengths: Ints) -> csr_array:
        """How often each unit is in each text, where texts of these lengths lie end to end."""
        from scipy.sparse import csr_array

        words = words.compact()
        units = self.units_of(words.table)
        sizes = np.array(list(map(len, units)), np.int32)
        flat = np.array([unit for own in units for unit in own], np.int32)
        of_words = _ones(flat, sizes, len(self))
        singles = _ones(words.codes, lengths, len(units)) @ of_words

        whole = np.array([own[0] if len(own) == 1 else len(self.words) for own in units], np.int32)
        places, pairs = self._pairs_in(whole[words.codes])
        owners = run_owners(lengths)
        inside = owners[places] == owners[places + 1]
        counts = np.bincount(owners[places[inside]], minlength=len(lengths))
        return csr_array(singles + _ones(pairs[inside], counts, len(self)))

    def units_of(self, words: Sequence[str]) -> list[list[int]]:
        """For each word: itself, or its stem, or its parts, or what it misspells, or its pieces."""
        units = [self._known(word) for word in words]
        unknown = [place for place, own in enumerate(units) if not own]
        meant = self._respelt([words[place] for place in unknown])
        for place, row in zip(unknown, meant):
            units[place] = [row] if row >= 0 else self._pieces(words[place])
        return units

    def stem(self, word: str) -> str | None:
        """A known word that this one is an inflection or another spelling of."""
        for ending, replacement in _endings().get(word[-1:], ()):
            if word.endswith(ending):
                stem = word.removesuffix(ending) + replacement
                if len(stem) >= _SHORTEST_STEM and stem in self.row_of:
                    return stem
        return None

    def _known(self, word: str) -> list[int]:
        known = word if word in self.row_of else self.stem(word)
        return [self.row_of[known]] if known else []

    def _pieces(self, word: str) -> list[int]:
        """The parts between hyphens and digits, each as the longest known pieces that spell it."""
        rows = []
        for part in _PARTS.findall(word[:_LONGEST]):
            if known := self._known(part):
                rows += known
                continue
            mark = ""
            while part:
                ends = range(len(part), 0, -1)
                end = next((end for end in ends if mark + part[:end] in self.row_of), 0)
                if not end:
                    break
                rows.append(self.row_of[mark + part[:end]])
                part, mark = part[end:], LATER
        return rows

    def _respelt(self, words: list[str]) -> list[int]:
        """The commonest known word within one slip of the keyboard of each word, or -1."""
        eligible = [len(word) >= _SHORTEST_MISSPELT and word.isalpha() for word in words]
        if not any(eligible):
            return [-1] * len(words)
        known, rows = self._slips
        slips = _less_one_letter(words)
        places = np.searchsorted(known, slips).clip(max=len(known) - 1)
        best = np.where(known[places] == slips, rows[places], len(self.words)).min(axis=1)
        is_found = np.array(eligible) & (best < len(self.words))
        meant: list[int] = np.where(is_found, best, -1).tolist()
        return meant

    @cached_property
    def _slips(self) -> tuple[Ints, Ints]:
        """The sorted hashes of the known words less one letter, and the commonest word of each."""
        slips = _less_one_letter(self.words)
        lengths = np.array(list(map(len, self.words)))
        rows, left_out = np.nonzero(np.arange(slips.shape[1]) < lengths[:, None])
        hashes, first = np.unique(slips[rows, left_out], return_index=True)
        return hashes, rows[first]

    def _pairs_in(self, rows: Ints) -> tuple[Ints, Ints]:
        """The places at which a known pair starts among some rows of `words`, and its own row."""
        size = len(self.words) + 1
        firsts, seconds = split_keys(self.pairs)
        may_start, may_end = mask_of(firsts, size)[rows[:-1]], mask_of(seconds, size)[rows[1:]]
        places = np.flatnonzero(may_start & may_end)
        keys = pair_keys(rows[places], rows[places + 1])
        found = np.searchsorted(self.pairs, keys).clip(max=len(self.pairs) - 1)
        known = self.pairs[found] == keys
        return places[known], found[known] + len(self.words)


@dataclass(eq=False)
class Vectors:
    """A table of vectors for the units of a vocabulary, and the layer that follows their sum."""

    vocabulary: Vocabulary
    table: Ints  # int8, units by dimensions
    scales: Floats  # restores each row; a telling word has a longer vector
    into_hidden: Floats  # dimensions by hidden units
    bias: Floats
    out_of_hidden: Floats
    name: str  # changes whenever the weights do

    @classmethod
    def load(cls, folder: Path) -> Vectors:
        common, rare = (Pack(folder / file, FORMAT, VERSION) for file in FILES)
        return cls(
            Vocabulary(common["words"].split("\n"), common["pairs"]),
            np.concatenate([common["table"], rare["table"]]),
            common["scales"],
            restored(*common["into_hidden"]),
            common["bias"],
            restored(*common["out_of_hidden"]),
            common["name"],
        )

    @property
    def dimensions(self) -> int:
        return int(self.table.shape[1])

    def of_runs(self, words: Labels, lengths: Ints) -> Floats:
        """A vector of length 1 for each text, where texts of these lengths lie end to end.

        `words` is as in `Tokens.word`. A text with nothing known in it gets zeros.
        """
        from scipy.sparse import csr_array

        bags = self.vocabulary.bags(words, lengths)
        used = mask_of(bags.indices, len(self.vocabulary))
        table = restored(self.table[used], self.scales[used])
        columns = (np.cumsum(used, dtype=np.int32) - 1)[bags.indices]
        bags = csr_array((bags.data, columns, bags.indptr), shape=(len(lengths), len(table)))
        vectors = np.empty((len(lengths), self.dimensions), np.float32)
        for start in range(0, len(lengths), _TEXTS_AT_ONCE):
            block = slice(start, start + _TEXTS_AT_ONCE)
            vectors[block] = self._adjusted(bags[block] @ table)
        vectors[np.diff(bags.indptr) == 0] = 0
        return vectors

    def of_texts(self, texts: Sequence[str]) -> Floats:
        """A vector of length 1 for each text, as it might be typed."""
        tokens, lengths, _ = tokenise(texts)
        return self.of_runs(tokens.word, lengths)

    def of_words(self, words: Sequence[str]) -> Floats:
        """A vector of length 1 for each lower-case word or lemma, such as a table of labels."""
        return self.of_runs(Labels.of(words), np.ones(len(words), np.int32))

    def weights_of(self, words: Sequence[str]) -> Floats:
        """How much each word counts in a text: "the" very little, and "invoice" a lot."""
        rows = map(np.array, self.vocabulary.units_of(words))
        sums = [self.scales[own] @ self.table[own] if len(own) else 0 for own in rows]
        return np.array(list(map(np.linalg.norm, sums)), np.float32)

    def _adjusted(self, sums: Floats) -> Floats:
        sums = unit_length(sums)
        hidden = sums @ self.into_hidden
        hidden += self.bias
        return unit_length(sums + np.maximum(hidden, 0, out=hidden) @ self.out_of_hidden)


@cache
def shipped() -> Vectors:
    return Vectors.load(FOLDER)


@cache
def _endings() -> dict[str, list[tuple[str, str]]]:
    """Each ending and its replacement, by the ending's last letter."""
    endings: dict[str, list[tuple[str, str]]] = {}
    for ending, replacement in resources.rows("vectors/endings.tsv"):
        endings.setdefault(ending[-1], []).append((ending, replacement))
    return endings


def _ones(columns: Ints, lengths: Ints, width: int) -> csr_array:
    """A sparse matrix whose rows have a 1 in each of a run of these columns."""
    from scipy.sparse import csr_array

    cells = (np.ones(len(columns), np.float32), columns.astype(np.int32), offsets(lengths))
    return csr_array(cells, shape=(len(lengths), width))


def _less_one_letter(words: list[str]) -> Ints:
    """For each word, a hash of it without each letter but the first, which is seldom mistyped.

    Leaving out a place past the word's end gives the word itself. Two words share a hash if a
    letter was added, dropped, changed, or swapped with its neighbour.
    """
    letters = np.array(words, f"U{_LONGEST}").view(np.uint32).reshape(-1, _LONGEST)
    factors = np.random.default_rng(0).integers(1 << 36, size=_LONGEST)
    before = np.cumsum(letters * factors, axis=1)[:, :-1]
    moved_up = np.cumsum(letters[:, 1:] * factors[:-1], axis=1)
    hashes: Ints = before + moved_up[:, -1:] - moved_up
    return hashes
