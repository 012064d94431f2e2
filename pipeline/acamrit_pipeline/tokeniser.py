"""Splits turns into tokens and sentences by CLAWS's conventions, losing no character."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from acamrit_pipeline.columns import Labels, offsets
from acamrit_pipeline.text import DOCUMENT, SENTENCE, Tokens
from acamrit_pipeline.tosgml import word_of


def from_sentences(documents: Sequence[Sequence[Sequence[str]]]) -> Tokens:
    """Tokens as given: a list of documents, each a list of sentences, each a list of words."""
    sentences = [sentence for document in documents for sentence in document]
    form = Labels.of([word for sentence in sentences for word in sentence])
    starts = offsets([len(sentence) for sentence in sentences])
    boundary = np.zeros(len(form) + 1, np.uint8)
    boundary[starts] = SENTENCE
    boundary[starts[offsets([len(document) for document in documents])]] = DOCUMENT
    gap = Labels.constant(" ", len(form))
    return Tokens(len(form), form=form, gap=gap, word=form.map(word_of), boundary=boundary[:-1])
