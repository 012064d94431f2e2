import random

import numpy as np
import pytest

from acamrit_pipeline.stages import claws, npext
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.columns import Labels


def marked(*sentences):
    tokens = from_sentences([[sentence.split() for sentence in sentences]])
    claws.tag(tokens)
    npext.mark(tokens)
    return tokens


def marks(tokens):
    return "".join("OBI"[mark] for mark in tokens.phrase)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("She bought a very old car .", "BOBIIIO"),
        ("My sister 's dog sleeps in the kitchen", "BIIIOOBI"),
        ("We gave the children two apples .", "BOBIBIO"),
        ("The seats are not very good .", "BIOOOOO"),
    ],
)
def test_base_noun_phrases(sentence, expected):
    assert marks(marked(sentence)) == expected


def test_phrases_follow_a_corrected_tag():
    tokens = marked("The dog barks .")
    for tag, expected in (("VVZ", "BIOO"), ("NN2", "BIIO")):
        claws.force(tokens, np.array([2]), Labels.of([tag]))
        npext.mark(tokens)
        assert marks(tokens) == expected


def test_every_phrase_begins_and_stays_within_its_sentence():
    generator = random.Random(0)
    words = ["the", "big", "dog", "of", "and", "'s", ",", "ran", "very", "John"]
    tokens = marked(*(" ".join(generator.choices(words, k=5)) for _ in range(300)))
    assert "OI" not in marks(tokens)
    assert "I" not in marks(tokens)[::5]


def test_no_tokens():
    assert marks(marked()) == ""
