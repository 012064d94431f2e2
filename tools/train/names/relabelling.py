"""Labels more text with the network as it stands, helped by capitals and words' other uses."""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.stages import claws
from acamrit_pipeline.stages.names import KINDS, finder
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.arrays import Floats, following, previous
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import SENTENCE
from tools.train.names.copies import Labelled
from tools.train.names.lesson import Example

_AT_ONCE = 30_000  # sentences


def given(examples: list[Example]) -> list[Labelled]:
    """A token that may be of several kinds has no label, and is not learnt from."""
    allowed = [(np.array(bits)[:, None] >> np.arange(len(KINDS))) & 1 for _, bits in examples]
    sure = ((own * (own.sum(1, keepdims=True) == 1)).astype(np.float32) for own in allowed)
    return list(zip((forms for forms, _ in examples), sure))


def guessed(sentences: list[list[str]]) -> list[Labelled]:
    """For text that gives its names capitals."""
    finder.model.cache_clear()
    parts = [_scored(sentences[at : at + _AT_ONCE]) for at in range(0, len(sentences), _AT_ONCE)]
    forms = Labels.concatenate([forms for forms, _ in parts])
    chances = np.concatenate([own for _, own in parts])
    as_name = chances[:, 1:].sum(1, keepdims=True)
    # A name is mostly of one kind, wherever it stands.
    totals = np.stack([np.bincount(forms.codes, own) for own in chances[:, 1:].T], 1)[forms.codes]
    kinds = (chances[:, 1:] + as_name * totals / (totals.sum(1, keepdims=True) + 1)) ** 2
    chances[:, 1:] = as_name * kinds / (kinds.sum(1, keepdims=True) + 1e-9)
    chances[:, 0] = 1 - chances[:, 1:].sum(1)
    return list(zip(sentences, np.split(chances, np.cumsum([*map(len, sentences)]))))


def _scored(sentences: list[list[str]]) -> tuple[Labels, Floats]:
    tokens = from_sentences([sentences])
    claws.tag(tokens)
    chances = np.zeros((len(tokens), len(KINDS)), np.float32)
    rows, own = finder.chances_of(tokens)
    chances[rows] = own
    has_capital = ~tokens.form.test(lambda form: form == form.lower())
    is_within = previous(has_capital) & following(has_capital) & (tokens.boundary < SENTENCE)
    chances[~(has_capital | is_within)] = 0
    return tokens.form, chances
