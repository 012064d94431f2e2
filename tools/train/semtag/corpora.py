"""Speech corpora and SemCor, as tokens ready for SEMTAG."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from acamrit_pipeline.stages import claws, npext
from acamrit_pipeline.stages.tokeniser import from_sentences, tokenise
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Tokens
from tools.data import Data, nltk_folder
from tools.train.wordnet.synsets import synset_tags

_BATCH_CHARACTERS = 1_400_000
_HELD_OUT_EVERY = 5


class Labelled(NamedTuple):
    """Tokens, with the right semantic tag of some of them."""

    tokens: Tokens
    gold: Labels  # empty where the word has no label


def prepared(tokens: Tokens) -> Tokens:
    claws.tag(tokens)
    npext.mark(tokens)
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
