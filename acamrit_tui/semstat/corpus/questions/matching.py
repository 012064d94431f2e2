"""Matches interviewers' prompts to a guide, in whatever words they were put.

A prompt's fit to a question comes from their meanings and words, from the answer, and from signs
that the prompt opens a subject. After a first search, each question is also known by how and when
it was asked in the other interviews. tools/measure/questions scores the result.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from acamrit_pipeline.stages import vectors
from acamrit_pipeline.stages.tokeniser import tokenise
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, offsets, run_owners, starts_run
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE, Tokens
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.questions.prompts import (
    Prompts,
    centre_of,
    centred,
    interviews_of,
    is_content,
    listed,
)
from acamrit_tui.semstat.corpus.questions.sequence import PROBE, best_path

_ROUNDS = 2  # of learning from the other interviews
_FOLDS = 8  # an interview learns from those in other folds
_MOST_PROMPTS, _MOST_CELLS = 20_000, 100_000_000  # matched at once
_STATEMENT = 0.7  # the weight of a sentence that asks nothing, beside one that does
_UNRELATED, _SYNONYMOUS = 0.15, 0.75  # the likeness of two words


def matched(corpus: Corpus, prompts: Ints, wordings: list[str]) -> Ints:
    """For each prompt: the question that it opens, from 1; 0 for another subject; or PROBE."""
    size = min(_MOST_CELLS // len(wordings) ** 2, _MOST_PROMPTS)
    return np.concatenate(
        [_Match(own, wordings).opens() for own in _batches(corpus, prompts, size)]
    )


def _batches(corpus: Corpus, prompts: Ints, size: int) -> Iterator[Prompts]:
    """Whole interviews, in batches of even size."""
    interview = interviews_of(corpus, prompts)
    marks = np.linspace(0, len(prompts), len(prompts) // size + 1, endpoint=False).astype(np.intp)
    edges = sorted({*interview.searchsorted(interview[marks]).tolist(), len(prompts)})
    for start, stop in pairwise(edges):
        yield Prompts(corpus, prompts[start:stop], interview[start:stop])


class _Match:
    """The evidence on each pair of a prompt and a question: a row a prompt, a column a question."""

    def __init__(self, prompts: Prompts, wordings: list[str]) -> None:
        self._prompts, self._size = prompts, len(wordings)
        tokens, lengths, _ = tokenise(wordings)
        guide, of_word = vectors.shipped().of_runs(tokens.word, lengths), run_owners(lengths)
        is_lead = _in_first_sentence(tokens, lengths)
        leads = vectors.shipped().of_runs(
            tokens.word[is_lead], np.bincount(of_word[is_lead], minlength=len(guide))
        )
        guide = vectors.unit_length(guide + 1.5 * leads)  # the rest is often asked as a probe
        centre = centre_of(np.r_[prompts.core_vectors, guide])
        self._asked = centred(prompts.core_vectors, centre)
        self._answers = centred(prompts.answer_vectors, centre_of(prompts.answer_vectors))

        sentences = centred(prompts.sentence_vectors, centre) @ centred(guide, centre).T
        sentences[~prompts.asks & prompts.has_question[prompts.prompt_of]] *= _STATEMENT
        best_sentence = np.maximum.reduceat(sentences, prompts.firsts)
        distinct = centred(guide, guide.sum(axis=0) / (len(guide) + 2))  # less their formal style
        covered, rarest = self._word_matches(tokens.word, of_word)
        self._likeness = (
            _standard(best_sentence)
            + _standard(self._asked @ distinct.T)
            + _standard(covered)
            + _standard(rarest) / 2
            + _standard(self._answers @ distinct.T) / 2
        ) / 4
        self._closeness = np.maximum(best_sentence, covered)

        self._echo = _with_previous(self._asked, self._answers)
        asks_against = prompts.has("against", in_core=True)
        # To ask the same again, but for the other side, is no repetition.
        self._repeat = _with_previous(self._asked, self._asked) * ~starts_run(asks_against)
        is_against = np.bincount(of_word, tokens.word.isin(listed("against")), len(guide)) > 0
        differs = asks_against[:, None] != is_against
        # Asking for the other side matters most where the guide has both, as likes and dislikes.
        twins = (distinct @ distinct.T * (is_against[:, None] != is_against)).max(axis=1)
        self._likeness -= 2 * twins * differs
        self._signs = self._opening()[:, None] - (0.9 + 2 * twins) * differs
        self._signs += 3 * (best_sentence - best_sentence.max(axis=1, keepdims=True))
        self._signs += 5 * np.maximum(best_sentence - 0.4, 0)  # nearly the guide's own words
        self._signs -= 15 * np.maximum(0.15 - self._closeness, 0)  # or nothing like them
        self._signs -= 30 * np.maximum(0.28 - self._closeness.max(axis=0), 0)  # in any interview

    def _word_matches(self, words: Labels, of_word: Ints) -> tuple[Floats, Floats]:
        """How much of a question's telling words a prompt has near synonyms for; and the best."""
        prompts, telling = self._prompts, words.test(is_content)
        wanted, rows = words[telling].compact(), np.flatnonzero(prompts.words.test(is_content))
        said = prompts.words[rows].compact()
        best = np.zeros((len(prompts), len(wanted.table)), np.float32)
        if len(rows) and len(wanted):
            plain = vectors.shipped().of_words([*said.table, *wanted.table])
            theirs, ours = np.split(centred(plain, centre_of(plain)), [len(said.table)])
            alike = ((theirs @ ours.T - _UNRELATED) / (_SYNONYMOUS - _UNRELATED)).clip(0, 1)
            alike = alike[said.codes] * np.where(prompts.is_core[rows], 1, _STATEMENT)[:, None]
            firsts = np.flatnonzero(starts_run(prompts.owner[rows]))
            best[prompts.owner[rows[firsts]]] = np.maximum.reduceat(alike, firsts)
        weights = np.zeros((len(wanted.table), self._size), np.float32)
        weights[wanted.codes, of_word[telling]] = 1
        rarity = np.log((len(prompts) + 2) / (best.sum(axis=0) + 1))
        weights *= (rarity / np.sqrt(weights.sum(axis=1)))[:, None]
        tops = [(best[:, own > 0] * own[own > 0]).max(axis=1, initial=0) for own in weights.T]
        return best @ (weights / (weights.sum(axis=0) + 1)), np.array(tops).T / 4

    def _opening(self) -> Floats:
        """How much each prompt looks like the start of a subject, whichever that is."""
        prompts = self._prompts
        length = np.bincount(prompts.owner[prompts.is_core], minlength=len(prompts))
        is_greeting = prompts.has("greets", in_core=True) & (prompts.places < 0.15)
        signs: Floats = (
            1.25 * prompts.has_question
            + 1.0 * (prompts.has("opens") | prompts.has("pivots"))
            + 0.6 * prompts.has("open", in_core=True)
            + 0.45 * np.log1p(np.minimum(length, 30))
            - 1.5 * (is_greeting | (prompts.telling == 0))
            - 1.6 * self._echo
            - 2.5 * self._repeat
        )
        return signs

    def opens(self) -> Ints:
        interview = self._prompts.interview
        in_guide = (np.arange(self._size) + 0.5) / self._size
        opens = best_path(self._fits(self._likeness, in_guide), interview)
        for _ in range(_ROUNDS if interview[-1] else 0):
            chosen = opens[:, None] == np.arange(1, self._size + 1)
            asked, answered = (
                self._like_others(own, chosen) for own in (self._asked, self._answers)
            )
            likeness = self._likeness + 0.5 * _standard(asked) + 0.3 * _standard(answered)
            fits = self._fits(likeness, self._usual_places(chosen, in_guide))
            opens = best_path(fits - 1.2 * _shortfall(likeness, chosen), interview)
        return np.where((opens == PROBE) & self._leaves_guide(opens), 0, opens)

    def _fits(self, likeness: Floats, places: Floats) -> Floats:
        """A prompt fits if it is like the question, and no other prompt or question is more so."""
        interview = self._prompts.interview
        best_prompt = np.maximum.reduceat(likeness, np.flatnonzero(starts_run(interview)))[
            interview
        ]
        rivals = best_prompt + likeness.max(axis=1, keepdims=True) - 2 * likeness
        misplaced = np.minimum(np.abs(self._prompts.places[:, None] - places), 0.5)
        sizes = np.bincount(interview)[interview, None]
        misplaced *= sizes / (sizes + 5)  # a place in a very short interview says little
        fits: Floats = 0.55 * likeness - rivals - 5.5 * misplaced + self._signs
        return fits

    def _folds(self) -> Iterator[Mask]:
        return (self._prompts.interview % _FOLDS == fold for fold in range(_FOLDS))

    def _like_others(self, own: Floats, chosen: Mask) -> Floats:
        """How like each vector is to those where each question was asked in other interviews."""
        likeness, picks = np.zeros(chosen.shape, np.float32), chosen.T.astype(np.float32)
        everywhere = picks @ own
        for inside in self._folds():
            others = everywhere - picks[:, inside] @ own[inside]
            likeness[inside] = own[inside] @ others.T / np.sqrt((others**2).sum(axis=1) + 1)
        return likeness

    def _usual_places(self, chosen: Mask, in_guide: Floats) -> Floats:
        """How far through the other interviews each question came. The guide counts as one."""
        places = np.zeros(chosen.shape)
        for inside in self._folds():
            others = chosen[~inside]
            places[inside] = (self._prompts.places[~inside] @ others + in_guide) / (
                others.sum(axis=0) + 1
            )
        return places

    def _leaves_guide(self, opens: Ints) -> Mask:
        """Whether each prompt, if it opens no question, is no probe of the last one either."""
        prompts, steps = self._prompts, np.arange(len(opens))
        current = opens[np.maximum.accumulate(np.where(opens == PROBE, 0, steps))]
        closeness = self._closeness[steps, np.maximum(current - 1, 0)]
        is_apart = np.maximum(np.maximum(self._echo, self._repeat), closeness)
        follows = prompts.has("probes") | prompts.has("pointing", in_core=True)
        is_new = (is_apart < 0.1) & (prompts.telling >= 2) & prompts.has_question & ~follows
        announced = prompts.has("opens") & (is_apart < 0.3)
        leaves: Mask = is_new | announced | prompts.has("closes") | starts_run(prompts.interview)
        return leaves


def _in_first_sentence(tokens: Tokens, lengths: Ints) -> Mask:
    sentences = tokens.numbers(SENTENCE)
    firsts = np.repeat(offsets(lengths)[:-1], lengths)
    is_first: Mask = sentences == sentences[firsts]
    return is_first


def _shortfall(likeness: Floats, chosen: Mask) -> Floats:
    """How far each prompt falls short of those chosen for a question, as when it was skipped."""
    usual = (likeness * chosen).sum(axis=0) / (chosen.sum(axis=0) + 1)
    short: Floats = np.maximum(usual - likeness - 1, 0)
    return short


def _standard(table: Floats) -> Floats:
    """In standard deviations from each question's mean, with a spread that few rows can bear."""
    spread = np.maximum((table.std(axis=0) + table.std()) / 2, 0.05)
    scores: Floats = (table - table.mean(axis=0)) / spread
    return scores


def _with_previous(these: Floats, those: Floats) -> Floats:
    """The product of each of `these` with the row of `those` before it."""
    products: Floats = np.r_[0, np.einsum("ij,ij->i", these[1:], those[:-1])]
    return products
