"""Knows a transcript again after it is renamed, copied, changed or swapped with another."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.anchors.contexts import fold, hash_of, short
from acamrit_pipeline.anchors.places import FILE_GONE, NOT_READ, Source, Voice
from acamrit_pipeline.anchors.rosters import Roster
from acamrit_pipeline.anchors.speech import Speech
from acamrit_pipeline.store import Entry, Manifest
from acamrit_pipeline.text.arrays import Ints, Mask, ranges

_RUN, _RUNS = 4, 12  # the tokens in each run of a sample, and the runs
_LEAST_LIKENESS = 0.7  # the share of a sample that a renamed and changed file must still have
_TAG = 8  # hexadecimal digits of a name's hash, and of a digest, in a list of files
_LIKELIEST, _FEW = 3, 10  # documents
_SURVEY = "survey"


class _Since(NamedTuple):
    """How the project differs from a list of its files."""

    tags: set[str]
    digests: Counter[str]  # how many of the listed files had each
    new: set[int]  # documents of a name and a content that were not listed
    changed: set[int]  # those of a listed name, and a content that was not


class Sources:
    """A text's documents, with what is needed to tell which of them a `Source` now is."""

    def __init__(self, manifest: Manifest, speech: Speech) -> None:
        self._manifest, self._speech, self._wording = manifest, speech, speech.wording
        self._names = speech.text.documents.name.tolist()
        self._digests = [manifest.entries[name].digest.hex() for name in self._names]
        self._by_name = {name: n for n, name in enumerate(self._names)}
        self._by_digest: dict[str, list[int]] = defaultdict(list)
        for n, digest in enumerate(self._digests):
            self._by_digest[digest].append(n)
        self._described: dict[int, Source] = {}
        self._since: dict[str, _Since] = {}
        self._indexed: set[int] = set()
        self._indexes: list[tuple[Ints, Ints]] = []  # sorted hashes of runs, and their documents

    @cached_property
    def _tags(self) -> list[str]:
        pairs = zip(self._names, self._digests)
        return [f"{hash_of(name):08x}{digest[:_TAG]}" for name, digest in pairs]

    @cached_property
    def _files(self) -> str:
        return " ".join(self._tags)

    def describe(self, document: int) -> Source:
        if document not in self._described:
            self._described[document] = Source(
                self._names[document],
                self._digests[document],
                int(self._speech.text.documents.tokens[document]),
                len(self._speech.speakers(document)),
                self._sample(document).astype(">u4").tobytes().hex(),
                self._files,
                Roster.of(self._speech, document).written(),
            )
        return self._described[document]

    def _sample(self, document: int) -> Ints:
        """Runs from within the respondents' turns, since the questions are in other files too."""
        text = self._speech.text
        turns = np.arange(*self._speech.first_turns[document : document + 2])
        answers = turns[self._is_respondent[text.turn_speakers[turns]]]
        rows = ranges(
            text.turn_starts[answers], np.maximum(text.turns.length[answers] - _RUN + 1, 0)
        )
        if not len(rows):
            rows = np.arange(*self._wording.edges[document : document + 2])
        return self._hashes(rows[np.unique(len(rows) * np.arange(_RUNS) // _RUNS)])

    @cached_property
    def _is_respondent(self) -> Mask:
        return self._speech.text.speakers.role.isin({"respondent"})

    def has_same_bytes(self, source: Source, document: int) -> bool:
        return self._digests[document] == source.digest

    def is_survey(self, document: int) -> bool:
        return self._manifest.entries[self._names[document]].format == _SURVEY

    def find(self, source: Source) -> int:
        """The document that has a source's content or else its name, or one of REASONS.

        Work never moves to a file that was there already, as it is now.
        """
        named = self._by_name.get(source.name)
        if named is not None and self.has_same_bytes(source, named):
            return named
        if named is None and (unread := self._if_not_read(source)) is not None:
            return unread
        if not source.files:  # its line is damaged, so a renamed file cannot be told from a copy
            return NOT_READ if named is None else named
        since = self._changes_since(source.files)
        if named not in since.changed:
            named = None  # another file has been given its name
        same = self._by_digest.get(source.digest, [])
        is_copy_gone = len(same) < since.digests[source.digest[:_TAG]]
        moved = [] if is_copy_gone else [n for n in same if self._tags[n] not in since.tags]
        if named is not None and (len(moved) != 1 or self.resembles(source, named)):
            return named
        moved = self._of_same_name(source, moved) or moved
        return moved[0] if len(moved) == 1 else NOT_READ if moved else FILE_GONE

    def _of_same_name(self, source: Source, documents: list[int]) -> list[int]:
        """Those that have the source's name, in whatever folder."""
        base = PurePosixPath(source.name).name
        return [n for n in documents if PurePosixPath(self._names[n]).name == base]

    def resembles(self, source: Source, document: int) -> bool:
        return self.has_same_bytes(source, document) or bool(self._resembling(source, {document}))

    def lookalikes(self, source: Source) -> list[int]:
        """The new or changed files that have most of a source's sample, unless that is short."""
        if not source.files or len(source.sample) < _RUNS * _TAG:
            return []
        since = self._changes_since(source.files)
        found = self._resembling(source, since.new) or self._resembling(source, since.changed)
        return self._of_same_name(source, found) or found

    def _if_not_read(self, source: Source) -> int | None:
        """If the file is there but left out: the copy of it that is counted, or else NOT_READ."""
        stem = PurePosixPath(source.name).stem
        for entry in self._left_out:
            is_same = entry.digest.hex() == source.digest
            if entry.copy_of and (is_same or entry.name == source.name):
                return self._by_name.get(entry.copy_of, NOT_READ)
            if is_same or (entry.refusal and PurePosixPath(entry.name).stem == stem):
                return NOT_READ
        return NOT_READ if source.name in self._manifest.skipped else None

    @cached_property
    def _left_out(self) -> list[Entry]:
        return [entry for entry in self._manifest.entries.values() if not entry.segment]

    def is_half_there(self, source: Source) -> bool:
        """Whether a new file has too much of a source for it to be taken as gone."""
        sample = _hashes_in(source)
        holders = self._holders(sample, self._changes_since(source.files).new)
        return any(2 * count >= len(sample) for count in holders.values())

    def likely_homes(self, voice: Voice) -> list[int]:
        """The new files to which a voice may have gone."""
        new = self._changes_since(voice.source.files).new if voice.source.files else set()
        if len(new) <= _FEW:
            return sorted(new)
        runs = [run.split(" ") for run in voice.runs]
        windows = (run[n : n + _RUN] for run in runs for n in range(len(run) - _RUN + 1))
        words = np.array([list(map(hash_of, window)) for window in windows], np.uint64)
        own = short(fold(words.reshape(-1, _RUN).T)[-1])
        holders = self._holders(np.concatenate([own, _hashes_in(voice.source)]), new)
        return [document for document, _ in holders.most_common(_LIKELIEST)]

    def _changes_since(self, files: str) -> _Since:
        if files not in self._since:
            tags = files.split()
            names, digests = {tag[:_TAG] for tag in tags}, Counter(tag[_TAG:] for tag in tags)
            fresh = {n for n, tag in enumerate(self._tags) if tag[_TAG:] not in digests}
            changed = {n for n in fresh if self._tags[n][:_TAG] in names}
            self._since[files] = _Since(set(tags), digests, fresh - changed, changed)
        return self._since[files]

    def _resembling(self, source: Source, documents: set[int]) -> list[int]:
        sample = _hashes_in(source)
        holders = self._holders(sample, documents)
        return [n for n, count in holders.items() if count >= _LEAST_LIKENESS * len(sample)]

    def _holders(self, hashes: Ints, documents: set[int]) -> Counter[int]:
        """For each of some documents, how many of these runs it has."""
        if len(documents) == 1:  # as for each file that has been edited: no index is worth keeping
            (document,) = documents
            return Counter({document: int(np.isin(hashes, self._runs_of([document])[0]).sum())})
        if fresh := documents - self._indexed:
            runs, owners = self._runs_of(fresh)
            order = np.argsort(runs)
            self._indexes.append((runs[order], owners[order]))
            self._indexed |= fresh
        holders: Counter[int] = Counter()
        for runs, owners in self._indexes:
            wanted = hashes.astype(runs.dtype)
            for start, stop in zip(runs.searchsorted(wanted), runs.searchsorted(wanted, "right")):
                holders.update(documents.intersection(owners[start:stop].tolist()))
        return holders

    def _runs_of(self, documents: Collection[int]) -> tuple[Ints, Ints]:
        """The hash of the run at each token of some documents, and its document."""
        numbers = np.array(sorted(documents), np.int32)
        sizes = self._speech.text.documents.tokens[numbers]
        runs = self._hashes(ranges(self._wording.edges[numbers], sizes))
        return runs.astype(np.uint32), np.repeat(numbers, sizes)

    def _hashes(self, rows: Ints) -> Ints:
        return short(self._wording.runs(rows, 1, _RUN - 1)[-1])


def _hashes_in(source: Source) -> Ints:
    return np.frombuffer(bytes.fromhex(source.sample), ">u4").astype(np.int64)
