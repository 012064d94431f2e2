"""Treebank sentences as examples, in the several ways that a transcript might write them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from acamrit_pipeline.text import BEGIN, INSIDE, OUTSIDE, is_word
from tools.claws import convert
from tools.treebank import Document, Word


class Token(NamedTuple):
    form: str
    tag: str  # a process tag, or nothing if it is not known
    mark: int


Example = list[Token]


def split_example(words: list[Word]) -> Example:
    """A sentence with the treebank's own tokens."""
    marks = convert.phrase_marks(words)
    return [Token(w.form, convert.process_tag(w, words), m) for w, m in zip(words, marks)]


def _joins_next(word: Word, following: Word) -> bool:
    hyphen = "HYPH" in (word.penn, following.penn) and "-" in (word.form, following.form)
    return "SpaceAfter=No" in word.misc and (hyphen or word.penn == "$")


def _joined_tag(parts: list[Word], tokens: Example) -> str:
    """The tag of a hyphenated word: an adjective if it modifies a noun and is not all nouns."""
    head = next(part for part in reversed(parts) if part.head not in parts)
    tag = tokens[parts.index(head)].tag
    nominal = all(part.penn.startswith(("NN", "HYPH")) for part in parts)
    if head.relation in ("amod", "compound") and not nominal:
        tag = "JJ"
    return tag if tag in convert.allowed("".join(part.form for part in parts)) else ""


def joined_example(words: list[Word], split: Example) -> Example:
    """A sentence with CLAWS's tokens, in which hyphenated words and sums of money are whole."""
    example, start = [], 0
    for end, word in enumerate(words, 1):
        if end < len(words) and _joins_next(word, words[end]):
            continue
        token = split[start]
        if end > start + 1:
            form = "".join(part.form for part in words[start:end])
            token = Token(form, _joined_tag(words[start:end], split[start:end]), token.mark)
        example.append(token)
        start = end
    return example


def examples(documents: Iterable[Document]) -> list[tuple[Example, Example]]:
    """Each sentence with the treebank's tokens, and with CLAWS's."""
    pairs = []
    for sentence in (sentence for document in documents for sentence in document):
        split = split_example(sentence.words)
        pairs.append((split, joined_example(sentence.words, split)))
    return pairs


def without_capitals(example: Example) -> Example:
    return [Token(form.lower(), tag, mark) for form, tag, mark in example]


def without_punctuation(example: Example) -> Example:
    kept: Example = []
    for token in example:
        if is_word(token.form) or token.tag not in ("STOP", "MARK"):
            opens = token.mark == INSIDE and (not kept or kept[-1].mark == OUTSIDE)
            kept.append(token._replace(mark=BEGIN) if opens else token)
    return kept


def varied(pairs: list[tuple[Example, Example]], random: Random) -> Iterator[Example]:
    """The sentences once each; some lose capitals or punctuation, or run on into the next."""
    running: Example = []
    for pair in pairs:
        running = running + pair[random.random() < 0.5]
        if random.random() < 0.15:
            if len(running) > 1 and running[-1].tag == "STOP" and random.random() < 0.7:
                running.pop()
            continue
        style = random.random()
        if style < 0.2:
            running = without_capitals(running)
        if 0.08 < style < 0.3:
            running = without_punctuation(running)
        if running:
            yield running
        running = []
