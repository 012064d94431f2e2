import pytest

from acamrit_pipeline.errors import InputError
from acamrit_tui.semstat.corpus.hits import Hits
from acamrit_tui.semstat.search import quotes
from acamrit_tui.semstat.search.query import find

TALK = (
    "<person id=Ann sex=f>\n<q> How is the tea?\n<r> Fine. I think the tea is far too weak. Fine."
)
LONG = TALK + "\n<q> And then?\n<r> Nothing more." * 10


def mark(corpus, query, number=0):
    hit = find(corpus, query)[number : number + 1]
    return quotes.toggle(corpus, hit.starts[0], hit.stops[0])


def test_a_quote_is_its_sentence_with_its_attribution(make_corpus):
    corpus = make_corpus({"a.txt": TALK})
    assert mark(corpus, "too weak")
    assert mark(corpus, "think")
    [row] = quotes.listing(corpus)
    assert row["quote"] == "I think the tea is far too weak."
    assert (row["speaker"], row["attributes"], row["document"]) == ("Ann", {"sex": "f"}, "a.txt")
    assert row["question"] == "How is the tea?"
    assert next(iter(quotes.listing(corpus, whole_turns=True)))["quote"].startswith("Fine. I")


def test_toggling_twice_unmarks_and_marking_can_start_again(make_corpus):
    corpus = make_corpus({"a.txt": TALK})
    assert [mark(corpus, "weak") for _ in range(4)] == [True, False, True, False]
    assert len(quotes.marked(corpus)) == 0


def test_a_quote_survives_a_new_name_and_edits_elsewhere(make_corpus):
    corpus = make_corpus({"a.txt": LONG})
    mark(corpus, "fine", 1)
    corpus.project.path("a.txt").unlink()
    renamed = make_corpus({"b.txt": LONG})
    assert quotes.marked(renamed).starts.tolist() == find(renamed, "fine").starts[1:].tolist()
    renamed.project.path("b.txt").unlink()
    edited = make_corpus({"a.txt": LONG.replace("I think", "Well, I do think")})
    assert quotes.marked(edited).starts.tolist() == find(edited, "fine").starts[1:].tolist()


def test_a_quote_whose_file_has_gone_lands_on_nobody_else_and_can_be_dropped(make_corpus):
    corpus = make_corpus({"a.txt": "I: Well?\nR: Too weak.", "b.txt": "I: And?\nR: Too weak."})
    mark(corpus, "weak")
    corpus.project.path("a.txt").unlink()
    corpus = make_corpus({})
    assert len(quotes.marked(corpus)) == 0
    assert "gone: 1" in quotes.listing(corpus).notes[0]
    assert quotes.drop_orphans(corpus) == 1
    assert "weak" not in corpus.project.path("edits.jsonl").read_text()


@pytest.mark.parametrize("source", ["version = 2", "\n[[quote]]\nfile = 1", "quote = 3"])
def test_a_newer_or_damaged_file_is_refused_and_left_alone(make_corpus, source):
    corpus = make_corpus({"a.txt": TALK, "quotes.toml": source})
    with pytest.raises(InputError, match=r"quotes\.toml"):
        mark(corpus, "weak")
    assert corpus.project.path("quotes.toml").read_text() == source


def test_a_passage_is_quoted_without_its_listener_or_its_hidden_words(make_corpus):
    talk = (
        "<q> Ann Lee, is it? How is it?\n<r> Weak, says Gerrard, and\n<q> Mm.\n<r> cold. [sighs]\n"
    )
    settings = 'hide = ["says Gerrard,", "Ann Lee, is it?"]'
    corpus = make_corpus({"a.txt": talk, "acamrit.toml": settings})
    hit = Hits(find(corpus, "weak").starts, find(corpus, "cold").stops)
    quotes.set_marked(corpus, hit, True)
    [row] = quotes.listing(corpus)
    assert (row["quote"], row["question"]) == ("Weak, […] and cold. [sighs]", "[…] How is it?")
