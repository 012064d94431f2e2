import pytest

from acamrit_tui.semstat.corpus.passages import passages_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.passages import grids
from acamrit_tui.semstat.passages.coding import code, quote
from acamrit_tui.semstat.passages.reading import Reading, passage_at
from acamrit_tui.semstat.search.query import find

TALK = """<person id=A>
<q> And the trains?
<r> [sighs] The last  bus is late [pause]
<q> Mm-hm.
<r> and the last bus is full. [laughs]
<q> Why?
<r> No idea.
<person id=B>
<q> And the trains?
<r> I walk.
<q> That is the end of it all.
"""


@pytest.fixture
def corpus(make_corpus):
    return make_corpus({"a.txt": TALK})


def test_hits_are_marked_in_a_passages_own_text(corpus):
    reading = Reading.of_query(corpus, Scope(), "last bus")
    assert reading.summary() == "1 passage from 1 of 2 people"
    pieces = reading.pieces(0)
    assert "".join(piece.text for piece in pieces) == passages_of(corpus).text(0)
    assert [piece.text for piece in pieces if piece.is_hit] == ["last bus", "last bus"]


@pytest.mark.parametrize("where", [(), ("question=1",)])
def test_an_answer_with_no_word_is_in_the_base(make_corpus, where):
    rows = [
        "id,Why do you say that?",
        "A,The last bus is always late",
        "B,👍",
        "C,",
        "D,I walk there",
    ]
    corpus = make_corpus({"answers.csv": "\n".join(rows)})
    assert Reading.of_scope(corpus, Scope(where)).summary() == "3 passages from 3 of 3 people"


def test_a_hit_in_a_question_finds_its_answers_only_if_asked(corpus):
    found = (Reading.of_query(corpus, Scope((), own), "trains") for own in (False, True))
    assert [reading.numbers.tolist() for reading in found] == [[], [0, 2]]


def test_any_token_leads_to_a_passage_but_for_the_last_words(corpus):
    tokens = (int(find(corpus, word).starts[0]) for word in ("mm-hm", "why", "walk", "end"))
    assert [passage_at(corpus, token) for token in tokens] == [0, 1, 2, None]


def test_a_passage_is_quoted_with_a_note(corpus):
    quote(Editor(corpus), 0, note="for the deck")
    rows = Reading.of_scope(corpus, Scope()).listing()
    assert [(row["quoted"], row["notes"]) for row in rows][:2] == [
        (True, ["for the deck"]),
        (False, []),
    ]
    quote(Editor(corpus), 0, wanted=False)
    assert not any(row["quoted"] for row in rows)


def test_each_figure_of_a_grid_opens_its_passages(corpus):
    code(Editor(corpus), "X", yes=[0, 1, 2])
    code(Editor(corpus), "Y", yes=[1])
    grid = grids.by_category(corpus, Scope())
    assert [row["category.X"] for row in grid.listing()] == [2, 1]
    assert grid.reading("category.X", 0).numbers.tolist() == [0, 1]
    assert grids.of_both(corpus, Scope(), "X", "Y").numbers.tolist() == [1]
