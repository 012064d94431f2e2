import pytest


def fluent(tokens):
    return " ".join(tokens.form[~tokens.disfluent].tolist())


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("we erm , we stopped going", "we stopped going"),
        ("I I I like the , um , the seats", "I like the seats"),
        ("it was in the in the kitchen", "it was in the kitchen"),
        ("I do n't , I do n't know wha- what it is", "I do n't know what it is"),
        ("and it , it works", "and it works"),
    ],
)
def test_disfluencies_are_transparent(tagged, said, meant):
    tokens = tagged(said)
    assert fluent(tokens) == meant
    assert tokens.pos[~tokens.disfluent].tolist() == tagged(meant).pos.tolist()


@pytest.mark.parametrize(
    "sentence",
    ["it was very very good", "she had had enough", "I like it , it works", "no no", "five five"],
)
def test_fluent_doubling_is_kept(tagged, sentence):
    assert fluent(tagged(sentence)) == sentence


def test_no_repeat_crosses_sentences(tagged):
    assert not tagged("so did we", "we left").disfluent.any()


def test_an_abandoned_word_is_tagged_as_its_repeat(tagged):
    tokens = tagged("we gave to to the poor to to save them")
    assert [tokens.pos.at(row) for row in (2, 3, 6, 7)] == ["II", "II", "TO", "TO"]


def test_no_half_of_a_multiword_unit_is_left_alone(tagged):
    assert tagged("it is of of course").pos.tolist()[2:] == ["IO", "RR21", "RR22"]


def test_fillers_and_truncations_are_unclassified(tagged):
    assert tagged("er erm wha-").c5.tolist() == ["UNC"] * 3
