from math import log2

import pytest

from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.search.collocates import collocates
from acamrit_tui.semstat.search.query import find
from acamrit_tui.semstat.search.sketch import sketch


def rows(listing):
    return {row["item"]: row for row in listing}


@pytest.fixture
def teas(make_corpus):
    return make_corpus(
        {
            "a.txt": "I: Green tea?\nR: Strong tea with milk.\nR: Cake. Strong coffee please.",
            "b.txt": "I: And you?\nR: Tea strong tea",
        }
    )


def test_measures_of_association(teas):
    found = collocates(teas, find(teas, "tea"), Scope(), window=1)
    strong = rows(found.listing())["strong"]
    assert (strong["count"], strong["people"], strong["total"]) == (2, 2, 3)
    assert strong["log_dice"] == pytest.approx(14 + log2(2 * 2 / (3 + 3)))
    assert strong["mi"] == pytest.approx(log2(2 / (3 * 3 / 11)))  # 3 of 11 words are in windows
    assert strong["ll"] > 0
    assert list(rows(found.listing())) == ["strong"]
    assert list(rows(found.listing(grammar=True))) == ["strong", "with"]
    assert len(found.hits("strong")) == 2


def test_a_window_has_two_sides_and_ends_with_the_turn(teas):
    found = collocates(teas, find(teas, "milk"), Scope(), window=(0, 5))
    assert found.items == []


@pytest.mark.parametrize("by", ["word", "lemma", "sem", "pos"])
def test_every_count_has_its_lines(teas, by):
    found = collocates(teas, find(teas, "strong"), Scope(), by)
    counts = {row["item"]: row["count"] for row in found.listing(grammar=True)}
    assert counts
    assert counts == {item: len(found.hits(item)) for item in counts}


def test_no_hits_have_no_collocates_and_no_sketch(teas):
    none = find(teas, "zebra")
    assert (
        list(collocates(teas, none, Scope()).listing()) == list(sketch(teas, none).listing()) == []
    )


def test_a_sketch_tells_strong_weak_and_negated_apart(make_corpus):
    talk = "The seats are very good. The seats are quite good. The seats are not very good."
    corpus = make_corpus({"a.txt": f"{talk} The driver is rude."})
    found = sketch(corpus, find(corpus, "seats"))
    [good] = found.listing()
    assert [good[key] for key in ("count", "stronger", "weaker", "negated")] == [3, 1, 1, 1]
    assert len(found.hits("good")) == 3


def test_a_sketch_can_follow_a_pronoun_to_the_question(make_corpus):
    corpus = make_corpus({"a.txt": "I: What about the seats?\nR: They are dirty."})
    seats, they = find(corpus, "seats"), find(corpus, "they").starts
    corpus.text.tokens.antecedent[they] = seats.starts - they
    assert rows(sketch(corpus, seats, False, Scope()).listing()) == {}
    assert list(rows(sketch(corpus, seats, True, Scope()).listing())) == ["dirty"]
