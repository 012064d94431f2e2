import numpy as np

from acamrit_pipeline.stages.network import UNIT, WEIGHT_UNIT
from acamrit_pipeline.stages.ranking import ranker
from acamrit_pipeline.text.columns import Labels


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


def test_a_question_has_the_same_chances_alone_as_among_thousands():
    random, size = np.random.default_rng(0), 5000
    tables = {name: random.integers(-20, 20, (rows, 4)) for rows, name in enumerate("abcde", 3)}
    layers = [random.integers(-200, 200, shape) for shape in ((5, 3), (4, 1))]
    network = ranker.Ranker.of(
        {"vocabularies": {}, "tables": tables, "pair_layers": layers, "none_layers": layers}
    )
    values = {name: random.integers(0, 9, size) for name in tables}  # some beyond their tables

    def chances(rows):
        each = np.arange(len(rows))
        features = ({name: values[name][rows] for name in names} for names in ("a", "b", "cde"))
        return network.chances(ranker.Choices(each, each, *features))

    some = np.arange(0, size, 99)
    assert chances(np.arange(size))[some].tolist() == [chances([row])[0] for row in some]
