"""Makes up interviews from the frames in `exchanges.tsv`, with the entity that each word names."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from pathlib import Path

from acamrit_pipeline.disk import resources

_MOST_EXCHANGES = 3

Sentence = list[tuple[str, set[str]]]


def interviews(count: int) -> list[list[Sentence]]:
    chance = random.Random(0)
    frames: dict[str, list[str]] = defaultdict(list)
    for kind, choices in resources.rows(str(Path(__file__).with_suffix(".tsv"))):
        frames[kind] += [choice.strip() for choice in choices.split("|")]
    return [
        [
            sentence
            for topic in chance.sample(frames["topic"], chance.randint(1, _MOST_EXCHANGES))
            for sentence in _exchange(topic, frames, chance)
        ]
        for _ in range(count)
    ]


def _exchange(topic: str, frames: dict[str, list[str]], chance: random.Random) -> list[Sentence]:
    def sometimes(kind: str, share: float) -> list[str]:
        return [kind] if chance.random() < share else []

    first = sometimes("preamble", 0.25)
    prompt = sometimes("prompt", 0.35)
    last = sometimes("closing", 0.35)
    talk = chance.choices(["remark", "aside"], [4, 1], k=chance.choice([1, 1, 2, 3]))
    text = " ".join(chance.choice(frames[k]) for k in [*first, "opening", *prompt, *talk, *last])
    text = re.sub(r"\$(\w+)", lambda name: chance.choice(frames[name[1]]), text)
    text = text.replace("X", re.sub(r"(\S+)$", r"*\1", topic))
    entities = {"*": {topic}, "+": {f"an aspect of {topic}"}, "%": {f"the like of {topic}"}}
    sentences = []
    for words in re.findall(r"[^.?]+[.?]", text):
        (word, own), *rest = ((w.lstrip("*+%"), entities.get(w[0], set())) for w in words.split())
        sentences.append([(word[0].upper() + word[1:], own), *rest])
    return sentences
