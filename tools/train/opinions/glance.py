"""Fits the sum that tells, at a glance, whether the reader would find anything in a sentence."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from acamrit_pipeline.stages.network import UNIT
from acamrit_pipeline.stages.opinions.features import LISTINGS, listings
from acamrit_pipeline.stages.opinions.marks import chances
from acamrit_pipeline.stages.opinions.model import Reader
from acamrit_pipeline.text.arrays import Floats, offsets, run_owners
from tools.train.opinions.lessons import Sentences

_VECTOR_SCALE = 0.1


def fitted(
    reader: Reader, sentences: Sentences, vectors: Floats, leanings: Floats
) -> dict[str, Any]:
    """The weights as `Glance` takes them, given the student's for the leaning.

    A word's weight has a share from its vector and its place in the lexicon, for rare words' sake.
    """
    features, lengths = sentences.features(reader.vocabulary), sentences.lengths
    lengths = lengths[lengths > 0]
    scores = reader.read(features, lengths)
    neutral = chances(scores.tones)[:, 0]
    has_subject = np.maximum.reduceat(chances(scores.roles)[:, 3:].sum(1), offsets(lengths)[:-1])
    judges = (neutral < 0.5) | (has_subject > 0.5)

    sizes, words = reader.vocabulary.sizes()[:3], reader.vocabulary.lists["word"]
    starts = offsets(sizes)
    columns = np.concatenate([own + start for own, start in zip(features[:3], starts)])
    cells = np.ones(len(columns), np.float32), (np.tile(run_owners(lengths), 3), columns)
    counts = sparse.csr_array(cells, shape=(len(lengths), starts[-1]))
    listed = np.eye(LISTINGS)[[listings().get(word, 0) for word in words]]
    shared = np.zeros((starts[-1], LISTINGS + vectors.shape[1]), np.float32)
    shared[1 : starts[1]] = np.hstack([listed, _VECTOR_SCALE * vectors])
    inputs = sparse.hstack([counts, counts @ shared], format="csr")

    model = LogisticRegression(C=0.3, tol=5e-4, max_iter=500).fit(inputs, judges)
    own, of_shared = np.split(model.coef_[0], [starts[-1]])
    promises = np.r_[own + shared @ of_shared, model.intercept_]
    whole = np.rint(np.c_[promises, leanings] * UNIT).astype(np.int16)
    return {"glances": np.split(whole[:-1], starts[1:-1]), "glance_bias": whole[-1]}
