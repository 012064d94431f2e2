"""Answers that only name something, such as "The staff", and so take the side of their question."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.text.arrays import Ints, Mask, following, previous, starts_run
from acamrit_pipeline.text.tables import SENTENCE
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.passages import SHAPED_BY, passages_of
from acamrit_tui.semstat.passages.leanings import leanings_of

_MOST_TOKENS = 20
_FINITE = ("VV0", "VVD", "VVZ", "VB0", "VBD", "VBM", "VBR", "VBZ", "VD", "VH0", "VHD", "VHZ", "VM")
_ASIDES = ("I", "CS", "TO")  # what follows these only describes: "the queue at the till"
_COMPARATIVE = ("JJR", "DAR", "RGR", "RRR")


@dataclass(frozen=True, eq=False)
class BareAnswers:
    """The passages that open with a bare sentence under a leaning question, and what they name."""

    passages: Ints
    stops: Ints  # where each one's bare sentence ends
    name_starts: Ints
    name_stops: Ints


def bare_answers(corpus: Corpus) -> BareAnswers:
    return corpus.cached("bare answers", lambda: _bare_answers(corpus), decisions=SHAPED_BY)


def _bare_answers(corpus: Corpus) -> BareAnswers:
    """A bare sentence has no clause, and no opinion unless it is a comparison: "Shorter queues"."""
    leanings, tokens = leanings_of(corpus), corpus.text.tokens
    is_open = (leanings.side != 0) & ~leanings.is_closed
    numbers = np.flatnonzero(is_open & (leanings.verdict == 0) & ~leanings.is_void)
    rows, owner = passages_of(corpus).rows(numbers)
    opens = starts_run(owner)
    sentence = np.cumsum(opens | (tokens.boundary[rows] >= SENTENCE))
    in_first = sentence == sentence[opens][owner]
    rows, owner = rows[in_first], owner[in_first]

    def has(wanted: Mask) -> Mask:
        return np.bincount(owner[wanted], minlength=len(numbers)) > 0

    pos = tokens.pos[rows]
    is_noun = pos.test(lambda tag: tag.startswith("N"))
    is_late = _any_before(is_noun, owner)
    is_hedge = tokens.word[rows].isin(_listed("hedge")) & ~is_late
    is_aside = _any_before(pos.test(lambda tag: tag.startswith(_ASIDES)) & is_late, owner)
    is_relative = _any_before(tokens.word[rows].isin(_listed("relative")) & is_late, owner)
    is_verb = pos.test(lambda tag: tag.startswith(_FINITE)) | (pos.isin({"VVN"}) & ~is_late)
    is_clause = has(is_verb & ~is_hedge & ~is_relative)
    compares = has(pos.test(lambda tag: tag.startswith(_COMPARATIVE)))
    judges = has((tokens.opinion[rows] != 0) | (np.abs(tokens.tone[rows]) > 70))
    sizes = np.bincount(owner, minlength=len(numbers))
    is_bare = has(is_noun) & ~is_clause & (compares | ~judges) & (sizes <= _MOST_TOKENS)

    names = is_noun & (is_bare & ~judges)[owner] & ~is_aside & ~is_relative
    goes_on = names & previous(names) & ~starts_run(owner)
    stops = rows[following(starts_run(owner))] + 1
    return BareAnswers(
        numbers[is_bare],
        stops[is_bare],
        rows[names & ~goes_on],
        rows[names & ~following(goes_on)] + 1,
    )


def _any_before(wanted: Mask, owner: Ints) -> Mask:
    """For each row, whether a wanted row of the same owner comes before it."""
    earlier: Ints = np.cumsum(wanted) - wanted
    found: Mask = earlier > earlier[starts_run(owner)][owner]
    return found


def _listed(wanted: str) -> set[str]:
    rows = resources.rows("semstat/subjects.tsv")
    return {word for kind, words in rows if kind == wanted for word in words.split(", ")}
