"""Gathers each speaker's own words, apart from everyone else's."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from acamrit_pipeline.anchors.contexts import Wording, fold, short
from acamrit_pipeline.text.arrays import Ints, offsets, ranges, run_sums

RUN, RUNS = 8, 12  # the tokens in each of the runs that are kept of a long talker, and the runs
_NEAR = 8
_LOW_BITS = 0xFFFFFFFF


class _Sorted(NamedTuple):
    """A document's tokens, speaker by speaker."""

    rows: Ints
    edges: Ints  # where each speaker's rows start, and then their number
    digests: Ints
    exchanges: Ints


class Speech:
    """The words of a text by speaker. A document is sorted when it is first asked about."""

    def __init__(self, wording: Wording) -> None:
        self.wording, self.text = wording, wording.text
        self.first_speakers = self.text.first_rows("speakers")
        self.first_turns = self.text.first_rows("turns")
        self.documents = self.text.owners("speakers")
        self._sorted: dict[int, _Sorted] = {}

    def speakers(self, document: int) -> range:
        return range(*self.first_speakers[document : document + 2].tolist())

    def speaker_at(self, rows: Ints) -> Ints:
        speakers: Ints = self.text.turn_speakers[self.text.turn_of(rows)]
        return speakers

    def rows(self, speaker: int) -> Ints:
        document = int(self.documents[speaker])
        own, number = self._of(document), speaker - self.first_speakers[document]
        return own.rows[own.edges[number] : own.edges[number + 1]]

    def words(self, speaker: int) -> list[str]:
        return self.text.tokens.take(self.rows(speaker)).word.tolist()

    def digests(self, document: int) -> Ints:
        """A hash of each speaker's turns, in whatever order they come."""
        return self._of(document).digests

    def exchanges(self, document: int) -> Ints:
        """A hash of each speaker's turns together with the turns that they answer."""
        return self._of(document).exchanges

    def runs(self, speaker: int) -> tuple[str, ...]:
        """What `Voice.runs` keeps of a speaker."""
        rows = self.rows(speaker)
        if len(rows) <= RUN * RUNS:
            return (self._spaced(rows),)
        starts = (len(rows) - RUN) * np.arange(RUNS) // (RUNS - 1)
        return tuple(self._spaced(rows[start : start + RUN]) for start in starts.tolist())

    def near(self, speaker: int, row: int) -> str:
        """What `Anchor.near` keeps of a token."""
        rows = self.rows(speaker)
        at = int(rows.searchsorted(row))
        before = min(at, _NEAR)
        words = self.text.tokens.take(rows[at - before : at + 1 + _NEAR]).word.tolist()
        return f"{' '.join(words[:before])}\t{words[before]}\t{' '.join(words[before + 1 :])}"

    def _spaced(self, rows: Ints) -> str:
        return " ".join(self.text.tokens.take(rows).word.tolist())

    def _of(self, document: int) -> _Sorted:
        if document not in self._sorted:
            self._sorted[document] = self._sort(document)
        return self._sorted[document]

    def _sort(self, document: int) -> _Sorted:
        text, count = self.text, len(self.speakers(document))
        first, last = self.first_turns[document : document + 2]
        lengths, speakers = text.turns.length[first:last], text.turns.speaker[first:last]
        words = self.wording.words(np.arange(*text.turn_starts[[first, last]]))
        in_turn = ranges(np.zeros_like(lengths), lengths).astype(np.uint64)
        said = run_sums(_mixed(words, in_turn), lengths)

        def by_speaker(values: Ints) -> Ints:
            sums = np.zeros(count, np.int64)
            np.add.at(sums, speakers, values)
            return sums

        order = first + np.argsort(speakers, kind="stable")
        return _Sorted(
            ranges(text.turn_starts[order], text.turns.length[order]),
            offsets(by_speaker(lengths)),
            by_speaker(said) & _LOW_BITS,
            by_speaker(_mixed(said, np.r_[0, said[:-1]])) & _LOW_BITS,
        )


def _mixed(first: Ints, second: Ints) -> Ints:
    """A hash of each pair of numbers."""
    return short(fold([first.astype(np.uint64) << np.uint64(32), second.astype(np.uint64)])[-1])
