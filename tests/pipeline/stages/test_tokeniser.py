import random

import pytest

from acamrit_pipeline.errors import AcamritError
from acamrit_pipeline.stages.tokeniser import check_differences, tokenise
from acamrit_pipeline.stages.tokeniser.slicer import Slicer
from acamrit_pipeline.text.tables import SENTENCE, source_of


def forms(text):
    return " ".join(tokenise([text]).tokens.form.tolist())


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I don't, can't and won't.", "I do n't , ca n't and wo n't ."),
        ("gonna wanna dunno innit cannot", "gon na wan na du n no in n it can not"),
        ("Ann's shouldn't've parents' car", "Ann 's should n't 've parents ' car"),
        ("do n't I 've", "do n't I 've"),
        ("Dr. J. Smith, e.g. U.S. etc.", "Dr. J. Smith , e.g. U.S. etc."),
        ("£5.50, 20% at 10:30, 1,000.", "£5.50 , 20% at 10:30 , 1,000 ."),
        ("well-known wha- well--no", "well-known wha- well -- no"),
        ("'avin' goin' 'em 'cabin'", "'avin' goin' 'em ' cabin '"),
        ("see https://a.org/x?y=1, a@b.com.", "see https://a.org/x?y=1 , a@b.com ."),
        ("good👍🏽👩‍👩‍👧 :)", "good 👍🏽 👩‍👩‍👧 :)"),
        ("it [inaudible 00:12:03] was (laughs) (pause 0.99) (mostly)", "it was ( mostly )"),
        ("it *laughs* was {sighs} *so* good", "it was * so * good"),
        ("(music is my thing) (crying shame)", "( music is my thing ) ( crying shame )"),
    ],
)
def test_tokens_follow_claws(text, tokens):
    assert forms(text) == tokens


def test_spellings_of_one_word_are_one_word_and_keep_their_source():
    tokens = tokenise(["Café cafe\u0301 caf&eacute; don’t don't"]).tokens
    assert tokens.word.tolist() == ["café"] * 3 + ["do", "n't"] * 2
    assert tokens.form.tolist()[2:5] == ["caf&eacute;", "do", "n’t"]


def test_sentences_end_at_stops_but_not_at_titles():
    tokens = tokenise(['Mr. Lee said "no." Why?! Tea etc. Then... er... Fine', "ok"]).tokens
    assert tokens.form[tokens.starts(SENTENCE)].tolist() == [
        "Mr.",
        "Why",
        "Tea",
        "Then",
        "Fine",
        "ok",
    ]


def test_given_tokens_are_never_changed():
    tokens = tokenise(["don't [x] a.\nb"], given=True).tokens
    assert tokens.form.tolist() == ["don't", "[x]", "a.", "b"]
    assert tokens.starts(SENTENCE).tolist() == [0, 3]


def test_no_character_of_any_text_is_lost():
    bits = [
        *"ab A1'’\"-.,![]()<>&;\n\t\u00a0\u0301\u200b\x1bİß😀£",
        "n't",
        "&amp;",
        "[x y]",
        "gonna",
    ]
    chance = random.Random(1)
    turns = ["".join(chance.choices(bits, k=chance.randrange(25))) for _ in range(2000)]
    tokens, lengths, tails = tokenise(turns)
    start = 0
    for turn, length, tail in zip(turns, lengths.tolist(), tails.tolist()):
        assert source_of(tokens.take(slice(start, start + length))) + tail == turn
        start += length
    assert all(form.strip() for form in tokens.form.tolist())


def test_the_differencing_check_notices_a_changed_token():
    tokenised = tokenise(["a b"])
    tokenised.tokens.form.assign(slice(0, 1), "c")
    with pytest.raises(AcamritError):
        check_differences(tokenised, ["a b"])


def test_the_slicer_agrees_with_split_though_words_share_slots():
    chance = random.Random(1)
    letters = "ab?\0\n  é’😀" + "cdefghij"
    text = "".join(chance.choices(letters, k=100_000))
    pieces, starts = Slicer(text).between_spaces()
    assert pieces.tolist() == text.replace("\n", " ").split(" ")
    assert all(text.startswith(*pair) for pair in zip(pieces.tolist(), starts.tolist()))
