"""Learns the co-occurrence matrix and the context model.

A fifth of SemCor, and a fifth of the modern labels, are held out.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.semtag import model, tagset
from acamrit_pipeline.stages.semtag.batch import Batch
from acamrit_pipeline.stages.semtag.context import Context
from acamrit_pipeline.text.arrays import Floats, Ints, Mask
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import Tokens
from tools.data import data_parser
from tools.train.semtag.corpora import Labelled, semcor
from tools.train.semtag.labelled import labelled

_SMOOTHING = 10.0  # pairs seen and expected, added to each cell of the matrix
_BIAS_PENALTY, _FEATURE_PENALTY = 1.5, 2.5
_STEPS = 100
_MODERN_IMPORTANCE = 2.0  # of a label, against one of SemCor's
# SemCor is old prose, and its senses only roughly fit the tagset's conventions. So how common
# a sense is there is learned freely, to keep it out of the other weights, and then dropped.
_OLD_BIAS_PENALTY = 0.3
_TRUST = 0.85  # the labels are finer than the conventions too, so every weight is shrunk


class Examples(NamedTuple):
    """The ambiguous words to learn from, and which of their senses are right."""

    context: Context
    right: Mask  # a row an option
    importance: Floats  # a row a token


def codes_of(tags: Labels) -> Ints:
    numbers = model.code_numbers()
    return tags.lookup(lambda tag: numbers[tagset.field(tag, polarity=False)], np.intp)


def cooccurrence(context: Context, gold: Ints) -> Floats:
    """Smoothed mutual information between a word's true code and the codes near it."""
    size = len(model.code_numbers())
    seen = np.zeros((size, size))
    for codes, weights in context.company():
        cells = gold[context.rows] * size + codes
        seen += np.bincount(cells, weights, size * size).reshape(size, size)
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
    information: Floats = np.log((seen + _SMOOTHING) / (expected + _SMOOTHING))
    return information


def fit(design: sparse.csr_array, examples: Examples, penalties: Floats) -> Floats:
    """Weights that, added to the written ranking, best predict the right options by softmax."""
    context, right, importance = examples
    priors, owners = context.candidates.priors[context.senses], context.owners

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(np.minimum(design @ weights + priors, 30))
        total, good = np.bincount(owners, odds), np.bincount(owners, odds * right)
        slope = (odds / total[owners] - odds * right / good[owners]) * importance[owners]
        value = (importance * np.log(total / good)).sum() + (penalties * weights**2).sum() / 2
        return value, design.T @ slope + penalties * weights

    start = np.zeros(design.shape[1])
    options = {"maxiter": _STEPS, "maxcor": 5}
    best: Floats = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    return best


def indicators(slots: Ints) -> tuple[Ints, sparse.csr_array]:
    """The slots in use, and a matrix with a row an option and a column for each of those."""
    used, columns = np.unique(slots.ravel(), return_inverse=True)
    starts = np.arange(0, slots.size + 1, slots.shape[1])
    return used, sparse.csr_array((np.ones(slots.size), columns, starts))


def train(old: Labelled, modern: Labelled) -> model.Model:
    tokens = Tokens.concatenate([old.tokens, modern.tokens])
    batch = Batch(tokens, semtag.load_lexicon())
    candidates, gold = batch.candidates(), np.append(codes_of(old.gold), codes_of(modern.gold))
    company = cooccurrence(Context(tokens, candidates, np.flatnonzero(gold)), gold)

    every = Context(tokens, candidates, batch.undecided(candidates))
    hits = np.bincount(every.owners, every.codes == gold[every.rows][every.owners])
    context = Context(tokens, candidates, every.rows[hits > 0])
    right = context.codes == gold[context.rows][context.owners]
    is_old = context.rows < len(old.tokens)

    slots = np.stack(list(context.slots()), axis=1)
    used, features = indicators(slots)
    old_biases = indicators(slots[:, :1])[1] * is_old[context.owners][:, None]
    scalars = np.stack([context.proximity(company), context.topic()], axis=1)
    design = sparse.hstack([features, scalars, old_biases], format="csr")
    penalties = np.full(design.shape[1], _OLD_BIAS_PENALTY)
    penalties[: len(used)] = np.where(np.isin(used, slots[:, 0]), _BIAS_PENALTY, _FEATURE_PENALTY)
    examples = Examples(context, right, np.where(is_old, 1, _MODERN_IMPORTANCE))
    learned = fit(design, examples, penalties) * _TRUST
    weights = np.zeros(1 << model.SLOT_BITS, np.float32)
    weights[used] = learned[: len(used)]
    company_weight, topic_weight = learned[len(used) :][:2]
    print(f"{len(context.rows):,} ambiguous words; {company_weight=:.2f}, {topic_weight=:.2f}")
    return model.Model(weights, (company * company_weight).astype(np.float32), float(topic_weight))


if __name__ == "__main__":
    data = data_parser(__doc__).parse_args().data
    learned = train(semcor(held_out=False), labelled(data, held_out=False))
    model.PATH.write_bytes(learned.to_bytes())
