import pytest

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.corpus.exchange import exchange
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.search.concordance import Concordance
from acamrit_tui.semstat.search.query import find

FILES = {
    "a.txt": "<person id=Ann sex=f>\n<q> And the price?\n<r> Fine. [laughs]\n"
    "<q> What about the tea?\n<r> Hot tea is [pause] nice.\n<q> Mm.\n<r> Cold tea isn’t.\n"
    "<q> Anything else?\n<r> No. [door shuts]",
    "b.txt": "<person id=Bob sex=m>\n<r> Tea and cake, black tea and milk.",
}


@pytest.fixture
def corpus(make_corpus):
    return make_corpus(FILES)


def lines(corpus, query):
    return Concordance(corpus, find(corpus, query, Scope()), query)


def texts(concordance, width=4):
    return ["{left}<{match}>{right}".format(**row) for row in concordance.listing(width)]


def test_a_question_is_not_counted_but_shows_in_context(corpus):
    assert len(lines(corpus, "price")) == 0
    assert len(find(corpus, "price", Scope(questions=True))) == 1
    [row] = lines(corpus, "fine").listing(width=14)
    assert row == {
        "document": "a.txt",
        "speaker": "Ann",
        "left": "And the price? ¶ ",
        "match": "Fine",
        "right": ". [laughs] ¶ What",
        "line": 3,
        "time": None,
    }


def test_context_is_the_source_and_stops_at_the_files_edge(corpus):
    assert texts(lines(corpus, "is nice")) == ["tea <is [pause] nice>. ¶ Mm"]
    assert texts(lines(corpus, "isn't")) == ["tea <isn’t>. ¶ Anything"]
    assert texts(lines(corpus, "no"), 40)[0].endswith("<No>. [door shuts]")
    assert texts(lines(corpus, "cake"), 40) == ["Tea and <cake>, black tea and milk."]


def test_a_line_gives_the_rows_of_its_tokens(corpus):
    left, match, _, _ = lines(corpus, "cake").line(0)
    assert corpus.text.tokens.word[left.rows.start : match.rows.stop].tolist() == [
        form.lower() for form in left.forms + match.forms
    ]
    assert left.forms == ["Tea", "and"]


def test_sorting(corpus):
    tea = lines(corpus, "tea")
    assert texts(tea.sorted_by(["L1"]), 1)[1:] == [
        "black <tea> and",
        "Cold <tea> is",
        "Hot <tea> is",
    ]
    assert [t[-3:] for t in texts(tea.sorted_by(["R1", "R2"]), 6)] == ["ake", "ilk", "n’t", "ice"]
    assert texts(tea.sorted_by(["M:pos", "R1:sem"]).sorted_by([])) == texts(tea)
    for keys in (["X1"], ["L1:colour"], ["M"] * 4):
        with pytest.raises(UsageError):
            tea.sorted_by(keys)


def test_a_sample_depends_only_on_the_seed(corpus):
    every = lines(corpus, "*")
    sample = sorted(texts(every.sampled(5, seed=1)))
    assert len(sample) == 5
    assert sorted(texts(every.sorted_by(["M"]).sampled(5, seed=1))) == sample
    assert sorted(texts(every.sampled(5, seed=2))) != sample


def test_filtering_looks_within_the_turn(corpus):
    tea = lines(corpus, "tea")
    assert texts(tea.filtered("nice"), 1) == ["Hot <tea> is"]
    assert len(tea.filtered("nice", keep=False)) == 3


def test_the_plot_places_hits_in_each_persons_own_talk(corpus):
    bob, ann = lines(corpus, "tea|milk").plot()
    assert (bob["speaker"], bob["hits"], ann["hits"]) == ("Bob", 3, 2)
    assert [n for n, mark in enumerate(bob["plot"]) if mark != "·"] == [0, 40 * 5 // 9, 40 * 7 // 9]


def test_no_hits_can_be_sorted_and_plotted(corpus):
    none = lines(corpus, "zebra").sorted_by(["L1", "M"]).filtered("tea").sampled(3)
    assert list(none.listing()) == list(none.plot()) == []


def test_an_exchange_goes_back_past_a_prompt_to_the_question(corpus):
    found = exchange(corpus, int(find(corpus, "cold").starts[0]))
    assert [turn.text for turn in found.turns] == [
        "What about the tea?",
        "Hot tea is [pause] nice.",
        "Mm.",
        "Cold tea isn’t.",
    ]
    assert (found.turns[0].role, found.turns[found.focus].person) == ("interviewer", "Ann")
    assert (found.document, found.attributes) == ("a.txt", {"sex": "f"})


def test_an_exchange_stays_in_its_file(corpus):
    assert len(exchange(corpus, int(find(corpus, "cake").starts[0])).turns) == 1


def test_times_come_from_the_recording(make_corpus):
    corpus = make_corpus({"a.vtt": "WEBVTT\n\n00:01:15.000 --> 00:01:17.000\n<v Ann>Nice tea.</v>"})
    assert next(iter(lines(corpus, "tea").listing()))["time"] == 75
