"""Knows a transcript again after it is renamed, copied, changed or swapped with another."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np

from acamrit_pipeline.anchors.contexts import Wording, short
from acamrit_pipeline.anchors.places import Source
from acamrit_pipeline.store import Manifest
from acamrit_pipeline.text.arrays import Ints

_SAMPLES, _SAMPLE_TOKENS = 12, 4
_LEAST_LIKENESS = 0.7  # the share of a sample that a renamed and changed file must still have
_TAG = 8  # hexadecimal digits of a name's hash, and of a digest, in a list of files


class Sources:
    """A text's documents, with what is needed to tell which of them a `Source` now is."""

    def __init__(self, manifest: Manifest, wording: Wording) -> None:
        self._wording, self._documents = wording, wording.text.documents
        self._names = self._documents.name.tolist()
        self._digests = [manifest.entries[name].digest.hex() for name in self._names]
        self._by_name = {name: n for n, name in enumerate(self._names)}
        self._by_digest: dict[str, list[int]] = defaultdict(list)
        for n, digest in enumerate(self._digests):
            self._by_digest[digest].append(n)
        self._runs: dict[int, Ints] = {}

    @cached_property
    def _tags(self) -> list[str]:
        hashes = (crc32(name.encode(errors="replace")) for name in self._names)
        return [f"{name:08x}{digest[:_TAG]}" for name, digest in zip(hashes, self._digests)]

    @cached_property
    def files(self) -> str:
        """The files as they are now. A correction never moves to one that was there already."""
        return " ".join(self._tags)

    def describe(self, documents: Ints) -> list[Source]:
        sizes = self._documents.tokens[documents].astype(np.int64)
        steps = np.maximum(sizes - _SAMPLE_TOKENS, 0)[:, None] * np.arange(_SAMPLES) // _SAMPLES
        rows = self._wording.edges[documents][:, None] + steps
        samples = self._hashes(rows.ravel()).astype(">u4").reshape(rows.shape)
        speakers = self._documents.speakers[documents].tolist()
        return [
            Source(self._names[n], self._digests[n], size, count, sample.tobytes().hex())
            for n, size, count, sample in zip(documents.tolist(), sizes.tolist(), speakers, samples)
        ]

    def is_unchanged(self, source: Source, document: int) -> bool:
        same_size = int(self._documents.tokens[document]) == source.tokens
        return same_size and self._digests[document] == source.digest

    def find(self, source: Source, files: str) -> int | None:
        """The document that a source now is, given the list of files made with it."""
        named = self._by_name.get(source.name)
        if named is not None and self._digests[named] == source.digest:
            return named
        if not files:
            return named  # their line is damaged, so a renamed file cannot be told from a copy
        tags, names, digests = _parts(files)
        if named is not None and self._tags[named][_TAG:] in digests:
            named = None  # another file has been given its name
        same = self._by_digest.get(source.digest, [])
        moved = [n for n in same if self._tags[n] not in tags]
        if named is not None and (not moved or self._resembles(source, named)):
            return named
        if same:
            is_copy_gone = len(same) < digests.get(source.digest[:_TAG], 0)
            return None if is_copy_gone else self._only(source, moved)
        new = (n for n, t in enumerate(self._tags) if t[:_TAG] not in names)
        new = (n for n in new if self._tags[n][_TAG:] not in digests)
        return self._only(source, [n for n in new if self._resembles(source, n)])

    def _only(self, source: Source, documents: list[int]) -> int | None:
        """The one document; or of several, the one with the same name in another folder."""
        if len(documents) > 1:
            base = source.name.rpartition("/")[2]
            documents = [n for n in documents if self._names[n].rpartition("/")[2] == base]
        return documents[0] if len(documents) == 1 else None

    def _hashes(self, rows: Ints) -> Ints:
        return short(self._wording.runs(rows, 1, _SAMPLE_TOKENS - 1)[-1])

    def _resembles(self, source: Source, document: int) -> bool:
        if document not in self._runs:
            rows = np.arange(*self._wording.edges[document : document + 2])
            self._runs[document] = np.sort(self._hashes(rows))
        runs, sample = self._runs[document], np.frombuffer(bytes.fromhex(source.sample), ">u4")
        found = int((runs.take(runs.searchsorted(sample), mode="clip") == sample).sum())
        return found >= _LEAST_LIKENESS * _SAMPLES


@lru_cache(maxsize=4)
def _parts(files: str) -> tuple[set[str], set[str], dict[str, int]]:
    """A list of files as its entries, its names, and how many files had each digest."""
    tags = files.split()
    digests: dict[str, int] = {}
    for tag in tags:
        digests[tag[_TAG:]] = digests.get(tag[_TAG:], 0) + 1
    return set(tags), {tag[:_TAG] for tag in tags}, digests
