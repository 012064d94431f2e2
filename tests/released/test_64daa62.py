"""A project as the release 64daa62 stored it opens whole."""

import shutil
import tarfile
from collections import Counter
from pathlib import Path

import pytest

from acamrit_pipeline import sausage
from acamrit_pipeline.project.folder import Project


@pytest.fixture(scope="module")
def opened_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).with_name("64daa62.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    sausage.update(Project.at(folder / "study"), jobs=1)
    return folder / "study"


@pytest.fixture
def study(opened_once, tmp_path):
    return shutil.copytree(opened_once, tmp_path / "study")


@pytest.fixture
def rows(cli, study):
    def run(command, *arguments):
        result = cli(command, study, *arguments, "--format", "json")
        assert result.status == 0, result.err
        return result.rows

    return run


def test_every_correction_is_in_force(rows):
    edits = [row for row in rows("history") if row["state"] == "in force"]
    assert Counter((row["word"].lower(), row["field"], row["new"]) for row in edits) == {
        ("pass", "sem", "M3"): 27,
        ("timetable", "sem", "Q1.2"): 2,
        ("shelter", "lemma", "cover"): 5,
        ("omnibus", "sem", "K1"): 1,
    }
    assert len(rows("concordance", '[word="shelter" & lemma="cover"]')) == 5
    (omnibus,) = rows("concordance", '[word="omnibus" & sem="K1"]')
    assert omnibus["left"].strip().endswith("I like the")


def test_an_undone_correction_stays_undone(rows):
    undone = [row for row in rows("history") if row["state"] == "undone"]
    assert [row["word"].lower() for row in undone] == ["driver"] * 10


def test_every_quote_is_with_its_person(rows):
    assert {(row["attributes"]["age"], row["quote"]) for row in rows("quotes")} == {
        ("19", "Too expensive."),
        ("41", "It's too expensive, and I don't think we get much for it."),
        ("29", "I saw one chuck a bloke off for being rude to a girl, and she was magnificent."),
        ("26", "It's too expensive, simple as that."),
        ("31", "The omnibus is cheaper than parking in town"),
        ("44", "I like the omnibus because I can read"),
    }


def test_the_hidden_passage_stays_hidden(rows, study):
    assert "drowned rat" in (study / "interview-03.txt").read_text()
    assert rows("concordance", "drowned rat") == []


def test_the_categories_are_all_there(rows):
    categories = {row["item"]: row for row in rows("categories")}
    assert len(categories) == 85
    assert categories["Journey/Health"]["people"] == 13


def test_the_settings_and_the_lexicon_hold(rows, cli, study):
    assert "Norm: work" in cli("profile", study).err
    young = [row for row in rows("people", "--where", "young") if row["role"] == "respondent"]
    ages = [int(row["attributes"]["age"]) for row in young]
    assert ages and max(ages) < 35
    (study / "new.txt").write_text("I: What did you lose?\nR: I lost my pass yesterday.\n")
    assert "new.txt" in {
        row["document"] for row in rows("concordance", '[lemma="pass" & sem="M3"]')
    }


def test_the_saved_norm_has_its_counts(rows):
    counts = {
        row["item"]: row["norm_count"] for row in rows("profile", "--by", "word", "--norm", "town")
    }
    assert (counts["bus"], counts["car"]) == (12, 0)
