"""Makes anchors for tokens of the stored text, and finds the tokens that anchors stand for."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from acamrit_pipeline.anchors import contexts
from acamrit_pipeline.anchors.places import Anchor, Source
from acamrit_pipeline.anchors.sources import Sources
from acamrit_pipeline.store import Manifest
from acamrit_pipeline.text.arrays import Ints, offsets, ranges
from acamrit_pipeline.text.tables import Text

# In place of a row, why there is none.
FILE_GONE, SPEAKER_GONE, TEXT_CHANGED = -1, -2, -3
REASONS = {
    FILE_GONE: "its file has gone",
    SPEAKER_GONE: "its speaker has gone",
    TEXT_CHANGED: "its text has changed",
}


class Anchors:
    """The link between a stored text's tokens and the anchors that stand for them."""

    def __init__(self, manifest: Manifest, text: Text) -> None:
        self._text, self._wording = text, contexts.Wording(text)
        self.sources = Sources(manifest, self._wording)
        self._first_tokens: list[int] = self._wording.edges.tolist()
        self._first_speakers: list[int] = text.first_rows("speakers").tolist()
        self._labels: dict[int, dict[str, int]] = {}

    def make(self, rows: Ints, inside: Ints, words: list[str]) -> tuple[list[Source], list[Anchor]]:
        """An anchor for each word, which starts `inside` characters into a row."""
        text, wording = self._text, self._wording
        documents, sources = np.unique(wording.documents(rows), return_inverse=True)
        columns = (
            sources.tolist(),
            (rows - wording.edges[documents][sources]).tolist(),
            inside.tolist(),
            words,
            text.speakers.label[text.turn_speakers[text.turn_of(rows)]].tolist(),
            self._quotes(rows),
            map(contexts.written, wording.describe(rows)),
        )
        return self.sources.describe(documents), list(map(Anchor._make, zip(*columns)))

    def _quotes(self, rows: Ints) -> list[str]:
        left, right = self._wording.quote_extent(rows)
        tokens = self._text.tokens.take(ranges(rows - left, left + 1 + right))
        pieces = list(map(str.__add__, tokens.gap.tolist(), tokens.form.tolist()))
        bounds = pairwise(offsets(left + 1 + right).tolist())
        return ["".join(pieces[start:stop]).strip() for start, stop in bounds]

    def place(self, wanted: Sequence[tuple[Anchor, Source, str]]) -> list[int]:
        """A row, or one of REASONS, for each anchor with its source and its list of files."""
        documents: dict[tuple[Source, str], tuple[int | None, bool]] = {}
        rows, sought = [], []
        for anchor, source, files in wanted:
            if (source, files) not in documents:
                found = self.sources.find(source, files)
                is_unchanged = found is not None and self.sources.is_unchanged(source, found)
                documents[source, files] = found, is_unchanged
            document, is_unchanged = documents[source, files]
            if document is None:
                rows.append(FILE_GONE)
            elif is_unchanged:
                rows.append(self._first_tokens[document] + anchor.token)
            else:
                context = contexts.read(anchor.context)
                speaker = self._speaker(document, source, anchor.speaker, context.speaker)
                if speaker is not None:
                    sought.append((len(rows), context, speaker))
                rows.append(SPEAKER_GONE)
        if sought:
            numbers, known, speakers = zip(*sought)
            for number, row in zip(numbers, self._wording.find(known, np.array(speakers))):
                rows[number] = TEXT_CHANGED if row is None else row
        return rows

    def _speaker(self, document: int, source: Source, label: str, index: int) -> int | None:
        """The row of the speaker with this label or, if labels have changed, in this position."""
        start, stop = self._first_speakers[document : document + 2]
        if document not in self._labels:
            labels = self._text.speakers.label[start:stop].tolist()
            self._labels[document] = dict(zip(labels, range(start, stop)))
        in_position = start + index if index < stop - start == source.speakers else None
        return self._labels[document].get(label, in_position)
