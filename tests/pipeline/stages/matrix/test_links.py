import numpy as np
import pytest

from acamrit_pipeline.stages import matrix
from tests.pipeline.stages.matrix.tagging import tagged


def links(text, kind):
    tokens = tagged(text)
    rows = np.flatnonzero(tokens.link.isin({kind}))
    return [f"{tokens.word.at(row)}>{tokens.word.at(row + tokens.head[row])}" for row in rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We saw a good film.", "good>film"),
        ("The seats are not very good.", "good>seats"),
        ("The acting in the film was terrible.", "terrible>acting"),
        ("The room was clean and comfortable.", "clean>room comfortable>room"),
        ("The soup tastes good.", "good>soup"),
        ("The room smells really good.", "good>room"),
        ("She seems happy.", "happy>she"),
        ("I found it difficult.", "difficult>it"),
        ("The staff were, um, were really er helpful.", "helpful>staff"),
        ("the food was good but the service was terrible", "good>food terrible>service"),
        ("The room was small. Terrible.", "small>room"),
    ],
)
def test_an_adjective_is_linked_to_what_it_describes(text, expected):
    assert links(text, "adjective") == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It was very good.", "very>good"),
        ("It runs quite slowly.", "quite>slowly"),
        ("It was a bit slow.", "bit>slow"),
        ("It was kind of strange.", "kind>strange"),
        ("It is good enough.", "enough>good"),
        ("It wasn't that great.", "that>great"),
        ("It was very, um, good.", "very>good"),
        ("I really like that kind of film.", ""),
    ],
)
def test_a_degree_word_is_linked_to_its_adjective_or_adverb(text, expected):
    assert links(text, "degree") == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don't like it.", "n't>like"),
        ("It's not a good film.", "not>film"),
        ("I don't think it's very good.", "n't>good"),
        ("We came without any money.", "without>money"),
        ("I can't stand it.", "n't>stand"),
        ("It's not only good but cheap.", ""),
        ("It's good, isn't it?", ""),
        ("No, I like it.", ""),
        ("no i like it", ""),
    ],
)
def test_a_negator_is_linked_to_what_it_negates(text, expected):
    assert links(text, "negation") == expected.split()


def test_degree_words_have_kinds():
    kinds = map(matrix.degree_kind, ["Extremely", "completely", "slightly", "kind", "film"])
    assert list(kinds) == ["booster", "maximiser", "diminisher", "compromiser", ""]


@pytest.mark.parametrize("text", ["", "um", "Yes.", "not", "good"])
def test_a_text_with_nothing_to_link_has_no_links(text):
    tokens = tagged(text)
    assert not tokens.link.test(bool).any()
    assert not tokens.head.any()
    assert not tokens.negated.any()


def test_a_sentence_of_any_length_is_linked():
    tokens = tagged("the food was not very good and " * 2000)
    assert tokens.word[tokens.negated].tolist() == ["good"] * 2000


def test_links_do_not_depend_on_the_batch():
    texts = ["It was not", "good, I don't think the new seats are very nice", "or cheap. Never"]
    together = tagged(*texts)
    for column in ("head", "negated"):
        alone = [tagged(text).column(column) for text in texts]
        assert together.column(column).tolist() == np.concatenate(alone).tolist()
