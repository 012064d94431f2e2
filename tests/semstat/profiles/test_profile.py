import numpy as np
import pytest

from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.counting.fields import FIELDS
from acamrit_tui.semstat.profiles.profile import ProfileSpec, profile

TALK = {
    "a.txt": "<person id=A>\n<q> And the price?\n<r> The seats are not very good. I don’t like it.",
    "b.txt": "<person id=B>\n<q> Why?\n<r> The tea is good, you know. I don't. Tea, tea!",
    "categories.toml": '[Drink]\nwords = ["tea"]\n[Drink.Hot]\nwords = ["tea"]\n',
}


@pytest.fixture
def corpus(make_corpus):
    return make_corpus(TALK)


def rows(corpus, *by, scope=None, **options):
    spec = ProfileSpec(by or ("sem",), **{"grammar": True} | options)
    return {row["item"]: row for row in profile(corpus, scope or Scope(), spec).listing()}


def counts(corpus, *by, **options):
    return {item: row["count"] for item, row in rows(corpus, *by, **options).items()}


def test_words_leave_out_questions_and_punctuation(corpus):
    words = rows(corpus, "word")
    assert (words["n't"]["count"], words["n't"]["people"], words["tea"]["people"]) == (2, 2, 1)
    assert not {"price", ".", ","} & words.keys()
    assert sum(row["share"] for row in words.values()) == pytest.approx(100)
    assert counts(corpus, "word", scope=Scope(questions=True))["price"] == 1


def test_a_negated_use_has_its_own_row(corpus):
    fields = rows(corpus)
    assert (fields["A5.1+"]["count"], fields["not A5.1+"]["count"]) == (1, 1)
    assert fields["not A5.1+"]["name"] == "not Good"
    assert counts(corpus, "word")["good"] == 2


def test_links_by_word_and_by_field(corpus):
    assert {"seat: not very good", "tea: good", "not like"} <= counts(corpus, "link").keys()
    assert any(item.endswith(": not booster A5.1+") for item in counts(corpus, "link-sem"))


def test_an_idiom_counts_once_and_its_hit_is_whole(make_corpus):
    lexicon = "lemma\tpos\tsemantic_tags\nblorp zing\t\tY2\n"
    corpus = make_corpus({"a.txt": "We like blorp zing here.", "lexicon/own.tsv": lexicon})
    result = profile(corpus, Scope())
    hits = result.hits("Y2")
    assert (hits.starts.tolist(), hits.stops.tolist()) == ([2], [4])
    assert [
        row["item"] for row in profile(corpus, Scope(), result.spec.drilled("Y2")).listing()
    ] == ["blorp zing"]


@pytest.mark.parametrize("pronouns", [False, True])
def test_every_count_has_as_many_hits(corpus, pronouns):
    for by in [*((key,) for key in FIELDS), ("word", "pos"), ("category", "sem"), ("link", "pos")]:
        result = profile(corpus, Scope(), ProfileSpec(by, grammar=True, pronouns=pronouns))
        for row in result.listing():
            assert len(result.hits(row["item"])) == row["count"] > 0, (by, row["item"])


def test_levels_open_and_close(corpus):
    spec = ProfileSpec(level=1).toggled("A").toggled("A5")
    assert counts(corpus, level=1)["not A"] == 1
    assert {"A5.1+", "F", "not E"} <= counts(corpus, level=1, opened=spec.opened).keys()
    assert spec.toggled("A5.1+").opened == {"A"}
    assert spec.toggled("A").opened == set()
    assert counts(corpus, polarity=False)["A5.1"] == 1


def test_the_norm_of_a_parent_is_that_of_its_children(corpus):
    closed = rows(corpus, level=1)["F"]["norm_count"]
    assert rows(corpus, level=1, opened=frozenset("A"))["F"]["norm_count"] == closed
    assert 0 < rows(corpus)["F2"]["norm_count"] < closed


def test_drilling_goes_from_a_field_to_its_words_and_stops(corpus):
    inside = profile(corpus, Scope(), profile(corpus, Scope()).spec.drilled("F2"))
    [row] = inside.listing()
    assert (row["item"], row["count"], inside.spec.drilled("tea")) == ("tea", 3, None)
    assert row["norm_count"] > 100


def test_grammar_is_hidden_unless_asked_for_or_searched(corpus):
    result = profile(corpus, Scope(), ProfileSpec(("word",)))
    assert "the" not in [row["item"] for row in result.listing()]
    assert [row["item"] for row in result.listing(contains="THE")] == ["the"]
    assert [row["item"] for row in profile(corpus, Scope()).listing(contains="not goo")] == [
        "not A5.1+"
    ]


def test_every_column_sorts_and_shows(corpus):
    result = profile(corpus, Scope(), ProfileSpec(("word",)))
    for column in result.listing().columns:
        assert all(isinstance(column.text(row), str) for row in result.listing(column.key))
    assert [row["count"] for row in result.listing("count")][:2] == [3, 2]
    assert result.listing("count", descending=False).page(0, 1)[0]["count"] == 1


def test_dispersion_is_over_people(corpus):
    first, second = (person.words for person in corpus.people.all if person.role == "respondent")
    assert rows(corpus, "word")["tea"]["dp"] == pytest.approx(first / (first + second))


def test_too_few_people_and_a_rare_ngram_are_said_in_words(corpus):
    listing = profile(corpus, Scope(), ProfileSpec(("4gram",))).listing(
        contains="seats are not very"
    )
    [row] = listing
    assert row["norm_count"] is None and "in the norm" in row["caution"]
    assert any("Too few people" in note for note in listing.notes)
    assert "expected count under 5" in rows(corpus, "word")["tea"]["caution"]


def test_pronouns_add_to_their_antecedent_and_links_pass_through(make_corpus):
    corpus = make_corpus({"a.txt": "I saw Thor. It was awful."})
    tokens = corpus.text.tokens
    tokens.antecedent = np.zeros(len(tokens), np.int16)
    tokens.antecedent[4] = -2
    thor = rows(corpus, "word", pronouns=True)["thor"]
    assert (thor["count"], thor["pronouns"], counts(corpus, "word")["thor"]) == (2, 1, 1)
    assert counts(corpus, "link") == {"it: awful": 1}
    assert counts(corpus, "link", pronouns=True) == {"thor: awful": 1}


def test_the_profile_follows_a_correction(corpus):
    assert counts(corpus)["F2"] == 3
    row = corpus.text.tokens.word.tolist().index("tea")
    Editor(corpus).set(np.array([row]), {"sem": "W1"})
    assert (counts(corpus)["F2"], counts(corpus)["W1"]) == (2, 1)


def test_the_profile_follows_the_category_file(corpus):
    assert counts(corpus, "category") == {"Drink": 3, "Drink/Hot": 3}
    corpus.project.write("categories.toml", b'[Praise]\nwords = ["good"]\n')
    assert counts(corpus, "category") == {"Praise": 2}


def test_a_hidden_passage_is_in_no_count_or_total(make_corpus):
    talk = "I consent to this. Tea is fine."
    corpus = make_corpus({"a.txt": talk, "acamrit.toml": 'hide = ["I consent to this."]'})
    assert counts(corpus, "word") == {"tea": 1, "is": 1, "fine": 1}
    assert profile(corpus, Scope()).words == 3


def test_an_empty_scope_has_no_rows(corpus):
    nobody = Scope(("document = a.txt", "document = b.txt"))
    for key in FIELDS:
        assert rows(corpus, key, scope=nobody, pronouns=True) == {}
