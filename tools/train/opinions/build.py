"""Trains the networks of OPINIONS, on a GPU if there is one."""

from __future__ import annotations

import re
from random import Random

import torch

from acamrit_pipeline.disk import resources
from acamrit_pipeline.disk.packfile import pack
from acamrit_pipeline.stages.opinions import model
from tools.data import Data, data_parser, nltk_folder
from tools.train.opinions import corpora, course, markup
from tools.train.opinions.course import Material

_LONGEST = 300  # characters of a sentence
_MOST_OF_A_CORPUS = 30_000  # sentences
_PLAIN = re.compile("[a-z-]+")
_FOOD = "13"  # WordNet's number for the file of such nouns


def material_of(data: Data) -> Material:
    marked = [example for path in sorted(markup.WRITTEN.iterdir()) for example in markup.read(path)]
    examples, adjectives, foods = _wordnet()
    unmarked = {"wordnet": examples}
    for corpus in corpora.CORPORA:
        texts = corpora.sentences(data, corpus)
        marked += corpora.labelled(corpus, texts)
        short = [text for text in texts if len(text) <= _LONGEST]
        unmarked[corpus] = Random(0).sample(short, min(len(short), _MOST_OF_A_CORPUS))
    return Material(marked, unmarked, adjectives, foods)


def _wordnet() -> tuple[list[str], list[str], list[str]]:
    """WordNet's examples, those of its adjectives that have one, and its foods."""
    examples, adjectives, foods = [], set[str](), set[str]()
    for part in ("adj", "adv", "verb", "noun"):
        for line in (nltk_folder("wordnet") / f"data.{part}").read_text().splitlines():
            if line.startswith(" "):
                continue
            own, cells = re.findall(r'"([^"]+)"', line), line.split()
            examples += own
            words = filter(_PLAIN.fullmatch, cells[4 : 4 + 2 * int(cells[3], 16) : 2])
            if part == "adj" and own:
                adjectives.update(words)
            elif cells[1] == _FOOD:
                foods.update(words)
    return examples, sorted(adjectives), sorted(foods)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--pretrained", default="FacebookAI/roberta-base", help="a name or folder")
    parser.add_argument(
        "--share", type=float, default=1.0, help="do only this much of the training"
    )
    arguments = parser.parse_args()
    torch.manual_seed(0)
    parts = course.trained(arguments.pretrained, material_of(arguments.data), arguments.share)
    packed = pack(model.FORMAT, model.VERSION, parts)
    (resources.LEXICONS / model.FILE).write_bytes(packed)


if __name__ == "__main__":
    main()
