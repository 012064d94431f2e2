"""Makes any number of short texts for the teacher to encode.

The corpora are small, and most of the vocabulary is rare in them. So besides real sentences there
are sentences with words swapped for related ones, and answers spliced from two of one trade. They
need not be good English: the teacher says what each one means.
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable

import torch

from acamrit_pipeline.stages.vectors import LATER, Vocabulary
from tools.train.vectors.teacher import Teacher
from tools.train.vectors.texts import Texts, Words

_GRAMMAR_WORDS = 120  # the commonest words, which are never swapped
_NEIGHBOURS = 48
_CONTEXTS = 60  # sentences kept for each word
_COMMON = 12_000  # the words that a new subject starts from


class Examples:
    """A seeded source of texts like those that people say and type."""

    def __init__(self, texts: Texts, vocabulary: Vocabulary, teacher: Teacher) -> None:
        self._texts, self._answers, self._random = texts, texts.answers, random.Random(0)
        words = [w for w in vocabulary.words[_GRAMMAR_WORDS:] if not w.startswith(LATER)]
        compounds = [entry for entry in texts.entries if len(entry) > 1]
        self.phrases = [[word] for word in words] + compounds
        self.alone = teacher.encode(self.phrases)
        self._number_of = {word: number for number, word in enumerate(words) if word.isalpha()}
        self._neighbours = _nearest(self.alone)
        self._sentences = [*texts.spoken, *texts.written, *texts.definitions]
        self._contexts: dict[int, list[Words]] = defaultdict(list)
        shuffled = self._random.sample(self._sentences, len(self._sentences))
        for sentence in self._answers + shuffled:
            for number in filter(None, map(self._number_of.get, sentence)):
                if len(self._contexts[number]) < _CONTEXTS:
                    self._contexts[number].append(sentence)

    def draw(self, count: int) -> list[Words]:
        shares: dict[Callable[[], Words], int] = {
            self._sentence: 10,
            self._stretch_of_talk: 4,
            self._fragment: 12,
            self._word_in_context: 20,
            self._answer: 12,
            self._spliced_answers: 14,
            self._answer_on_another_subject: 20,
            self._related_words: 8,
        }
        return [make() for make in self._random.choices([*shares], [*shares.values()], k=count)]

    def _sentence(self) -> Words:
        return self._swapped(self._random.choice(self._sentences), 0.1)

    def _stretch_of_talk(self) -> Words:
        start = self._random.randrange(len(self._texts.spoken))
        sentences = self._texts.spoken[start : start + self._random.randint(2, 4)]
        return self._swapped([word for sentence in sentences for word in sentence][:70], 0.2)

    def _fragment(self) -> Words:
        sentence = self._random.choice(self._random.choice([self._sentences, self._answers]))
        length = self._random.randint(2, 7)
        start = self._random.randint(0, max(0, len(sentence) - length))
        return self._swapped(sentence[start : start + length], 0.25)

    def _word_in_context(self) -> Words:
        """Any word or idiom, in the place of itself or of a related word in a real sentence."""
        number = self._any_phrase(len(self.phrases))
        for related in [self._neighbour(number), number, *self._neighbours[number]]:
            if contexts := self._contexts.get(related):
                sentence = self._random.choice(contexts)
                at = sentence.index(self.phrases[related][0])
                before, after = self._random.randint(0, 10), self._random.randint(1, 10)
                left, right = sentence[max(0, at - before) : at], sentence[at + 1 : at + after]
                return self._swapped(left, 0.1) + self.phrases[number] + self._swapped(right, 0.1)
        return self.phrases[number]

    def _answer(self) -> Words:
        return self._swapped(self._random.choice(self._answers), 0.3)

    def _spliced_answers(self) -> Words:
        trade = self._random.choice(self._texts.trades)
        first, second = self._random.choices(trade, k=2)
        if self._random.random() < 0.3:
            return self._swapped(first + second, 0.2)
        cut, join = self._random.randint(1, len(first)), self._random.randrange(len(second))
        return self._swapped(first[:cut] + second[join:], 0.2)

    def _answer_on_another_subject(self) -> Words:
        """An answer in which some words give way to those of another trade or subject."""
        if self._random.random() < 0.5:
            others = self._random.choices(self._random.choice(self._texts.trades), k=3)
            subject = [[word] for other in others for word in other if word in self._number_of]
        else:
            subject = self._subject()
        changed = []
        for word in self._random.choice(self._answers):
            gives_way = subject and word in self._number_of and self._random.random() < 0.4
            changed += self._random.choice(subject) if gives_way else [word]
        return self._swapped(changed, 0.1)

    def _related_words(self) -> Words:
        """A heading or a list, such as the name of a category."""
        first, *others = self._random.sample(self._subject(), self._random.choice([1, 2, 2, 3]))
        words = list(first)
        for other in others:
            words += (
                self._random.choice([[], [], [], ["and"], [","], ["of"], ["&"], ["or"]]) + other
            )
        return words

    def _subject(self) -> list[Words]:
        """Some words that belong together: neighbours, and the words that one is used with."""
        number = self._any_phrase(min(_COMMON, len(self.phrases)))
        near = [self.phrases[self._neighbour(number)] for _ in range(4)]
        context = self._random.choice(self._contexts.get(number) or [[]])
        return near + [[word] for word in context if word in self._number_of][:6]

    def _any_phrase(self, among: int) -> int:
        """Common words come up more often, but far less so than in real text."""
        return int(among * self._random.random() ** 1.5)

    def _neighbour(self, number: int) -> int:
        return self._neighbours[number][int(_NEIGHBOURS * self._random.random() ** 2)]

    def _swapped(self, words: Words, share: float) -> Words:
        changed = []
        for word in words:
            if self._random.random() < share and (number := self._number_of.get(word)):
                changed += self.phrases[self._neighbour(number)]
            else:
                changed.append(word)
        return changed


def _nearest(vectors: torch.Tensor) -> list[list[int]]:
    """For each vector, the numbers of those nearest to it. Common words get a head start."""
    vectors = torch.nn.functional.normalize(vectors.float() - vectors.float().mean(dim=0))
    rarity = torch.log(torch.arange(len(vectors), device=vectors.device) + 1000.0)
    nearest = []
    for some in vectors.split(2048):
        nearest += (some @ vectors.T - 0.04 * rarity).topk(_NEIGHBOURS).indices.tolist()
    return nearest
