"""Reads the CoNLL-U treebanks: words with Penn tags, lemmas and dependencies."""

from __future__ import annotations

import gzip
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(eq=False, slots=True)
class Word:
    """A token of a treebank, in its tree."""

    index: int  # in the sentence, from 0
    number: int  # in the document, from 1
    form: str
    lemma: str  # "_" where the treebank has none
    upos: str
    penn: str
    features: str
    relation: str
    misc: str
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)

    def child(self, *relations: str) -> Word | None:
        return next((child for child in self.children if child.relation in relations), None)


@dataclass(eq=False, slots=True)
class Sentence:
    """A sentence of a treebank."""

    words: list[Word]
    notes: dict[str, str]  # the comment lines, such as "speaker"

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]


Document = list[Sentence]


def read_text(path: Path) -> str:
    """A file's text, whether it is gzipped or not."""
    content = path.read_bytes()
    return (gzip.decompress(content) if path.suffix == ".gz" else content).decode()


def read(path: Path) -> list[Document]:
    """The documents of a .conllu or .conllu.gz file. A file that marks none is one document."""
    documents: list[Document] = []
    for block in read_text(path).split("\n\n"):
        lines = block.split("\n")
        notes = dict(_note(line) for line in lines if line.startswith("# "))
        rows = [cells for line in lines if (cells := line.split("\t"))[0].isdigit()]
        if not rows:
            continue
        if not documents or any(name.startswith("newdoc") for name in notes):
            documents.append([])
        document = documents[-1]
        words_before = document[-1].words[-1].number if document else 0
        document.append(Sentence(_words(rows, words_before), notes))
    return documents


def words_of(*documents: Document) -> list[Word]:
    return [word for document in documents for sentence in document for word in sentence.words]


def forms_of(documents: Iterable[Document]) -> list[list[list[str]]]:
    """Documents as the tokeniser's `from_sentences` takes them."""
    return [[sentence.forms for sentence in document] for document in documents]


def _note(line: str) -> tuple[str, str]:
    name, _, value = line.removeprefix("# ").partition(" = ")
    return name, value


def _words(rows: list[list[str]], words_before: int) -> list[Word]:
    words, heads = [], []
    for index, (_, form, lemma, upos, penn, features, head, relation, _, misc) in enumerate(rows):
        number, form = words_before + index + 1, "_".join(form.split())
        words.append(Word(index, number, form, lemma, upos, penn, features, relation, misc))
        heads.append(int(head))
    for word, head_id in zip(words, heads):
        if head_id:
            word.head = words[head_id - 1]
            word.head.children.append(word)
    return words
