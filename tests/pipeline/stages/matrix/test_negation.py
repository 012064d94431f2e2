"""In each case, * marks the words that count as negated."""

import re

import numpy as np
import pytest

from acamrit_pipeline.stages import matrix
from tests.pipeline.stages.matrix.tagging import tagged


def check(case):
    tokens = tagged(case.replace("*", ""))
    assert tokens.form[tokens.negated].tolist() == re.findall(r"\*(\w+)", case)


@pytest.mark.parametrize(
    "case",
    [
        "not *good",
        "The seats are not very *good.",
        "I don't really *like horror films.",
        "wasn't that *great",
        "I never *liked him.",
        "It's hardly *useful.",
        "There was nothing *funny about it.",
        "It ran without any *problems.",
        "I can't *recommend it.",
        "i dont *like it",
        "Why don't you *like it?",
        "It's not *cheap but good.",
        "i didn't *like the plot but the acting was good",
    ],
)
def test_a_negator_negates_its_own_word_alone(case):
    check(case)


@pytest.mark.parametrize(
    "case",
    [
        "It's not a *good film.",
        "I'm not a *big *fan.",
        "It's not a *problem.",
        "It doesn't *have a *good plot.",
        "I didn't *have any *problems.",
        "I don't *like scary movies.",
    ],
)
def test_a_verdict_is_negated_and_its_topic_is_not(case):
    check(case)


@pytest.mark.parametrize(
    "case",
    [
        "I don't think it's very *good.",
        "I wouldn't say the acting was *good.",
        "I didn't find it *helpful.",
        "I didn't find the staff very *helpful.",
        "It doesn't seem to *work.",
        "It doesn't *work *well.",
        "nobody *likes it",
        "There is nothing to *worry about.",
        "Nothing to *complain about.",
        "I have nothing *bad to say.",
        "There's no *need to *worry.",
        "No one *likes it.",
        "none of them were *good",
        "It's no longer *useful.",
        "It was neither *cheap nor *good.",
        "It wasn't *good, *funny or *clever.",
    ],
)
def test_negation_is_passed_on(case):
    check(case)


@pytest.mark.parametrize(
    "case",
    [
        "It's not, um, not very *good.",
        "I don't I don't really *like it",
        "it's not it isn't *good",
        "I don't *like nothing.",
    ],
)
def test_repeats_restarts_and_negative_concord_negate_once(case):
    check(case)


@pytest.mark.parametrize(
    "case",
    [
        "I don't think it's not good.",
        "You can't not like it.",
        "It's not that I don't like it.",
        "It is not without charm.",
        "It's not just good, it's great.",
        "its good isnt it",
        "no it was good",
        "I couldn't be happier.",
        "I can't recommend it enough.",
        "Why not try it?",
        "Isn't it lovely?",
        "There's nothing better than a good comedy.",
        "I can't stand it.",
        "It's no good.",
    ],
)
def test_some_negatives_negate_nothing(case):
    check(case)


def test_a_negated_idiom_is_marked_on_all_its_words():
    check("I didn't *give *up.")


def test_negation_follows_a_corrected_link():
    tokens = tagged("It was not cheap and it was a good film.")
    words = tokens.word.tolist()
    negator = words.index("not")
    tokens.head[negator] = words.index("film") - negator
    matrix.mark_negated(tokens)
    assert tokens.word[tokens.negated].tolist() == ["good"]

    tokens.link.assign(np.array([negator]), "")
    matrix.mark_negated(tokens)
    assert not tokens.negated.any()
