import tomllib

import pytest


@pytest.fixture
def films(make_project):
    files = {
        "a.txt": "I: Who?\nAnn Lee: I like Meryl Streep. My sister Joanna has lupus. I am Ann.\n",
        "b.txt": "I: Who?\nBob Ray: Meryl Streep is good. I love Meryl Streep. Ask Ann.\n",
        "respondents.csv": "name,employer\nAnn Lee,Acme\nBob Ray,Apex\n",
    }
    return make_project(files)


def listed(cli, *arguments):
    rows = cli("masking", *arguments, "--format", "json").rows
    return {row["item"]: (row["count"], row["people"], row["becomes"]) for row in rows}


def test_all_that_is_masked_is_listed_with_its_count(cli, films):
    assert listed(cli, films) == {
        "employer": (2, 2, "left out"),
        "Meryl Streep": (3, 2, "[name]"),
        "Ann": (2, 2, "[Respondent 1]"),
        "Joanna": (1, 1, "[name]"),
    }


def test_choices_are_saved_and_can_be_taken_back(cli, films):
    rows = listed(cli, films, "--keep-said-by", "2", "--mask", "lupus", "--keep", "employer")
    assert [item for item, row in rows.items() if row[2] == "kept"] == ["employer", "Meryl Streep"]
    assert rows["lupus"] == (1, 1, "[masked]")
    saved = tomllib.loads((films / "acamrit.toml").read_text())
    assert saved == {
        "version": 1,
        "keep": ["Meryl Streep"],
        "mask": ["lupus"],
        "export": ["employer"],
    }
    assert listed(cli, films, "--reset", "meryl streep")["Meryl Streep"][2] == "[name]"
    assert cli("masking", films, "--mask", "?").status == 2
