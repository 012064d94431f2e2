"""What surrounds an ambiguous word: its neighbours, and the fields of the content words nearby.

Context stops at the edges of the turn, so a turn tagged alone gets the same tags as in a batch.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.stages.semtag.dictionary import key_of
from acamrit_pipeline.stages.semtag.model import SLOT_BITS, code_numbers
from acamrit_pipeline.stages.semtag.readings import Candidates
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, offsets, ranges, run_owners
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE, TURN, Tokens

Hashes = NDArray[np.uint32]

_NEARNESS = (1.0, 0.6, 0.4)  # of the first, second and third content word on either side
_TOPIC_WINDOW = 60  # content words on either side
_TOPIC_CEILING = 4  # or a text on one subject would pull every word into its field
_NEAR_TOKENS = 4  # how far off a content word may be and still be a feature
_cached_key = lru_cache(1 << 17)(key_of)


@cache
def _is_content() -> Mask:
    return np.array([bool(c) and not tagset.is_grammatical(c) for c in code_numbers()])


@cache
def _is_topical() -> Mask:
    topics = {code for code, _ in resources.rows("semtag/domains.tsv")}
    return np.array([code in topics for code in code_numbers()])


def _hashes(labels: Labels, rows: Ints) -> Hashes:
    """Hashes that do not depend on the batch."""
    return np.fromiter(map(_cached_key, labels.table), np.uint32).take(labels.codes.take(rows))


def _mixed(hashes: Hashes, salt: int) -> Hashes:
    """Each hash as a slot, in a different way for each salt."""
    multiplier = np.uint32((0x9E3779B1 + 0x2545F492 * salt) % 2**32)
    scrambled = (hashes + np.uint32(salt)) * multiplier
    return scrambled >> np.uint32(32 - SLOT_BITS)  # the top bits are the best mixed


class Context:
    """Some tokens' candidates, an *option* each, and the evidence for and against every option."""

    def __init__(self, tokens: Tokens, candidates: Candidates, rows: Ints) -> None:
        self.tokens, self.candidates, self.rows = tokens, candidates, rows
        lists = candidates.list[rows]
        self.counts = candidates.counts[lists]
        self.starts = offsets(self.counts)[:-1]
        self.senses = ranges(candidates.starts[lists], self.counts)
        self.owners = run_owners(self.counts)
        self.codes = candidates.codes[self.senses]

        first_codes = candidates.codes[candidates.starts]
        is_content = _is_content()[first_codes].take(candidates.list)
        # A neighbour that does not exist is looked up at place 0, so there must be such a place.
        self._content = np.flatnonzero(is_content) if is_content.any() else np.zeros(1, np.intp)
        self._lists = candidates.list[self._content]
        self._codes = first_codes[self._lists]
        # Each row's place among the content words, and the places where its turn starts and stops.
        before = offsets(is_content.view(np.uint8))
        self._before, self._after = before[rows], before[rows + 1]
        starts = tokens.starts(TURN)
        edges, turn = before[np.r_[0, starts, len(tokens)]], starts.searchsorted(rows, "right")
        self._low, self._high = edges[turn], edges[turn + 1]

    def _neighbour(self, step: int) -> tuple[Ints, Mask]:
        """The place of the content word some steps away, and whether the turn has one there."""
        place = self._before + step if step < 0 else self._after + step - 1
        exists = (place >= self._low) & (place < self._high)
        return place * exists, exists

    def company(self) -> Iterator[tuple[Ints, Floats]]:
        """For each nearby content word: its code, and a weight for distance and its likelihood."""
        likelihoods = self.candidates.likelihoods[self._lists]
        for distance, nearness in enumerate(_NEARNESS, 1):
            for step in (-distance, distance):
                place, exists = self._neighbour(step)
                yield self._codes[place], likelihoods[place] * exists * np.float32(nearness)

    def proximity(self, company: Floats) -> Floats:
        """For each option, how well its code goes with those nearby, by a matrix of codes."""
        own, scores = self.codes * len(company), np.zeros(len(self.codes), np.float32)
        for codes, weights in self.company():
            scores += company.take(own + codes.take(self.owners)) * weights.take(self.owners)
        return scores

    def topic(self) -> Floats:
        """For each option in a topical field, how many sure words around are in it, as a log."""
        sure = _is_topical()[self._codes] & (self.candidates.counts[self._lists] == 1)
        size = len(self._content) + 1
        known = np.sort(self._codes[sure] * size + np.flatnonzero(sure))
        options = np.flatnonzero(_is_topical()[self.codes])
        owners, base = self.owners[options], self.codes[options] * size
        low = np.maximum(self._before - _TOPIC_WINDOW, self._low)[owners]
        high = np.minimum(self._after + _TOPIC_WINDOW, self._high)[owners]
        counts = np.zeros(len(self.senses), np.float32)
        counts[options] = known.searchsorted(base + high) - known.searchsorted(base + low)
        return np.log1p(np.minimum(counts, _TOPIC_CEILING))

    def slots(self) -> Iterator[Hashes]:
        """For each feature, each option's slot among the model's weights. The first is the bias."""
        fields = self.candidates.fields[self.senses]
        senses = _mixed(fields + self.candidates.key[self.rows][self.owners], 0)
        yield senses
        for salt, feature in enumerate(self._features(), 1):
            yield senses ^ _mixed(feature, salt).take(self.owners)

    def _features(self) -> Iterator[Hashes]:
        tokens, rows = self.tokens, self.rows
        previous, following = np.maximum(rows - 1, 0), np.minimum(rows + 1, len(tokens) - 1)
        has_previous = (tokens.boundary[rows] < SENTENCE) & (previous < rows)
        has_following = (tokens.boundary[following] < SENTENCE) & (following > rows)
        places = [self._neighbour(step) for step in (-1, 1)]
        content = [self._content[place] for place, _ in places]
        near = [
            exists & (abs(at - rows) <= _NEAR_TOKENS) for at, (_, exists) in zip(content, places)
        ]
        yield from _hashes(tokens.pos, np.stack([rows, previous, following])) * np.stack(
            [np.ones_like(has_previous), has_previous, has_following]
        )
        yield from _hashes(tokens.lemma, np.stack([previous, following, *content])) * np.stack(
            [has_previous, has_following, *near]
        )
        for (place, _), is_near in zip(places, near):
            yield (self._codes[place] * is_near).astype(np.uint32)
