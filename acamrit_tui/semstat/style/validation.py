"""Cross-validation by person, run in full on the true groups and on every shuffle of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.columns import Floats, Ints, Mask
from acamrit_tui.semstat.style import linear, network
from acamrit_tui.semstat.style.cast import Cast
from acamrit_tui.semstat.style.features import Features, Progress
from acamrit_tui.semstat.style.fold import Fold
from acamrit_tui.semstat.style.salience import contributions
from acamrit_tui.semstat.style.sets import COMMON, FeatureSet

LINEAR, NETWORK = "linear", "network"
FOLDS = 10


class Design(NamedTuple):
    classifier: str
    rounds: int
    shuffles: int
    seed: int

    @classmethod
    def of(cls, cast: Cast, classifier: str, seed: int) -> Design:
        """Less is repeated where each fit costs more."""
        if classifier == NETWORK:
            return cls(classifier, 1, 39, seed)
        work = len(cast.group) * len(cast.groups)
        rounds = 3 if work <= 1000 else 2 if work <= 1400 else 1
        return cls(classifier, rounds, 199 if work <= 4000 else 39, seed)


class Score(NamedTuple):
    """Percentages, but for `p`."""

    accuracy: float
    low: float
    high: float
    shuffled: float
    p: float


def held_out(cast: Cast, design: Design) -> Iterator[Mask]:
    """The voices of each fold of each round. Folds ignore the groups, so they suit any shuffle."""
    random, people = np.random.default_rng([design.seed, 1]), int(cast.person.max()) + 1
    for _ in range(design.rounds):
        folds = (random.permutation(people) % FOLDS)[cast.person]
        yield from (folds == fold for fold in np.unique(folds))


def validate(
    features: Features, sets: list[FeatureSet], design: Design, progress: Progress
) -> dict[str, Score]:
    cast, random = features.cast, np.random.default_rng(design.seed)
    shuffles = [random.permutation(cast.group) for _ in range(design.shuffles)]
    labels = np.column_stack([cast.group, *shuffles])
    right = np.zeros((len(sets), *labels.shape), np.uint8)
    folds = list(held_out(cast, design))
    for done, voices in enumerate(folds):
        fold = Fold(features, voices)
        members = linear.membership(labels[fold.train], len(cast.groups))
        salience = contributions(linear.group_means(fold.common_rates(), members)).sum(axis=1)
        ranking = np.argsort(-salience, axis=1, kind="stable")
        for place, own in enumerate(sets):
            progress((done + place / len(sets)) / len(folds), f"fold {done + 1} of {len(folds)}")
            found = _predict(fold, own, members, ranking[:, : own.salient], design.classifier)
            right[place, fold.test] += found == labels[fold.test]
    sizes = np.bincount(cast.group)
    accuracies = (right / sizes[labels]).sum(axis=1) / (len(sizes) * design.rounds)
    return {own.name: _score(found, sizes) for own, found in zip(sets, accuracies)}


def _predict(fold: Fold, own: FeatureSet, members: Floats, salient: Ints, classifier: str) -> Ints:
    if classifier == NETWORK:
        inputs = fold.inputs(own.blocks)
        return network.predict(inputs.T[salient].mT if own.salient else inputs[None], members)
    if own.salient:
        return linear.predict_from_chosen(fold.block(COMMON), salient, members)
    return linear.predict(fold.components(own.blocks), members)


def _score(accuracies: Floats, sizes: Ints) -> Score:
    """From the balanced accuracy on the true groups, and then on each shuffle."""
    true = float(accuracies[0])
    low, high = wilson(true, len(sizes) ** 2 / float((1 / sizes).sum()))
    p = np.count_nonzero(accuracies >= true - 1e-9) / len(accuracies)
    shares = true, low, high, float(accuracies[1:].mean())
    return Score._make([*(round(100 * share, 1) for share in shares), float(p)])


def wilson(share: float, people: float) -> tuple[float, float]:
    """Wilson's 95% interval. Unequal groups count as fewer people.

    >>> [round(end, 3) for end in wilson(0.8, 100)]
    [0.711, 0.867]
    """
    extra = 1.96**2 / people
    middle = (share + extra / 2) / (1 + extra)
    margin = (extra * share * (1 - share) + extra**2 / 4) ** 0.5 / (1 + extra)
    return max(middle - margin, 0.0), middle + margin
