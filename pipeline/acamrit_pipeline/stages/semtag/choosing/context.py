"""What surrounds an ambiguous word: its neighbours, and the topic of the content words around.

Neighbours stop at the edges of the sentence, and the topic at those of the document.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.stages.claws.tagset import without_ditto
from acamrit_pipeline.stages.ranking.ranker import EDGE, Vocabularies
from acamrit_pipeline.stages.ranking.sentences import Marks, tagged
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.stages.semtag.choosing.model import Keys
from acamrit_pipeline.stages.semtag.readings import Candidates
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, following, offsets, ranges, run_owners
from acamrit_pipeline.text.tables import DOCUMENT, INSIDE, OUTSIDE, SENTENCE, Tokens

WORD_SLOTS, TAG_SLOTS = 8, 5
_STRETCH = 16  # rows
_FURTHEST = 7  # tokens to a neighbour
# Content words on either side, and how many more of no topic are averaged in with them.
NEAR, SUBJECT = (6, 2), (120, 30)


class Options(NamedTuple):
    """The senses that some tokens may have, end to end."""

    counts: Ints  # a row a token
    starts: Ints
    owners: Ints  # a row an option
    senses: Ints
    codes: Ints
    keys: Keys

    @classmethod
    def of(cls, candidates: Candidates, rows: Ints) -> Options:
        lists = candidates.list[rows]
        counts = candidates.counts[lists]
        owners, senses = run_owners(counts), ranges(candidates.starts[lists], counts)
        keys = candidates.fields[senses] + candidates.key[rows][owners]
        return cls(counts, offsets(counts)[:-1], owners, senses, candidates.codes[senses], keys)


@cache
def is_content() -> Mask:
    """For each code, whether it is a content word's."""
    return np.array([bool(c) and not tagset.is_grammatical(c) for c in tagset.code_numbers()])


class Context:
    """The surroundings of any of some tokens, as rows of the model's vocabularies."""

    def __init__(self, tokens: Tokens, candidates: Candidates, vocabularies: Vocabularies) -> None:
        self._tokens = tokens
        self._words = vocabularies.encode("word", tokens.lemma.map(str.lower))
        self._tags = vocabularies.encode("tag", tokens.pos.map(without_ditto))
        is_open = tagged(tokens.pos, "open class") & ~tokens.disfluent
        is_open &= is_content()[candidates.codes[candidates.starts]].take(candidates.list)
        self._content = Marks(is_open)
        self._documents = tokens.starts(DOCUMENT)
        self._heads = Marks((tokens.phrase != OUTSIDE) & (following(tokens.phrase) != INSIDE))
        self._sentences = np.append(tokens.numbers(SENTENCE), -2)

    def neighbours(self, rows: Ints) -> tuple[Ints, Ints]:
        """The words and the tags round each row: (rows, WORD_SLOTS) and (rows, TAG_SLOTS).

        Beyond the nearest come the heads of the noun phrases on either side, which are often a
        verb's subject and object or what an adjective describes, and the nearest content words.
        """
        near = [rows + step for step in (-2, -1, 1, 2)]
        far = [side for marks in (self._heads, self._content) for side in _either_side(marks, rows)]
        places = np.column_stack([rows, *near, *far])
        sentences = self._sentences
        places[(places < 0) | (abs(places - rows[:, None]) > _FURTHEST)] = -1
        is_beyond = sentences.take(places.clip(max=len(self._tokens))) != sentences[rows, None]
        words = np.where(is_beyond, EDGE, self._words.take(places, mode="clip"))[:, 1:]
        tags = self._tags.take(places[:, :TAG_SLOTS], mode="clip")
        return words, np.where(is_beyond[:, :TAG_SLOTS], EDGE, tags)

    def topics(self, rows: Ints, vectors: Ints) -> tuple[Floats, Floats]:
        """The mean vector of the other content words near each row, and that of many more."""
        content = self._content
        before, after = content.earlier[rows], content.earlier[rows + 1]
        stop = after.max(initial=0) + SUBJECT[0]  # of the content words that are in reach
        first = max(before.min(initial=stop) - SUBJECT[0], 0)
        totals = _running_totals(vectors.take(self._words.take(content.places[first:stop]), axis=0))
        edges = content.earlier[np.r_[0, self._documents, len(self._tokens)]] - first
        document = self._documents.searchsorted(rows, "right")
        before, after = before - first, after - first
        own = totals.take(after, axis=0) - totals.take(before, axis=0)

        def mean(reach: int, blanks: int) -> Floats:
            low = np.maximum(before - reach, edges[document])
            high = np.minimum(after + reach, edges[document + 1])
            total = totals.take(high, axis=0) - totals.take(low, axis=0) - own
            share = 1 / (high - after + before - low + blanks).astype(np.float32)
            scaled: Floats = total * share[:, None]
            return np.rint(scaled, out=scaled)

        return mean(*NEAR), mean(*SUBJECT)


def _running_totals(vectors: Ints) -> Ints:
    """The sum of the rows before each row, and then of all, in 16 bits.

    The sums wrap round, but their differences are right. `np.cumsum` would go a column at a time,
    so this adds whole rows within short stretches, and then what came before each stretch.

    >>> _running_totals(np.array([[1, 2], [3, 4]])).tolist()
    [[0, 0], [1, 2], [4, 6]]
    """
    size, width = vectors.shape
    stretches = np.zeros((size // _STRETCH + 1, _STRETCH, width), np.int16)
    totals = stretches.reshape(-1, width)[: size + 1]
    totals[1:] = vectors
    for row in range(1, _STRETCH):
        stretches[:, row] += stretches[:, row - 1]
    stretches[1:] += stretches[:-1, -1:].cumsum(axis=0, dtype=np.int16)
    return totals


def _either_side(marks: Marks, rows: Ints) -> tuple[Ints, Ints]:
    """The nearest mark before each row, and the nearest after; -1 where there is none."""
    places = np.append(marks.places, -1)
    return places[marks.earlier[rows] - 1], places[marks.earlier[rows + 1]]
