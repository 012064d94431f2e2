"""Counts and histograms for each participant: all that a style analysis needs of the corpus."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from acamrit_pipeline.stages import vectors
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, offsets, ranges
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Tokens, is_word
from acamrit_pipeline.text.tosgml import normalise
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.scope import Scope, words_on_show
from acamrit_tui.semstat.counting.encoders import ItemEncoder
from acamrit_tui.semstat.stats.person_counts import PersonCounts
from acamrit_tui.semstat.style import items, timing
from acamrit_tui.semstat.style.participants import MOST_TOKENS, Participants, ProjectShare, choose

Progress = Callable[[float, str], object]  # the share done, and what is being done; it may raise

SEGMENTS, OVERLAP, DURATION = "active segments", "overlap", "word duration"
TURNS, AMOUNT, SHARE = "turn length", "amount of talk", "share of talk"
RARE = "meanings of rare words"
TIMED = (SEGMENTS, OVERLAP, DURATION)
# The fine bins of every histogram, 8 to a doubling. Each fold joins them into its own buckets.
EDGES = np.exp2(np.arange(-56, 177) / 8 - 1 / 16)
_MOST_ITEMS = 6000  # of one kind, those that most people use
_RARE_SHARE, _RARE_USERS = 0.1, 2  # a word is rare if no more of the participants use it
_TOPICAL = "topical"  # counts that hold, for each word, its topical uses less its other uses


@dataclass(frozen=True, eq=False)
class Counts:
    """A table of how often each participant uses each item of one kind."""

    items: list[str]
    values: Floats  # a row a participant and a column an item

    @classmethod
    def sum(cls, parts: Sequence[Counts]) -> Counts:
        names = Labels.of([item for part in parts for item in part.items])
        values = np.zeros((len(parts[0].values), len(names.table)), np.float32)
        for part, columns in zip(parts, np.split(names.codes, offsets([*map(len, parts)])[1:])):
            values[:, columns] += part.values
        return cls(names.table, values)

    def __len__(self) -> int:
        return len(self.items)


@dataclass(frozen=True, eq=False)
class Features:
    """The counts and histograms of all participants. Any thread may use it: it has no corpus."""

    participants: Participants
    counts: dict[str, Counts]  # by kind of item
    words: Floats  # for each participant, those that were counted
    histograms: dict[str, Floats]  # a row a participant and a column a fine bin
    meanings: Floats  # a row a participant: the sum of the vectors of the rare words that they use
    in_topical_field: Mask  # for each word
    struck_out: frozenset[str]

    @cached_property
    def topical(self) -> Mask:
        """For each word, whether its fields or the user make it topical."""
        struck = [word in self.struck_out for word in self.counts[items.WORD].items]
        return self.in_topical_field | np.array(struck, np.bool_)

    def rates(self, kind: str) -> Floats:
        """Each participant's uses of each item, for each word that they say."""
        return self.counts[kind].values / self.words[:, None]


def unheeded(share: float, doing: str) -> None:
    """Progress that nobody watches."""


def as_word(typed: str) -> str:
    return normalise(typed).strip().lower()


def measure(
    corpora: Sequence[Corpus],
    scope: Scope,
    split: Sequence[str],
    min_words: int | None = None,
    progress: Progress = unheeded,
) -> Features:
    participants, parts = choose(corpora, scope, split, min_words)
    size, most = len(participants.group), MOST_TOKENS // len(participants.group)
    counts: dict[str, list[Counts]] = {}
    histograms: dict[str, Floats] = {AMOUNT: _histogram(np.arange(size), participants.words, size)}
    words, meanings = np.zeros(size, np.float32), []
    for number, part in enumerate(parts):

        def report(share: float, number: int = number) -> None:
            progress((number + share) / len(parts), "counting features")

        rows, owners = part.tokens(most)
        tokens = part.corpus.text.tokens.take(rows)
        words += np.bincount(owners[tokens.word.test(is_word)], minlength=size)
        meanings.append(_meanings(tokens.word.compact(), owners, size))
        for kind, found in _counts(tokens, owners, size, report):
            counts.setdefault(kind, []).append(found)
        for name, owners, values, weights in _measurements(part):
            found_here = _histogram(part.participant_of[owners], values, size, weights)
            histograms[name] = found_here + histograms.get(name, 0)
    summed = {kind: Counts.sum(own) for kind, own in counts.items()}
    topical = summed.pop(_TOPICAL).values[0] > 0
    struck = frozenset(as_word(word) for corpus in corpora for word in corpus.settings.topical)
    return Features(
        participants, summed, np.maximum(words, 1), histograms, np.sum(meanings, 0), topical, struck
    )


def _meanings(words: Labels, owners: Ints, size: int) -> Floats:
    """Two people seldom use the same rare word in a short sample, but may use like ones."""
    from scipy.sparse import csr_array

    uses = csr_array(
        (np.ones(len(owners), np.bool_), (owners, words.codes)), (size, len(words.table))
    )
    users = uses.sum(axis=0)
    rare = np.flatnonzero(users <= max(_RARE_SHARE * len(np.unique(owners)), _RARE_USERS))
    found = vectors.shipped().of_words([words.table[number] for number in rare.tolist()])
    total: Floats = uses[:, rare] @ (found - found.sum(axis=0) / max(len(rare), 1))
    return total


def _counts(
    tokens: Tokens, owners: Ints, size: int, report: Callable[[float], None]
) -> Iterator[tuple[str, Counts]]:
    for done, (kind, encoder_of) in enumerate(items.ENCODERS.items()):
        report(done / len(items.ENCODERS) / 2)
        encoder = encoder_of(tokens)
        codes = encoder.codes(np.arange(len(tokens)))
        numbers, counts = _widely_used(encoder, codes, owners, size)
        yield kind, counts
        if kind == items.WORD:
            votes = np.bincount(codes, tokens.sem.test(items.is_topical) - 0.5)
            yield _TOPICAL, Counts(counts.items, votes[None, numbers].astype(np.float32))
    names = list(items.grammar_queries())
    values = np.zeros((size, len(names)), np.float32)
    for done, name in enumerate(names):
        report(0.5 + done / len(names) / 2)
        starts, _ = items.find(tokens, items.GRAMMAR, name)
        values[:, done] = np.bincount(owners[starts], minlength=size)
    yield items.GRAMMAR, Counts(names, values)


def _widely_used(encoder: ItemEncoder, codes: Ints, owners: Ints, size: int) -> tuple[Ints, Counts]:
    """The numbers and counts of the most widely used items, for folds to choose from."""
    cells = PersonCounts.of(codes, owners)
    kept = np.argsort(-cells.people_per_item, kind="stable")[:_MOST_ITEMS]
    places = ranges(offsets(cells.people_per_item)[kept], cells.people_per_item[kept])
    values = np.zeros((size, len(kept)), np.float32)
    columns = np.repeat(np.arange(len(kept)), cells.people_per_item[kept])
    values[cells.person[places], columns] = cells.counts[places]
    return cells.items[kept], Counts(encoder.names(cells.items[kept]), values)


def _measurements(
    part: ProjectShare,
) -> Iterator[tuple[str, Ints, Ints | Floats, Ints | Mask | None]]:
    """For each histogram: some parts of the talk, a value for each, and how often it counts."""
    text = part.corpus.text
    documents, spoken = text.owners("speakers"), words_on_show(part.corpus)
    yield TURNS, part.parts.of_turn, text.turns.length, text.turns.length > 0
    if part.parts.questions is not None:  # the rest are known only for whole speakers
        none = np.zeros(0, np.intp)
        yield from ((name, none, none, None) for name in (SHARE, *TIMED))
        return
    in_file = np.bincount(documents, spoken)[documents]
    yield SHARE, np.arange(len(spoken)), 100 * spoken / np.maximum(in_file, 1), spoken
    talk = timing.Stretches.of(text, documents[part.participant_of >= 0])
    yield DURATION, talk.speakers, talk.seconds / talk.words, talk.words
    segments = timing.active_segments(talk)
    yield SEGMENTS, segments.speakers, segments.seconds, None
    timed = np.bincount(documents[np.unique(talk.speakers)], minlength=len(text.documents))
    in_company = timed[documents[segments.speakers]] > 1
    yield OVERLAP, segments.speakers, timing.overlaps(segments), in_company


def _histogram(
    owners: Ints, values: Ints | Floats, size: int, weights: Ints | Mask | None = None
) -> Floats:
    """Each participant's count in each fine bin. Those of participant -1 are dropped."""
    bins = len(EDGES) + 1
    cells = (owners + 1) * bins + EDGES.searchsorted(values)
    return np.bincount(cells, weights, (size + 1) * bins).reshape(-1, bins)[1:].astype(np.float32)
