"""Where hits fall in each person's talk, from their first word to their last."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, offsets
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.tables.listing import Column, Listing, Row

BINS = 40
_LEVELS = "·▁▂▃▄▅▆▇█"
_COLUMNS = (
    Column("speaker", "Speaker", "person"),
    Column("hits", "Hits", "number"),
    Column("per_1000", "Per 1,000 words", "number", decimals=1),
    Column("plot", "From first word to last"),
)


def plot_listing(corpus: Corpus, hits: Hits, title: str) -> Listing:
    """People with the most hits first. A mark is as tall as its hits, on a scale to each row."""
    persons, shares = _places(corpus, hits)
    counts = np.bincount(persons, minlength=len(corpus.people.all))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    bins = (shares * BINS).astype(np.uint8)[np.argsort(persons, kind="stable")]
    firsts = offsets(counts)

    def row(number: int) -> Row:
        person, own = corpus.people.all[number], bins[firsts[number] : firsts[number + 1]]
        heights = np.bincount(own, minlength=BINS)
        top = len(_LEVELS) - 1
        levels = np.ceil(heights * top / max(heights.max(), top // 2)).astype(int)
        return {
            "speaker": person.id,
            "hits": len(own),
            "per_1000": 1000 * len(own) / person.words if person.words else None,
            "plot": "".join(_LEVELS[level] for level in levels),
        }

    return Listing(title, _COLUMNS, len(order), lambda a, b: list(map(row, order[a:b].tolist())))


def _places(corpus: Corpus, hits: Hits) -> tuple[Ints, Floats]:
    """Each hit's person, and the share of that person's tokens that come before it."""
    text = corpus.text
    persons = corpus.people.of_speaker[text.turn_speakers]
    totals = np.bincount(persons, text.turns.length).astype(np.int64)
    order = np.argsort(persons, kind="stable")
    before = np.empty(len(order), np.int64)
    before[order] = offsets(text.turns.length[order])[:-1] - offsets(totals)[persons[order]]
    turns = text.turn_of(hits.starts)
    said = before[turns] + hits.starts - text.turn_starts[turns]
    return persons[turns], said / totals[persons[turns]]
