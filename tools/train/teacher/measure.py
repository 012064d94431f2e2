"""Scores the teacher's own labels on the text that it did not learn from."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Ints
from tools import reference, score
from tools.data import Data, data_parser, treebanks_with
from tools.train.matrix import command
from tools.train.teacher.labels import Taught
from tools.treebank import Document, words_of

_SURE = 0.6  # the least chance at which a pronoun's answer counts


def _links(taught: Taught, rows: Ints, documents: list[Document], lemmas: list[str]) -> float:
    trees, links = taught.trees(rows), score.Matches()
    for word, lemma in zip(words_of(*trees), lemmas):
        word.lemma = lemma
    for wanted, given in zip(documents, trees):
        links.add(reference.links(words_of(wanted)), reference.links(words_of(given)))
    return links.f1


def _treebank(taught: Taught, data: Data, name: str) -> str:
    rows, documents = taught.rows(f"{name}-dev"), data.documents(name, split="dev")
    gold = taught.text["tag"][rows]
    tags = (taught.best("tag", rows)[0][0] == gold)[gold > 0].mean()
    tokens = command.tagged(taught.tokens(rows))
    lemmas = tokens.lemma.tolist()
    for place, lemma, chance in taught.referents(rows, lemmas):
        if lemma and chance >= _SURE:
            tokens.antecedent[place] = -1 - lemmas[:place][::-1].index(lemma)
    figures = score.treebank_figures(documents, command.scored_rows(tokens))
    found = f"process tags {tags:.1%}, links {_links(taught, rows, documents, lemmas)}"
    precision, recall = figures["pronoun_precision"], figures["pronoun_recall"]
    return f"{found}, pronouns {precision} / {recall}" if recall else found


def measure(data: Data) -> None:
    taught = Taught(data)
    for name in treebanks_with("dev"):
        print(f"{name}: {_treebank(taught, data, name)}")
    rows = taught.rows("senses-dev")
    rows = rows[(taught.text["sense"][rows] > 0) & (taught.text["is_open"][rows] > 0)]
    right = taught.best("sense", rows)[0][0] == taught.text["sense"][rows]
    print(f"senses, with no lexicon: {np.mean(right):.1%} of {len(rows)}")


if __name__ == "__main__":
    measure(data_parser(__doc__).parse_args().data)
