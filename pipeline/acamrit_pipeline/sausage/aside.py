"""Finds the files that add no talk to a project: its papers, and those that others hold already.

A combined file, a cleaned export and a list of coded extracts are all known by their runs of words.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import inf
from statistics import median

import numpy as np

from acamrit_pipeline.readers.shared.checks import NOT_ENGLISH
from acamrit_pipeline.readers.shared.vocabulary import entries as word_list
from acamrit_pipeline.store.manifest import Entry, natural_order
from acamrit_pipeline.text.arrays import (
    Ints,
    Mask,
    pair_keys,
    ranges,
    run_owners,
    split_keys,
    starts_run,
)

Hashes = np.typing.NDArray[np.uint32]
_RUN, _ONE_IN = 6, 16  # words in a run; and how few runs are kept, by their hashes
_MIXER = np.uint32(0x9E3779B1)
_MOST_HOLDERS = 5  # a run in more files is a stock phrase or a script
_LEAST_RUNS = 4
_HELD, _QUOTED = 0.85, 0.5  # the share of its runs that others have, if it is talk; if it is not
_WHOLE = 0.7  # of the shorter of two interviews is in the other, if that is more than chance
_ALIKE = 0.7  # of the other's size; a near copy is a doubt, and is counted
_SERIES = 3  # files named alike are the study's data, however they read
_STUB = 0.03  # of the usual size in a series; so small a file only says why there is no transcript
_MUCH_TALK, _SLIGHT = 1000, 0.2  # words; and a share of them
_FEW_FILES = 10
_TALK = ("interview", "talk")
_LANGUAGES = "|".join(word_list("matter", "languages"))
_LANGUAGE = re.compile(rf"[-_. (]*(?<![a-z])(?:{_LANGUAGES}|(?<=.)[a-z]{{2}}(?=\)?$))(?![a-z])\)?")
PAPER = "it reads as one of the study's papers, and not as talk"


def sampled_runs(words: Hashes, is_opening: Mask, documents: Ints, count: int) -> list[bytes]:
    """For each of `count` documents, the same sample of the runs of words that lie within a turn.

    The three arrays have a row for each word: its hash, whether it opens a turn, and its document.
    """
    size = max(len(words) - _RUN + 1, 0)
    runs = np.zeros(size, np.uint32)
    for offset in range(_RUN):
        runs += words[offset : offset + size]
        runs *= _MIXER
    rows = np.flatnonzero(runs < 2**32 // _ONE_IN)
    for offset in range(1, _RUN):
        rows = rows[~is_opening[rows + offset]]
    keys = np.unique(documents[rows].astype(np.int64) << 32 | runs[rows])
    starts = np.searchsorted(keys >> 32, np.arange(1, count))
    return [own.tobytes() for own in np.split(keys.astype(np.uint32), starts)]


def find_aside(entries: Sequence[Entry], counted: Collection[str]) -> dict[str, str]:
    """Each file that is not to be counted, with the reason. The settings' `count` keeps a file."""
    entries = sorted(entries, key=lambda entry: natural_order(entry.name))
    papers = dict.fromkeys(_papers(entries).difference(counted), PAPER)
    papers |= {name: why for name, why in _originals(entries).items() if name not in counted}
    return papers | _held([entry for entry in entries if entry.name not in papers], counted)


def _originals(entries: Sequence[Entry]) -> dict[str, str]:
    """The files that are not in English, where one that is has the same name but for a language."""
    foreign = {e.name for e in entries if any(note[1] == NOT_ENGLISH for note in e.notes)}
    others = (entry.name for entry in entries if foreign and entry.name not in foreign)
    english = {_without_language(name): name for name in others}
    twins = {name: english.get(_without_language(name)) for name in foreign}
    return {name: f"it is not in English, as {twin} is" for name, twin in twins.items() if twin}


def _without_language(name: str) -> str:
    stem = name.rpartition("/")[2].rpartition(".")[0].casefold()
    return _LANGUAGE.sub("", stem).strip("-_. ")


def _papers(entries: Sequence[Entry]) -> set[str]:
    """Impersonal files are papers too, if they are few and small beside what people said."""
    has_talk = any(entry.standing in _TALK for entry in entries)
    said = [entry.words for entry in entries if entry.standing in (*_TALK, "text")]
    plain = [entry for entry in entries if entry.standing in ("paper", "roster")]
    likely = [e for e in entries if e.standing == "impersonal"] + ([] if has_talk else plain)
    likely += _strays(entries)
    papers = plain if has_talk else []
    if (words := sum(said)) >= _MUCH_TALK and len(likely) <= max(_FEW_FILES, len(said) // 2):
        papers += [entry for entry in likely if entry.words < words * _SLIGHT]
    series = defaultdict(list)
    for entry in entries if papers else ():
        series[_shape(entry)].append(entry.words)
    usual = {shape: median(words) for shape, words in series.items() if len(words) >= _SERIES}
    return {
        entry.name
        for entry in papers
        if entry.words < _STUB * usual.get(_shape(entry), inf) or _is_annex(entry)
    }


def _strays(entries: Sequence[Entry]) -> list[Entry]:
    """Brief texts that stand alone or in twos in a folder, where the interviews are in others."""
    interviews = [entry for entry in entries if entry.standing == "interview"]
    if len(interviews) < _SERIES:
        return []
    homes = set(map(_folder, interviews))
    texts = [e for e in entries if e.standing == "text" and _folder(e) not in homes]
    counts, brief = Counter(map(_folder, texts)), _SLIGHT * median(e.words for e in interviews)
    return [e for e in texts if counts[_folder(e)] < _SERIES and e.words < brief]


def _folder(entry: Entry) -> str:
    return entry.name.rpartition("/")[0]


def _shape(entry: Entry) -> str:
    return re.sub(r"\d+", "1", entry.name.casefold())


def _is_annex(entry: Entry) -> bool:
    """Whether a file is numbered only as a supplement is: `S1 File`, `Appendix 2`."""
    return bool(re.search(r"(?i)(?:^|/)(?:s\d+.(?:file|text|table)|appendix|table)", entry.name))


def _held(entries: Sequence[Entry], counted: Collection[str]) -> dict[str, str]:
    """Of files that hold each other's talk, the one drawn from most goes, or else the smaller."""
    sizes = np.array([len(entry.runs) // 4 for entry in entries], np.intp)
    runs = np.frombuffer(b"".join(entry.runs for entry in entries), np.uint32)
    sharers = _sharers(runs, run_owners(sizes), sizes)
    sources = {n: Counter(other for own in sharers[n] for other in own) for n in sharers}
    gone: dict[int, str] = {}
    for n in sorted(sharers, key=lambda n: (-_weighty(sources[n]), entries[n].words, -n)):
        entry = entries[n]
        kept = {
            other
            for other, shared in sources[n].items()
            if other not in gone and _may_hold(entries[other], entry, shared)
        }
        held = sum(not kept.isdisjoint(own) for own in sharers[n])
        least = _HELD if entry.standing in _TALK else _QUOTED
        if held >= least * sizes[n] and entry.name not in counted:
            first, *others = sorted(kept, key=lambda other: (-sources[n][other], other))
            more = " and others" if sources[n][first] < least * sizes[n] and others else ""
            gone[n] = f"its talk is in {entries[first].name}{more}, and is counted once"
    return {entries[n].name: why for n, why in gone.items()}


def _sharers(runs: Hashes, owners: Ints, sizes: Ints) -> dict[int, list[list[int]]]:
    """For each file that shares many of its runs, the other files that have each of those."""
    runs_in_order, owners = split_keys(np.sort(pair_keys(runs, owners)))
    firsts = np.flatnonzero(starts_run(runs_in_order))
    holders = np.diff(firsts, append=len(owners))
    is_shared = (holders > 1) & (holders <= _MOST_HOLDERS)
    firsts, holders = firsts[is_shared], holders[is_shared]
    sharing = owners[ranges(firsts, holders)]
    starts, stops = np.repeat(firsts, holders), np.repeat(firsts + holders, holders)
    shared = np.bincount(sharing, minlength=len(sizes))
    rows = np.flatnonzero((shared >= np.maximum(_QUOTED * sizes, _LEAST_RUNS))[sharing])
    found = defaultdict(list)
    for owner, start, stop in zip(*(column[rows].tolist() for column in (sharing, starts, stops))):
        found[owner].append([other for other in owners[start:stop].tolist() if other != owner])
    return found


def _weighty(sources: Counter[int]) -> int:
    """How many files a file draws on by more than chance."""
    return sum(shared * 50 > sources.total() for shared in sources.values())


def _may_hold(other: Entry, entry: Entry, shared: int) -> bool:
    """Whether what two files share can be a reason to leave out the second."""
    smaller, larger = sorted((len(other.runs) // 4, len(entry.runs) // 4))
    is_whole = shared >= _WHOLE * smaller
    if is_whole and smaller >= _ALIKE * larger:  # two versions, of which a survey's are exports
        return entry.format == other.format == "survey"
    if entry.standing in _TALK:
        return is_whole or (entry.standing != "interview" and other.standing == "interview")
    return is_whole or other.standing in _TALK
