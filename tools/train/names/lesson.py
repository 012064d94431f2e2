"""What the teacher learns from, and the text and words that it is then asked about."""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import numpy as np
from transformers import AutoTokenizer

from acamrit_pipeline.disk import resources
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.arrays import Floats
from tools.data import Data, nltk_folder
from tools.train.claws.corpora import for_self_training, sentences_of
from tools.train.names import facts, pools, teacher
from tools.train.names.pools import NONE, ORGANISATION, OTHER, PERSON, PLACE
from tools.treebank import Document, Sentence, Word

Example = tuple[list[str], list[int]]  # for each token, a bit for each kind that it may be
ANY, ANY_NAME = 0b11111, 0b11110
# gum-written holds all three of GUM's splits. These are its dev and test documents.
_HELD_OUT = re.compile(
    "_(exposure|librarians|byron|emperor|homeopathic|iodine|impeachment|inauguration|governments"
    "|labor|athens|coron|discrimination|eegimaa|dvorak|jespersen|nasa|sensitive|austria|newzealand"
    "|chemistry|union|oakland|vavau)$"
)
_GUM_KINDS = {"person": PERSON, "place": PLACE, "organization": ORGANISATION, "time": NONE}
_ENTITY_MARK = re.compile(r"\((\d+)-(\w+)[^()]*(\))?|(\d+)\)")
_DATE = re.compile(
    r"((mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(days?)?|jan(uary)?|feb(ruary)?|mar(ch)?"
    r"|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
_NATIONALS = re.compile(r".{3,}(ans|[^u]is|ites|ese|ims|ists|ats)|jews|arabs|kurds|\w+[^m]ican")
_ITS_LABELS = ((0,), (3, 4), (7, 8), (5, 6), (1, 2))  # for each of our kinds
_FRAMED, _LONGEST = 3000, 80


def _entity_kinds(sentence: Sentence) -> dict[Word, int]:
    """The kind of the smallest of GUM's entities that each word heads."""
    kinds: dict[Word, int] = {}
    opened: dict[str, list[tuple[int, str]]] = {}
    for word in sentence.words:
        marks = re.search(r"Entity=([^|]*)", word.misc)
        for number, kind, closes, closed in _ENTITY_MARK.findall(marks[1] if marks else ""):
            if number:
                opened.setdefault(number, []).append((word.index, kind))
            if (closes or closed) and opened.get(number or closed):
                start, kind = opened[number or closed].pop()
                span = sentence.words[start : word.index + 1]
                head = next(own for own in span if own.head not in span)
                kinds.setdefault(head, _GUM_KINDS.get(kind, OTHER))
    return kinds


def _from_gum(sentence: Sentence) -> Example:
    """A name is an entity whose head is a proper noun: that noun, and the names under it."""
    heads = {w: kind for w, kind in _entity_kinds(sentence).items() if w.penn.startswith("NNP")}
    bits = [ANY if word.penn.startswith("NNP") else 1 << NONE for word in sentence.words]

    def parts(word: Word) -> Iterator[Word]:
        yield word
        for child in word.children:
            is_joined = child.relation in ("flat", "compound", "amod", "nmod:desc", "nummod")
            is_of = child.relation == "nmod" and heads.get(head) in (ORGANISATION, OTHER)
            if (is_joined or is_of) and child.penn.startswith("NNP"):
                yield from parts(child)

    def depth(word: Word) -> int:
        return 1 + depth(word.head) if word.head else 0

    for head in sorted(heads, key=depth, reverse=True):  # so that a name covers those within it
        places = [word.index for word in parts(head)]
        start, stop = min(places), max(places) + 1
        is_people = heads[head] == PERSON and head.penn == "NNPS" and stop - start == 1
        bits[start:stop] = [1 << (OTHER if is_people else heads[head])] * (stop - start)
    return sentence.forms, bits


def gum(data: Data) -> list[Example]:
    def is_held_out(document: Document) -> bool:
        return bool(_HELD_OUT.search(document[0].notes.get("newdoc id", "")))

    written = [document for document in data.documents("gum-written") if not is_held_out(document)]
    return [_from_gum(s) for document in data.documents("gum-spoken") + written for s in document]


def _has_name(sentence: Sentence) -> bool:
    return any(word.upos == "PROPN" for word in sentence.words)


def second_opinion(data: Data) -> Floats:
    """What bert-base-NER makes of each token of EWT's sentences that have a proper noun."""
    sentences = [s.forms for document in data.documents("ewt") for s in document if _has_name(s)]
    return teacher.Reader(facts.CASED).probabilities(sentences)


def ewt(data: Data, opinion: Floats) -> list[Example]:
    """EWT says which words are proper nouns, and bert-base-NER of what kind, where it is sure."""
    rows = iter(np.stack([opinion[:, labels].sum(1) for labels in _ITS_LABELS], 1))

    def bits_of(word: Word, chances: Floats) -> int:
        kind, lower = int(chances.argmax()), word.form.lower()
        if word.upos != "PROPN":
            if kind != NONE and word.upos == "ADJ" and kind != OTHER and chances[kind] > 0.9:
                return 1 << kind
            return 1 << NONE if kind == NONE else 1 << NONE | 1 << kind
        if kind == NONE and _DATE.fullmatch(lower):
            return 1 << NONE
        if kind == OTHER and _NATIONALS.fullmatch(lower):
            return 1 << OTHER
        if kind != NONE and chances[kind] > 0.9 and word.form[0].isupper():
            return 1 << kind
        return ANY if kind == NONE and word.form[0].isupper() else ANY_NAME

    return [
        (s.forms, [bits_of(w, next(rows)) if _has_name(s) else 1 << NONE for w in s.words])
        for document in data.documents("ewt")
        for s in document
    ]


def _semcor() -> Iterator[list[str]]:
    for path in sorted(nltk_folder("semcor").glob("brown*/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            text = " ".join(word.text or "" for word in sentence)
            yield re.sub("``|''", '"', text).replace("_", " ").split()


def _glosses() -> list[list[str]]:
    """WordNet's definitions and examples."""
    paths = sorted(nltk_folder("wordnet").glob("data.*"))
    lines = (line for path in paths for line in path.read_text().splitlines() if " | " in line)
    parts = (part.strip(' "') for line in lines for part in line.split(" | ")[1].split(";"))
    return sentences_of(part for part in parts if part)


def texts(data: Data, examples: list[Example]) -> list[list[str]]:
    """Text for the teacher to label. It holds no longer sentence of any dev file."""

    def key(forms: list[str]) -> str:
        return "".join(filter(str.isalnum, "".join(forms).lower()))

    def has_capital(forms: list[str]) -> bool:
        return any(form[0].isupper() and form != "I" for form in forms[1:])

    held_out = {
        key(s.forms) for doc in data.documents(split="dev") for s in doc if len(s.words) > 3
    }
    named = [forms for forms in (*_semcor(), *_glosses()) if has_capital(forms)]
    found = [forms for forms in for_self_training(data) + named if key(forms) not in held_out]
    found += [forms for forms, _ in examples]
    found += [s.forms for document in data.documents("eslspok") for s in document]
    return [list(forms) for forms in dict.fromkeys(tuple(forms[:_LONGEST]) for forms in found)]


def vocabulary(sentences: list[list[str]]) -> list[str]:
    """The words of the text, of the lists of names, and those that BERT knows whole."""
    listed = [name for names in pools.lists().values() for name in names]
    for name in ("claws/names.tsv", "claws/names-derived.tsv", "genesis/first-names.tsv"):
        listed += [row[1] for row in resources.rows(name)]
    for model in (facts.CASED, facts.UNCASED, teacher.MODEL):
        pieces = AutoTokenizer.from_pretrained(model).get_vocab()
        whole = (p[1:] for p in pieces if p[0] == "Ġ") if "roberta" in model else pieces
        listed += [piece for piece in whole if piece.isascii() and piece.isalpha()]
    counts = Counter(from_sentences([sentences]).word.tolist())
    words = {word for word, count in counts.items() if count > 1 and len(word) < 20}
    return sorted(words | set(from_sentences([[name.split() for name in listed]]).word.tolist()))


def prepare(data: Data, opinion: Floats) -> dict[str, Any]:
    """The lesson, as `teacher.teach` takes it."""
    treebanks = gum(data) + ewt(data, opinion)
    framed = pools.framed(_FRAMED, random.Random(0))
    plain = [example for example in treebanks if set(example[1]) == {1 << NONE}]
    named = [example for example in treebanks if set(example[1]) != {1 << NONE}]
    examples = named + plain[::2] + [(forms, [1 << k for k in kinds]) for forms, kinds in framed]
    text = texts(data, treebanks)
    return {
        "examples": [(forms[:_LONGEST], bits[:_LONGEST]) for forms, bits in examples],
        "texts": {"text": text},
        "words": vocabulary(text),
    }
