"""Speech corpora and SemCor, as tokens ready for SEMTAG."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from acamrit_pipeline.stages import claws, names, npext
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.stages.tokeniser import from_sentences, tokenise
from acamrit_pipeline.text.arrays import Ints, run_owners
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import DOCUMENT, TURN, Tokens
from tools.data import Data, nltk_folder
from tools.train.wordnet.synsets import synset_tags

_BATCH_CHARACTERS = 1_400_000
_HELD_OUT_EVERY = 5


class Labelled(NamedTuple):
    """Tokens, with the right semantic tag of some of them."""

    tokens: Tokens
    gold: Labels  # empty where the word has no label


def codes_of(tags: Labels) -> Ints:
    """The number of each tag's first code, or 0 where there is no tag."""
    numbers = tagset.code_numbers()
    return tags.lookup(lambda tag: numbers[tagset.field(tag, polarity=False)], np.intp)


def prepared(tokens: Tokens) -> Tokens:
    claws.tag(tokens)
    npext.mark(tokens)
    names.mark(tokens)
    return tokens


def speech(data: Data, corpus: str) -> Iterator[Tokens]:
    """A speech corpus, in batches of the size that the pipeline uses."""
    turns: list[str] = []
    size = 0
    for texts in data.transcripts(corpus).values():
        turns, size = turns + texts, size + sum(map(len, texts))
        if size > _BATCH_CHARACTERS:
            yield prepared(tokenise(turns).tokens)
            turns, size = [], 0
    if turns:
        yield prepared(tokenise(turns).tokens)


def semcor(held_out: bool) -> Labelled:
    """Every fifth file of SemCor, or all the others."""
    paths = sorted(nltk_folder("semcor").glob("brown*/tagfiles/*.xml"))
    tag_of = _tags_by_sense_key()
    documents, gold = [], []
    for number, path in enumerate(paths):
        if (number % _HELD_OUT_EVERY == 0) == held_out:
            sentences = [list(_words(s, tag_of)) for s in ElementTree.parse(path).iter("s")]
            documents.append([[word for word, _ in s] for s in sentences if s])
            gold += [tag for sentence in sentences for _, tag in sentence]
    return Labelled(prepared(from_sentences(documents)), Labels.of(gold))


def wordnet_examples() -> Labelled:
    """The sentences that WordNet gives to show a sense, shuffled, with that one word labelled."""
    from nltk.corpus import wordnet

    tags = synset_tags()
    examples = [
        (example, {name.lower() for name in synset.lemma_names()}, tags[synset.name()])
        for synset in wordnet.all_synsets()
        for example in synset.examples()
        if example.strip()
    ]
    Random(0).shuffle(examples)
    tokens, lengths, _ = tokenise([example for example, _, _ in examples])
    tokens.boundary[tokens.boundary == TURN] = DOCUMENT
    words = zip(prepared(tokens).word.tolist(), tokens.lemma.tolist(), run_owners(lengths).tolist())
    gold = [examples[n][2] if examples[n][1] & {word, lemma} else "" for word, lemma, n in words]
    return Labelled(tokens, Labels.of(gold))


def _tags_by_sense_key() -> dict[str, str]:
    from nltk.corpus import wordnet

    tags = synset_tags()
    return {
        lemma.key(): tags[synset.name()]
        for synset in wordnet.all_synsets()
        if not synset.instance_hypernyms()
        for lemma in synset.lemmas()
    }


def _words(sentence: ElementTree.Element, tag_of: dict[str, str]) -> Iterator[tuple[str, str]]:
    for element in sentence:
        key = f"{element.get('lemma')}%{element.get('lexsn', '').split(';')[0]}"
        tag = "" if element.get("pn") else tag_of.get(key, "")
        for word in re.findall(r"[^\s_]+", (element.text or "").replace("``", '"')):
            yield word.replace("''", '"'), tag
