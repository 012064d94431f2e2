"""Labelled sentences as examples, in the several ways that a transcript might write them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from acamrit_pipeline.stages.claws import morphology
from acamrit_pipeline.text.tables import BEGIN, INSIDE, OUTSIDE, is_word
from tools.train.claws import convert
from tools.treebank import Document, Word

_CONTRACTED = {"is": "'s", "has": "'s", "had": "'d", "would": "'d", "have": "'ve", "are": "'re"}
_SUBJECT_TAGS = ("PP", "NP", "NN1", "EX", "DD", "DDQ", "CST")


class Token(NamedTuple):
    """A word of an example, with what the tagger and NPEXT should say of it."""

    form: str
    tag: str = ""  # a process tag, if it is known
    mark: int = OUTSIDE
    contracted: str = ""  # how speech might shorten it


Example = list[Token]
Spellings = tuple[Example, Example]  # with the treebank's tokens, and with CLAWS's


def split_example(words: list[Word]) -> Example:
    """A sentence with the treebank's own tokens."""
    example: Example = []
    for word, mark in zip(words, convert.phrase_marks(words)):
        shortens = word.upos == "AUX" and example and example[-1].tag in _SUBJECT_TAGS
        short = _CONTRACTED.get(word.form, "") if shortens else ""
        example.append(Token(word.form, convert.process_tag(word, words), mark, short))
    return example


def _joins_next(word: Word, following: Word) -> bool:
    hyphen = "HYPH" in (word.penn, following.penn) and "-" in (word.form, following.form)
    return "SpaceAfter=No" in word.misc and (hyphen or word.penn == "$")


def _joined_tag(parts: list[Word], tokens: Example) -> str:
    """The tag of a hyphenated word: an adjective if it modifies a noun and is not all nouns."""
    head = next(part for part in reversed(parts) if part.head not in parts)
    nominal = all(part.penn.startswith(("NN", "HYPH")) for part in parts)
    modifies = head.relation in ("amod", "compound") and not nominal
    return "JJ" if modifies else tokens[parts.index(head)].tag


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


def from_treebank(documents: Iterable[Document]) -> list[Spellings]:
    sentences = (sentence.words for document in documents for sentence in document)
    return [(split := split_example(words), joined_example(words, split)) for words in sentences]


def made_up() -> list[Spellings]:
    """The sentences of examples.txt, as they are and with a capital to start."""
    lines = Path(__file__).with_name("examples.txt").read_text(encoding="utf-8").splitlines()
    examples = [
        [Token(*item.partition("/")[::2]) for item in line.split()]
        for line in lines
        if not line.startswith("# ")
    ]
    return [
        ([first, *rest], [first._replace(form=first.form[0].upper() + first.form[1:]), *rest])
        for first, *rest in examples
    ]


def without_capitals(example: Example) -> Example:
    return [token._replace(form=token.form.lower()) for token in example]


def without_marks(example: Example, tags: tuple[str, ...]) -> Example:
    kept: Example = []
    for token in example:
        if is_word(token.form) or convert.allowed(token.form)[0] not in tags:
            opens = token.mark == INSIDE and (not kept or kept[-1].mark == OUTSIDE)
            kept.append(token._replace(mark=BEGIN) if opens else token)
    return kept


def _as_spoken(example: Example, random: Random) -> Iterator[Token]:
    """With some verbs contracted, and now and then a word begun twice: "th the"."""
    for token in example:
        luck = random.random()
        if token.contracted and luck < 0.3:
            token = token._replace(form=token.contracted)
        elif luck < 0.002 and token.form.isalpha() and token.mark != INSIDE:
            start = token.form[: random.choice((1, 1, 2, 2, 3))].lower()
            is_a_word = any(start in words for words in morphology.dictionary().values())
            if start != token.form.lower() and not is_a_word and "FU" in convert.allowed(start):
                yield Token(start, "FU")
        yield token


def varied(sentences: list[Spellings], random: Random) -> Iterator[Example]:
    """The sentences once each; some lose capitals or punctuation, or run on into the next."""
    running: Example = []
    for spellings in random.sample(sentences, len(sentences)):
        running += _as_spoken(random.choice(spellings), random)
        if random.random() < 0.25:
            if running[-1].form in (".", "?", "!") and random.random() < 0.85:
                running.pop()
            continue
        style = random.random()
        if style < 0.2:
            running = without_capitals(running)
        if 0.08 < style < 0.4:
            running = without_marks(running, ("STOP", "MARK") if style < 0.28 else ("MARK",))
        if running:
            yield running
        running = []
