"""Regularised linear discriminants, fitted to the true groups and to every shuffle at once.

`members` has axes of training participants, of labellings and of groups. It holds
one over the group's size, or 0, so that every group has the same say.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints

PENALTIES = (0.3, 3.0, 30.0)  # for inputs whose rows have a mean squared length of 1
_SALIENT_PENALTY = 3.0


def predict(choices: Sequence[Floats], members: Floats) -> Ints:
    """Each held-out participant's group, for each labelling, by its best inputs and penalty."""
    merits, groups = zip(*(fit for inputs in choices for fit in _fits(inputs, members)))
    best: Ints = np.choose(np.argmax(merits, axis=0), groups)
    return best


def _fits(components: Floats, members: Floats) -> Iterator[tuple[Floats, Ints]]:
    """For each penalty: its merit for each labelling, and the groups of the held-out participants.

    `components` has the training rows first, and its columns are orthogonal among them. Ridge
    regression then needs no solving, and gives each participant's score as if it had been left out.
    Those scores give the merit, and put the boundary midway between the groups.
    """
    size, *shape = members.shape
    train, test = components[:size], components[size:]
    targets = (members - members.mean(axis=0)).reshape(size, -1)
    squares, products = train * train, train.T @ targets
    for penalty in PENALTIES:
        shrinking = 1 / (squares.sum(axis=0) + penalty)
        weights = products * shrinking[:, None]
        leverages = (squares @ shrinking)[:, None]
        own_pull = leverages * size / (size - 1)
        left_out = (train @ weights - own_pull * targets) / (1 - 1 / size - leverages)
        centres = np.einsum("ij,ij->j", left_out, targets).reshape(shape)
        spread = np.einsum("ij,ij->j", left_out, left_out).reshape(shape).sum(axis=1)
        scores = (test @ weights).reshape(-1, *shape) - centres / 2
        yield centres.sum(axis=1) / np.sqrt(spread + 1e-12), scores.argmax(axis=2)


def predict_from_chosen(inputs: Floats, chosen: Ints, members: Floats) -> Ints:
    """The same, where each labelling has its own few columns: a row of `chosen`."""
    size, count = len(members), chosen.shape[1]
    train, test = inputs[:size], inputs[size:]
    gram = (train.T @ train)[chosen[:, :, None], chosen[:, None, :]]
    gram += _SALIENT_PENALTY * count / max(inputs.shape[1], 1) ** 0.5 * np.eye(count, dtype="f")
    means = np.take_along_axis(group_means(train, members), chosen[:, None, :], axis=2)
    weights = np.linalg.solve(gram, means.mT)
    centres = (weights * means.mT).sum(axis=1, keepdims=True)
    groups: Ints = (test.T[chosen].mT @ weights - centres / 2).argmax(axis=2).T
    return groups


def group_means(values: Floats, members: Floats) -> Floats:
    """Each column's mean, for each labelling and group."""
    size, *shape = members.shape
    return (members.reshape(size, -1).T @ values).reshape(*shape, values.shape[1])


def membership(labels: Ints, groups: int, most: Ints | None = None) -> Floats:
    """`members`, from labels that have a row a participant and a column a labelling.

    `most` limits the size of each group of each labelling, to the first participants in it.
    """
    inside = np.eye(groups, dtype=np.float32)[labels]
    if most is not None:
        inside *= inside.cumsum(axis=0) <= most
    members: Floats = inside / np.maximum(inside.sum(axis=0), 1)
    return members
