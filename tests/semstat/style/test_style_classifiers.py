import numpy as np
import pytest

from acamrit_tui.semstat.style import linear, network


def test_the_networks_gradient_matches_finite_differences():
    random = np.random.default_rng(0)
    inputs, targets = random.normal(size=(1, 9, 4)), np.eye(3)[random.integers(3, size=(2, 9))]
    targets *= random.uniform(0.5, 2, (2, 9, 1))
    weights = [random.normal(size=own.shape) for own in network.start(2, 4, 3)]

    def error():
        entropy = -(targets * np.log(network.forward(weights, inputs)[1])).sum()
        return entropy + network.DECAY / 2 * ((weights[0] ** 2).sum() + (weights[2] ** 2).sum())

    for own, slope in zip(weights, network.gradient(weights, inputs, targets)):
        for place in np.ndindex(own.shape):
            own[place] += 1e-6
            above = error()
            own[place] -= 2e-6
            assert (above - error()) / 2e-6 == pytest.approx(slope[place], abs=1e-4)
            own[place] += 1e-6


def test_hidden_units_learn_what_no_line_divides():
    inputs = np.random.default_rng(0).normal(size=(400, 2)).astype("f")
    groups = (inputs.prod(axis=1) > 0).astype(int)
    found = network.predict(inputs[None], linear.membership(groups[:300, None], 2))
    assert (found[:, 0] == groups[300:]).mean() > 0.85


def test_a_small_group_has_as_much_say_as_a_large_one():
    random = np.random.default_rng(0)
    groups = np.r_[np.arange(400) < 40, np.arange(2000) % 2].astype(int)
    inputs = (random.normal(size=2400) + 2 * groups).astype("f")[:, None]
    inputs -= inputs[:400].mean()
    members = linear.membership(groups[:400, None], 2)
    for found in (
        linear.predict([inputs], members),
        linear.predict_from_chosen(inputs, np.zeros((1, 1), int), members),
        network.predict(inputs[None], members),
    ):
        right = np.bincount(groups[400:], found[:, 0] == groups[400:]) / 1000
        assert right == pytest.approx([0.84, 0.84], abs=0.07)


def test_each_labelling_is_fitted_as_if_alone():
    random = np.random.default_rng(0)
    inputs, labels = random.normal(size=(40, 6)), random.integers(3, size=(30, 5))
    inputs -= inputs[:30].mean(axis=0)
    inputs = inputs @ np.linalg.svd(inputs[:30])[2].T
    alone = [linear.predict([inputs], linear.membership(own[:, None], 3)) for own in labels.T]
    assert (linear.predict([inputs], linear.membership(labels, 3)) == np.hstack(alone)).all()
