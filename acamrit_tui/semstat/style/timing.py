"""Active segments, overlaps and word durations, from the times that a transcript has."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints
from acamrit_pipeline.text.tables import Text

PAUSE = 0.3  # seconds; one as long as this ends an active segment
SHORT_WORD, SHORT_PAUSE = 0.2, 0.1  # between two words under the first, the second ends one
_ROUNDING = 0.002  # of times stored as float32


class Stretches(NamedTuple):
    """The timed talk, by speaker and then by start. No two documents share any time."""

    speakers: Ints  # rows of `text.speakers`
    starts: Floats
    ends: Floats
    words: Ints

    @classmethod
    def of(cls, text: Text, documents: Ints) -> Stretches:
        """The finest stretches that some documents have."""
        owners = text.owners("timings")
        rows = np.flatnonzero(np.isin(owners, documents))
        timings, owners = text.timings.take(rows), owners[rows]
        kept = np.isfinite(timings.end - timings.start) & (timings.end > timings.start)
        speakers = text.first_rows("speakers")[owners] + timings.speaker
        span = float(timings.end[kept].max(initial=0)) - float(timings.start[kept].min(initial=0))
        shift = owners * (span + 1)
        columns = speakers, timings.start + shift, timings.end + shift, timings.words
        order = np.lexsort((timings.start, speakers))
        return cls._make(column[order[kept[order]]] for column in columns)

    @property
    def seconds(self) -> Floats:
        return self.ends - self.starts


def active_segments(talk: Stretches) -> Stretches:
    """Each speaker's stretches, joined across short pauses, unless between very short words."""
    if not len(talk.speakers):
        return talk
    apart = talk.speakers * (talk.ends.max() - talk.starts.min() + 1)  # as one rising series
    reached = np.maximum.accumulate(talk.ends + apart) - apart
    pauses = talk.starts[1:] - reached[:-1] + _ROUNDING
    short = (talk.words == 1) & (talk.seconds < SHORT_WORD)
    breaks = pauses >= np.where(short[1:] & short[:-1], SHORT_PAUSE, PAUSE)
    firsts = np.flatnonzero(np.r_[True, breaks | (talk.speakers[1:] != talk.speakers[:-1])])
    ends, words = np.maximum.reduceat(talk.ends, firsts), np.add.reduceat(talk.words, firsts)
    return Stretches(talk.speakers[firsts], talk.starts[firsts], ends, words)


def overlaps(segments: Stretches) -> Floats:
    """For how many seconds of each active segment someone else is active too.

    >>> two = np.array([0, 1]), np.array([0.0, 1.5]), np.array([2.0, 4.0]), np.array([5, 5])
    >>> overlaps(Stretches(*two)).tolist()
    [0.5, 0.5]
    """
    times = np.r_[segments.starts, segments.ends]
    order = np.argsort(times)
    talking = np.cumsum(np.where(order < len(segments.starts), 1, -1))
    shared_so_far = np.zeros(len(times))
    shared_so_far[order[1:]] = np.cumsum(np.diff(times[order]) * (talking[:-1] > 1))
    at_starts, at_ends = np.split(shared_so_far, 2)
    return at_ends - at_starts
