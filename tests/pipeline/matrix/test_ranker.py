import numpy as np

from acamrit_pipeline.columns import Labels
from acamrit_pipeline.matrix import ranker
from acamrit_pipeline.network import UNIT, WEIGHT_UNIT


def test_options_and_none_share_a_question_by_their_scores():
    same = [np.array([[WEIGHT_UNIT], [0]])] * 2
    scores = np.array([[0], [UNIT]])
    network = ranker.Ranker.of(
        {
            "vocabularies": {},
            "tables": {"asker": scores, "option": scores},
            "pair_layers": same,
            "none_layers": same,
        }
    )
    choices = ranker.Choices(
        question=np.array([0, 0, 2]),
        option=np.array([0, 1, 0]),
        of_questions={"asker": np.zeros(3, int)},
        of_options={"option": np.array([0, 1])},
        of_pairs={},
    )
    assert np.allclose(network.chances(choices), [1 / (2 + np.e), np.e / (2 + np.e), 1 / 2])


def test_labels_are_known_by_their_strings_and_not_their_codes():
    vocabularies = ranker.Vocabularies({"tag": ["JJ", "NN1"]})
    numbers = vocabularies.encode("tag", Labels.of(["NN1", "new", "JJ"]))
    assert numbers.tolist() == [ranker.FIRST_LABEL + 1, ranker.UNKNOWN, ranker.FIRST_LABEL]
