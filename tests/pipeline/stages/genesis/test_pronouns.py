import numpy as np
import pytest

from tests.pipeline.stages.matrix.tagging import tagged


def antecedents(*documents):
    tokens = tagged(*documents)
    rows = np.flatnonzero(tokens.antecedent)
    return [f"{tokens.word.at(row)}>{tokens.word.at(row + tokens.antecedent[row])}" for row in rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I saw Thor. It was awful.", "it>thor"),
        ("Have you seen Thor? / Yes, it was awful.", "it>thor"),
        ("We bought a kettle. It's easy to use.", "it>kettle"),
        ("The nurses brought a chair. They were kind.", "they>nurses"),
        ("My sister met a man. She liked him.", "she>sister him>man"),
        ("The seats are hard. They hurt.", "they>seats"),
        ("Carolyn met Jose. He smiled and she waved.", "he>jose she>carolyn"),
        ("Mrs Jones called Mr Smith. He thanked her.", "he>smith her>jones"),
        ("Mrs Jones came. Smith came. Jones sat down. He was tired.", "he>smith"),
        ("The company changed its name.", "its>company"),
        ("Did you like Thor? / It was a good film. I loved it.", "it>thor it>thor"),
        ("Mary came early. She sat down. She was tired. She left.", "she>mary " * 3),
    ],
)
def test_a_pronoun_stands_for_an_agreeing_noun(text, expected):
    assert antecedents(text) == expected.split()


@pytest.mark.parametrize(
    "text",
    [
        "I took the bus. It's raining.",
        "Which film? / It's hard to say.",
        "I have a cold. They say that sleep helps.",
        "Who cut the grass? / I did it.",
        "Her mother helped her.",
        "Marcia came. He left.",
        "it",
        "",
    ],
)
def test_some_pronouns_stand_for_no_noun(text):
    assert antecedents(text) == []


def test_no_antecedent_is_in_another_document():
    assert antecedents("I saw Thor.", "It was awful.") == []


def test_only_an_answer_has_a_confidence():
    tokens = tagged("It's raining. My sister came, and she stayed.")
    assert tokens.word[tokens.antecedent_confidence > 0].tolist() == ["she"]
    assert 50 < tokens.antecedent_confidence.max() <= 100


def test_answers_do_not_depend_on_the_batch():
    texts = [
        "My sister saw the film and her",
        "film, it was good. She liked it",
        "The film. It is.",
    ]
    together = tagged(*texts)
    for column in ("antecedent", "antecedent_confidence"):
        alone = [tagged(text).column(column) for text in texts]
        assert together.column(column).tolist() == np.concatenate(alone).tolist()


def test_an_endless_chain_points_only_at_its_noun():
    tokens = tagged("Mary came. " + "She sat down by the door. " * 8000)
    rows = np.flatnonzero(tokens.antecedent)
    assert set(tokens.word[rows + tokens.antecedent[rows]].tolist()) == {"mary"}
