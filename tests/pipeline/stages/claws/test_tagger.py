import random

import numpy as np
import pytest

from acamrit_pipeline.stages import claws
from acamrit_pipeline.stages.claws import tagset
from acamrit_pipeline.stages.tokeniser import from_sentences
from acamrit_pipeline.text.columns import Labels

COLUMNS = ("pos", "c5", "lemma", "pos_other", "pos_confidence", "pos_method", "disfluent")
WORDS = """the a I it that 's to of out like work works lights back round well so um , . th- Bill
    as no one going used sort blorfing £5 well-made 😀 É _ * | had right all"""


def columns(tokens):
    return [tokens.column(name).tolist() for name in COLUMNS]


def random_document(generator, sentences):
    words = WORDS.split()
    return [generator.choices(words, k=generator.randint(1, 12)) for _ in range(sentences)]


@pytest.mark.parametrize(
    ("sentence", "c7"),
    [
        ("The children opened their presents .", "AT NN2 VVD APPGE NN2 ."),
        ("She does n't want to buy a new car .", "PPHS1 VDZ XX VVI TO VVI AT1 JJ NN1 ."),
        ("They were in London on Monday .", "PPHS2 VBDR II NP1 II NPD1 ."),
        ("It 's gon na cost £5 a week .", "PPH1 VBZ VVGK TO VVI NNU AT1 NNT1 ."),
        ("He 's got my sister 's book .", "PPHS1 VHZ VVN APPGE NN1 GE NN1 ."),
        ("We went to the shop to buy milk .", "PPIS2 VVD II AT NN1 TO VVI NN1 ."),
        ("we are 'avin' a very good day", "PPIS2 VBR VHG AT1 RG JJ NNT1"),
    ],
)
def test_c7_tags(tagged, sentence, c7):
    assert tagged(sentence).pos.tolist() == c7.split()


def test_c5_tags(tagged):
    tokens = tagged("She has two of the best cars .")
    assert tokens.c5.tolist() == ["PNP", "VHZ", "CRD", "PRF", "AT0", "AJS", "NN2", "PUN"]


def test_context_decides_between_noun_and_verb(tagged):
    pos = tagged("We will book a table .", "I read the book .").pos
    assert (pos.at(2), pos.at(9)) == ("VVI", "NN1")


def test_unknown_words_go_by_suffix_capital_and_hyphen(tagged):
    tokens = tagged("They were blorfing the snarkles with Zanthia in a dust-covered room .")
    assert [tokens.pos.at(row) for row in (2, 4, 6, 9)] == ["VVG", "NN2", "NP1", "JJ"]


def test_a_word_with_one_candidate_is_certain(tagged):
    tokens = tagged("the work")
    assert tokens.pos_method.at(0) == "only candidate"
    assert (tokens.pos_confidence[0], tokens.pos_other.at(0)) == (100, "")
    assert tokens.pos_confidence[1] < 100
    assert tokens.pos_other.at(1) not in ("", tokens.pos.at(1))


def test_any_tokens_get_real_tags_and_portmanteaus_only_when_doubtful():
    tokens = from_sentences([random_document(random.Random(1), 600)])
    claws.tag(tokens)
    assert all(map(tagset.describe, tokens.pos.tolist()))
    assert all(tokens.lemma.tolist())
    double = np.flatnonzero(tokens.c5.test(lambda tag: "-" in tag))
    assert len(double)
    assert tokens.pos_confidence[double].max() < 95
    pairs = zip(tokens.pos[double].tolist(), tokens.pos_other[double].tolist())
    assert tokens.c5[double].tolist() == ["-".join(map(tagset.c5_of, pair)) for pair in pairs]


def test_a_document_is_tagged_the_same_in_any_batch():
    generator = random.Random(2)
    documents = [random_document(generator, size) for size in (1, 1, 3, 400, 1, 20, 1)]
    together = from_sentences(documents)
    claws.tag(together)
    apart = [from_sentences([document]) for document in documents]
    for tokens in apart:
        claws.tag(tokens)
    assert columns(together) == columns(type(together).concatenate(apart))


@pytest.mark.parametrize("words", ["that", "the", "um", "like work back round", "out of"])
def test_a_sentence_of_any_length(tagged, words):
    tokens = tagged(" ".join([words] * 3000))
    assert all(map(tagset.describe, set(tokens.pos.tolist())))
    assert tokens.pos_confidence.min() > 0


def test_a_huge_token(tagged):
    assert tagged("we saw " + "x-" * 50_000 + "ed").pos.at(0) == "PPIS2"


def test_no_tokens(tagged):
    assert columns(tagged()) == [[]] * len(COLUMNS)


def test_force_redoes_c5_and_lemma_of_those_rows_alone(tagged):
    tokens = tagged("We saw it and we saw them")
    claws.force(tokens, np.array([1]), Labels.of(["NN1"]))
    assert [column[1] for column in columns(tokens)][:6] == ["NN1", "NN1", "saw", "", 100, "given"]
    assert (tokens.pos.at(5), tokens.lemma.at(5)) == ("VVD", "see")
    assert tagged("We saw it").pos.at(1) == "VVD"
