"""The paper's classifier: 5 hidden units, shortcut connections and softmax, trained by RPROP.

Many networks are trained side by side, one for each labelling. That is every array's first axis,
though inputs may have one entry there, which all share.
"""

from __future__ import annotations

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints

HIDDEN = 5
EPOCHS = 40
DECAY = 2.0  # the regularising term is half this times the sum of the squared weights
_INPUT_LENGTH, _FEW_INPUTS = 3.0, 10  # more inputs are scaled down, so that the decay bites harder
_FIRST_STEP, _LARGEST_STEP, _GROWTH, _CUT = 0.02, 1.0, 1.2, 0.5


def start(networks: int, inputs: int, groups: int) -> list[Floats]:
    """Weights from the inputs to the hidden units and outputs, their biases, and weights on from
    the hidden units. Every network starts alike, so that no labelling is favoured."""
    random = np.random.default_rng(0)
    shapes = [(inputs, HIDDEN + groups), (1, HIDDEN + groups), (HIDDEN, groups)]
    return [np.tile(random.normal(0, 0.1, s).astype("f"), (networks, 1, 1)) for s in shapes]


def forward(weights: list[Floats], inputs: Floats) -> tuple[Floats, Floats]:
    """Each participant's hidden activations, and its probability of each group."""
    first, biases, second = weights
    sums = inputs @ first + biases
    hidden = np.tanh(sums[..., :HIDDEN])
    scores = sums[..., HIDDEN:] + hidden @ second
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return hidden, odds / odds.sum(axis=-1, keepdims=True)


def gradient(weights: list[Floats], inputs: Floats, targets: Floats) -> list[Floats]:
    """Of the cross-entropy plus the penalty. A participant's target sums to its weight."""
    first, _, second = weights
    hidden, probabilities = forward(weights, inputs)
    at_output = probabilities * targets.sum(axis=-1, keepdims=True) - targets
    at_sums = np.concatenate([at_output @ second.mT * (1 - hidden**2), at_output], axis=-1)
    return [
        inputs.mT @ at_sums + DECAY * first,
        at_sums.sum(axis=1, keepdims=True),
        hidden.mT @ at_output + DECAY * second,
    ]


def train(inputs: Floats, targets: Floats) -> list[Floats]:
    """RPROP: a weight's step grows while its gradient keeps its sign, and is cut when it turns."""
    weights = start(len(targets), inputs.shape[-1], targets.shape[-1])
    steps = [np.full_like(own, _FIRST_STEP) for own in weights]
    signs = [np.zeros_like(own) for own in weights]
    for _ in range(EPOCHS):
        for own, step, last, slope in zip(
            weights, steps, signs, gradient(weights, inputs, targets)
        ):
            sign = np.sign(slope)
            agreement = sign * last
            step *= np.array([_CUT, 1, _GROWTH], np.float32)[agreement.astype(np.intp) + 1]
            np.minimum(step, _LARGEST_STEP, out=step)
            np.multiply(sign, agreement >= 0, out=last)
            own -= last * step
    return weights


def predict(inputs: Floats, members: Floats) -> Ints:
    """As `linear.predict`, but inputs have a first axis and need not be orthogonal."""
    size, _, groups = members.shape
    squared_length = (inputs[:, :size] ** 2).sum(axis=(1, 2), keepdims=True) / size
    crowding = max(inputs.shape[2] / _FEW_INPUTS, 1)
    inputs = inputs * (_INPUT_LENGTH / np.sqrt(squared_length * crowding + 1e-12))
    targets = np.ascontiguousarray(members.swapaxes(0, 1)) * (size / groups)
    found: Ints = forward(train(inputs[:, :size], targets), inputs[:, size:])[1].argmax(axis=2).T
    return found
