"""Makes anchors for tokens of the stored text, and finds the tokens that anchors stand for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from itertools import pairwise

import numpy as np

from acamrit_pipeline.anchors import contexts
from acamrit_pipeline.anchors.places import FIRST, IN_DOUBT, TEXT_CHANGED, Anchor, Source, Voice
from acamrit_pipeline.anchors.placing import Placing
from acamrit_pipeline.anchors.rosters import NAME, Pairing, Roster
from acamrit_pipeline.anchors.sources import Sources
from acamrit_pipeline.anchors.speech import Speech
from acamrit_pipeline.store import Manifest
from acamrit_pipeline.text.arrays import Ints, offsets, ranges
from acamrit_pipeline.text.tables import Text

_MOST_GROWTH = 50  # tokens by which a stretch may grow, besides doubling


class Anchors:
    """The link between a stored text's tokens and the anchors that stand for them."""

    def __init__(self, manifest: Manifest, text: Text) -> None:
        self._text, self._wording = text, contexts.Wording(text)
        self.speech = Speech(self._wording)
        self.sources = Sources(manifest, self.speech)

    def make(self, rows: Ints, inside: Ints, edges: Ints, words: list[str]) -> list[Anchor]:
        """An anchor for each word, which is `inside` characters into a row."""
        if not len(rows):
            return []
        wording, speakers = self._wording, self.speech.speaker_at(rows).tolist()
        voices = {speaker: self._voice(speaker) for speaker in set(speakers)}
        columns = (
            map(voices.__getitem__, speakers),
            (rows - wording.edges[wording.documents(rows)]).tolist(),
            inside.tolist(),
            edges.tolist(),
            words,
            self._quotes(rows),
            map(contexts.written, wording.describe(rows)),
            map(self.speech.near, speakers, rows.tolist()),
        )
        return list(map(Anchor._make, zip(*columns)))

    def _voice(self, speaker: int) -> Voice:
        document = int(self.speech.documents[speaker])
        number = speaker - self.speech.speakers(document).start
        label = self._text.speakers.label.at(speaker)
        return Voice(self.sources.describe(document), number, label, self.speech.runs(speaker))

    def _quotes(self, rows: Ints) -> list[str]:
        left, right = self._wording.quote_extent(rows)
        tokens = self._text.tokens.take(ranges(rows - left, left + 1 + right))
        pieces = list(map(str.__add__, tokens.gap.tolist(), tokens.form.tolist()))
        bounds = pairwise(offsets(left + 1 + right).tolist())
        return ["".join(pieces[start:stop]).strip() for start, stop in bounds]

    def place(self, anchors: Sequence[Anchor], purposes: Sequence[Hashable]) -> list[int]:
        """A row, or one of REASONS, for each anchor. A stretch is placed whole or not at all.

        `purposes` are equal for anchors at which the same thing was done.
        """
        by_source: dict[Source, list[int]] = defaultdict(list)
        for number, anchor in enumerate(anchors):
            by_source[anchor.voice.source].append(number)
        placing = Placing(self.speech, self.sources, anchors, purposes)
        for source, numbers in by_source.items():
            placing.add(source, numbers)
        rows = placing.finish()
        for number in placing.moved:
            if anchors[number].edge:
                first = number if anchors[number].edge == FIRST else number - 1
                size = anchors[first + 1].token - anchors[first].token
                rows[first : first + 2] = self._checked(*rows[first : first + 2], size=size)
        return rows

    def without_absent(self, source: Source, waiting: Collection[int]) -> Source:
        """A source whose roster has no name or attribute of anyone who may have left it.

        Those of the speakers who are `waiting` to be found again stay.
        """
        roster, document = Roster.read(source.roster, source.speakers), self.sources.find(source)
        if not roster or document < 0:
            return source
        now = Roster.of(self.speech, document)
        pairing = Pairing(roster, now, by_traits=self.sources.is_survey(document))
        roster.table[[n for n in pairing.old.unpaired if n not in waiting], NAME:] = 0
        return source._replace(roster=roster.written())

    def _checked(self, first: int, last: int, *, size: int) -> tuple[int, int]:
        """The ends of a stretch, unless what lies between them cannot be what it held."""
        if min(first, last) < 0:
            reason = max(row for row in (first, last) if row < 0)
            return reason, reason
        ends = np.array([first, last])
        document, other = self._wording.documents(ends).tolist()
        if document != other or not 0 <= last - first <= 2 * size + _MOST_GROWTH:
            return TEXT_CHANGED, TEXT_CHANGED
        if self.sources.is_survey(document):
            low, high = self._text.turn_of(ends).tolist()
            speakers = set(self._text.turn_speakers[low : high + 1].tolist())
            if [*map(self._text.speakers.role.at, speakers)].count("respondent") > 1:
                return IN_DOUBT, IN_DOUBT
        return first, last
