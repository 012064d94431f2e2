"""Stretches and trims a passage. What it gives up becomes a passage of its own."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.text.arrays import Ints
from acamrit_pipeline.text.tables import SENTENCE
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import BOUNDS, CODE, QUOTE, TONE, Decision, in_force
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages.coding import restated, withdrawals

_CARRIED = (CODE, QUOTE, TONE)  # decisions about a passage as a whole


def moved_edges(corpus: Corpus, number: int, start_by: int, stop_by: int) -> tuple[int, int]:
    """A passage's first token and its end, each moved by some sentences: minus is earlier."""
    passages = passages_of(corpus)
    rows = _answer_rows(corpus, number)
    start, stop = rows.searchsorted([passages.starts[number], passages.stops[number]]).tolist()
    sentences = np.flatnonzero(corpus.text.tokens.boundary[rows] >= SENTENCE).tolist()
    edges = sorted({0, *sentences, start, stop, len(rows)})
    first, last = edges.index(start) + start_by, edges.index(stop) + stop_by
    if first < 0 or last >= len(edges):
        raise UsageError("A passage cannot reach beyond its answer.")
    if first >= last:
        raise UsageError("A passage must keep at least one sentence.")
    return int(rows[edges[first]]), int(rows[edges[last] - 1]) + 1


def reshape(editor: Editor, number: int, start: int, stop: int) -> str:
    """Make a passage run from token `start` up to `stop`. Its codes, quote and tone go with it.

    Passages are then numbered afresh: this one is `passages_of(corpus).of_tokens([start])`.
    """
    corpus = editor.corpus
    passages, rows = passages_of(corpus), _answer_rows(corpus, number)
    old_start, old_stop = int(passages.starts[number]), int(passages.stops[number])
    if start >= stop or start not in rows or stop - 1 not in rows:
        raise UsageError("A passage starts and ends with its speaker's words, in one answer.")
    if stop <= old_start or start >= old_stop:
        raise UsageError("A passage must keep some of its words.")
    decisions = [Decision(BOUNDS, start, stop)]
    for kind in _CARRIED:
        standing = in_force(corpus, kind)
        own = standing[(standing.starts == old_start) & (standing.stops == old_stop)]
        decisions += withdrawals(kind, own)
        decisions += [restated(kind, own, row, start, stop) for row in range(len(own))]
    grown = stop - start > old_stop - old_start
    return editor.decide(decisions, "stretched a passage" if grown else "trimmed a passage")


def _answer_rows(corpus: Corpus, number: int) -> Ints:
    """The tokens of a passage's answer that it can reach, with no hidden text between."""
    passages = passages_of(corpus)
    answer = passages.answer[number]
    first, stop = passages.answer.searchsorted([answer, answer + 1]).tolist()
    gaps = hidden(corpus).starts.searchsorted(passages.starts[first:stop])
    return passages.rows(first + np.flatnonzero(gaps == gaps[number - first]))[0]
