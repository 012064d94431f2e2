import json

import pytest

from acamrit_tui.export.privacy.gate import gate_for
from acamrit_tui.semstat.corpus.scope import Scope
from acamrit_tui.semstat.profiles.compare import Comparison
from acamrit_tui.semstat.profiles.profile import ProfileSpec

PEOPLE = range(12)
COLUMNS = {
    "age": [19 + 4 * n for n in PEOPLE],
    "town": ["Leeds"] * 6 + ["York"] * 5 + ["Bristol"],
    "brand name": ["Tetley", "Yorkshire Tea"] * 6,
    "rating": [1, 2, 3] * 4,
    "asker": ["Judith", "Mark"] * 6,
    "colour": [f"secret{'abcd'[n]}" if n < 4 else "" for n in PEOPLE],
    "shoe": [7700900100 + 7 * n for n in PEOPLE],
    "pet": ["HIV positive"] * 2 + [""] * 10,
}


@pytest.fixture
def files():
    rows = [[f"P{n}", *(str(column[n]) for column in COLUMNS.values())] for n in PEOPLE]
    sheet = "\n".join(map(",".join, [["id", *COLUMNS], *rows]))
    return {f"P{n}.txt": "I: Why?\nR: The tea is good.\n" for n in PEOPLE} | {
        "respondents.csv": sheet
    }


def rows_of(texts, name):
    return json.loads(texts[name].partition("\n")[2])


def test_only_groupings_go_out_whatever_their_headings(make_project, exported, files):
    texts = exported(make_project(files))
    last = next(row for row in rows_of(texts, "people.json") if row["id"] == "P11")["attributes"]
    assert last == {
        "age": "40+",
        "asker": "[name 2]",
        "brand name": "Yorkshire Tea",
        "rating": "3",
        "town": "other",
    }
    assert list(rows_of(texts, "compare-town-word.json")[0]["counts"]) == ["other", "Leeds", "York"]
    assert list(rows_of(texts, "compare-asker-word.json")[0]["counts"]) == ["[name 1]", "[name 2]"]
    assert list(rows_of(texts, "compare-age-word.json")[0]["counts"]) == ["under 40", "40+"]
    for private in ("Bristol", "Judith", "secret", "7700900", "HIV"):
        assert [name for name, text in texts.items() if private in text] == []
    assert "Given in bands: age." in texts["report.html"]
    assert "Left out: 3 attributes." in texts["report.html"]


def test_the_user_can_name_an_attribute(make_project, exported, files):
    texts = exported(make_project(files | {"acamrit.toml": 'export = ["Age", "pet"]'}))
    first = next(row for row in rows_of(texts, "people.json") if row["id"] == "P0")["attributes"]
    assert (first["age"], first["pet"]) == ("19", "HIV positive")


def test_a_view_that_is_split_by_a_private_attribute_names_no_value(make_corpus, files):
    corpus = make_corpus(files)
    view = Comparison(corpus, Scope(), ["colour"], ProfileSpec(("word",))).listing()
    passed = gate_for(corpus).listing(view)
    assert "secreta" in repr([view.notes, view.columns, list(view)])
    assert "secret" not in repr([passed.title, passed.notes, passed.columns, list(passed)])
    assert list(next(iter(passed))["counts"]) == ["other", "other (2)", "other (3)", "other (4)"]


def test_a_few_exact_ages_go_out_as_bands(make_project, exported):
    files = {f"P{n}.txt": "R: The tea is good.\n" for n in range(4)}
    texts = exported(
        make_project(files | {"respondents.csv": "id,age\nP0,34\nP1,34\nP2,57\nP3,61"})
    )
    assert [(row["value"], row["people"]) for row in rows_of(texts, "scheme.json")] == [
        ("under 50", 2),
        ("50+", 2),
    ]
