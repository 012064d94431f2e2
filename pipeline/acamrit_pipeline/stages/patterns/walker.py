"""Walking the trie from every token at once, with a frontier of live matches."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.stages.memory import remembered
from acamrit_pipeline.stages.patterns.keys import KeyIndex
from acamrit_pipeline.stages.patterns.stream import SPARE_PLACES, Stream
from acamrit_pipeline.stages.patterns.syntax import MAX_GAP_TOKENS, WORD_ONLY
from acamrit_pipeline.stages.patterns.trie import (
    ANY_KEY,
    EDGE_KEY,
    KEY_BITS,
    edge_ids,
    key_bits,
    slots,
)
from acamrit_pipeline.text.arrays import (
    Ints,
    Mask,
    offsets,
    pair_keys,
    rows_of_groups,
    split_keys,
    starts_run,
)
from acamrit_pipeline.text.columns import Labels

_BLOCK = 1 << 14  # tokens whose first steps stay in the processor's cache


class Matches(NamedTuple):
    """The matches of some templates, a row each. `rows[m, i]` is the token that item `i` matched.

    It is -1 for a gap, an edge, an optional item that is absent, and past the template's end.
    """

    template: Ints
    rows: Ints

    def where(self, wanted: Mask) -> Matches:
        return Matches(self.template.compress(wanted), self.rows.compress(wanted, axis=0))


class _Frontier(NamedTuple):
    """Live matches that have taken the same number of steps."""

    parent: Ints  # index in the frontier before
    node: Ints
    place: Ints  # of the next token to test
    is_gap: Mask  # whether the last step was a gap


class Matcher:
    """Compiled templates, ready to be found in a `Stream`.

    `tag_names` gives all the names that a tag answers to, such as its own without ditto digits and
    its UPOS class.
    """

    def __init__(self, parts: Mapping[str, Any], tag_names: Callable[[str], Iterable[str]]) -> None:
        self.parts = parts
        self._tag_names = tag_names
        self._words, self._tags = KeyIndex(parts["keys"]), KeyIndex(parts["tag_names"])
        self._word_only = {n for n, key in enumerate(parts["keys"]) if key[0] == WORD_ONLY}
        self._find_tag = lru_cache(None)(self._tags.find)
        self.keys_of = remembered(self._keys_of)
        self.tests_passed = lru_cache(None)(self._tests_passed)
        self.has_gaps = np.diff(parts["gap_starts"]) > 0
        self.has_endings = np.diff(parts["ending_starts"]) > 0

    def find(self, stream: Stream) -> Matches:
        walk = _Walk(self, stream)
        history = [walk.first_step()]
        while len(history[-1].node):
            history.append(walk.step(history[-1]))
        return self._collect(history, stream)

    def _keys_of(self, word: str, lemma: str) -> tuple[int, ...]:
        keys, lemma = self._words.find(word), lemma.lower()
        if lemma != word:
            keys += self._words.find(lemma)
        if self._word_only and (marked := self._words.find(WORD_ONLY + word)):
            keys += self._word_only.intersection(marked)
        return (ANY_KEY, *{*keys}) if keys else (ANY_KEY,)

    def _tests_passed(self, tag: str) -> Mask:
        """For a token with this tag, in lower case and with a capital: (2, tests)."""
        names = [ANY_KEY, *chain.from_iterable(map(self._find_tag, self._tag_names(tag)))]
        passed = self.parts["test_has_name"][names].any(axis=0) ^ self.parts["test_negated"]
        result: Mask = passed & self.parts["test_cases"]
        return result

    def _collect(self, history: list[_Frontier], stream: Stream) -> Matches:
        """Trace each frontier's finished matches back to their first step."""
        finished = []
        live: Ints
        for depth, frontier in enumerate(history):
            live = np.flatnonzero(self.has_endings.take(frontier.node))
            index, ending = rows_of_groups(self.parts["ending_starts"], frontier.node[live])
            paths = self.parts["ending_path"].take(ending, axis=0)
            finished.append((live[index], ending, paths[:, : depth + 1]))
        width = 1 + max(int(path.max(initial=0)) for _, _, path in finished)
        bounds = offsets([len(live) for live, _, _ in finished])
        rows = np.full((bounds[-1], width), -1, np.int32)
        for depth, (live, _, path) in enumerate(finished):
            cells = np.arange(bounds[depth], bounds[depth + 1]) * width
            for step in range(depth, -1, -1) if len(live) else ():
                frontier = history[step]
                moves = self.parts["move"].take(frontier.node[live])
                matched = stream.rows.take(frontier.place[live] - moves)
                matched[frontier.is_gap.take(live)] = -1
                rows.ravel()[cells + path[:, step]] = matched
                live = frontier.parent[live]
        endings = np.concatenate([ending for _, ending, _ in finished])
        return Matches(self.parts["ending_template"][endings], rows)


class _Walk:
    """A matcher resolved against one stream's kinds of token."""

    def __init__(self, matcher: Matcher, stream: Stream) -> None:
        self.matcher, self.parts, self.stream = matcher, matcher.parts, stream
        keys = [*map(matcher.keys_of, stream.words, stream.lemmas), (EDGE_KEY,)]
        # The keys that each kind fits, end to end.
        self.key_counts = np.fromiter(map(len, keys), np.intp, len(keys))
        self.key_starts = offsets(self.key_counts)
        self.keys = np.fromiter(chain.from_iterable(keys), np.int64)
        tests = len(self.parts["test_negated"])
        passed = [*map(matcher.tests_passed, stream.tags.table), np.ones((2, tests), np.bool_)]
        # Whether a kind passes a test is at `passed[test_starts[kind] + test]`.
        self.passed = np.concatenate(passed).ravel()
        tags = np.append(stream.tags.codes.astype(np.intp), len(stream.tags.table))
        self.test_starts = (2 * tags + np.append(stream.capitals, False)) * tests
        self.wanted, offered = self._signatures(tags)
        self.offered = offered.take(stream.kinds)

    def _signatures(self, tags: Ints) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
        """Bits for each node and each kind. Where they share none, no edge can be followed.

        A kind has the bits of its keys, and one for its tag's first two letters. A node has those
        of its edges' keys and, for an edge that takes any word, of each tag that passes its test.
        """
        families = Labels.of([tag[:2] for tag in [*self.stream.tags.table, ""]]).codes
        tag_bits = np.uint64(1) << (KEY_BITS + families % (64 - KEY_BITS)).astype(np.uint64)
        passed = self.passed.reshape(len(tag_bits), 2, len(self.parts["test_negated"])).any(axis=1)
        test_bits = np.bitwise_or.reduce(passed * tag_bits[:, None])
        wanted = self.parts["signature"].copy()
        np.bitwise_or.at(wanted, self.parts["any_node"], test_bits[self.parts["any_test"]])
        keys = np.bitwise_or.reduceat(key_bits(self.keys), self.key_starts[:-1])
        return wanted, keys | tag_bits[tags]

    def first_step(self) -> _Frontier:
        """Leave the root once for each kind, and copy the result to its tokens, less dead ends."""
        kinds = np.arange(self.stream.edge + 1)
        kind, child = self._follow_edges(np.zeros_like(kinds), kinds)
        children = child[np.argsort(kind, kind="stable")].astype(np.intp)
        starts = offsets(np.bincount(kind, minlength=len(kinds)))
        moves, wanted = self.parts["move"][children], self.wanted[children]
        stays = self.matcher.has_gaps[children] | self.matcher.has_endings[children]
        tokens, blocks = self.stream.kinds[:-SPARE_PLACES], []
        for start in range(0, len(tokens) + 1, _BLOCK):
            place, index = rows_of_groups(starts, tokens[start : start + _BLOCK])
            place += start
            following = place + moves.take(index)
            kept = np.flatnonzero(
                self._may_go_on(wanted.take(index), following) | stays.take(index)
            )
            blocks.append((place.take(kept), children.take(index.take(kept)), following.take(kept)))
        parents, nodes, places = map(np.concatenate, zip(*blocks))
        return _Frontier(parents, nodes, places, np.zeros(len(nodes), np.bool_))

    def _may_go_on(self, wanted: NDArray[np.uint64], place: Ints) -> Mask:
        shares_a_bit: Mask = wanted & self.offered.take(place) != 0
        return shares_a_bit

    def step(self, frontier: _Frontier) -> _Frontier:
        _, node, place, _ = frontier
        live = np.flatnonzero(self._may_go_on(self.wanted.take(node), place))
        index, child = self._follow_edges(node[live], self.stream.kinds[place[live]])
        parent = live[index]
        steps: list[tuple[Ints, Ints, Ints]] = [
            (parent, child, place[parent] + self.parts["move"].take(child))
        ]
        gapped = np.flatnonzero(self.matcher.has_gaps.take(node))
        if len(gapped):
            index, gap = rows_of_groups(self.parts["gap_starts"], node[gapped])
            steps += self._cross_gaps(gapped[index], gap, place[gapped[index]])
        parents, nodes, places = (np.concatenate(part, dtype=np.intp) for part in zip(*steps))
        return _Frontier(parents, nodes, places, np.arange(len(nodes)) >= len(parent))

    def _follow_edges(self, node: Ints, kind: Ints) -> tuple[Ints, Ints]:
        """Every child that each node has for a token of each kind: (index of the pair, child)."""
        parts = self.parts
        pair, ids, slot = self._probe(node, kind)
        index, edge = rows_of_groups(parts["slot_starts"], slot)
        pair = pair[index]
        passes = self.passed.take(self.test_starts.take(kind[pair]) + parts["edge_test"].take(edge))
        kept = np.flatnonzero(passes & (parts["edge_id"].take(edge) == ids.take(index)))
        pair, edge = pair[kept], edge[kept]
        child = parts["edge_child"][edge]
        shared = parts["edge_shared"][edge]
        if shared.any():  # a token may fit two of an item's alternatives
            both = np.sort(pair_keys(pair[shared], child[shared]))
            distinct_pair, distinct_child = split_keys(both[starts_run(both)])
            pair = np.append(pair[~shared], distinct_pair)
            child = np.append(child[~shared], distinct_child)
        return pair, child

    def _probe(self, node: Ints, kind: Ints) -> tuple[Ints, ...]:
        """Hash each node with each key of its token, keeping the slots in use: (pair, id, slot)."""
        used = self.parts["slot_used"]
        pair: Ints = np.arange(len(node))
        at, left = self.key_starts[kind], self.key_counts[kind]
        hits = []
        while True:
            ids = edge_ids(node, self.keys[at])
            slot = slots(ids, len(used).bit_length() - 1)
            hit = np.flatnonzero(used.take(slot))
            hits.append((pair[hit], ids[hit], slot[hit]))
            more = np.flatnonzero(left > len(hits))
            if not len(more):
                return tuple(map(np.concatenate, zip(*hits)))
            pair, node, at, left = pair[more], node[more], at[more] + 1, left[more]

    def _cross_gaps(self, parent: Ints, gap: Ints, start: Ints) -> list[tuple[Ints, Ints, Ints]]:
        """Every way of filling each gap with a token or more: (parent, child, next place)."""
        sides, child = self.stream.phrase_sides, self.parts["gap_child"][gap]
        way = self.parts["move"][child].astype(np.intp)  # 1 forwards, -1 backwards
        needed = np.zeros_like(way)  # the length that ends its noun phrase, once it has one
        steps = []
        for length in range(MAX_GAP_TOKENS):
            place = start + length * way
            kind, behind = self.stream.kinds[place], 2 * place + (way < 0)
            has_tag = self.passed[self.test_starts[kind] + self.parts["gap_test"][gap]]
            has_tag &= kind != self.stream.edge
            in_phrase = self.parts["gap_phrase"][gap] & (sides[behind] <= length)
            in_phrase &= (needed == 0) | (needed > length)
            live = np.flatnonzero(has_tag | in_phrase)
            if not len(live):
                break
            ahead = behind[live] ^ 1  # a place's two sides are at an even index and the next
            needed = np.where(has_tag[live], needed[live], length + 1 + sides[ahead])
            parent, gap, start, child, way = (a[live] for a in (parent, gap, start, child, way))
            done = np.flatnonzero(needed <= length + 1)
            steps.append((parent[done], child[done], start[done] + (length + 1) * way[done]))
        return steps
