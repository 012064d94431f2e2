"""Reads the teacher's labels from DATA/teacher, in the forms that the trainers learn from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.arrays import Floats, Ints, Mask, offsets
from acamrit_pipeline.text.tables import DOCUMENT, SENTENCE, Tokens
from tools.data import Data, MissingCorpus
from tools.train.teacher import sheet
from tools.treebank import Document, Sentence, Word

_ASKED_OF = {"sense": "is_open", "antecedent": "is_pronoun"}
_NOT_NAMED = ""


def paths(data: Data) -> tuple[Path, Path]:
    """Of the teacher's text, and of its labels."""
    return data.folder / "teacher/text.msgpack", data.folder / "teacher/labels.msgpack"


class Taught:
    """The text that the teacher labelled, with its labels."""

    def __init__(self, data: Data) -> None:
        if not paths(data)[1].exists():
            raise MissingCorpus(f"{paths(data)[1]} is missing: run the step `teacher` first")
        self.text, self._labels = map(sheet.load, paths(data))
        self._forms = sheet.as_strings(self.text["forms"])

    def names(self, column: str) -> list[str]:
        """What the values of a column of labels stand for."""
        return sheet.as_strings(self.text[f"{column}_names"])

    def rows(self, *corpora: str) -> Ints:
        known = sheet.as_strings(self.text["corpora"])
        wanted = np.isin(self.text["corpus"], [known.index(name) for name in corpora])
        return np.flatnonzero(wanted & self._labels["is_labelled"])

    def _column(self, name: str, rows: Ints) -> tuple[NDArray[Any], Mask]:
        """The labels at some rows, and which of those rows the teacher was asked about."""
        asked = self._labels["is_labelled"]
        if kind := _ASKED_OF.get(name.removesuffix("_cost")):
            asked = asked & (self.text[kind] > 0)
        return self._labels[name].take(offsets(asked)[rows], axis=-1, mode="clip"), asked[rows]

    def best(self, name: str, rows: Ints) -> tuple[Ints, Floats]:
        """The likeliest tags, senses or antecedents, and their chances: both (ranks, rows)."""
        answers, asked = self._column(name, rows)
        costs, _ = self._column(f"{name}_cost", rows)
        chances = np.exp(costs * np.float32(-sheet.LOG_STEP)) * (asked & (costs != sheet.NOT_KEPT))
        chances[0] = np.minimum(chances[0], 1 - chances[1:].sum(axis=0))  # it was rounded
        return answers, chances

    def sentences(self, rows: Ints) -> list[list[list[str]]]:
        """Whole documents, each a list of sentences, each a list of forms."""
        forms, boundary = [self._forms[row] for row in rows.tolist()], self.text["boundary"][rows]
        documents: list[list[list[str]]] = []
        for start, stop in pairwise([*np.flatnonzero(boundary >= SENTENCE).tolist(), len(rows)]):
            if boundary[start] == DOCUMENT:
                documents.append([])
            documents[-1].append(forms[start:stop])
        return documents

    def tokens(self, rows: Ints) -> Tokens:
        return from_sentences(self.sentences(rows))

    def trees(self, rows: Ints) -> list[Document]:
        """As a treebank with word classes and dependencies, but no lemmas or Penn tags."""
        upos, relations = self.names("upos"), self.names("relation")
        labels = zip(*(self._column(n, rows)[0].tolist() for n in ("upos", "relation", "head")))
        documents = []
        for sentences in self.sentences(rows):
            document, count = [], 0
            for forms in sentences:
                words, steps = [], []
                for index, (form, (kind, relation, step)) in enumerate(zip(forms, labels)):
                    number, names = count + index + 1, (upos[kind], "", "", relations[relation])
                    words.append(Word(index, number, form, "_", *names, ""))
                    steps.append(step)
                _attach(words, steps)
                document.append(Sentence(words, {}))
                count += len(words)
            documents.append(document)
        return documents

    def referents(self, rows: Ints, lemmas: list[str]) -> Iterator[tuple[int, str, float]]:
        """For each pronoun: its place, the lemma of its likeliest noun or "", and its chance.

        The teacher may point to an earlier pronoun, whose nouns then share that chance.
        """
        distances, chances = self.best("antecedent", rows)
        found: dict[int, dict[str, float]] = {}
        for place in np.flatnonzero(chances[0]).tolist():
            shares: dict[str, float] = defaultdict(float)
            for distance, chance in zip(distances[:, place].tolist(), chances[:, place].tolist()):
                if distance == sheet.NO_ANTECEDENT:
                    shares[_NOT_NAMED] += chance
                elif distance != sheet.TOO_FAR:
                    earlier = found.get(place - distance, {lemmas[place - distance]: 1})
                    for lemma, share in earlier.items():
                        shares[lemma] += chance * share
            found[place] = {lemma: share for lemma, share in shares.items() if share > 0.01}
            best = max(shares, key=shares.__getitem__, default=_NOT_NAMED)
            yield place, best, shares[best]


def _attach(words: list[Word], steps: list[int]) -> None:
    """Give each word the head that is some steps away, unless that would close a circle."""
    for word, step in zip(words, steps):
        head = words[word.index + step] if 0 <= word.index + step < len(words) else word
        top = head
        while top.head:
            top = top.head
        if top is not word:
            word.head = head
            head.children.append(word)
