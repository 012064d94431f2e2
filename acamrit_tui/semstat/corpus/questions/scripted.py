"""Finds the questions that everyone was asked in the very same words, as in a survey."""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush

import numpy as np

from acamrit_pipeline.text.arrays import (
    Ints,
    Mask,
    distinct,
    distinct_counts,
    pair_keys,
    split_keys,
)
from acamrit_tui.semstat.corpus.answers import talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.wording import turn_fingerprints

MAX_QUESTIONS = 500
_LONGEST_SCRIPT = 100
_LEAST_SHARED = 0.9  # of the prompts outside surveys, for them all to be taken as a script


def scripted(corpus: Corpus, prompts: Ints, has_guide: bool) -> tuple[Ints, Ints]:
    """Among some prompts: one for each question, in order; and each one's question, or -1.

    A survey's prompts are questions. With no guide, so are the others if nearly all of them are
    put to several people word for word.
    """
    talk, text = talk_of(corpus), corpus.text
    in_survey = talk.in_survey[talk.prompts.first[prompts]]
    found = np.full(len(prompts), -1)
    if has_guide and not in_survey.any():
        return prompts[:0], found
    first, last = talk.prompts.first[prompts], talk.prompts.last[prompts]
    kinds = np.unique(turn_fingerprints(text, last), return_inverse=True)[1]
    answers = talk.answers.first.searchsorted(last)
    speakers = text.turn_speakers[talk.answers.first[answers]]
    people = distinct_counts(kinds, speakers)
    is_shared = (people[kinds] > 1) & (text.turns.length[first] <= text.turns.length[last])
    is_script = not has_guide and is_shared[~in_survey].sum() >= _LEAST_SHARED * (~in_survey).sum()
    is_script &= len(distinct(kinds[is_shared & ~in_survey])) <= _LONGEST_SCRIPT
    chosen = _commonest(kinds, in_survey | (is_shared & is_script))
    order = _in_order(kinds[chosen], speakers[chosen])
    places = np.full(len(people), -1)
    places[order] = np.arange(len(order))
    found[chosen] = places[kinds[chosen]]
    return prompts[chosen][np.unique(found[chosen], return_index=True)[1]], found


def _commonest(kinds: Ints, chosen: Mask) -> Mask:
    """Past the limit, the rarer wordings are left for matching, as an interviewer's would be."""
    counts = np.bincount(kinds[chosen], minlength=len(kinds) + MAX_QUESTIONS + 1)
    kept: Mask = chosen & (counts[kinds] > np.sort(counts)[-MAX_QUESTIONS - 1])
    return kept


def _in_order(kinds: Ints, speakers: Ints) -> list[int]:
    """The kinds in the order in which they are put to people, though each may skip some.

    >>> _in_order(np.array([7, 2, 7, 5, 5, 2]), np.array([0, 0, 1, 1, 2, 2]))
    [7, 5, 2]
    """
    met: list[int] = kinds[np.sort(np.unique(kinds, return_index=True)[1])].tolist()
    place_of = {kind: place for place, kind in enumerate(met)}
    follows = (speakers[1:] == speakers[:-1]) & (kinds[1:] != kinds[:-1])
    pairs = split_keys(distinct(pair_keys(kinds[:-1][follows], kinds[1:][follows])))
    sorter: TopologicalSorter[int] = TopologicalSorter(dict.fromkeys(range(len(met)), ()))
    for before, after in zip(*(half.tolist() for half in pairs)):
        sorter.add(place_of[after], place_of[before])
    try:
        sorter.prepare()
    except CycleError:
        return met
    order: list[int] = []
    ready: list[int] = []
    while sorter.is_active():
        for place in sorter.get_ready():
            heappush(ready, place)
        order.append(heappop(ready))
        sorter.done(order[-1])
    return [met[place] for place in order]
