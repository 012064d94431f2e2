"""Compiling templates into a trie held in flat arrays.

A template with optional items becomes a path for each way of taking them. An edge has a key
(a word, a wildcard pattern, or any word), a tag test and a child. Edges are found by hashing
their node and key together, and gaps by their node alone.

A path starts at the item likely to be rarest, steps back to the first item, and then jumps ahead
to the rest. So `in the *_JJ meantime` costs nothing at each "in". A node holds that next move.
One with only wildcards before a gap, such as `*_VERB {Np} to hell`, is walked from its far end.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.stages.patterns.syntax import EDGE, STAR, Gap, Item, Template, is_optional
from acamrit_pipeline.text.arrays import Ints, offsets

ANY_KEY, EDGE_KEY = 0, 1
KEY_BITS = 37  # of a signature's 64; the rest are for tags
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_SLOTS_PER_EDGE = 6
_FAMILY_SIZE = 4  # tags that a pattern such as NN* is taken to cover
_SYMBOLS = frozenset("$£€%°&+=")
_WORD_RARITY = 2  # more than any wildcard has

TagTest = tuple[tuple[str, ...], bool, bool | None]  # tags, negated, capital


def compile_templates(templates: Iterable[Template]) -> dict[str, Any]:
    """Parts for a `Matcher`. Templates are numbered from 0 in the order given."""
    trie = _Trie()
    for number, template in enumerate(templates):
        for path in _paths(template):
            trie.add(number, template, path)
    return trie.edge_parts() | trie.gap_parts() | trie.ending_parts() | trie.test_parts()


def edge_ids(nodes: Ints, keys: Ints) -> NDArray[np.int64]:
    return (nodes.astype(np.int64) << 24) + keys


def slots(ids: NDArray[np.int64], bits: int) -> NDArray[np.int64]:
    """Fibonacci hashing into a table of 2**bits slots."""
    mixed = ids.view(np.uint64) * _GOLDEN
    mixed >>= np.uint64(64 - bits)
    return mixed.view(np.int64)


def key_bits(keys: Ints) -> NDArray[np.uint64]:
    """A bit for each key but ANY_KEY. A node's signature has the bits of its edges' keys."""
    bits: NDArray[np.int64] = np.left_shift(keys != ANY_KEY, keys % KEY_BITS, dtype=np.int64)
    return bits.view(np.uint64)


def _paths(template: Template) -> Iterator[tuple[int, ...]]:
    """For each way of taking the optional items, the positions of those present."""
    choices = [((n,), ()) if is_optional(item) else ((n,),) for n, item in enumerate(template)]
    return (_rarest_first(template, sum(chosen, ())) for chosen in product(*choices))


def _rarest_first(template: Template, path: tuple[int, ...]) -> tuple[int, ...]:
    """A path in walking order. There is no jump over a gap, whose length is not known."""
    head, tail = _rarities(template, path), _rarities(template, path[::-1])
    if max(head) < _WORD_RARITY <= max(tail, default=0):
        start = len(path) - 1 - tail.index(max(tail))
        return path[start:] + path[:start][::-1]
    start = head.index(max(head))
    return path[start::-1] + path[start + 1 :]


def _rarities(template: Template, path: tuple[int, ...]) -> list[float]:
    """Those of the items before the first gap."""
    items = takewhile(lambda item: isinstance(item, Item), (template[n] for n in path))
    return [_rarity(item) for item in items if isinstance(item, Item)]


@lru_cache(maxsize=1 << 16)
def _rarity(item: Item) -> float:
    """A guess: the length of the shortest word, or a little for a test of the tag alone."""
    if STAR in item.words:
        breadth = sum(_FAMILY_SIZE ** (STAR in tag) / len(tag) for tag in item.tags)
        return 0 if item.negated or STAR in item.tags else 1 / (breadth + 0.6)
    return min(map(_length, item.words)) + 0.05


def _length(word: str) -> int:
    """Punctuation counts for nothing, and a symbol as much as a short word."""
    return _WORD_RARITY if word in _SYMBOLS else sum(map(str.isalnum, word))


class _Trie:
    """A tree of templates in the making, in which those that begin alike share a branch."""

    def __init__(self) -> None:
        self.children: dict[tuple[int, Item | Gap, int], int] = {}
        self.moves = [0]
        self.keys = {STAR: ANY_KEY, EDGE: EDGE_KEY}
        self.tests: dict[TagTest, int] = {}
        self.edges: list[tuple[int, int, int, int, bool]] = []
        self.gaps: list[tuple[int, int, int, bool]] = []
        self.endings: list[tuple[int, int, tuple[int, ...]]] = []

    def add(self, number: int, template: Template, path: tuple[int, ...]) -> None:
        node = 0
        places = [sorted(path).index(position) for position in path]
        for position, place, following in zip(path, places, [*places[1:], len(path)]):
            item, move = template[position], following - place
            if isinstance(item, Item) and item.optional:
                item = item._replace(optional=False)
            node = self.children.get((node, item, move)) or self._grow(node, item, move)
        self.endings.append((node, number, path))

    def _grow(self, node: int, item: Item | Gap, move: int) -> int:
        child = self.children[node, item, move] = len(self.moves)
        self.moves.append(move)
        if isinstance(item, Gap):
            self.gaps.append((node, self._test((item.tags, False, None)), child, item.phrase))
            return child
        test = self._test((item.tags, item.negated, item.capital))
        for word in dict.fromkeys(item.words):
            key = self.keys.setdefault(word, len(self.keys))
            self.edges.append((node, key, test, child, len(item.words) > 1))
        return child

    def _test(self, test: TagTest) -> int:
        return self.tests.setdefault(test, len(self.tests))

    def _by_node(self, nodes: Ints) -> Ints:
        """Where each node's rows start, in a table sorted by node."""
        return offsets(np.bincount(nodes, minlength=len(self.children) + 1)).astype(np.int32)

    def edge_parts(self) -> dict[str, Any]:
        node, key, test, child, shared = np.array(self.edges, np.int32).reshape(-1, 5).T
        bits = (len(self.edges) * _SLOTS_PER_EDGE + 1).bit_length()
        ids = edge_ids(node, key)
        slot = slots(ids, bits)
        order = np.argsort(slot, kind="stable")
        signatures = np.zeros(len(self.moves), np.uint64)
        np.bitwise_or.at(signatures, node, key_bits(key))
        counts = np.bincount(slot, minlength=1 << bits)
        return {
            "keys": list(self.keys),
            "slot_used": counts > 0,
            "slot_starts": offsets(counts).astype(np.int32),
            "edge_id": ids[order],
            "edge_test": test[order],
            "edge_child": child[order],
            "edge_shared": shared[order] > 0,
            "move": np.array(self.moves, np.int8),
            "signature": signatures,
            "any_node": node[key == ANY_KEY],
            "any_test": test[key == ANY_KEY],
        }

    def gap_parts(self) -> dict[str, Any]:
        node, test, child, phrase = np.array(sorted(self.gaps), np.int32).reshape(-1, 4).T
        return {
            "gap_starts": self._by_node(node),
            "gap_test": test.copy(),
            "gap_child": child.copy(),
            "gap_phrase": phrase > 0,
        }

    def ending_parts(self) -> dict[str, Any]:
        endings = sorted(self.endings)
        depth = max((len(path) for _, _, path in endings), default=0)
        paths = [path + (0,) * (depth - len(path)) for _, _, path in endings]
        return {
            "ending_starts": self._by_node(np.array([node for node, _, _ in endings], np.int32)),
            "ending_template": np.array([number for _, number, _ in endings], np.int32),
            "ending_path": np.array(paths, np.uint8).reshape(len(endings), depth),
        }

    def test_parts(self) -> dict[str, Any]:
        names = list(dict.fromkeys([STAR, *(tag for tags, _, _ in self.tests for tag in tags)]))
        number_of = dict(zip(names, range(len(names))))
        has_name = np.zeros((len(names), len(self.tests)), np.bool_)
        for test, (tags, _, _) in enumerate(self.tests):
            has_name[[number_of[tag] for tag in tags], test] = True
        cases = [[capital is not True, capital is not False] for _, _, capital in self.tests]
        return {
            "tag_names": names,
            "test_has_name": has_name,
            "test_negated": np.array([negated for _, negated, _ in self.tests], np.bool_),
            "test_cases": np.array(cases, np.bool_).reshape(-1, 2).T.copy(),
        }
