"""Reads the CoNLL-U treebanks: words with Penn tags, lemmas and dependencies."""

from __future__ import annotations

import gzip
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(eq=False, slots=True)
class Word:
    index: int  # in the sentence, from 0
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
    words: list[Word]
    notes: dict[str, str]  # the comment lines, such as "speaker"

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]


Document = list[Sentence]


def read(path: Path) -> list[Document]:
    """The documents of a .conllu.gz file. A file that marks none is one document."""
    documents: list[Document] = []
    for block in gzip.decompress(path.read_bytes()).decode().split("\n\n"):
        sentence = _sentence(block.split("\n"))
        if sentence.words:
            if not documents or any(note.startswith("newdoc") for note in sentence.notes):
                documents.append([])
            documents[-1].append(sentence)
    return documents


def read_split(folder: Path, split: str) -> Iterator[Document]:
    """The documents of every treebank in a folder, for the split "train" or "dev"."""
    for path in sorted(folder.glob(f"*-{split}.conllu.gz")):
        yield from read(path)


def _sentence(lines: list[str]) -> Sentence:
    notes = dict(line[2:].partition(" = ")[::2] for line in lines if line.startswith("# "))
    rows = [cells for line in lines if (cells := line.split("\t"))[0].isdigit()]
    words = [
        Word(index, "_".join(row[1].split()), row[2], row[3], row[4], row[5], row[7], row[9])
        for index, row in enumerate(rows)
    ]
    for word, row in zip(words, rows):
        if row[6] != "0":
            word.head = words[int(row[6]) - 1]
            word.head.children.append(word)
    return Sentence(words, notes)
