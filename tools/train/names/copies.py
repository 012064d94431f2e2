"""The text to train on: labelled sentences, and copies with other names and no capitals."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from acamrit_pipeline.text.arrays import Floats
from tools.train.names import pools
from tools.train.names.pools import ORGANISATION, PERSON, PLACE

Labelled = tuple[list[str], Floats]  # a sentence, and for each token each kind's probability
_SURELY = np.eye(5, dtype=np.float32)
_SLOTS = {
    PLACE: ("town", "town", "city", "street", "landmark", "country"),
    ORGANISATION: ("org", "org", "firm", "school"),
}
_FRAMED = 20_000  # sentences
_SWAPPED, _RECASED = 0.2, 0.35  # the chance that a sentence has a copy of each kind


def _with_other_names(sentence: Labelled, chance: random.Random) -> Labelled:
    """Most of the names whose kind is sure, each swapped for another of its kind."""
    forms, chances = sentence
    new_forms: list[str] = []
    new_chances = []
    for kind, run in groupby(range(len(forms)), chances.argmax(1).tolist().__getitem__):
        places = list(run)
        own, rows = [forms[place] for place in places], chances[places]
        is_sure = kind in (PERSON, *_SLOTS) and rows[:, kind].min() > 0.8
        if is_sure and chance.random() < 0.7:
            if kind != PERSON:
                own = pools.filler(chance.choice(_SLOTS[kind]), chance)
            elif len(own) == 1:
                own = pools.filler(chance.choice(("first", "first", "last")), chance)
            else:
                own = own[:-2] + pools.filler("person", chance)
            rows = _SURELY[[kind] * len(own)]
        new_forms += own
        new_chances.append(rows)
    return new_forms, np.concatenate(new_chances)


def _recased(sentence: Labelled, chance: random.Random) -> Labelled:
    """As a recogniser or a hurried typist writes it."""
    forms, chances = sentence
    lower, style = [form.lower() for form in forms], chance.random()
    if style < 0.05:
        return [form.upper() for form in forms], chances
    if style < 0.2:
        return [forms[0], *lower[1:]], chances
    kept = [n for n, form in enumerate(forms) if style < 0.55 or any(map(str.isalnum, form))]
    return ([lower[place] for place in kept], chances[kept]) if kept else sentence


def _run_on(sentences: list[Labelled]) -> Labelled:
    return [form for own, _ in sentences for form in own], np.concatenate([s[1] for s in sentences])


def of(text: list[Labelled]) -> Iterator[Labelled]:
    """The text itself with its copies, and sentences from frames, in a random order."""
    chance = random.Random(0)
    unpunctuated: list[Labelled] = []
    framed = [(forms, _SURELY[kinds]) for forms, kinds in pools.framed(_FRAMED, chance)]
    for sentence in chance.sample(text + framed, len(text + framed)):
        yield sentence
        if chance.random() < _SWAPPED and sentence[1][:, 1:].max() > 0.5:
            yield (sentence := _with_other_names(sentence, chance))
        if chance.random() < _RECASED:
            copy = _recased(sentence, chance)
            if copy[0][-1].isalpha() and copy[0][0].islower():
                unpunctuated.append(copy)
            else:
                yield copy
        if len(unpunctuated) >= chance.randint(1, 4):  # a recogniser ends no sentences
            yield _run_on(unpunctuated)
            unpunctuated = []
