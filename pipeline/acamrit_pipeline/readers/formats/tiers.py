"""Makes talk of timed tiers, as Praat and ELAN keep them: one tier for each speaker."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from acamrit_pipeline.readers.shared.builder import Talk
from acamrit_pipeline.readers.shared.marks import mark, with_marks
from acamrit_pipeline.readers.shared.vocabulary import key_of, keys
from acamrit_pipeline.text.transcript import Note, Transcript

_SEPARATORS = re.compile(r"[\s_@-]+")
_SILENCES = frozenset({"", "sil", "sp", "<sil>", "<eps>", "<p:>", "#", "_"})


class Interval(NamedTuple):
    """A stretch of one tier, with its times in seconds."""

    start: float
    end: float
    line: int
    text: str


class Tier(NamedTuple):
    """A row of intervals."""

    name: str
    intervals: list[Interval]
    speaker: str = ""  # if the file gives one apart from the name
    kind: str = ""  # the same for what it holds


def read_tiers(tiers: Iterable[Tier], talk: Talk, prefers_words: bool) -> Transcript:
    """Of a speaker's tiers of talk one is read: the finest if `prefers_words`, else the fullest."""
    chosen: dict[str, list[Interval]] = {}
    for tier in tiers:
        intervals = [own for own in tier.intervals if own.text not in _SILENCES]
        label, content = _parts(tier.name)
        kind = _parts(tier.kind)[1]
        content = kind if kind in keys("tiers", "other") else content
        label = tier.speaker or label
        is_talk = content not in keys("tiers", "other")
        if is_talk and label in chosen and (content or tier.speaker):
            is_talk = _outranks(intervals, chosen[label], prefers_words)
        elif is_talk and label in chosen:
            label = f"{label} ({len(chosen) + 1})"
        if intervals and is_talk:
            chosen[label] = intervals
        elif intervals:
            talk.notes.append(Note("left out", f"the tier “{tier.name}”, which is not more talk"))
    spoken = [(interval, label) for label, tier in chosen.items() for interval in tier]
    for (start, end, line, said), label in sorted(spoken):
        said = mark("unintelligible") if said in ("spn", "<unk>") else with_marks(said)
        talk.cue(talk.labelled(label), said, line, start, end)
    return talk.finish()


def _outranks(new: list[Interval], old: list[Interval], prefers_words: bool) -> bool:
    if prefers_words:
        return len(new) > len(old)
    new_size, old_size = (sum(map(len, {own.text for own in tier})) for tier in (new, old))
    return new_size > 1.5 * old_size


def _parts(name: str) -> tuple[str, str]:
    """The speaker in a tier's name, and what the name says that it holds.

    >>> _parts("Ann - words"), _parts("tx@Ann"), _parts("ORT-MAU"), _parts("Doctor")
    (('Ann', 'words'), ('Ann', 'tx'), ('', 'ort'), ('Doctor', ''))
    """
    words = _SEPARATORS.split(name[:80])
    kinds = [word for word in words if key_of(word) in keys("tiers", "talk", "other")]
    if not kinds:
        return name, ""
    return " ".join(word for word in words if word not in kinds), key_of(kinds[0])
