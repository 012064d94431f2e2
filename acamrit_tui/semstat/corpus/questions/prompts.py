"""What interviewers said, made ready to compare: each prompt's sentences, words and vectors."""

from __future__ import annotations

from collections import defaultdict
from functools import cache, cached_property

import numpy as np

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages import vectors
from acamrit_pipeline.stages.vectors import unit_length
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, mask_of, offsets, ranges, run_owners
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE
from acamrit_tui.semstat.corpus.answers import asking_tokens, talk_of
from acamrit_tui.semstat.corpus.corpus import Corpus
from acamrit_tui.semstat.corpus.hidden import hidden

_MOST_PROMPT_TOKENS = 300  # of a long speech, the end is what is answered
_ANSWER_TOKENS = 50
_LONGEST_SENTENCE = 40  # tokens; unpunctuated talk is read in pieces of this length
_SENTENCES_TO_TRUST = 20  # with so many, half of what they have in common is taken away


@cache
def listed(kind: str) -> frozenset[str]:
    """The entries of one kind in the lexicon; `grammar` is the profile's grammatical words."""
    entries: dict[str, list[str]] = defaultdict(list)
    for own, words in resources.rows("semstat/interviewing.tsv"):
        entries[own] += words.split(", ")
    for _, words in resources.rows("semstat/grammar-words.tsv"):
        entries["grammar"] += words.split(", ")
    return frozenset(entries[kind])


def is_content(word: str) -> bool:
    return word[:1].isalpha() and word not in listed("grammar") and word not in listed("framing")


def interviews_of(corpus: Corpus, prompts: Ints) -> Ints:
    """Each prompt's interview, from 0. One ends where none of its respondents speaks again."""
    talk, text = talk_of(corpus), corpus.text
    speakers = text.turn_speakers[talk.answers.first]
    last = np.zeros(len(text.speakers), np.int64)
    last[speakers] = np.arange(len(speakers))
    ends = np.maximum.accumulate(last[speakers]) == np.arange(len(speakers))
    sittings = offsets(ends.view(np.uint8))[
        talk.answers.first.searchsorted(talk.prompts.last[prompts])
    ]
    return np.unique(sittings, return_inverse=True)[1]


class Prompts:
    """Some prompts of whole interviews, in order. Each is known by its place among them."""

    def __init__(self, corpus: Corpus, prompts: Ints, interview: Ints) -> None:
        self._corpus, text, talk = corpus, corpus.text, talk_of(corpus)
        self.numbers, self.interview = prompts, interview - interview[0]
        stops = text.turn_starts[talk.prompts.last[prompts] + 1]
        starts = np.maximum(
            text.turn_starts[talk.prompts.first[prompts]], stops - _MOST_PROMPT_TOKENS
        )
        rows, owners = ranges(starts, stops - starts), run_owners(stops - starts)
        is_first = np.isin(rows, starts, kind="table") | (text.tokens.boundary[rows] >= SENTENCE)
        sentences = np.cumsum(is_first) - 1
        asks = np.bincount(sentences, asking_tokens(text, rows)) > 0
        is_first |= (
            np.arange(len(rows)) - np.flatnonzero(is_first)[sentences]
        ) % _LONGEST_SENTENCE == 0
        kept = (
            talk.heard[text.turn_of(rows)]
            & ~hidden(corpus).covers(rows)
            & ~text.tokens.disfluent[rows]
        )

        self.rows, self.owner = rows[kept], owners[kept]  # each token, and its prompt
        self.words: Labels = text.tokens.word[self.rows].compact()
        self.sentence = np.cumsum(is_first)[kept] - 1  # for each token
        self.prompt_of: Ints = owners[is_first]  # for each sentence
        self.asks: Mask = asks[sentences[is_first]]  # for each sentence

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def firsts(self) -> Ints:
        """Each prompt's first sentence."""
        return self.prompt_of.searchsorted(np.arange(len(self)))

    @cached_property
    def has_question(self) -> Mask:
        return np.bincount(self.prompt_of, self.asks) > 0

    @cached_property
    def is_core(self) -> Mask:
        """For each token, whether it is in a sentence that asks, or in a prompt that has none."""
        core: Mask = self.asks[self.sentence] | ~self.has_question[self.owner]
        return core

    @cached_property
    def telling(self) -> Ints:
        """How many words of each prompt's core say what it is about."""
        return np.bincount(
            self.owner[self.words.test(is_content) & self.is_core], minlength=len(self)
        )

    @cached_property
    def places(self) -> Floats:
        """How far through its interview each prompt is, from 0 to 1."""
        sizes = np.bincount(self.interview)
        steps = np.arange(len(self)) - offsets(sizes)[self.interview]
        places: Floats = (steps + 0.5) / sizes[self.interview]
        return places

    @cached_property
    def sentence_vectors(self) -> Floats:
        lengths = np.bincount(self.sentence, minlength=len(self.prompt_of))
        return vectors.shipped().of_runs(self.words, lengths)

    @cached_property
    def core_vectors(self) -> Floats:
        """A vector for all that each prompt asks."""
        lengths = np.bincount(self.owner[self.is_core], minlength=len(self))
        return vectors.shipped().of_runs(self.words[self.is_core], lengths)

    @cached_property
    def answer_vectors(self) -> Floats:
        """A vector for the start of the answer to each prompt."""
        text, talk = self._corpus.text, talk_of(self._corpus)
        answers = talk.answers.first.searchsorted(talk.prompts.last[self.numbers])
        starts = text.turn_starts[talk.answers.first[answers]]
        lengths = np.minimum(
            text.turn_starts[talk.answers.last[answers] + 1] - starts, _ANSWER_TOKENS
        )
        rows = ranges(starts, lengths)
        kept = ~hidden(self._corpus).covers(rows)
        lengths = np.bincount(run_owners(lengths)[kept], minlength=len(self))
        return vectors.shipped().of_runs(text.tokens.word[rows[kept]], lengths)

    def has(self, kind: str, in_core: bool = False) -> Mask:
        """Whether each prompt, or the part of it that asks, has a phrase of one kind."""
        found = self.sentences_with(kind)
        if in_core:
            found &= self.asks | ~self.has_question[self.prompt_of]
        return mask_of(self.prompt_of[found], len(self))

    def sentences_with(self, kind: str) -> Mask:
        code_of = {word: code for code, word in enumerate(self.words.table)}
        codes, found = self.words.codes, np.zeros(len(self.asks), np.bool_)
        for first, *others in map(str.split, listed(kind)):
            starts = np.flatnonzero(codes[: len(codes) - len(others)] == code_of.get(first, -1))
            for step, word in enumerate(others, 1):
                starts = starts[codes[starts + step] == code_of.get(word, -1)]
            found[self.sentence[starts]] = True
        return found


def centre_of(plain: Floats) -> Floats:
    """What some vectors have in common, such as the study's subject and the form of a question."""
    centre: Floats = plain.sum(axis=0) / (len(plain) + _SENTENCES_TO_TRUST)
    return centre


def centred(plain: Floats, centre: Floats) -> Floats:
    return unit_length(plain - centre) * plain.any(axis=1, keepdims=True)
