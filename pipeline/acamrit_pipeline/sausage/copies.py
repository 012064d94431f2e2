"""Finds the files that hold the same talk: exact copies, formats of one recording, near copies."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from itertools import combinations
from zlib import crc32

import numpy as np

from acamrit_pipeline.readers.shared.filenames import suffix_of
from acamrit_pipeline.readers.shared.vocabulary import entries as word_list
from acamrit_pipeline.sausage.aside import sampled_runs
from acamrit_pipeline.store.manifest import Entry, digest_of, natural_order
from acamrit_pipeline.text.arrays import gather
from acamrit_pipeline.text.tables import Text, is_word
from acamrit_pipeline.text.transcript import Transcript

_BINS, _BAND = 32, 4  # of a sketch; files are compared if a band of theirs is the same
_BIN_SHIFT = 27  # leaves the five bits of a hash that number its bin
_LEAST_FILLED = 0.75  # of its bins; a file with fewer is too short to compare with all others
_EMPTY = np.iinfo(np.uint32).max
_MIXERS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D], np.uint32)
# The share of their runs of three words that two files must have in common, to be...
_ONE_RECORDING, _VERSIONS, _NEAR_COPIES = 0.3, 0.2, 0.7
_ALL_OF_IT = 0.7  # of the longer format's words; the shorter may otherwise be an extract
_MOST_NAMESAKES = 12  # more files of one name, such as transcript.txt, go by their folders
_DOCUMENTS = (".docx", ".odt", ".rtf")  # which someone may have corrected
_VERSION = re.compile(
    rf"^copy of |(?:[-_. ]++(?:{'|'.join(word_list('matter', 'versions'))})(?: ?\d+)?"
    r"|[-_. ]++v\d+| ?\(\d+\))+$"
)


def base_of(name: str) -> str:
    """A file's name, less its folder, its suffix and whatever marks a version.

    >>> base_of("old/P02 - final (1).docx"), base_of("P02.en.vtt"), base_of("P02 part 2.txt")
    ('p02', 'p02', 'p02 part 2')
    """
    return _VERSION.sub("", _stem(name))


def _stem(name: str) -> str:
    return name.rpartition("/")[2].rpartition(".")[0].casefold()


def fingerprint(transcript: Transcript, talk: bytes, is_long: bool) -> bytes:
    """The same for exact copies. Two people may give one short answer, so then the name counts."""
    speakers = transcript.speakers
    who = [(s.declared_id, s.name, s.attributes) for s in speakers if s.role == "respondent"]
    is_telling = is_long or any(" " in name for _, name, _ in who)
    return digest_of(talk + ascii([who, is_telling or base_of(transcript.name)]).encode())


def merit(transcript: Transcript) -> int:
    """Higher for the better format of a recording: with speakers, corrected, finely timed."""
    has_speakers = len(transcript.speakers) > 1
    suffix = suffix_of(transcript.name)
    detail = min(len(transcript.timings).bit_length(), 20) + (suffix != ".pdf")
    return 100 * has_speakers + 50 * (suffix in _DOCUMENTS) + detail


def sketches(text: Text) -> list[tuple[bytes, bytes]]:
    """For each document, the least hash in each bin of its respondents' runs of three words.

    The share of bins in which two sketches agree estimates the share of runs that the files share.
    With each comes a sample of the document's longer runs.
    """
    words = text.tokens.word
    is_answer = np.repeat(text.speakers.lean[text.turn_speakers] <= 0, text.turns.length)
    rows = np.flatnonzero(words.test(is_word) & is_answer)
    hashes = [crc32(word.encode(errors="replace")) for word in words.table]
    each = gather(np.array(hashes, np.uint32), words.codes[rows])
    runs = each[:-2] * _MIXERS[0] + each[1:-1] * _MIXERS[1] + each[2:] * _MIXERS[2]
    documents = text.owners("tokens")[rows]
    is_whole = documents[:-2] == documents[2:]
    least = np.full(len(text.documents) * _BINS, _EMPTY, np.uint32)
    bins = documents[2:] * _BINS + (runs >> _BIN_SHIFT).astype(np.int32)
    np.minimum.at(least, bins[is_whole], runs[is_whole])
    is_opening = np.zeros(len(each) + 1, bool)
    is_opening[rows.searchsorted(text.turn_starts)] = True
    longer = sampled_runs(each, is_opening, documents, len(text.documents))
    return [(sketch.tobytes(), own) for sketch, own in zip(least.reshape(-1, _BINS), longer)]


def find_copies(entries: Sequence[Entry], counted: Collection[str]) -> tuple[dict[str, str], ...]:
    """Each file that is to be left out, and then each near copy, with the file that it repeats."""
    copies: dict[str, str] = {}
    near: dict[str, str] = {}
    entries = [entry for entry in entries if entry.name not in counted]
    for best, *others in _groups(entries, lambda entry: entry.fingerprint):
        copies |= {other.name: best.name for other in others}
    entries = [entry for entry in entries if entry.name not in copies]
    for one, other in _namesakes(entries):
        if one.name in copies or other.name in copies:
            continue
        likeness, bins = _likeness(one, other)
        is_other_format = suffix_of(one.name) != suffix_of(other.name)
        is_whole = min(one.words, other.words) >= _ALL_OF_IT * max(one.words, other.words)
        is_renamed = _stem(one.name) != _stem(other.name)
        goes_by_name = is_renamed and bins <= _BINS // 2  # too short to compare
        if is_other_format and is_whole and likeness >= _ONE_RECORDING:
            copies[other.name] = one.name
        elif goes_by_name or ((is_renamed or is_other_format) and likeness >= _VERSIONS):
            near.setdefault(other.name, one.name)
    for one, other in _alike([entry for entry in entries if entry.name not in copies]):
        near.setdefault(other.name, one.name)
    near = {name: like for name, like in near.items() if name not in copies}
    return {name: copies.get(kept, kept) for name, kept in copies.items()}, near


def _preference(entry: Entry) -> tuple[object, ...]:
    """Least for the copy to keep: the better format, the plainer name, the nearer folder."""
    is_marked = entry.base != _stem(entry.name)
    return -entry.merit, is_marked, entry.name.count("/"), natural_order(entry.name)


def _groups(entries: Sequence[Entry], key: Callable[[Entry], Hashable]) -> list[list[Entry]]:
    """Each set of two or more files with one key, the one to keep first."""
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return [sorted(group, key=_preference) for group in groups.values() if len(group) > 1]


def _namesakes(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Pairs of files whose names differ only in folder, suffix or version, the better first."""
    for group in _groups(entries, lambda entry: entry.base):
        is_small = len(group) <= _MOST_NAMESAKES
        for own in [group] if is_small else _groups(group, lambda e: e.name.rpartition("/")[0]):
            yield from combinations(own[:_MOST_NAMESAKES], 2)


def _likeness(one: Entry, other: Entry) -> tuple[float, int]:
    """The share of two files' runs of words that both have, and how many bins that rests on."""
    a, b = np.frombuffer(one.sketch, np.uint32), np.frombuffer(other.sketch, np.uint32)
    is_filled = (a != _EMPTY) | (b != _EMPTY)
    bins = int(is_filled.sum())
    return int((a == b)[is_filled].sum()) / max(bins, 1), bins


def _alike(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Pairs of files, whatever their names, that are nearly the same and not very short."""
    entries = sorted(entries, key=lambda entry: entry.name)
    table = np.frombuffer(b"".join(e.sketch for e in entries), np.uint32).reshape(-1, _BINS)
    rows = np.flatnonzero((table != _EMPTY).mean(axis=1) >= _LEAST_FILLED)
    pairs: set[tuple[int, int]] = set()
    for start in range(0, _BINS, _BAND):
        keys = table[rows, start : start + _BAND].sum(axis=1, dtype=np.uint64)
        _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
        one, other = rows[firsts[groups]], rows
        one, other = one[one != other], other[one != other]
        is_alike = (table[one] == table[other]).mean(axis=1) >= _NEAR_COPIES
        pairs.update(zip(one[is_alike].tolist(), other[is_alike].tolist()))
    for pair in sorted(pairs):
        first, second = sorted((entries[n] for n in pair), key=_preference)
        yield first, second
