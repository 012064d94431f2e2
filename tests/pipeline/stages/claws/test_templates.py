import pytest


@pytest.mark.parametrize(
    ("sentence", "c7"),
    [
        ("according to them", "II21 II22 PPHO2"),
        ("Of course", "RR21 RR22"),
        ("in spite of it", "II31 II32 II33 PPH1"),
        ("in front , erm , of me", "II31 II32 , FU , II33 PPIO1"),
        ("the hoi polloi", "AT NN221 NN222"),
        ("Ann Arbor", "NP1 NP1"),
        ("the Sunday Times", "AT NP1 NP1"),
        ("Mrs Table", "NNB NP1"),
        ("we are going to win", "PPIS2 VBR VVGK TO VVI"),
        ("I du n no", "PPIS1 VD0 XX VVI"),
        ("it 's never been", "PPH1 VHZ RR VBN"),
    ],
)
def test_templates(tagged, sentence, c7):
    assert tagged(sentence).pos.tolist() == c7.split()


def test_the_longest_match_wins(tagged):
    assert tagged("tea as well as milk").pos.tolist()[1:4] == ["II31", "II32", "II33"]


def test_a_unit_can_depend_on_context(tagged):
    assert tagged("It was a bit cold .").pos.at(3) == "RR22"
    assert tagged("I ate a bit of cake .").pos.at(3) == "NN1"


def test_no_unit_crosses_sentences(tagged):
    assert tagged("we went out", "of them").pos.at(3) == "IO"


def test_words_of_a_unit_keep_their_own_c5_tags(tagged):
    tokens = tagged("of course")
    assert tokens.c5.tolist() == ["PRF", "NN1"]
    assert tokens.pos_method.tolist() == ["multiword unit"] * 2
