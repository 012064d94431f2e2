import pytest

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.categories import assigning, read_map
from acamrit_tui.semstat.categories.coding import coding_of
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.correcting.editor import Editor
from acamrit_tui.semstat.profiles import category_tables
from acamrit_tui.semstat.search.query import find

TALK = "I: Any coffee?\nR: I like green tea with cake.\nI: And?\nR: Cake and bread. It is not good."
MAP = '[Drink.Tea]\nwords = ["green tea", "coffee"]\n[Praise]\nsem = ["A5.1+"]'


@pytest.fixture
def corpus(make_corpus):
    return make_corpus({"a.txt": TALK, "categories.toml": MAP})


def counts(corpus):
    return {name: len(own.starts) for name, own in coding_of(corpus).rows.items()}


def test_no_file_is_no_categories(make_corpus):
    corpus = make_corpus({"a.txt": TALK})
    assert counts(corpus) == {}
    with pytest.raises(UsageError, match="no categories"):
        find(corpus, "category:Tea")


def test_hits_by_path(corpus):
    assert counts(corpus) == {"Drink": 2, "Drink/Tea": 2, "Praise": 0, "not Praise": 1}
    assert [row["count"] for row in category_tables.listing(corpus, Scope())] == [1, 1, 0]


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ('[category="Drink/Tea"]', 2),
        ("category:tea", 2),
        ('[category="Dr.*|Praise"]', 2),
        ('[category="not Praise"]', 1),
        ('[category="Drink" & word="tea"] with', 1),
        ('like [category="Drink"]+ with', 1),
    ],
)
def test_category_is_an_attribute_in_queries(corpus, query, hits):
    assert len(find(corpus, query)) == hits


def test_an_unknown_category_is_explained(corpus):
    with pytest.raises(UsageError, match="Drink/Tea"):
        find(corpus, '[category="Food"]')


def test_hits_follow_a_correction(corpus):
    counts(corpus)
    [cake, _] = starts = find(corpus, "cake").starts
    Editor(corpus).set(starts[:1], {"sem": "A5.1++"})
    assert coding_of(corpus).hits("Praise").starts.tolist() == [cake]
    assert counts(corpus) == {"Drink": 2, "Drink/Tea": 2, "Praise": 1, "not Praise": 1}


def test_what_is_unmapped_shrinks_as_rules_are_assigned(corpus):
    def missed():
        return {row["item"]: row["count"] for row in category_tables.unmapped(corpus, Scope())}

    assert next(iter(missed().items())) == ("cake", 2)
    assert not {"tea", "coffee", "good", "and"} & set(missed())
    assert assigning.assign(corpus.project, "Food/Baked", "word", "cake")
    assert not assigning.assign(corpus.project, "food/baked", "word", "cake")
    assert "cake" not in missed()
    assert read_map(corpus.project).names[-2:] == ["Food", "Food/Baked"]


def test_a_negated_row_of_the_profile_can_be_assigned(corpus):
    assigning.assign(corpus.project, "Blame", "sem", "not A5.1+")
    assert counts(corpus)["Blame"] == 1
