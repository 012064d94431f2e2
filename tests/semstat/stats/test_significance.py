import numpy as np
import pytest

from acamrit_tui.semstat.stats import measures, significance
from tools.measure.significance import marked, samples_of

ITEMS = 300


def clumpy_talk(random, words, boost=1.0):
    """Counts for people who each have favourite words."""
    rates = np.geomspace(0.02, 0.0005, ITEMS) * random.gamma(1, 1, (len(words), ITEMS))
    return random.poisson(rates * boost * words[:, None])


@pytest.mark.parametrize(
    ("sizes", "is_norm"),
    [((20, 20), False), ((6, 50), False), ((9, 9, 9), False), ((15, 90), True)],
)
def test_chance_differences_are_seldom_marked_though_chi_squared_marks_many(sizes, is_norm):
    random, group = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    false = 0
    for _ in range(40):
        words = random.lognormal(7, 1, len(group)).astype(int) + 1
        samples = samples_of(clumpy_talk(random, words), words, group, is_norm)
        false += marked(samples, is_norm).any()
    naive = measures.chi_squared([s.count for s in samples], [s.words for s in samples])
    assert false <= 4
    assert (naive > 6.63).sum() > 20


def test_most_threefold_differences_are_found():
    random, group, words = np.random.default_rng(0), np.repeat([0, 1], 36), np.full(72, 2000)
    boost = np.ones((72, ITEMS))
    boost[:36, ::10] = 3
    found = marked(samples_of(clumpy_talk(random, words, boost), words, group, False), False)
    assert found[::10].mean() >= 0.75
    assert found.sum() - found[::10].sum() <= 3


def test_one_great_talker_does_not_make_a_difference():
    words, group = np.array([50_000] + [500] * 19), np.repeat([0, 1], 10)
    counts = np.array([[2500]] + [[2], [3]] * 9 + [[2]])
    assert not marked(samples_of(counts, words, group, False), False).any()


def test_groups_of_two_are_not_tested():
    counts, group = np.array([[40], [41], [1], [1]]), np.array([0, 0, 1, 1])
    verdicts = significance.between_groups(samples_of(counts, np.full(4, 500), group, False))
    assert np.isnan(verdicts.p).all()
