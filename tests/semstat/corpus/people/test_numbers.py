import pytest

from acamrit_tui.semstat.corpus.groups import groups
from acamrit_tui.semstat.corpus.people.numbers import span_of
from acamrit_tui.semstat.corpus.scope import Scope

SHEET = """id,age,income
P1,25,"12,000"
P2,25 years,£15000
P3,18 - 24,"£9,500"
P4,Under 18,30k
P5,65 and over,"1,200"
P6,18–24,45000
P7,25 to 29,8000
P8,29y,"20.000"
P9,25-34,ask my wife
"""
FILES = {f"P{n}.txt": f"I: Why?\nR: It is bus {n}." for n in range(1, 10)}


@pytest.fixture
def study(make_project):
    return make_project({**FILES, "respondents.csv": SHEET})


def chosen(cli, study, *conditions):
    result = cli("people", study, "--format=json", *(f"--where={c}" for c in conditions))
    numbers = [row["id"][1] for row in result.rows if row["role"] == "respondent"]
    return "".join(numbers), result.err


@pytest.mark.parametrize(
    ("value", "low", "high"),
    [
        ("$20,000 - $29,999", 20000, 29999),
        ("20-30k", 20000, 30000),
        ("1 200", 1200, 1200),
        ("-3.5", -3.5, -3.5),
        ("mid-30s", 30, 39),
        ("18 to 24 years old", 18, 24),
        ("Up to 5 hours", 0, 5),
        ("65+ years", 65, float("inf")),
        ("45%", 45, 45),
    ],
)
def test_spellings(value, low, high):
    assert span_of(value)[:2] == (low, high)


@pytest.mark.parametrize("value", ["2024-05-01", "2,4", "P3", "10:30", "24-18", "1/2"])
def test_what_is_no_number(value):
    assert span_of(value) is None


def test_what_cannot_be_compared_is_named(cli, study):
    people, messages = chosen(cli, study, "income > 10,000")
    assert people == "12468" and "ask my wife" in messages
    people, messages = chosen(cli, study, "age < 30")
    assert people == "1234678" and "25-34" in messages
    assert chosen(cli, study, "not age < 30")[0] == "5"
    assert chosen(cli, study, "age = 18-24") == ("36", "")


def test_bands_are_cut_and_ordered(make_corpus):
    corpus = make_corpus({**FILES, "respondents.csv": SHEET})
    cut = groups(corpus, Scope(), ["age:30"])
    assert [group.people for group in cut.groups] == [7, 1] and "25-34" in cut.notes[-1]
    each = groups(corpus, Scope(), ["age"]).groups
    assert [group.name for group in each][:3] == ["Under 18", "18 - 24", "25"]
    assert [Scope((g.condition,)).speakers(corpus).sum() for g in each] == [g.people for g in each]


def test_the_interviewer_can_be_studied(cli, study):
    def hits(*conditions):
        where = (f"--where={condition}" for condition in conditions)
        return len(cli("concordance", study, "why|bus", "--format=json", *where).rows)

    assert (hits("role=interviewer"), hits("role=interviewer", "age=18-24")) == (9, 2)
    assert hits("role=interviewer", "role=respondent") == 18
    rows = cli("compare", study, "--split=role", "--by=word", "--format=json").rows
    counts = {row["item"]: row["counts"] for row in rows}
    assert counts["why"] == {"interviewer": 9, "respondent": 0}


def test_a_projects_own_role_attribute_stays(cli, make_project):
    study = make_project({**FILES, "respondents.csv": "id,role\nP1,nurse\nP2,porter"})
    assert chosen(cli, study, "role=nurse")[0] == "1"
    rows = cli("people", study, "--where=role=interviewer", "--format=json").rows
    assert {row["role"] for row in rows} == {"interviewer"}
