import pytest

from acamrit_pipeline.errors import UsageError
from acamrit_tui.semstat.corpus.groups import groups, scheme_listing
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.profiles.compare import compare
from acamrit_tui.semstat.profiles.profile import ProfileSpec

SAVED = '[subcorpora]\nyoung = "age < 30"\nold = "age >= 50"\n'


@pytest.fixture
def corpus(make_corpus):
    """Women all say tea; one man says rain 30 times; one person has no attributes."""
    files = {"acamrit.toml": SAVED, "x.txt": "<person id=X>\n<r> Tea."}
    for n in range(40):
        talk = "We sat on the bus. " * 8 + "Tea. " * 3 * (n % 2) + "Rain. " * 30 * (n == 0)
        header = f"<person id=P{n} sex={'mf'[n % 2]} age={20 + n} wave={n // 38}>"
        files[f"{n}.txt"] = f"{header}\n<q> And then?\n<r> {talk}"
    return make_corpus(files)


def names(corpus, *split):
    return [(group.name, group.people) for group in groups(corpus, Scope(), split).groups]


def test_a_shared_habit_is_significant_and_one_persons_is_not(corpus):
    result = compare(corpus, Scope(), ["sex"], ProfileSpec(("word",)))
    listing = result.listing()
    rows = {row["item"]: row for row in listing}
    assert next(iter(rows)) == "tea" and rows["tea"]["significant"]
    assert rows["tea"]["counts"] == {"f": 60, "m": 0}
    assert rows["rain"]["chi2"] > 20 and not rows["rain"]["significant"]
    assert "too few people" in rows["rain"]["caution"]
    assert [len(result.hits("tea", group)) for group in ("f", "m", None)] == [60, 0, 60]
    assert any("1 person whose group by sex is unknown" in note for note in listing.notes)
    assert [g.name for c in listing.columns if (g := result.group_at(c.key))] == ["f", "m"]
    for column in listing.columns:
        assert all(isinstance(column.text(row), str) for row in result.listing(column.key))


def test_numbers_are_banded(corpus):
    assert names(corpus, "age:30,50") == [("under 30", 10), ("30-49", 20), ("50+", 10)]
    assert names(corpus, "age") == [("under 35", 15), ("35-44", 10), ("45+", 15)]
    assert names(corpus, "wave") == [("0", 38), ("1", 2)]


def test_attributes_cross_and_subcorpora_are_groups(corpus):
    assert names(corpus, "Sex,age:40") == names(corpus, "sex", "age:40")
    assert names(corpus, "sex", "age:40")[0] == ("f, under 40", 10)
    assert names(corpus, "young", "old") == [("young", 10), ("old", 10)]
    assert names(corpus, "young") == [("young", 10), ("not young", 30)]


def test_each_condition_selects_its_group(corpus):
    crossed = groups(corpus, Scope(), ["sex", "age"]).groups
    listed = [(row["condition"], row["words"]) for row in scheme_listing(corpus, Scope())]
    assert ("sex = unknown", 1) in listed
    for condition, words in listed + [(group.condition, group.words) for group in crossed]:
        assert corpus.text.speakers.words[Scope((condition,)).speakers(corpus)].sum() == words


def test_questions_go_with_the_respondent_who_was_asked(corpus):
    result = compare(corpus, Scope(questions=True), ["sex"], ProfileSpec(("word",)))
    assert result.listing(contains="then").page(0, 1)[0]["counts"] == {"f": 20, "m": 20}


def test_a_tiny_group_is_shown_but_not_tested(corpus):
    listing = compare(corpus, Scope(), ["wave"]).listing()
    assert any("Too few people to test" in note for note in listing.notes)
    assert not any(row["significant"] for row in listing)


@pytest.mark.parametrize(
    ("where", "split", "message"),
    [
        (("sex = f",), ["sex"], "only one group"),
        (("sex = unknown",), ["age"], "no group"),
        ((), ["colour"], "no attribute"),
        ((), ["sex:3"], "not a number"),
        ((), ["sex", "age", "wave"], "two crossed"),
    ],
)
def test_a_split_that_cannot_be_made_is_explained(corpus, where, split, message):
    with pytest.raises(UsageError, match=message):
        groups(corpus, Scope(where), split)
