"""quotes.toml, in which version 1 kept quotes: finds them, and moves them into the journal.

An entry has the first three words of its sentences and a digest of the rest. One that cannot be
found stays in the file, and is looked for whenever the project is opened.
"""

from __future__ import annotations

import hashlib
from collections.abc import Collection
from functools import cached_property
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from acamrit_pipeline.anchors.mended import compare
from acamrit_pipeline.anchors.places import (
    FILE_GONE,
    IN_DOUBT,
    NOT_READ,
    SPEAKER_GONE,
    TEXT_CHANGED,
)
from acamrit_pipeline.anchors.rosters import is_row_number
from acamrit_pipeline.edits.decided import Decision
from acamrit_pipeline.edits.overlay import Overlay
from acamrit_pipeline.edits.records import EDIT, QUOTE, QUOTES, Record
from acamrit_pipeline.errors import InputError
from acamrit_pipeline.project.folder import Project
from acamrit_pipeline.project.settings import editing_toml, read_toml
from acamrit_pipeline.readers.shared.roles import bare_label
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import SENTENCE

_VERSION, _KEY = 1, "quote"
_DISTINCTIVE = 7  # tokens


class OldQuote(NamedTuple):
    """The sentences that hold a marked hit."""

    file: str
    talk: str  # a digest of the file's words, unless it has few
    speaker: str  # the label in that file
    opening: str
    tokens: int
    digest: str  # of all their words
    repeat: int  # how often the speaker had said just that before
    start: int  # of the hit, from their start
    stop: int


def read(project: Project) -> list[OldQuote]:
    source, values = read_toml(project, QUOTES, _VERSION)
    entries = values.get(_KEY, [])
    listed = entries if isinstance(entries, list) else [None]
    return [_checked(entry, source, number) for number, entry in enumerate(listed)]


def _checked(entry: Any, source: str, number: int) -> OldQuote:
    own = entry if isinstance(entry, dict) else {}
    if {key: type(value) for key, value in own.items()} == get_type_hints(OldQuote):
        quote = OldQuote(**own)
        if 0 <= quote.start < quote.stop <= quote.tokens and quote.repeat >= 0:
            return quote
    headings = [n for n, line in enumerate(source.split("\n"), 1) if line.startswith("[[")]
    line = next(iter(headings[number:]), None)
    raise InputError(QUOTES, "this quote is damaged; delete it and mark it again", line)


def remove(project: Project, quotes: Collection[OldQuote]) -> None:
    """Take entries out of the file, and delete it with the last."""
    with editing_toml(project, QUOTES, _VERSION) as document:
        doomed = [number for number, quote in enumerate(read(project)) if quote in quotes]
        for number in reversed(doomed):
            del document[_KEY][number]
    if not read(project):
        project.path(QUOTES).unlink(missing_ok=True)


def place(overlay: Overlay) -> dict[OldQuote, Decision | int]:
    """Each quote of the file as a decision, or else one of REASONS."""
    finder = _Finder(overlay)
    return {quote: finder.find(quote) for quote in read(overlay.project)}


def migrate(overlay: Overlay) -> None:
    """Move the quotes that can be found into the journal, for `Overlay.catch_up` to show."""
    found = {quote: at for quote, at in place(overlay).items() if isinstance(at, Decision)}
    if found:
        # The same quotes are the same action, in case they cannot be taken out of the file.
        record = Record(_digest(list(map(repr, found))), EDIT, QUOTES, what="marked as quotes")
        if record.id not in overlay.ledger.actions:
            overlay.append(overlay.with_decisions(record, list(found.values())))
    if found or not read(overlay.project):
        remove(overlay.project, found)


class _Finder:
    """A search of the corrected text for old quotes."""

    def __init__(self, overlay: Overlay) -> None:
        self._project, self._manifest, self._text = overlay.project, overlay.manifest, overlay.text
        self._documents = {name: n for n, name in enumerate(self._text.documents.name.tolist())}
        speakers = self._text.speakers  # version 1 did not tell a file's interviews apart
        self._labels = list(map(bare_label, speakers.label.tolist(), speakers.part.tolist()))

    def find(self, quote: OldQuote) -> Decision | int:
        entries = self._manifest.entries
        same = [name for name in self._documents if entries[name].talk.hex() == quote.talk != ""]
        name = quote.file if quote.file in same or not same else same[0]
        if name in entries and (counted := entries[name].copy_of):
            start = self._in_file(quote, counted, is_same=True)
        elif name in self._documents:
            start = self._in_file(quote, name, is_same=bool(same) or self._is_untouched(name))
        elif name in self._manifest.skipped or (name in entries and entries[name].refusal):
            start = NOT_READ
        else:
            start = self._elsewhere(quote)
        if start < 0:
            return start
        edges = self._text.turn_starts
        stop = min(start + quote.stop, int(edges[edges.searchsorted(start, "right")]))
        return Decision(QUOTE, min(start + quote.start, stop - 1), stop)

    def _is_untouched(self, name: str) -> bool:
        written = self._project.path(QUOTES).stat().st_mtime_ns
        return self._manifest.entries[name].modified <= written

    def _in_file(self, quote: OldQuote, name: str, *, is_same: bool) -> int:
        """The first row of the quote's sentences, or one of REASONS."""
        document = self._documents[name]
        low, high = self._text.first_rows("tokens")[document : document + 2].tolist()
        starts = self._saying(quote, low, high)
        own = self._by_speaker(quote, starts)
        is_numbered = is_row_number(quote.speaker) and not is_same
        if len(own) > quote.repeat and not (is_numbered and len(starts) > len(own)):
            return own[quote.repeat]
        first, last = self._text.first_rows("speakers")[document : document + 2]
        has_speaker = quote.speaker in self._labels[first:last]
        if has_speaker and not is_numbered and not is_same:
            mended = self._by_speaker(quote, self._nearly_saying(quote, low, high))
            return mended[0] if len(mended) == 1 and not quote.repeat else TEXT_CHANGED
        starts = starts or self._nearly_saying(quote, low, high)
        is_likely = is_same or quote.tokens >= _DISTINCTIVE or self._by_speaker(quote, starts)
        if len(starts) == 1 and is_likely:
            return starts[0]
        return IN_DOUBT if starts or is_same else SPEAKER_GONE

    def _elsewhere(self, quote: OldQuote) -> int:
        """In a file that has been renamed and changed, or is left out as a copy of another."""
        whole = 0, len(self._text.tokens)
        starts = self._by_speaker(quote, self._saying(quote, *whole))
        is_one_person = self._labels.count(quote.speaker) == 1
        if is_one_person and not starts:
            return (
                IN_DOUBT
                if self._by_speaker(quote, self._nearly_saying(quote, *whole))
                else FILE_GONE
            )
        files = set(self._text.first_rows("tokens").searchsorted(starts, "right").tolist())
        if len(files) == 1 and len(starts) > quote.repeat and quote.tokens >= _DISTINCTIVE:
            return starts[quote.repeat]
        return IN_DOUBT if starts else FILE_GONE

    def _by_speaker(self, quote: OldQuote, starts: list[int]) -> list[int]:
        speakers = self._text.turn_speakers[self._text.turn_of(np.array(starts, np.int64))]
        labels = map(self._labels.__getitem__, speakers.tolist())
        return [start for start, label in zip(starts, labels) if label == quote.speaker]

    def _saying(self, quote: OldQuote, low: int, high: int) -> list[int]:
        """Where the quote's very words start, within one turn."""
        text, opening = self._text, quote.opening.split(" ")
        words = text.tokens.word
        starts = low + np.flatnonzero(words[low:high].isin({opening[0]}))
        starts = starts[text.turn_starts[text.turn_of(starts) + 1] - starts >= quote.tokens]
        opened = (n for n in starts.tolist() if words[n : n + len(opening)].tolist() == opening)
        return [n for n in opened if _digest(words[n : n + quote.tokens].tolist()) == quote.digest]

    def _nearly_saying(self, quote: OldQuote, low: int, high: int) -> list[int]:
        """The sentences of about its length that open as it does, but for spelling."""
        starts, lengths = self._sentences
        fitting = starts[(starts >= low) & (starts < high) & (abs(lengths - quote.tokens) <= 1)]
        opening, words = quote.opening.split(" "), self._text.tokens.word
        openings = ((n, words[n : n + len(opening)].tolist()) for n in fitting.tolist())
        return [n for n, own in openings if {*own} & {*opening} and all(compare(opening, own).kept)]

    @cached_property
    def _sentences(self) -> tuple[Ints, Ints]:
        starts = self._text.tokens.starts(SENTENCE)
        return starts, np.diff(starts, append=len(self._text.tokens))


def _digest(words: list[str]) -> str:
    return hashlib.blake2b(" ".join(words).encode(errors="replace"), digest_size=8).hexdigest()
