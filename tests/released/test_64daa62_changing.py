"""Work saved by the release 64daa62 is found in files that have changed, or are read differently.

The release took ANN LEE and LEE of marsh.txt for two people, and the two interviews of two.txt for
one. It knew the rows of survey.csv by their numbers.
"""

import json
import tarfile
from pathlib import Path

import pytest

from acamrit_pipeline.edits.journal import Journal

EVERYONE = ["27", "31", "38", "44", "63"]


class Study:
    def __init__(self, cli, root):
        self.cli, self.root = cli, root

    def rows(self, command, *arguments):
        result = self.cli(command, self.root, *arguments, "--format", "json")
        assert result.status == 0, result.err
        return result.rows

    def change(self, name, change):
        path = self.root / name
        path.write_text(change(path.read_text()))

    def change_rows(self, change):
        def changed(text):
            heading, *rows = text.splitlines()
            return "".join(f"{row}\n" for row in [heading, *change(rows)])

        self.change("survey.csv", changed)

    def work(self):
        """How many corrections are applied, and how many quotes; and the ages of those quoted."""
        corrected = self.rows("concordance", '[sem="F1|L2|L3" | lemma="permit"]')
        quotes = self.rows("quotes")
        ages = [row["attributes"]["age"] for row in quotes if row["attributes"]]
        assert not self.rows("concordance", '[sem="L3"]', "--where", "age=52")
        assert not self.rows("concordance", "Gerrard")
        return len(corrected), len(quotes), sorted(ages)

    def saved(self):
        return {path.name: path.read_bytes() for path in self.root.glob("[!.]*.*")}


@pytest.fixture
def study(cli, tmp_path):
    with tarfile.open(Path(__file__).with_name("64daa62-changing.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return Study(cli, tmp_path / "study")


def test_it_is_migrated_whole_and_then_outlives_what_version_1_could_not(study):
    with (study.root / "edits.jsonl").open("a") as journal:
        journal.write("damaged\n")
    assert study.work() == (10, 9, EVERYONE)
    records = (study.root / "edits.jsonl").read_text().replace("damaged\n", "").splitlines()
    assert {json.loads(record)["version"] for record in records} == {2}
    assert b"damaged\n" in study.saved()["edits.jsonl"] and "quotes.toml" not in study.saved()
    study.change_rows(lambda rows: sorted(rows[1:]))
    assert study.work() == (9, 8, ["27", "38", "44", "63"])


def test_its_undone_correction_can_be_redone(study, monkeypatch):
    monkeypatch.setenv("ACAMRIT_ANALYST", "analyst")
    assert study.cli("redo", study.root).status == 0
    assert [row["match"] for row in study.rows("concordance", '[sem="L1"]')] == ["shelter"]


def test_a_read_only_project_shows_it_all_and_is_left_as_it_is(study, monkeypatch):
    monkeypatch.setattr(Journal, "why_read_only", lambda _: "you may not write to edits.jsonl")
    before = study.saved()
    assert study.work() == (10, 9, EVERYONE)
    assert study.saved() == before


def test_files_that_were_renamed_and_mended_first(study):
    study.change("marsh.txt", lambda text: text.replace("agian", "again"))
    (study.root / "two.txt").rename(study.root / "both.txt")
    assert study.work() == (10, 9, EVERYONE)


def test_rows_that_were_sorted_first_keep_their_work_unless_it_is_in_doubt(study):
    study.change_rows(lambda rows: sorted(rows, reverse=True))
    assert study.work() == (9, 8, EVERYONE[:-1])
    assert [row["word"] for row in study.rows("history", "--unplaced")] == ["cheap"]
    assert "gone: 1" in study.cli("quotes", study.root).err


def test_someone_who_withdrew_first_is_forgotten(study):
    study.change_rows(lambda rows: [row for row in rows if "licence" not in row])
    assert "Dropped 1 correction and 1 saved quote" in study.cli("forget", study.root).out
    left = b"".join(path.read_bytes() for path in study.root.rglob("*") if path.is_file())
    assert b"licence" not in left and b"i lost my" not in left
    assert study.work()[0] == 9
