"""Finds the questions that recur across interviews, to stand in for a guide."""

from __future__ import annotations

from collections import Counter

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask, mask_of, previous, starts_run
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import source_of
from acamrit_tui.semstat.corpus import answers
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.questions.prompts import (
    Prompts,
    centre_of,
    centred,
    interviews_of,
    is_content,
)

_MOST_PROMPTS, _MOST_SENTENCES, _MOST_QUESTIONS = 1500, 3000, 40
_LEAST_SHARE = 0.33  # of the other interviews
_UNLIKE = 0.15, 0.4  # the bounds of the likeness that is put down to chance
_MARGIN = 0.25  # by which two sentences exceed it if they surely ask the same
_TAKEN = 0.05  # by which one exceeds it to be no evidence for another question
_MOST_SCATTER = 0.2  # of a question's places in its interviews; a probe comes anywhere
_ANSWERS, _NEARNESS = 0.3, 2.5  # what like answers and like places add to likeness
_LONGEST = 30  # tokens in a wording
_BLANK = "…"


def recurring(corpus: Corpus, numbers: Ints) -> list[str]:
    """Each question as an interviewer typically put it, in the usual order."""
    prompts = _sample(corpus, numbers)
    asking = np.flatnonzero(_may_be_question(prompts))[:_MOST_SENTENCES]
    owners = prompts.prompt_of[asking]
    interview, places = prompts.interview[owners], prompts.places[owners]
    firsts = np.flatnonzero(starts_run(interview))
    if len(firsts) < 2:
        return []
    plain = prompts.sentence_vectors[asking]
    own = centred(plain, centre_of(plain))
    replies = centred(prompts.answer_vectors[owners], centre_of(prompts.answer_vectors))
    distance = np.abs(places[:, None] - places)
    likeness = own @ own.T + _ANSWERS * replies @ replies.T + _NEARNESS * (0.15 - distance).clip(0)
    elsewhere = interview[:, None] != interview
    # A longer interview has a closer match by chance.
    by_chance = np.quantile(likeness[elsewhere], max(1 - len(firsts) / len(asking), 0.5))
    unlike = float(np.clip(by_chance, *_UNLIKE))
    support = ((likeness - unlike) / _MARGIN).clip(0, 1) * elsewhere
    scatter = (support * distance).sum(axis=1) / (support.sum(axis=1) + 1e-9)
    is_short = np.bincount(prompts.sentence, minlength=len(prompts.asks))[asking] <= _LONGEST
    is_free = (scatter <= _MOST_SCATTER) & is_short
    least = max(_LEAST_SHARE * prompts.interview[-1], 0.7)
    found: list[tuple[float, str]] = []  # each question's usual place, and its wording
    while len(found) < _MOST_QUESTIONS:
        reach = np.maximum.reduceat(support, firsts, axis=1).sum(axis=1) * is_free
        if reach.max() < least:
            break
        typical = (support * likeness).sum(axis=1) / (support.sum(axis=1) + 1e-9)
        best = int(np.argmax(reach * (1 + typical) * (reach >= least)))
        place = _usual_place(places, support[best] + (np.arange(len(asking)) == best))
        alike = asking[support[best] > 0]
        found.append((place, _wording(corpus, prompts, int(asking[best]), alike)))
        taken = np.isin(owners, owners[likeness[best] >= unlike + _TAKEN])
        support[:, taken] = 0
        is_free &= ~taken
    return list(dict.fromkeys(wording for _, wording in sorted(found)))


def _usual_place(places: Floats, weights: Floats) -> float:
    return float(np.average(places, weights=weights))


def _sample(corpus: Corpus, numbers: Ints) -> Prompts:
    """Whole interviews from all through the project: every one, unless there are very many."""
    interview = interviews_of(corpus, numbers)
    step = min(len(numbers) // _MOST_PROMPTS + 1, int(interview[-1]) // 8 + 1)
    kept = interview % step == 0
    return Prompts(corpus, numbers[kept], interview[kept] // step)


def _may_be_question(prompts: Prompts) -> Mask:
    """The sentences that ask about something of their own, and are no greeting or probe."""
    telling = mask_of(prompts.sentence[prompts.words.test(is_content)], len(prompts.asks))
    routine = prompts.sentences_with("probes") | prompts.sentences_with("greets")
    return prompts.asks & telling & ~routine & ~prompts.sentences_with("closes")


def _wording(corpus: Corpus, prompts: Prompts, sentence: int, alike: Ints) -> str:
    """A sentence less its fillers, its marks and any "Okay, so".

    A name that most of the sentences like it lack is left blank: "Have you seen …?"
    """
    rows = prompts.rows[prompts.sentence == sentence]
    words = corpus.text.tokens.word[rows]
    preface = answers.listed("hesitation") | answers.listed("listener") | answers.listed("receipt")
    is_start = words.test(lambda word: word[:1].isalnum() and word not in preface)
    tokens = corpus.text.tokens.take(rows[np.argmax(is_start) :])
    tokens.gap = tokens.gap.map(lambda gap: gap and " ")
    uses = Counter(prompts.words[np.isin(prompts.sentence, alike)].tolist())
    is_blank = tokens.name.test(bool) & tokens.word.test(lambda word: 2 * uses[word] < len(alike))
    forms = zip(tokens.form.tolist(), is_blank)
    tokens.form = Labels.of([_BLANK if blank else form for form, blank in forms])
    said = source_of(tokens.take(np.flatnonzero(~(is_blank & previous(is_blank))))).strip()
    return said[:1].upper() + said[1:]
