"""Where the entries of the settings that quote the transcripts were found.

They stay as text that people can write, and the journal remembers their places. So a passage in
`hide` stays hidden when its file is renamed or its words are mended, and `forget` can tell an
entry about someone who has gone from one that merely matches nothing.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from acamrit_pipeline import readers
from acamrit_pipeline.anchors.places import FILE_GONE, GONE
from acamrit_pipeline.edits.decided import ACTION, FIRST, SUBJECT, Decided, Decision
from acamrit_pipeline.edits.overlay import Overlay
from acamrit_pipeline.edits.records import SETTING
from acamrit_pipeline.project.settings import Settings
from acamrit_pipeline.readers.shared.roles import bare_label
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Text
from acamrit_tui.semstat.corpus.hits import Hits

HIDE = "hide"
WORD_LISTS = ("mask", "keep", "topical")
LABEL_TABLES = ("roles", "aliases")
THROUGH = " ... "
_MOST_REMEMBERED = 5000  # places of one entry
_LEAST_TO_FOLLOW = 4  # tokens of a passage, if it is to be known in a file of another name


class Entry(NamedTuple):
    """An item of one of the settings' lists, or a key of one of their tables."""

    setting: str
    text: str

    @property
    def subject(self) -> str:
        """What the journal calls it."""
        digest = hashlib.blake2b(self.text.encode(errors="replace"), digest_size=8).hexdigest()
        return f"{self.setting} {digest}"


class HiddenEntry(NamedTuple):
    """What an entry of `hide` stands for now."""

    entry: Entry
    hits: Hits
    unremembered: Hits
    is_lost: bool  # it is nowhere, or has gone from some place whose speaker is still there


class Remembered:
    """The settings' entries, with the places that the journal has for them."""

    def __init__(self, overlay: Overlay, settings: Settings) -> None:
        self._overlay, self._text = overlay, overlay.text
        self._remembered = overlay.decided.of_kinds({SETTING})
        self._subjects = self._remembered.column(SUBJECT)
        self.entries = entries_of(settings)
        self.hidden = [self._passage(entry) for entry in self.entries if entry.setting == HIDE]

    def remembered(self, entry: Entry) -> Decided:
        return self._remembered[self._subjects.isin({entry.subject})]

    def to_remember(self) -> Iterator[Decision]:
        """Each new place of a hidden passage, and for any other entry its first."""
        found = [(p.entry, p.unremembered) for p in self.hidden if len(p.hits) <= _MOST_REMEMBERED]
        known = set(self._subjects.tolist())
        others = (e for e in self.entries if e.setting != HIDE and e.subject not in known)
        for entry, hits in [*found, *((entry, self.find(entry)[:1]) for entry in others)]:
            for start, stop in zip(hits.starts.tolist(), hits.stops.tolist()):
                yield Decision(SETTING, start, stop, entry.subject)

    def find(self, entry: Entry) -> Hits:
        """Where the words of a list are said; or the turns of the speakers that a key names."""
        text = self._text
        if entry.setting in WORD_LISTS:
            starts, length = occurrences(text, entry.text)
            hits = Hits(starts, starts + length)
        else:
            name, label = split_name(text, entry.text)
            labels, parts = text.speakers.label, text.speakers.part
            bare = Labels.of(list(map(bare_label, labels.tolist(), parts.tolist())))
            named = np.any(
                [own.map(str.casefold).isin({label.casefold()}) for own in (labels, bare)], axis=0
            )
            if name:
                named &= text.documents.name.isin({name})[text.owners("speakers")]
            turns = np.flatnonzero(named[text.turn_speakers] & (text.turns.length > 0))
            hits = Hits.of_tokens(text.turn_starts[turns])
        return _within_files(text, hits)

    def _passage(self, entry: Entry) -> HiddenEntry:
        text, remembered = self._text, self.remembered(entry)
        is_placed = remembered.is_placed()
        kept = Hits(*self._overlay.stretches_of(remembered[is_placed]))
        name, words = split_name(text, entry.text)
        found = _find_passage(text, words)
        if name:
            found = found[
                np.isin(_files_of(text, found), self._homes(name, found, kept, remembered))
            ]
        new = found[~np.isin(found.starts, kept.starts)]
        hits = Hits(np.r_[kept.starts, found.starts], np.r_[kept.stops, found.stops])
        is_lost = not len(hits) or _has_lost_a_place(remembered, _files_of(text, new))
        return HiddenEntry(entry, hits, new, is_lost)

    def _homes(self, name: str, found: Hits, kept: Hits, remembered: Decided) -> list[str]:
        """The files that an entry for one file is about, now that it may have been renamed."""
        if len(kept):
            return _files_of(self._text, kept)
        if (file := self._overlay.manifest.entries.get(name)) and file.copy_of:
            return [file.copy_of]
        if len(remembered):
            return [] if FILE_GONE in remembered.table[:, FIRST] else [name]
        files = _files_of(self._text, found)
        is_renamed = not file and len(set(files)) == 1
        is_long = bool((found.stops - found.starts >= _LEAST_TO_FOLLOW).all())
        return files if is_renamed and is_long else [name]


def entries_of(settings: Settings) -> list[Entry]:
    return [
        Entry(setting, text)
        for setting in (HIDE, *WORD_LISTS, *LABEL_TABLES)
        for text in dict.fromkeys(getattr(settings, setting))
    ]


def _has_lost_a_place(remembered: Decided, new_files: list[str]) -> bool:
    """A place that is lost is made good by one that was found later in the same file."""
    rows, actions = remembered.table[:, [FIRST, ACTION]].T.tolist()
    places = list(zip([file for file, _ in remembered.files_and_quotes()], rows, actions))
    latest = {file: action for file, row, action in places if row >= 0}
    return any(
        row < 0 and row not in GONE and file not in new_files and latest.get(file, 0) <= action
        for file, row, action in places
    )


def split_name(text: Text, entry: str) -> tuple[str, str]:
    """The file that an entry begins with, if any, and the rest."""
    name, colon, rest = entry.partition(": ")
    is_name = name in text.documents.name.table or readers.is_transcript(name)
    return (name, rest) if colon and is_name else ("", entry)


def _files_of(text: Text, hits: Hits) -> list[str]:
    documents = text.first_rows("tokens").searchsorted(hits.starts, "right") - 1
    return text.documents.name[documents].tolist()


def _find_passage(text: Text, passage: str) -> Hits:
    """Each place of `all its words`, or of `first words ... last words`."""
    first, _, last = passage.partition(THROUGH)
    starts, length = occurrences(text, first)
    stops = starts + length
    if last:
        ends, length = occurrences(text, last)
        stops = np.r_[ends + length, len(text.tokens) + 1][np.searchsorted(ends + length, stops)]
    return _within_files(text, Hits(starts, stops))


def _within_files(text: Text, hits: Hits) -> Hits:
    edges = text.first_rows("tokens")
    return hits[hits.stops <= edges[edges.searchsorted(hits.starts, "right")]]


def occurrences(text: Text, phrase: str) -> tuple[Ints, int]:
    """Where a phrase starts, and its length in tokens."""
    from acamrit_pipeline.stages.tokeniser import tokenise

    words, column = tokenise([phrase]).tokens.word.tolist(), text.tokens.word
    if not words or not all(word in column.table for word in words):
        return np.zeros(0, np.int64), 0
    first, *others = map(column.table.index, words)
    starts = np.flatnonzero(column.codes == first)
    starts = starts[starts + len(words) <= len(column)]
    for step, code in enumerate(others, 1):
        starts = starts[column.codes[starts + step] == code]
    return starts, len(words)
