import random
import sys

import pytest

from acamrit_pipeline.text.columns import Labels
from acamrit_tui.semstat import cql
from acamrit_tui.semstat.cql import limits
from tools.fuzz.cql import SEEDS, check

TALK = "I don’t go. I don't. The Bus, the bus and a café's holidays, e-mail £5? Very very good :)"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("don't", ["do n’t", "do n't"]),
        ("DON’T", ["do n’t", "do n't"]),
        ('[word="don\'t"]', ["do n’t", "do n't"]),
        ("“the bus”", ["The Bus", "the bus"]),
        ("bus, the", ["Bus , the"]),
        ("holida*", ["holidays"]),
        ("*days", ["holidays"]),
        ("b?s", ["Bus", "bus"]),
        ("caf*'s", ["café 's"]),
        ("caf&eacute;", ["café"]),
        ('"cafe"%d', ["café"]),
        ("the * and", ["the bus and"]),
        ("the bus|train and", ["the bus and"]),
        ("a caf* | very good", ["a café", "very good"]),
        ("e-mail £5?", ["e-mail £5 ?"]),
        (r":\)", [":)"]),
        ('"Bus"%C', ["Bus"]),
        ('[word="(?-i)bus"]', ["bus"]),
        ('"[A-Z]..."%C', ["Very"]),
        ("[word='b.s|GO']", ["go", "Bus", "bus"]),
        ('[word=="."]', [".", "."]),
        ('"?"', ["?"]),
        ('"very"+ good', ["Very very good"]),
        ("very{2}", ["Very very"]),
        ('"the" []* "bus";', ["The Bus", "the bus"]),
        ('<s> "the|very"', ["The", "Very"]),
        ('[] "\\." </s>', ["go .", "n't ."]),
        ("<turn> []", ["I"]),
        ("go []{0,2} i", ["go . I"]),
        ('"go" []{0,2} "i" within s', []),
    ],
)
def test_words_and_patterns(found, query, expected):
    assert found(query, TALK) == expected


def test_a_match_never_crosses_a_turn(found):
    assert found("price []* fine", "And the price", "Fine") == []


def test_no_text_has_no_hits(found):
    assert found("a []{0,2} b", "") == found("a", "") == []


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('[sem="A5.1+"]', "good best"),
        (r'[sem="A5\.1\+"]', "good best"),
        ('[sem="A5.1+++"]', "best"),
        ('[sem=="A5.1+"]', "good"),
        ('[sem="A5.1"]', "good best bad"),
        ('[sem="A1"]', "make"),
        ('[sem="A1.*"]', "make easy"),
        ('[sem="Happy"]', "glad"),
        ('[sem="happy|A5.1-"]', "bad glad"),
        ("{Good or bad}", "good best bad"),
        ("sem:e*+", "glad"),
        ('[sem="F4"]', "farmer"),
        ('[sem=".*/S2.*"]', "farmer"),
        ('[sem="not A5.1+"]', "best"),
        ('[sem="Good" & !negated]', "good"),
        ('[negated="yes"]', "best"),
    ],
)
def test_semantic_fields(found, query, expected):
    sem = "A5.1+ A5.1+++ A5.1- A1.1.1 A12+ E4.1+ F4/S2mf"
    negated = [n == 1 for n in range(7)]
    assert found(query, "good best bad make easy glad farmer", sem=sem, negated=negated) == (
        expected.split()
    )


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('[pos="II"]', ["next", "to"]),
        ('[pos=".*1"]', ["door"]),
        ("pos:ADJ", ["shut"]),
        ("[tag=NN.*]", ["door"]),
        ('[c5="VVN"]', ["shut"]),
        ('[c5="AJ0"]', []),
        ("lemma:you", ["You"]),
        ('[link="adjective" & head.word="door"]', ["shut"]),
        ('[np="B"] [np="I"]+', ["shut door"]),
    ],
)
def test_grammar(found, query, expected):
    columns = {
        "pos": "PPY II21 II22 JJ NN1",
        "c5": "PNP PRP PRP VVN-AJ0 NN1",
        "lemma": "You next to shut door",
        "link": "- - - adjective -",
        "head": [0, 0, 0, 1, 0],
        "phrase": [1, 0, 0, 1, 2],
    }
    assert found(query, "You next to shut door", **columns) == expected


@pytest.mark.parametrize("query", ['[sem="T2-"]', '[idiom="give up"]', "idiom:*up"])
def test_an_idiom_is_one_hit(found, query):
    columns = {
        "sem": "T2- Z8 T2- Z5",
        "idiom": [1, 0, 3, 0],
    }
    names = Labels.of(["give up", "", "", ""])
    assert found(query, "gave it up then", idiom_name=names, **columns) == ["gave it up"]


@pytest.mark.parametrize(
    ("query", "position", "cause"),
    [
        ("", 1, "expected a word"),
        ('[pos="NN', 6, "quotation marks"),
        ('[pos="NN"', 10, "closing ]"),
        ('[colour="red"]', 2, "no attribute is called 'colour'"),
        ('a [word="(b"]', 9, "not a regular expression"),
        ('[sem="Happ"]', 6, "Happy (E4.1+)"),
        ('[sem="O22"]', 6, "no semantic field"),
        ('[word="("]', 7, "not a regular expression"),
        ('a pos="JJ"', 3, "square brackets"),
        ("(a b", 5, "closing )"),
        ("a b)", 4, "closes nothing"),
        ("a []{3,1}", 5, "smaller count"),
        ("a []{0,99999999999}", 5, "limit"),
        ("[]*", 1, "not optional"),
        ("(" * 50 + "a", 21, "brackets deep"),
        ("a " * 6000, 10_001, "limit"),
        ('"((a{999}){999}){999}"', 1, "repeats too much"),
        ('"a{999999999}"', 1, "repeats too much"),
        ('"(?R)"', 1, "recursive"),
        ('[negated="perhaps"]', 10, '"yes" or "no"'),
        ('a:[pos="JJ"] "bus"', 1, "labels"),
        ('"a" 1:[] 2:[] & 1.tag = 2.tag', 5, "labels"),
        ('@[pos="JJ"] "bus"', 1, "targets"),
        ('"the" @"bus"', 7, "targets"),
        ('"bus" :: match.text_id = "a"', 7, "global"),
        ('"bus" within text', 7, "within s"),
        ('"bus" within <doc id="a"/>', 7, "within s"),
        ('"bus" !within [pos="JJ"] []', 7, "within s"),
        ('[]{2} containing "bus"', 7, "within s"),
        ('<s/> containing "bus"', 1, "structures"),
        ("<np> []+ </np>", 1, "structures"),
        ('(meet "bus" "late" -3 3)', 2, "meet"),
        ('MU(union "bus" "late")', 1, "union"),
        ('"bus" cut 5', 7, "--limit"),
        ('"bus" expand to s;', 7, "expand"),
        ('"bus" & "late"', 7, "square brackets"),
        ('"a" []+? "b"', 8, "lazy"),
        ('A = [pos="JJ"]', 1, "named"),
        ('[word="bus"]%c', 13, "flag"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_query_is_explained(query, position, cause):
    with pytest.raises(cql.QueryError) as error:
        cql.parse(query)
    assert f"position {position}:" in str(error.value)
    assert cause in error.value.cause


@pytest.mark.parametrize(
    "query", ['cut [pos="NN.*"]', '[pos="VV.*"] within reach', "price cut 5", "R & D", '"a" meet']
)
def test_the_keywords_of_cql_are_still_words(query):
    assert cql.parse(query).attributes >= {"word"}


def test_the_pointer_stands_under_the_fault():
    with pytest.raises(cql.QueryError) as error:
        cql.parse("good [pos JJ]")
    assert str(error.value).split("\n")[1:] == ["  good [pos JJ]", "            ^"]


@pytest.mark.parametrize(
    ("query", "turn"),
    [(r'"(a|aa)+\1b"', "a" * 200 + " ab"), ("((([]?){999}){999}){999} z", "a z")],
    ids=["backtracking", "repetition"],
)
def test_a_costly_query_is_stopped(found, monkeypatch, query, turn):
    monkeypatch.setattr(limits, "SECONDS", 0.05)
    with pytest.raises(cql.QueryError, match="simplify"):
        found(query, turn)


def test_wildcards_never_backtrack(found):
    assert found("*a" * 60 + "*b", "a" * 1500) == []


def test_too_many_hits_are_refused(found, monkeypatch):
    monkeypatch.setattr(sys.modules["acamrit_tui.semstat.cql.search"], "MAX_HITS", 2)
    with pytest.raises(cql.QueryError, match="narrow it"):
        found("[]", "a b c")


def test_mangled_queries_run_or_are_explained():
    rng = random.Random(1)
    outcomes = set()
    for _ in range(600):
        first, second = rng.choices(SEEDS, k=2)
        outcomes.add(
            check(first[: rng.randrange(len(first))] + second[rng.randrange(len(second)) :])
        )
    assert outcomes == {True, False}
