import pytest

from acamrit_pipeline.stages import claws, names
from acamrit_pipeline.stages.tokeniser import tokenise


def names_in(*turns):
    tokens = tokenise(turns).tokens
    claws.tag(tokens)
    names.mark(tokens)
    return {word: kind for word, kind in zip(tokens.word.tolist(), tokens.name.tolist()) if kind}


SAID = "Yesterday my friend Chidi Nwosu from Lisbon worked for Vodafone, and she will pay the bill."
FOUND = {"chidi": "person", "nwosu": "person", "lisbon": "place", "vodafone": "organisation"}


@pytest.mark.parametrize("said", [SAID, SAID.lower().replace(",", "").rstrip(".")])
def test_names_are_found_with_or_without_capitals(said):
    assert names_in(said) == FOUND


def test_a_title_is_one_name():
    assert names_in("We watched Lord of the Rings again.") == dict.fromkeys(
        ["lord", "of", "the", "rings"], "other"
    )


def test_a_turn_is_marked_alike_in_any_batch():
    assert names_in("The tea is good.", SAID, "") == names_in(SAID)
    assert names_in("") == names_in("the") == {}
