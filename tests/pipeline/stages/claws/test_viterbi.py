from itertools import product

import numpy as np

from acamrit_pipeline.stages.claws import viterbi


def test_paths_and_posteriors_agree_with_trying_every_path():
    generator = np.random.default_rng(0)
    continues = np.array([False, True, True, False, False, True])
    emissions, links = generator.random((3, 6)), generator.random((3, 3, 6))
    paths = np.array(list(product(range(3), repeat=6)))
    tokens, linked = np.arange(6), np.flatnonzero(continues)
    weights = emissions[paths, tokens].prod(axis=1)
    weights *= links[paths[:, linked - 1], paths[:, linked], linked].prod(axis=1)
    shares = [weights @ (paths == candidate) / weights.sum() for candidate in range(3)]

    order = viterbi.steps(continues)
    assert viterbi.best_path(emissions, links, order).tolist() == paths[weights.argmax()].tolist()
    assert np.allclose(viterbi.posteriors(emissions, links, order), shares)


def test_a_long_run_takes_a_bounded_number_of_steps():
    assert len(viterbi.steps(np.arange(10_000) > 0)) < viterbi.LONGEST_RUN
