import random

import numpy as np
import pytest

from acamrit_pipeline.errors import UsageError
from acamrit_pipeline.stages import semtag
from acamrit_pipeline.stages.semtag import tagset
from acamrit_pipeline.text.columns import Labels
from acamrit_pipeline.text.tables import DOCUMENT

COLUMNS = ["sem", "sem_others", "sem_confidence", "sem_method", "idiom", "idiom_name"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We moved in the *spring/NNT1 .", "T1.3"),
        ("A *spring/NN1 broke .", "O2"),
        ("They *spring/VV0 at us .", "M1"),
        ("She *has eaten .", "Z5"),
        ("She *has a dog .", "A9+"),
        ("*Is he really coming ?", "Z5"),
        ("He *is tall .", "A3+"),
        ("I *do n't like it .", "Z5"),
        ("I do *n't like it .", "Z6"),
        ("I do n't *like it .", "E2+"),
        ("I *did the work .", "A1.1.1"),
        ("*Well , I left .", "Z4"),
        ("She sings very *well/RR .", "A5.1+"),
        ("It *got cold/JJ .", "A2.1+"),
        ("It was the *saddest/JJT day .", "E4.1---"),
        ("I *saw/VVD it .", "X3.4"),
        ("Tea *, please .", ""),
        ("It cost *£4.50 .", "I1"),
        ("We met in the *1990s .", "T1.3"),
        ("I met Mr *Zorblatt/NP1 .", "Z1m"),
        ("It is *unhappyish/JJ .", "E4.1-"),
        ("He was *singin'/VVG .", "K2"),
        ("A *ketchup-free/JJ day .", "F1/Z6"),
        ("It was *delicous/JJ .", "X3.1+"),
        ("A *xqzvk/NN1 .", "Z99"),
    ],
)
def test_sense(sense, text, expected):
    assert sense(text) == expected


def test_an_idiom_takes_a_noun_phrase_in_its_gap(tagged):
    tokens = tagged("She turned the offer/NN1 down/RP .")
    assert tokens.idiom.tolist() == [0, 1, 0, 0, 4, 0]
    assert tokens.idiom_name.tolist() == ["", "turn down", "", "", "", ""]
    assert tokens.sem.at(1) == tokens.sem.at(4) == "X7-"
    assert tokens.sem_method.at(4) == "idiom"


def test_an_idiom_sees_through_a_filled_pause(tagged):
    assert tagged("My credit um card .").idiom.tolist() == [0, 1, 0, 3, 0]


def test_the_longer_idiom_wins(tagged):
    assert tagged("I ate quite a lot of it .").idiom_name.at(2) == "quite a lot of"


def test_a_long_chain_of_overlaps_is_settled_from_the_left(tagged, own):
    tokens = tagged("zib " * 41, lexicon=own("zib zib\tK2"))
    tokens.disfluent[:] = False
    semtag.tag(tokens, own("zib zib\tK2"))
    assert tokens.idiom.tolist() == [1, 2] * 20 + [0]


def test_a_rule_chooses_among_an_idioms_senses(sense):
    assert sense("The fares *went up again .") == "N5+/A2.1"
    assert sense("The fares *went up again .", "idiom_name") == "go up"
    assert sense("We *went up again .") == "M1"


def test_a_literal_use_is_left_alone(sense):
    assert sense("It was , you *know , fine .") == "Z4"
    assert sense("Do you *know the way ?") == "X2.2+"


def test_the_other_candidates_are_kept(tagged):
    tokens = tagged("A battered/JJ box .")
    assert "F1" in tokens.sem_others.at(1).split()
    assert tokens.sem.at(1) not in tokens.sem_others.at(1).split()
    assert 0 < tokens.sem_confidence[1] < tokens.sem_confidence[0] <= 100


def test_the_domain_promotes_its_sense(sense):
    text, food = "It was *battered/JJ .", semtag.load_lexicon(domain=["f"])
    assert sense(text) != "F1"
    assert (sense(text, lexicon=food), sense(text, "sem_method", lexicon=food)) == ("F1", "domain")


def test_an_unknown_domain_is_refused_with_a_hint():
    with pytest.raises(UsageError, match=r"F1 \(Food\)"):
        semtag.load_lexicon(domain=["food"])


def test_a_domain_is_suggested_from_the_text(tagged):
    assert semtag.suggest_domain(tagged(*["I ate bread and cheese ."] * 6)) == ["F1"]
    assert semtag.suggest_domain(tagged("I think so .")) == semtag.suggest_domain(tagged()) == []


@pytest.mark.parametrize("turns", [(), (".",), ("um",), ("bank",)])
def test_next_to_nothing(tagged, turns):
    tokens = tagged(*turns)
    assert {len(tokens.column(name)) for name in COLUMNS} == {len(turns)}


@pytest.mark.parametrize("seed", range(4))
def test_a_document_gets_the_same_tags_alone_as_in_a_batch(tagged, built_in, seed):
    words = "I have a lot of mouse bank computer river turn it down um you know . , 7 play Bill"
    rng = random.Random(seed)
    tokens = tagged(*(" ".join(rng.choices(words.split(), k=12)) for _ in range(12)))
    tokens.boundary[::36] = DOCUMENT
    semtag.tag(tokens, built_in)
    assert all(tagset.parse(tag) for tag in tokens.sem.tolist() if tag)
    for start in range(0, len(tokens), 36):
        rows = np.arange(start, start + 36)
        document = tokens.take(rows)
        semtag.tag(document, built_in)
        for name in COLUMNS:
            assert document.column(name).tolist() == tokens.column(name)[rows].tolist()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I have the *odd pint .", "N6-"),
        ("It was *odd behaviour .", "A6.2-"),
        ("We had the *odd day off .", "N6-"),
        ("I get the *odd bus .", "N6-"),
        ("She likes *art nouveau .", "C1"),
        ("It is an art *nouveau lamp .", "C1"),
        ("A *battered wife .", "E3-"),
        ("A *battered box .", "O4.2-"),
        ("I had the *battered cod .", "F1"),
        ("The *spring in the mattress broke .", "O2"),
        ("We drank from the *spring .", "W3"),
        ("They *spring upwards .", "M1"),
    ],
)
def test_the_papers_examples(sense, text, expected):
    assert sense(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A *spring in the seat was sticking into me .", "O2"),
        ("The *springs in this mattress are broken .", "O2"),
        ("The water comes from a natural *spring .", "W3"),
        ("The metal *spring snapped .", "O2"),
        ("They keep the bins in the *yard .", "H3"),
        ("The *meter was broken .", "O2"),
        ("It rained all *spring .", "T1.3"),
        ("It is ten *yards away .", "N3.3"),
    ],
)
def test_a_subclass_of_noun_hides_no_sense(sense, text, expected):
    assert sense(text) == expected


@pytest.mark.parametrize(
    ("talk", "text", "expected"),
    [
        ("The data show the error rate of each neural network on the test set .", "*plot", "N2"),
        ("The novel has wonderful characters and the author writes a story .", "*plot", "Q4.1"),
        ("The classifier and the neural network use features of the data .", "*training", "Y2"),
        ("The teachers and students at the college take a course .", "*training", "P1"),
        ("The bus fare is dear and the driver wants a ticket .", "*pass", "Q1.2"),
    ],
)
def test_a_texts_subject_chooses_its_senses(tagged, talk, text, expected):
    aside = "Well , I do n't know . Yes , I think so , really ."
    tokens = tagged(*[talk] * 8, *[aside] * 4, f"What about the {text[1:]} ?")
    assert tokens.sem.at(len(tokens) - 2) == expected


def test_a_name_of_several_words_counts_once(tagged, built_in):
    tokens = tagged("Die Hard beat Mary Green in New York , and war movies .")
    kinds = ["other"] * 2 + [""] + ["person"] * 2 + [""] + ["other"] * 2 + [""] * 2 + ["other"] * 2
    tokens.name = Labels.of([*kinds, ""])
    semtag.tag(tokens, built_in)
    assert tokens.idiom.tolist()[:8] == [1, 2, 0, 1, 2, 0, 1, 2]
    assert [tokens.sem.at(row) for row in (1, 4, 7)] == ["Z3c", "Z1f", "Z2"]
    assert tokens.idiom_name.at(0) == "die hard"
    assert not tokens.sem.at(10).startswith("Z")


def test_a_word_that_the_context_leaves_open_has_less_confidence(sense):
    plain, vague = "The *kettle boiled .", "What about the *charge ?"
    assert sense(vague, "sem_confidence") < 75 < sense(plain, "sem_confidence") < 100


def test_a_sense_is_chosen_where_there_is_no_content_word_at_all(tagged):
    alone, in_company = tagged("How/NN1"), tagged("How/NN1", "kettle")
    assert alone.sem.at(0) in [in_company.sem.at(0), *in_company.sem_others.at(0).split()]
