"""Cross-validation by person, run in full on the true groups and on every shuffle of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Ints, Mask
from acamrit_tui.semstat.style import linear, network
from acamrit_tui.semstat.style.features import Features, Progress
from acamrit_tui.semstat.style.fold import Fold
from acamrit_tui.semstat.style.participants import Participants
from acamrit_tui.semstat.style.salience import contributions
from acamrit_tui.semstat.style.sets import ALL, COMMON, FeatureSet

LINEAR, NETWORK = "linear", "network"
# Up to so many participants times groups: the rounds, folds and shuffles of the linear classifier.
_EFFORT = [
    (200, 3, 10, 199),
    (900, 2, 20, 199),
    (1400, 2, 10, 199),
    (4000, 1, 10, 199),
    (np.inf, 1, 10, 39),
]
_TILTS = (1, 0.25)  # with every set, each fold chooses whether the words have most of the say


class Design(NamedTuple):
    """The plan of a cross-validation."""

    classifier: str
    rounds: int
    folds: int
    shuffles: int
    seed: int

    @classmethod
    def of(cls, participants: Participants, classifier: str, seed: int) -> Design:
        """Less is repeated where each fit costs more."""
        if classifier == NETWORK:
            return cls(classifier, 1, 10, 39, seed)
        work = len(participants.group) * len(participants.groups)
        _, rounds, folds, shuffles = next(row for row in _EFFORT if work <= row[0])
        return cls(classifier, rounds, folds, shuffles, seed)


class Score(NamedTuple):
    """The result for one feature set: percentages, but for `p`."""

    accuracy: float
    low: float
    high: float
    shuffled: float
    p: float


def held_out(participants: Participants, design: Design) -> Iterator[Mask]:
    """Who is in each fold of each round. Folds ignore the groups, so they suit any shuffle."""
    random, people = np.random.default_rng([design.seed, 1]), int(participants.person.max()) + 1
    for _ in range(design.rounds):
        folds = (random.permutation(people) % design.folds)[participants.person]
        yield from (folds == fold for fold in np.unique(folds))


def validate(
    features: Features, sets: list[FeatureSet], design: Design, progress: Progress
) -> dict[str, Score]:
    participants, random = features.participants, np.random.default_rng(design.seed)
    shuffles = [random.permutation(participants.group) for _ in range(design.shuffles)]
    labels = np.column_stack([participants.group, *shuffles])
    right = np.zeros((len(sets), *labels.shape), np.uint8)
    folds = list(held_out(participants, design))
    inside = np.eye(len(participants.groups), dtype=np.bool_)[labels]
    always = np.min([inside[~fold_members].sum(axis=0) for fold_members in folds], axis=0)
    for done, fold_members in enumerate(folds):
        fold = Fold(features, fold_members, random.permutation(len(fold_members)))
        predict = _Predictor(fold, labels[fold.train], np.maximum(always, 1), design.classifier)
        for place, own in enumerate(sets):
            progress((done + place / len(sets)) / len(folds), "training")
            right[place, fold.test] += predict(own) == labels[fold.test]
    sizes = np.bincount(participants.group)
    accuracies = (right / sizes[labels]).sum(axis=1) / (len(sizes) * design.rounds)
    return {own.name: _score(found, sizes) for own, found in zip(sets, accuracies)}


class _Predictor:
    """A classifier of one fold's held-out participants, for every labelling.

    Holding someone out makes their group the smaller in training, and a classifier that favours
    large groups then scores under chance. Those that do are given as many of each group as it
    `always` has, whichever fold is held out.
    """

    def __init__(self, fold: Fold, labels: Ints, always: Ints, classifier: str) -> None:
        self._fold, self._classifier = fold, classifier
        self._members = linear.membership(labels, always.shape[1])
        self._steady = linear.membership(labels, always.shape[1], always)
        salience = contributions(linear.group_means(fold.common_rates(), self._steady))
        self._ranking = np.argsort(-salience.sum(axis=1), axis=1, kind="stable")

    def __call__(self, own: FeatureSet) -> Ints:
        fold, salient = self._fold, self._ranking[:, : own.salient]
        if self._classifier == NETWORK:
            inputs = fold.inputs(own.blocks)
            chosen = inputs.T[salient].mT if own.salient else inputs[None]
            return network.predict(chosen, self._steady)
        if own.salient:
            return linear.predict_from_chosen(fold.block(COMMON), salient, self._steady)
        tilts = _TILTS if own.name == ALL else _TILTS[:1]
        return linear.predict([fold.components(own.blocks, tilt) for tilt in tilts], self._members)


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
