"""WordNet as plain records.

Reading it through NLTK takes about a minute. Name a file in WORDNET_CACHE to do that only once.
"""

import json
import math
import os
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

UPOS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}

_SYNSET_LINKS = (
    "hypernyms",
    "instance_hypernyms",
    "similar_tos",
    "attributes",
    "also_sees",
    "verb_groups",
    "part_holonyms",
    "topic_domains",
    "usage_domains",
)
_LEMMA_LINKS = ("pertainyms", "derivationally_related_forms", "antonyms")


class Sense(NamedTuple):
    """One lemma in one synset."""

    lemma: str
    synset: str
    uses: int  # in SemCor
    rank: int  # among the senses of this lemma and class, from 0


@dataclass(frozen=True, slots=True)
class Synset:
    """One meaning in WordNet, with its words and its links to others."""

    name: str
    pos: str
    lexname: str
    gloss: str
    frames: list[int]
    senses: list[Sense]
    links: dict[str, list[str]]

    @property
    def upos(self) -> str:
        return UPOS[self.pos]

    def linked(self, *relations: str) -> list[str]:
        return [name for relation in relations for name in self.links.get(relation, ())]


def _read_nltk() -> list[Any]:
    from nltk.corpus import wordnet

    wordnet.ensure_loaded()
    offsets = wordnet._lemma_pos_offset_map  # wordnet.synsets() would add inflected matches
    records = []
    for synset in wordnet.all_synsets():
        pos = synset.pos().replace("s", "a")
        links = {key: sorted(s.name() for s in getattr(synset, key)()) for key in _SYNSET_LINKS}
        for key in _LEMMA_LINKS:
            links[key] = [
                name
                for lemma in synset.lemmas()
                for name in sorted(other.synset().name() for other in getattr(lemma, key)())
            ]
        senses = [
            (
                lemma.name().replace("_", " "),
                synset.name(),
                lemma.count(),
                offsets[lemma.name().lower()][pos].index(synset.offset()),
            )
            for lemma in synset.lemmas()
        ]
        head = [synset.name(), synset.pos(), synset.lexname(), synset.definition()]
        used = {key: names for key, names in links.items() if names}
        records.append([*head, sorted(synset.frame_ids()), senses, used])
    return records


def _records() -> list[Any]:
    name = os.environ.get("WORDNET_CACHE")
    if not name:
        return _read_nltk()
    path = Path(name)
    if not path.exists():
        path.write_text(json.dumps(_read_nltk()), encoding="utf-8")
    return list(json.loads(path.read_text(encoding="utf-8")))


@cache
def synsets() -> dict[str, Synset]:
    return {
        name: Synset(name, pos, lexname, gloss, frames, [Sense(*s) for s in senses], links)
        for name, pos, lexname, gloss, frames, senses, links in _records()
    }


@cache
def senses() -> dict[tuple[str, str], list[Sense]]:
    """The senses of each lower-case lemma and UPOS class, in WordNet's order."""
    index: dict[tuple[str, str], list[Sense]] = defaultdict(list)
    for synset in synsets().values():
        for sense in synset.senses:
            index[sense.lemma.lower(), synset.upos].append(sense)
    return {key: sorted(found, key=lambda s: s.rank) for key, found in index.items()}


@cache
def ancestors(name: str) -> frozenset[str]:
    """The synset and everything above it."""
    found, queue = {name}, [name]
    while queue:
        for parent in synsets()[queue.pop()].linked("hypernyms", "instance_hypernyms"):
            if parent not in found:
                found.add(parent)
                queue.append(parent)
    return frozenset(found)


def weight(sense: Sense) -> float:
    """SemCor's count, with WordNet's order of senses to settle what SemCor never saw."""
    return sense.uses + math.pow(1 + sense.rank, -1.5)
