import numpy as np
import pytest

from acamrit_pipeline.stages import vectors
from acamrit_pipeline.stages.vectors import Vocabulary
from acamrit_pipeline.text.arrays import pair_keys
from acamrit_pipeline.text.columns import Labels

WORDS = ["bus", "pass", "receive", "carry", "well", "known", "un", "##kn", "##own"]
SMALL = Vocabulary(WORDS, pair_keys(np.array([0]), np.array([1])))


@pytest.mark.parametrize(
    ("word", "units"),
    [
        ("bus", ["bus"]),
        ("carried", ["carry"]),
        *((slip, ["receive"]) for slip in ("recieve", "receve", "receeive", "receivr")),
        ("deceive", []),
        ("well-known", ["well", "known"]),
        ("unknown", ["un", "##kn", "##own"]),
        ("日本", []),
        ("", []),
    ],
)
def test_a_word_is_itself_its_stem_what_it_misspells_or_its_pieces(word, units):
    assert [WORDS[row] for row in SMALL.units_of([word])[0]] == units


def test_a_pair_counts_only_inside_one_text():
    bags = SMALL.bags(Labels.of(["bus", "pass", "bus", "pass"]), np.array([3, 0, 1])).toarray()
    assert bags[:, [0, 1, -1]].tolist() == [[2, 1, 1], [0, 0, 0], [0, 1, 0]]


def test_a_vector_has_length_one_and_does_not_depend_on_its_batch():
    texts = ["The bus was late again.", "", "so" * 30, "Friendly staff"]
    together = vectors.shipped().of_texts(texts)
    assert np.allclose(np.linalg.norm(together, axis=1), [1, 0, 1, 1], atol=1e-5)
    assert np.allclose(together[3], vectors.shipped().of_texts(texts[3:])[0], atol=1e-5)


def test_related_words_are_nearer_than_unrelated_ones():
    first = vectors.shipped().of_words(["doctor", "cheap", "film", "train", "rude"])
    second = vectors.shipped().of_words(["nurse", "inexpensive", "movie", "railway", "impolite"])
    assert (first @ second.T).argmax(axis=1).tolist() == [0, 1, 2, 3, 4]


def test_the_table_stays_within_its_size():
    assert sum(path.stat().st_size for path in vectors.FOLDER.iterdir()) < 15e6
