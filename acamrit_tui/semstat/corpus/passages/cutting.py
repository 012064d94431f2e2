"""Cuts answers at sentence ends into pieces of even size, then as analysts have decided.

Pieces are cut before any text is hidden, so hiding a sentence changes no other passage.
"""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Ints, Mask, distinct, offsets, ranges, starts_run
from acamrit_pipeline.text.tables import SENTENCE
from acamrit_tui.semstat.corpus import derived
from acamrit_tui.semstat.corpus.answers import listed, talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.decisions import BOUNDS, in_force
from acamrit_tui.semstat.corpus.hidden import hidden
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.corpus.wording import words_mask

MOST_WORDS = 60
_LONGEST_SENTENCE = 90  # tokens; a longer one is cut between clauses
_LONGEST_CLAUSE = 40  # tokens; a longer one is cut anywhere


def cut(corpus: Corpus) -> Hits:
    """Every passage, in order. Each starts and ends with a token of its speaker's own."""
    text, talk, unseen = corpus.text, talk_of(corpus), hidden(corpus)
    cuts = _as_decided(corpus, corpus.cached("cuts", lambda: _kept_cuts(corpus), lasting=True))
    if len(unseen):
        cuts = distinct(cuts, unseen.starts, unseen.stops)
    turns = np.flatnonzero(talk.answer_of >= 0)
    own = Hits(text.turn_starts[turns], text.turn_starts[turns + 1])
    starts, stops = cuts, np.r_[cuts[1:], len(text.tokens)][: len(cuts)]
    first, last = own.stops.searchsorted(starts, "right"), own.starts.searchsorted(stops) - 1
    kept = (first <= last) & ~unseen.covers(starts)
    return Hits(
        np.maximum(starts[kept], own.starts[first[kept]]),
        np.minimum(stops[kept], own.stops[last[kept]]),
    )


def _as_decided(corpus: Corpus, cuts: Ints) -> Ints:
    """Each stretch that an analyst chose becomes one piece, as far as it lies in one answer."""
    chosen = in_force(corpus, BOUNDS)
    if not len(chosen):
        return cuts
    is_cut = np.zeros(len(corpus.text.tokens) + 1, np.bool_)
    is_cut[cuts] = True
    for start, stop in zip(chosen.starts.tolist(), chosen.stops.tolist()):
        is_cut[start:stop] = False
        is_cut[[start, stop]] = True
    is_cut[corpus.text.turn_starts[talk_of(corpus).answers.first]] = True
    return np.flatnonzero(is_cut[:-1])


def _kept_cuts(corpus: Corpus) -> Ints:
    roles = corpus.people.is_respondent
    cuts: Ints = derived.kept(corpus, "cuts", lambda: {"rows": _even_cuts(corpus)}, roles)["rows"]
    return cuts


def _even_cuts(corpus: Corpus) -> Ints:
    """The first token of each piece, as the text alone would have it."""
    text = corpus.text
    starts = _with_clauses(corpus, text.tokens.starts(SENTENCE))
    sizes = np.add.reduceat(words_mask(corpus), starts, dtype=np.int32) if len(starts) else starts
    answers = talk_of(corpus).answer_of[text.turn_of(starts)]
    spoken = answers >= 0
    return starts[spoken][_piece_starts(sizes[spoken], starts_run(answers[spoken]))]


def _with_clauses(corpus: Corpus, sentences: Ints) -> Ints:
    """The starts of sentences, and of the clauses in any that is too long to read as one."""
    size = len(corpus.text.tokens)
    lengths = np.diff(sentences, append=size)
    long = lengths > _LONGEST_SENTENCE
    if not long.any():
        return sentences
    rows = ranges(sentences[long] + 1, lengths[long] - 2)
    words = corpus.text.tokens.word
    joints = rows[words[rows].isin(listed("joint")) | words[rows - 1].isin({",", ";"})]
    clauses = distinct(sentences[long], joints)
    starts = distinct(sentences, joints)
    ends = np.r_[starts, size][starts.searchsorted(clauses) + 1]
    more = (ends - clauses - 2) // _LONGEST_CLAUSE
    steps = ranges(np.ones_like(more), np.maximum(more, 0))
    return distinct(starts, np.repeat(clauses, np.maximum(more, 0)) + steps * _LONGEST_CLAUSE)


def _piece_starts(sizes: Ints, opens_answer: Mask) -> Ints:
    """Which sentences start a piece, given each one's words.

    From any sentence, the rest of its answer needs a certain number of pieces. The piece ends at
    the sentence end nearest to an equal share, among those that keep it within the limit.

    >>> _piece_starts(np.array([30, 25, 10, 20, 70, 5]), np.array([1, 0, 0, 0, 1, 0]) > 0).tolist()
    [0, 1, 4, 5]
    """
    before, firsts = offsets(sizes), np.flatnonzero(opens_answer)
    stops = np.r_[firsts[1:], len(sizes)][: len(firsts)]
    is_long = before[stops] - before[firsts] > MOST_WORDS
    counts = (stops - firsts)[is_long]
    inside, ends = ranges(firsts[is_long], counts), np.repeat(stops[is_long], counts)
    done = before[inside]
    left = before[ends] - done
    goal = done + left // np.maximum(-(-left // MOST_WORDS), 1)
    under = before.searchsorted(goal, "right") - 1
    over = np.minimum(under + 1, len(sizes))
    is_nearer = (before[over] - goal < goal - before[under]) & (before[over] - done <= MOST_WORDS)
    following = np.zeros(len(sizes), np.int64)
    following[inside] = np.clip(np.where(is_nearer, over, under), inside + 1, ends)

    starts_piece, reached, limits = opens_answer.copy(), firsts[is_long], stops[is_long]
    while len(reached):
        reached = following[reached]
        reached, limits = reached[reached < limits], limits[reached < limits]
        starts_piece[reached] = True
    return np.flatnonzero(starts_piece)
