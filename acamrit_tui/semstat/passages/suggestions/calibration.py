"""Turns scores into probabilities, by logistic regression on the passages that were decided.

Its inputs are a passage's score, its best score for any other category, and its length. One fit is
made for all categories together, and each category's own fit then starts from that. With few
decisions, both stay near what is usual.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from acamrit_pipeline.text.arrays import Floats, Mask

# For the constant, the score, the best rival's score and the length:
_USUAL = np.array([-4.0, 1.6, -0.7, 0.25])
_HOLD_TO_USUAL = np.array([0.5, 4, 10, 10])
_HOLD_TO_SHARED = np.array([0.5, 4, 10, 4])
_YESES_FOR_EACH_NO = 4
_TYPICAL_SPREAD = 1 / 8
_MOST_STEPS, _LONGEST_STEP, _SETTLED = 25, 2.0, 0.01


class Checked(NamedTuple):
    """The passages that analysts decided for a category."""

    inputs: Floats  # a row a passage
    is_yes: Mask

    def weights(self) -> Floats:
        """Coding as one reads gives only yeses, which do not show how often it would be no."""
        yeses, noes = int(self.is_yes.sum()), int((~self.is_yes).sum())
        return np.where(self.is_yes, min(1, _YESES_FOR_EACH_NO * noes / max(yeses, 1)), 1)


def standardised(scores: Floats) -> Floats:
    """Scores about 0, with a spread that is halfway to the same for every category."""
    centred: Floats = scores - scores.mean()
    return centred / np.float32(np.sqrt(max(float(scores.std()), 1e-4) * _TYPICAL_SPREAD))


def shared_fit(categories: list[Checked]) -> Floats:
    if not categories:
        return _USUAL
    inputs, is_yes = map(np.concatenate, zip(*categories))
    weights = np.concatenate([own.weights() for own in categories])
    return _logistic(inputs, is_yes, weights, _USUAL, _HOLD_TO_USUAL)


def own_fit(checked: Checked, shared: Floats) -> Floats:
    return _logistic(*checked, checked.weights(), shared, _HOLD_TO_SHARED)


def probabilities(inputs: Floats, fit: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(inputs @ fit, -30, 30)))
    return chances


def _logistic(inputs: Floats, is_yes: Mask, weights: Floats, prior: Floats, hold: Floats) -> Floats:
    """Newton's method, with each coefficient held to its prior by a spring of some strength."""
    fit = prior.copy()
    for _ in range(_MOST_STEPS):
        chances = probabilities(inputs, fit)
        slope = (weights * (is_yes - chances)) @ inputs - hold * (fit - prior)
        curve = inputs.T * (weights * chances * (1 - chances)) @ inputs + np.diag(hold)
        step = np.linalg.solve(curve, slope)
        size = np.abs(step).max()
        fit += step / max(1, size / _LONGEST_STEP)
        if size < _SETTLED:
            break
    return fit
