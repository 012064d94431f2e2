"""Passages that no count or export has, such as a consent preamble or a word off the record.

One is either a decision about one place, or an entry of the settings' `hide`: the whole passage,
or `first words ... last words`, for every file or, after `file name: `, for one.
"""

from __future__ import annotations

from bisect import bisect_right

import numpy as np

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.project.folder import EDITS, SETTINGS
from acamrit_pipeline.text.tables import SENTENCE, Text, source_of
from acamrit_tui.semstat.corpus.context import turn_at
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import HIDE, in_force, set_aside
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.remembered import THROUGH

SENTENCE_HERE = "This sentence"


def hidden(corpus: Corpus) -> Hits:
    """All their tokens, as stretches that are in order and do not overlap."""
    return corpus.cached("hidden", lambda: _merged(corpus), lasting=True)


def by_decision(corpus: Corpus) -> Hits:
    decisions = in_force(corpus, HIDE)
    return Hits(decisions.starts, decisions.stops)[decisions.is_yes()]


def _merged(corpus: Corpus) -> Hits:
    found = [by_decision(corpus), *(passage.hits for passage in corpus.remembered.hidden)]
    starts = np.concatenate([hits.starts for hits in found])
    stops = np.concatenate([hits.stops for hits in found])
    order = np.argsort(starts)
    starts, stops = starts[order], np.maximum.accumulate(stops[order])
    apart = np.flatnonzero(starts[1:] > stops[:-1])
    return Hits(np.r_[starts[:1], starts[apart + 1]], np.r_[stops[apart], stops[-1:]])


def problems(corpus: Corpus) -> list[str]:
    """A message for each hidden passage that cannot be found."""
    written = [
        f"{SETTINGS}: the passage “{passage.entry.text}” in hide cannot be found"
        + (" everywhere that it was" if len(passage.hits) else "")
        for passage in corpus.remembered.hidden
        if passage.is_lost
    ]
    return written + [
        f"{EDITS}: the hidden passage “{quote}…” in {file} cannot be found"
        for file, quote in set_aside(corpus, HIDE).files_and_quotes()
    ]


def require_found(corpus: Corpus) -> None:
    """Call this before any export: a hidden passage that is lost might be in it."""
    if lost := problems(corpus):
        advice = (
            "If its words have changed, hide them again. Then drop the old passage: with h in the "
            "Classification tab, or with acamrit-tui forget --unplaced."
        )
        raise AcamritError(
            "\n".join(["Nothing was exported, as hidden text might show.", *lost, advice])
        )


def stretches_around(text: Text, token: int) -> dict[str, tuple[int, int]]:
    """What a user might hide at a token, in words, with its start and stop."""
    turn = turn_at(text, token)
    start, stop = text.turn_starts[turn : turn + 2].tolist()
    edges = text.first_rows("tokens")
    first, last = edges[edges.searchsorted(token, "right") - 1 :][:2].tolist()
    sentences = [*(text.tokens.take(slice(start, stop)).starts(SENTENCE) + start).tolist(), stop]
    after = bisect_right(sentences, token)
    return {
        SENTENCE_HERE: (sentences[after - 1], sentences[after]),
        "This turn": (start, stop),
        "From the start of the file to the end of this turn": (first, stop),
        "From this turn to the end of the file": (start, last),
    }


def as_entry(text: Text, start: int, stop: int) -> str:
    """Some tokens on one line, as `hide` would have them."""
    edges = text.turn_starts[(text.turn_starts > start) & (text.turn_starts < stop)].tolist()
    turns = (text.tokens.take(slice(a, b)) for a, b in zip([start, *edges], [*edges, stop]))
    return " ".join(" ".join(map(source_of, turns)).split()).replace(THROUGH, "... ")
