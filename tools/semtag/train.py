"""Learns the co-occurrence matrix and the context model from four fifths of SemCor."""

from __future__ import annotations

import numpy as np
from scipy import optimize, sparse

from acamrit_pipeline import semtag
from acamrit_pipeline.columns import Floats, Ints, Labels, Mask
from acamrit_pipeline.semtag import model, tagset
from acamrit_pipeline.semtag.batch import Batch
from acamrit_pipeline.semtag.context import Context

from .corpora import Labelled, semcor

_SMOOTHING = 10.0  # pairs seen and expected, added to each cell of the matrix
_BIAS_PENALTY, _FEATURE_PENALTY = 0.1, 2.5
_STEPS = 150
# SemCor is old prose, and its senses only roughly fit the tagset's conventions. So how common a
# sense is there is learned freely, to keep it out of the other weights, and then mostly dropped.
_BIAS_KEPT, _LARGEST_BIAS = 0.3, 0.4
_TRUST = 0.85  # for the same reason, every weight is shrunk


def codes_of(tags: Labels) -> Ints:
    numbers = model.code_numbers()
    return tags.lookup(lambda tag: numbers[tagset.field(tag, polarity=False)], np.intp)


def cooccurrence(context: Context, gold: Ints) -> Floats:
    """Smoothed mutual information between a word's true code and the codes near it."""
    size = len(model.code_numbers())
    seen = sum(
        np.bincount(gold[context.rows] * size + codes, weights, size * size)
        for codes, weights in context.company()
    ).reshape(size, size)
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
    return np.log((seen + _SMOOTHING) / (expected + _SMOOTHING))


def fit(design: sparse.csr_array, context: Context, right: Mask, penalties: Floats) -> Floats:
    """Weights that, added to the written ranking, best predict the right options by softmax."""
    priors, owners = context.candidates.priors[context.senses], context.owners

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(np.minimum(design @ weights + priors, 30))
        total, good = np.bincount(owners, odds), np.bincount(owners, odds * right)
        slope = odds / total[owners] - odds * right / good[owners]
        value = np.log(total / good).sum() + (penalties * weights**2).sum() / 2
        return value, design.T @ slope + penalties * weights

    start = np.zeros(design.shape[1])
    options = {"maxiter": _STEPS, "maxcor": 5}
    return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x


def train(data: Labelled) -> model.Model:
    batch = Batch(data.tokens, semtag.load_lexicon())
    candidates, gold = batch.candidates(), codes_of(data.gold)
    company = cooccurrence(Context(data.tokens, candidates, np.flatnonzero(gold)), gold)

    every = Context(data.tokens, candidates, batch.undecided(candidates))
    hits = np.bincount(every.owners, every.codes == gold[every.rows][every.owners])
    context = Context(data.tokens, candidates, every.rows[hits > 0])
    right = context.codes == gold[context.rows][context.owners]

    slots = np.stack(list(context.slots()), axis=1)
    used, columns = np.unique(slots.ravel(), return_inverse=True)
    starts = np.arange(0, slots.size + 1, slots.shape[1])
    features = sparse.csr_array((np.ones(slots.size), columns, starts))
    scalars = np.stack([context.proximity(company), context.topic()], axis=1)
    is_bias = np.isin(used, slots[:, 0])
    penalties = np.append(np.where(is_bias, _BIAS_PENALTY, _FEATURE_PENALTY), [1, 1])
    design = sparse.hstack([features, scalars], format="csr")
    *learned, company_weight, topic_weight = fit(design, context, right, penalties) * _TRUST
    weights = np.zeros(1 << model.SLOT_BITS, np.float32)
    weights[used] = learned
    biases = used[is_bias]
    weights[biases] = np.clip(weights[biases] * _BIAS_KEPT, -_LARGEST_BIAS, _LARGEST_BIAS)
    print(f"{len(context.rows):,} ambiguous words; {company_weight=:.2f}, {topic_weight=:.2f}")
    return model.Model(weights, (company * company_weight).astype(np.float32), float(topic_weight))


if __name__ == "__main__":
    model.PATH.write_bytes(train(semcor(held_out=False)).to_bytes())
